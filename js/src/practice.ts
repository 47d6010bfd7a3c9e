// The side panel while puzzles are being set.
import { h, setText } from "./dom";
import type { Part } from "./part";
import type { Board } from "./protocol";
import { shown } from "./words";

export function practicePanel(): Part {
  const [solved, source] = [h("span", "detail"), h("p", "detail")];
  const fill = h("span");
  const explanation = h("p", "", { "aria-live": "polite" });
  const heading = h(
    "div",
    "group",
    {},
    h("strong", "", {}, "Practice"),
    h("span", "track", { "aria-hidden": "true" }, fill),
  );
  const element = h("div", "strip", {}, heading, solved, source, explanation);

  function update({ practice }: Board): void {
    element.hidden = !practice;
    if (!practice) return;
    fill.style.width = `${(100 * practice.solved) / practice.total}%`;
    setText(solved, `${practice.solved} of ${practice.total} solved`);
    setText(source, practice.source);
    setText(explanation, shown(practice.explanation));
  }

  return { element, update };
}
