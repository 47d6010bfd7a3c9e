// The odds meter, which does not see the stock, and explore mode, which does.
import { button, h, setText, whenChanged } from "./dom";
import type { Part, Send } from "./part";
import type { Board, Deck } from "./protocol";
import { percent, shown, signed, spoken } from "./words";

export function oddsMeter(): Part {
  const fill = h("span");
  const value = h("strong", "percent");
  const detail = h("span", "detail");
  const track = h("span", "track", { "aria-hidden": "true" }, fill);
  const element = h(
    "div",
    "strip group",
    {},
    h("span", "", {}, "Chance to win"),
    track,
    value,
    detail,
  );

  function update({ odds }: Board): void {
    element.hidden = !odds;
    if (!odds) return;
    const { win, exact = false, error } = odds;
    track.toggleAttribute("data-pending", win === undefined);
    if (win !== undefined) fill.style.width = `${win * 100}%`;
    setText(value, win === undefined ? "…" : percent({ win, exact }));
    const kind = odds.pending ? "Working it out" : exact ? "Exact" : "An estimate";
    setText(detail, shown(error ?? `${kind}, with best play`));
  }

  return { element, update };
}

function verdictText({ verdict, best = 0, error }: NonNullable<Board["explore"]>): string {
  if (!verdict) return error ?? "Solving…";
  const opening = {
    winnable: "✓ Winnable",
    lost: "✗ No longer winnable",
    never: "✗ Never winnable",
  };
  return `${opening[verdict]}: best score ${signed(best)}`;
}

export function explorePanel(deck: Deck, send: Send): Part {
  const verdict = h("strong", "wide", { "aria-live": "polite" });
  let lastWinnable = 0;
  const jump = button("Back to the last winnable position", () => send("seek", lastWinnable));
  const stock = h("ol", "chips", { "aria-label": "The stock, next card first" });
  const element = h(
    "div",
    "strip",
    {},
    h("div", "group", {}, h("span", "tag", {}, "Exploring: sees the stock")),
    h("div", "group", {}, h("span", "detail", { "aria-hidden": "true" }, "Next"), stock),
    h("div", "group", {}, verdict, jump),
  );

  const showStock = whenChanged((cards: string[]) => {
    const chips = cards.map((card) => {
      const face = h("span", "", { "aria-hidden": "true" }, shown(card));
      const chip = h(
        "li",
        "",
        { "data-suit": card.charAt(1) },
        face,
        h("span", "unseen", {}, spoken(card, deck)),
      );
      chip.style.setProperty("--golf-ink", deck.cards[card]?.ink ?? "");
      return chip;
    });
    stock.replaceChildren(...chips);
  });

  function update({ explore }: Board): void {
    element.hidden = !explore;
    showStock(explore?.stock ?? []);
    setText(verdict, explore ? verdictText(explore) : "");
    jump.hidden = explore?.verdict !== "lost";
    lastWinnable = explore?.lastWinnable ?? 0;
  }

  return { element, update };
}
