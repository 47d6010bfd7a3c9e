// The line above the cards, what is read out, and what to do next when a game ends or begins.
import { button, h, setText, whenChanged } from "./dom";
import type { Part, Send } from "./part";
import type { Board, Deck } from "./protocol";
import { shown, spoken } from "./words";

const SILENCE =
  "Python is not answering. If it is busy, your moves will wait. If the kernel was restarted, run this cell again and press Resume.";

function line({ message, hint, ending, standing }: Board): { text: string; tone: string } {
  if (message) return { ...message, text: message.text.split("\n")[0] ?? "" };
  if (hint?.error) return { text: hint.error, tone: "refusal" };
  if (hint)
    return { text: hint.reason ?? "Thinking… (the first hint takes longest)", tone: "note" };
  return { text: standing, tone: ending ? "ending" : "" };
}

export function status(
  deck: Deck,
  send: Send,
  isAsking: () => boolean,
): Part & { setSilent(silent: boolean): void } {
  const [text, performance] = [h("span"), h("span", "performance")];
  const words = h("p", "line", {}, text, " ", performance);
  const voice = h("div", "unseen", { role: "status" });
  const [silence, trouble] = [h("p", "notice silence"), h("p", "notice")];
  let offered = "";
  const resume = button("", () => send("resume", offered), "primary");
  const review = button("Review", () => send("review"));
  const nextHole = button("Next hole", () => send("next_hole"), "primary");
  const nextPuzzle = button("Next puzzle", () => send("next_puzzle"), "primary");
  const back = button("Back to my game", () => send("back"), "primary");
  const start = button("Start", () => send("start_following"), "primary");
  const element = h(
    "div",
    "status",
    {},
    h("div", "group", {}, words, resume, review, nextHole, nextPuzzle, back, start),
    h("div", "", { role: "alert" }, silence, trouble),
    voice,
  );

  // A new node each time, so that the same refusal twice is read twice.
  const speak = whenChanged(([words]: [string, ...number[]]) => {
    voice.replaceChildren(h("span", "", {}, spoken(words, deck)));
  });

  function update(board: Board): void {
    const { round, saved } = board;
    const asks = isAsking() && board.message?.tone !== "refusal";
    const now = asks ? { text: "Which rank came?", tone: "ending" } : line(board);
    setText(text, shown(now.text));
    words.dataset.tone = now.tone;
    setText(performance, now.tone === "ending" ? (board.performance?.text ?? "") : "");
    offered = saved.offer?.id ?? "";
    resume.hidden = !saved.offer;
    resume.title = saved.offer?.standing ?? "";
    setText(resume, `Resume ${saved.offer?.name ?? ""}`);
    const canReview = board.options.allow_odds && !board.review && !board.replay?.isSideLine;
    review.hidden = !(canReview && board.ending && board.length);
    back.hidden = !board.replay?.isSideLine;
    nextPuzzle.hidden = !board.practice?.hasNext;
    start.hidden = !board.entry?.isComplete;
    nextHole.hidden = !round || round.isOver || round.scores.length < round.hole;
    setText(
      trouble,
      saved.trouble ? `Not saving (${saved.trouble}). Download your games under More.` : "",
    );
    const event =
      asks || board.message || board.hint
        ? now.text
        : `${board.spoken} ${board.ending || board.practice ? words.textContent : ""}`;
    speak([event.trim(), board.messageCount]);
  }

  return { element, update, setSilent: (silent) => setText(silence, silent ? SILENCE : "") };
}

/** All of an error after its first line, such as the board on which a strategy failed. */
export function errorDetail(): Part {
  const text = h("pre");
  const element = h("div", "strip", {}, text);

  function update({ message }: Board): void {
    setText(text, message?.text.split("\n").slice(1).join("\n").trim() ?? "");
    element.hidden = !text.textContent;
  }

  return { element, update };
}
