// The line under the cards, what is read out, and what to do next once a game ends.
import { button, h, setText, whenChanged } from "./dom";
import type { Board, Deck, Part, Send } from "./protocol";
import { shown, spoken } from "./words";

const SILENCE =
  "Python is not answering. If it is busy, your moves are waiting for it. If the kernel was restarted, run this cell again.";

function line({ message, hint, ending, standing }: Board): { text: string; tone: string } {
  if (message) return message;
  if (hint?.error) return { text: hint.error, tone: "refusal" };
  if (hint)
    return { text: hint.reason ?? "Thinking… (the first hint takes longest)", tone: "note" };
  return { text: standing, tone: ending ? "ending" : "" };
}

export function status(deck: Deck, send: Send): Part & { setSilent(silent: boolean): void } {
  const text = h("p", "line");
  const voice = h("div", "unseen", { role: "status" });
  const notice = h("p", "notice", { role: "alert" });
  const review = button("Review", () => send("review"), "on-felt");
  const nextHole = button("Next hole", () => send("next_hole"), "on-felt primary");
  const element = h("div", "status", {}, text, review, nextHole, notice, voice);

  // A new node each time, so that the same refusal twice is read twice.
  const speak = whenChanged(([words]: [string, ...number[]]) => {
    voice.replaceChildren(h("span", "", {}, spoken(words, deck)));
  });

  function update(board: Board): void {
    const now = line(board);
    setText(text, shown(now.text));
    text.dataset.tone = now.tone;
    review.hidden =
      !board.ending || !board.options.allow_odds || Boolean(board.review) || !board.length;
    nextHole.hidden = !board.ending || !board.round || board.round.isOver;
    const event =
      board.message || board.hint ? now.text : `${board.spoken} ${board.ending ? now.text : ""}`;
    speak([event.trim(), board.messageCount]);
  }

  return { element, update, setSilent: (silent) => setText(notice, silent ? SILENCE : "") };
}
