// A round's scorecard, with the expert's scores beside the player's.
import { h, setText, whenChanged } from "./dom";
import type { Part } from "./part";
import type { Board, Scorecard } from "./protocol";
import { signed } from "./words";

function againstPar({ toPar }: Scorecard): string {
  return toPar ? `${Math.abs(toPar)} ${toPar < 0 ? "under" : "over"} par` : "level with par";
}

export function scorecard(): Part {
  const table = h("table", "scorecard", { "aria-label": "Scorecard" });
  const summary = h("p", "detail");
  const element = h("div", "strip", {}, table, summary);

  const draw = whenChanged(([round, expert]: [Scorecard, number[]]) => {
    const holes = Array.from({ length: round.holes }, (_, index) => index);
    const current = (index: number) => (index + 1 === round.hole ? "current" : "");
    const row = (name: string, scores: number[]) => {
      // The expert's scores for finished holes may still be on their way.
      const texts = round.scores.map((_, index) =>
        index < scores.length ? signed(scores[index] ?? 0) : "…",
      );
      const total = texts.includes("…")
        ? "…"
        : signed(scores.reduce((sum, score) => sum + score, 0));
      const cells = holes.map((index) => h("td", current(index), {}, texts[index] ?? ""));
      return h("tr", "", {}, h("th", "", { scope: "row" }, name), ...cells, h("td", "", {}, total));
    };
    const heading = (name: string, classes = "") => h("th", classes, { scope: "col" }, name);
    const headings = holes.map((index) => heading(String(index + 1), current(index)));
    table.replaceChildren(
      h("thead", "", {}, h("tr", "", {}, heading("Hole"), ...headings, heading("Total"))),
      h("tbody", "", {}, row("You", round.scores), row("Expert", expert)),
    );
  });

  let expert = { round: "", scores: [] as number[] };

  function update({ round, rules, expertScores }: Board): void {
    element.hidden = !round;
    if (!round) return;
    // While the expert plays the latest hole, its earlier scores stay.
    const name = `${round.number} ${rules}`;
    const known = expert.round === name ? expert.scores : [];
    expert = { round: name, scores: expertScores?.scores ?? known };
    draw([round, expert.scores.slice(0, round.scores.length)]);
    const par = `Par is ${round.par}, or ${round.par / round.holes} a hole.`;
    const progress = round.isOver
      ? `Round complete: ${signed(round.total)},`
      : `After ${round.scores.length}:`;
    const standing = round.scores.length ? `${progress} ${againstPar(round)}.` : "";
    setText(summary, `${standing} ${par} ${expertScores?.error ?? ""}`.trim());
  }

  return { element, update };
}
