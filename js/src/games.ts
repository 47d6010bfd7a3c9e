// "My games": the latest in the journal, to resume, and all of them to download or delete.
import type { Connection } from "./connection";
import { button, h, setText, whenChanged } from "./dom";
import type { Part, Send } from "./part";
import type { Board, SavedGame } from "./protocol";

const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" } as const;

function save(text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", "", { href, download: "golf-journal.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function myGames(connection: Connection, sendAndClose: Send): Part {
  const note = h("p", "detail");
  const list = h("div", "entries");
  const ask = (isAsking: boolean) => {
    actions.hidden = isAsking;
    question.hidden = !isAsking;
    (isAsking ? keep : remove).focus({ preventScroll: true });
  };
  const remove = button("Delete my games…", () => ask(true));
  const keep = button("Keep them", () => ask(false), "primary");
  const confirm = button("Delete them", () => {
    ask(false);
    connection.send("delete_games");
  });
  const download = button("Download my games", () => connection.fetchGames(save));
  const actions = h("div", "group", {}, download, remove);
  const warning = h("strong", "wide", {}, "Delete every game, for good?");
  const question = h("div", "group", { hidden: "" }, warning, confirm, keep);

  const showGames = whenChanged((games: SavedGame[]) => {
    const entries = games.map(({ id, name, standing, time, isFinished }) => {
      const when = new Date(time).toLocaleString(undefined, WHEN);
      const words = [
        h("span", "", {}, `${isFinished ? "Open" : "Resume"} ${name} `),
        h("span", "detail", {}, `${standing} · ${when}`),
      ];
      return button(words, () => sendAndClose("resume", id), "entry saved");
    });
    list.replaceChildren(...entries);
  });

  function update({ saved }: Board): void {
    showGames(saved.games);
    setText(
      note,
      saved.isOn
        ? "Each game is saved as you play it."
        : "The journal is off, so these games last only as long as this table.",
    );
  }

  const title = h("strong", "", {}, "My games");
  return { element: h("div", "drawer", {}, title, note, actions, question, list), update };
}
