// "My games": how well the latest were played, any of them to resume, and all to download.
import type { Connection } from "./connection";
import { button, h, setText, svg, whenChanged } from "./dom";
import type { Part, Send } from "./part";
import type { Board, SavedGame } from "./protocol";

const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" } as const;

function save(text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", "", { href, download: "golf-journal.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A running accuracy. One below that of random moves is drawn as 0%. */
function trendChart() {
  const line = svg("path", "decision");
  const grid = svg("path", "grid", { d: "M0 0H100M0 50H100M0 100H100" });
  const plot = svg("svg", "", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, grid, line);
  const axis = h("div", "axis detail", {}, h("span", "", {}, "100%"), h("span", "", {}, "0%"));
  const label = { role: "img", "aria-label": "Chart of your accuracy, oldest game first" };
  const element = h("div", "chart", label, axis, h("div", "plot trend", {}, plot));
  const draw = (trend: number[]) => {
    element.hidden = trend.length < 2;
    const x = (place: number) => (100 * place) / Math.max(trend.length - 1, 1);
    const points = trend.map((value, place) => `${x(place)} ${100 - 100 * Math.max(value, 0)}`);
    line.setAttribute("d", points.length ? `M${points.join("L")}` : "");
  };
  return { element, draw };
}

export function myGames(connection: Connection, sendAndClose: Send): Part {
  const note = h("p", "detail");
  const summary = h("p");
  const trend = trendChart();
  const practise = button("Practise", () => sendAndClose("practise"), "primary");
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
  const actions = h("div", "group small", {}, download, remove);
  const warning = h("strong", "wide", {}, "Delete every game, for good?");
  const question = h("div", "group", { hidden: "" }, warning, confirm, keep);

  const showGames = whenChanged(([games, accuracies]: [SavedGame[], Record<string, string>]) => {
    const entries = games.map(({ id, name, standing, time, isFinished }) => {
      const when = new Date(time).toLocaleString(undefined, WHEN);
      const accuracy = accuracies[id] ? `· accuracy ${accuracies[id]}` : "";
      const words = [
        h("span", "", {}, `${isFinished ? "Open" : "Resume"} ${name} ${accuracy} `),
        h("span", "detail", {}, `${standing} · ${when}`),
      ];
      return button(words, () => sendAndClose("resume", id), "entry saved");
    });
    list.replaceChildren(...entries);
  });

  function update({ saved, history, options }: Board): void {
    showGames([saved.games, history?.accuracies ?? {}]);
    const progress = `Reviewing your games… ${Math.round((history?.progress ?? 0) * 100)}%`;
    setText(summary, history?.pending ? progress : (history?.summary ?? history?.error ?? ""));
    summary.hidden = !summary.textContent;
    trend.draw(history?.trend ?? []);
    practise.hidden = !options.allow_odds;
    setText(
      note,
      saved.isOn
        ? "Each game is saved as you play it."
        : "The journal is off, so these games last only as long as this table.",
    );
  }

  const title = h("div", "group", {}, h("strong", "wide", {}, "My games"), practise);
  const parts = [title, summary, trend.element, actions, question, list, note];
  return { element: h("div", "drawer", {}, ...parts), update };
}
