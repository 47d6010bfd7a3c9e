// "House rules…": three choices that make up one string, such as "classic+open+6x6".
import { button, h, whenChanged } from "./dom";
import type { Part, Send } from "./part";
import type { Deck } from "./protocol";
import { capitalised } from "./words";

export function houseRules(deck: Deck, sendAndClose: Send): Part {
  const [base, layout] = [h("select", "field"), h("select", "field")];
  for (const name of deck.rules) base.append(new Option(capitalised(name), name));
  for (const size of deck.layouts)
    layout.append(new Option(size.replace("x", " columns of "), size));
  const open = h("input", "", { type: "checkbox" });
  const detail = h("span", "detail", {}, "Any uncovered card may go first.");
  const apply = () =>
    sendAndClose("rules", `${base.value}${open.checked ? "+open" : ""}+${layout.value}`);
  const element = h(
    "div",
    "drawer",
    {},
    h("strong", "", {}, "House rules"),
    h("label", "", {}, h("span", "caption", {}, "Kings"), base),
    h("label", "", {}, h("span", "caption", {}, "Layout"), layout),
    h("label", "toggle", {}, open, h("span", "", {}, "Start with an empty waste ", detail)),
    button("Play by these rules", apply, "primary"),
  );

  const show = whenChanged(([rules, size]: [string, string]) => {
    const parts = rules.split("+");
    base.value = parts[0] ?? "";
    open.checked = parts.includes("open");
    layout.value = size;
  });
  return {
    element,
    update: ({ rules, columns, height }) => show([rules, `${columns.length}x${height}`]),
  };
}
