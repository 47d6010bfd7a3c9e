// The playing surface: the cards, a button over each pile, and the figures.
import { Cards } from "./cards";
import { h, prefersStillness, setText } from "./dom";
import { inColumn, moveTo, STOCK } from "./geometry";
import type { Board, Deck, Move, Part, Send } from "./protocol";
import { signed, spoken } from "./words";

const COLUMNS = 7;
const CONFETTI = 36;

/** The button over a column's exposed card, or over the stock. */
class Pile {
  readonly badge = h("span", "badge");
  readonly button = h("button", "pile", { type: "button" }, this.badge);
  move?: Move;

  constructor(key: string, onClick: (move?: Move) => void) {
    this.button.setAttribute("aria-keyshortcuts", key);
    this.button.addEventListener("click", () => onClick(this.move));
  }

  update(move: Move | undefined, label: string, board: Board): void {
    const { mark, badge, words } = advice(move, board);
    this.move = move;
    this.button.dataset.mark = mark;
    this.button.setAttribute("aria-label", label + words);
    setText(this.badge, badge);
  }
}

/** What a hint, a review or explore mode says about one move. Each has a sign besides a colour. */
function advice(move: Move | undefined, { hint, explore, review, place }: Board) {
  if (move && hint?.move === move) return { mark: "best", badge: "★ Hint", words: ", recommended" };
  if (move && review?.entries?.some((entry) => entry.place === place && entry.better === move)) {
    return { mark: "best", badge: "★ Better", words: ", the better move" };
  }
  const score = move ? explore?.scores?.[move] : undefined;
  if (score !== undefined) {
    const [mark, sign, outcome] = score > 0 ? ["loses", "✗", "loses"] : ["wins", "✓", "can win"];
    const words = `, ${outcome}, best score ${score}`;
    return { mark, badge: `${sign} ${signed(score)}`, words };
  }
  if (move && hint?.plays.includes(move))
    return { mark: "fits", badge: "Fits", words: ", playable" };
  return { mark: "", badge: "", words: "" };
}

function figure(...label: (Node | string)[]) {
  const value = h("dd");
  return { value, element: h("div", "", {}, h("dt", "", {}, ...label), value) };
}

export function felt(deck: Deck, send: Send): Part {
  const cards = new Cards(deck, (card) => send("play", card));
  const columns = Array.from({ length: COLUMNS }, (_, index) => {
    return new Pile(String(index + 1), (card) =>
      card ? send("play", card) : send("column", index),
    );
  });
  const stock = new Pile("D", () => send("play", "draw"));
  const stockCount = h("span", "count");
  stock.button.append(stockCount);
  moveTo(stock.button, STOCK);

  const slots = [...columns.map((_, index) => inColumn(index, 0)), STOCK].map((spot, index) => {
    const slot = h("div", "slot", { "aria-hidden": "true" });
    if (index < COLUMNS) slot.dataset.key = String(index + 1);
    moveTo(slot, spot);
    return slot;
  });
  const waste = h("p", "unseen");
  const [left, score, run] = [
    figure(h("span", "if-wide", {}, "Cards "), "left"),
    figure("Score"),
    figure("Run"),
  ];
  const banner = h("div", "banner", { "aria-hidden": "true" });
  const element = h(
    "div",
    "felt",
    {},
    ...slots,
    cards.element,
    banner,
    ...columns.map((column) => column.button),
    stock.button,
    waste,
    h("dl", "figures", {}, left.element, score.element, run.element),
  );
  let shown: Board | undefined;

  function update(board: Board): void {
    cards.update(board);
    for (const [index, pile] of columns.entries()) {
      const [exposed, ...covered] = [...(board.columns[index] ?? [])].reverse();
      const beneath = covered.length ? `, on ${covered.join(", ")}` : "";
      const label = exposed
        ? `${exposed}, column ${index + 1}${beneath}`
        : `Empty column ${index + 1}`;
      pile.update(exposed, spoken(label, deck), board);
      moveTo(pile.button, inColumn(index, covered.length));
    }
    stock.update("draw", `Draw, ${board.stockSize} in the stock`, board);
    stock.button.toggleAttribute("data-empty", !board.stockSize);
    setText(stockCount, board.stockSize ? String(board.stockSize) : "Empty");
    setText(waste, spoken(`Waste: ${board.waste.at(-1)}`, deck));
    setText(left.value, String(board.cardsLeft));
    setText(score.value, signed(board.score));
    setText(run.value, String(board.run));

    element.dataset.ending = board.ending ?? "";
    if (board.ending !== "won") banner.replaceChildren();
    else if (shown?.ending !== "won" || shown.score !== board.score)
      celebrate(banner, board, Boolean(shown));
    const refused = shown && shown.messageCount !== board.messageCount && board.message?.shake;
    if (refused) shake(cards.get(refused)?.firstElementChild ?? stock.button);
    shown = board;
  }

  return { element, update };
}

function shake(element: Element): void {
  if (prefersStillness()) return;
  const transform = [0, -9, 8, -6, 4, 0].map((shift) => `translateX(${shift}%)`);
  element.animate({ transform }, { duration: 360, id: "shake" });
}

/** A win leaves the columns empty, so the banner there covers no card. */
function celebrate(banner: HTMLElement, board: Board, justNow: boolean): void {
  banner.replaceChildren(
    h("strong", "", {}, "Cleared!"),
    h("span", "", {}, `Score ${signed(board.score)}`),
  );
  if (!justNow || prefersStillness()) return;
  for (let index = 0; index < CONFETTI; index++) {
    const piece = h("i");
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.background = `hsl(${index * 47} 90% 68%)`;
    banner.append(piece);
    const fall = {
      top: ["-5%", "100%"],
      rotate: ["0deg", `${Math.random() * 900}deg`],
      opacity: [1, 1, 0],
    };
    const timing = {
      duration: 1400 + Math.random() * 900,
      delay: Math.random() * 600,
      easing: "ease-in",
    };
    piece.animate(fall, timing).onfinish = () => piece.remove();
  }
}
