// The playing surface: the cards, a button over each pile, and the figures.
import { Cards } from "./cards";
import { h, prefersStillness, setText, whenChanged } from "./dom";
import { feltHeight, inColumn, moveTo, onStock, onWaste } from "./geometry";
import type { Part, Send } from "./part";
import type { Board, Deck } from "./protocol";
import { percent, signed, spoken } from "./words";

const COLUMNS = 7;
const CONFETTI = 36;

interface Mark {
  kind: "best" | "wins" | "loses" | "fits" | "label";
  badge: string;
  words: string;
}

/** The button over a column's exposed card, or over the stock. */
class Pile {
  private readonly badges = h("span", "badges");
  readonly button = h("button", "pile", { type: "button" }, this.badges);
  move?: string;

  constructor(key: string, onClick: (move?: string) => void) {
    this.button.setAttribute("aria-keyshortcuts", key);
    this.button.addEventListener("click", () => onClick(this.move));
  }

  private readonly showMarks = whenChanged((marks: Mark[]) => {
    this.button.dataset.mark = marks[0]?.kind ?? "";
    this.badges.replaceChildren(
      ...marks.map(({ kind, badge }) => h("span", "badge", { "data-mark": kind }, badge)),
    );
  });

  update(move: string | undefined, label: string, board: Board): void {
    const marks = move ? advice(move, board) : [];
    this.move = move;
    this.showMarks(marks);
    this.button.setAttribute("aria-label", [label, ...marks.map(({ words }) => words)].join(", "));
  }
}

/** What a puzzle, a replay, a hint, a review and explore mode say about one move. Each has a sign besides a colour. */
function advice(move: string, board: Board): Mark[] {
  const { hint, explore, review, plays, practice, labels } = board;
  const chance = practice?.odds[move];
  if (chance) {
    const odds = percent(chance);
    const words = `chance to win ${odds}`;
    if (practice.best === move)
      return [{ kind: "best", badge: `★ ${odds}`, words: `best, ${words}` }];
    if (practice.tried === move)
      return [{ kind: "fits", badge: `▸ ${odds}`, words: `your move, ${words}` }];
    return [{ kind: "fits", badge: odds, words }];
  }
  const marks: Mark[] = [];
  const [label, win] = [labels[move], board.odds?.byMove?.[move]];
  if (label) marks.push({ kind: "label", badge: label, words: label });
  if (win !== undefined) {
    const odds = percent({ win, exact: board.odds?.exact });
    const [kind, star] =
      win && win === board.odds?.win ? (["best", "★ "] as const) : (["fits", ""] as const);
    marks.push({ kind, badge: star + odds, words: `chance to win ${odds}` });
  }
  if (hint?.move === move) marks.push({ kind: "best", badge: "★ Hint", words: "recommended" });
  else if (review?.entries?.some(({ place, better }) => place === review.place && better === move))
    marks.push({ kind: "best", badge: "★ Better", words: "the better move" });
  const score = explore?.scores?.[move];
  if (score !== undefined) {
    const [kind, sign, outcome] =
      score > 0 ? (["loses", "✗", "loses"] as const) : (["wins", "✓", "can win"] as const);
    marks.push({
      kind,
      badge: `${sign} ${signed(score)}`,
      words: `${outcome}, best score ${score}`,
    });
  }
  if (!marks.length && hint && plays.includes(move))
    marks.push({ kind: "fits", badge: "Fits", words: "playable" });
  return marks;
}

function figure() {
  const [name, value] = [h("dt"), h("dd")];
  const show = (label: string, number: number) => {
    setText(name, label);
    setText(value, signed(number));
  };
  return { show, element: h("div", "", {}, name, value) };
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

  const slot = (attributes = {}) => h("div", "slot", { "aria-hidden": "true", ...attributes });
  const slots = columns.map((_, index) => slot({ "data-key": index + 1 }));
  const [stockSlot, wasteSlot, nextPlace] = [slot(), slot(), slot({ "data-next": "" })];
  const waste = h("p", "unseen");
  const [score, run] = [figure(), figure()];
  const banner = h("div", "banner", { "aria-hidden": "true" });
  const element = h(
    "div",
    "felt",
    {},
    ...slots,
    stockSlot,
    wasteSlot,
    cards.element,
    nextPlace,
    banner,
    ...columns.map((column) => column.button),
    stock.button,
    waste,
    h("dl", "figures", {}, score.element, run.element),
  );
  let shown: Board | undefined;

  function update(board: Board): void {
    cards.update(board);
    element.style.aspectRatio = `812 / ${feltHeight(board)}`;
    for (const [index, slot] of slots.entries()) {
      slot.hidden = index >= board.columns.length;
      moveTo(slot, inColumn(index, 0, board));
    }
    for (const piece of [stockSlot, stock.button]) moveTo(piece, onStock(board));
    moveTo(wasteSlot, onWaste(0, board));
    showNextPlace(nextPlace, board);
    for (const [index, pile] of columns.entries()) {
      pile.button.hidden = index >= board.columns.length;
      const [exposed, ...covered] = [...(board.columns[index] ?? [])].reverse();
      const beneath = covered.length ? `, on ${covered.join(", ")}` : "";
      const label = exposed
        ? `${exposed}, column ${index + 1}${beneath}`
        : `Empty column ${index + 1}`;
      pile.update(exposed, spoken(label, deck), board);
      moveTo(pile.button, inColumn(index, covered.length, board));
    }
    stock.update("draw", `Draw, ${board.stockSize} in the stock`, board);
    stock.button.toggleAttribute("data-empty", !board.stockSize);
    setText(stockCount, board.stockSize ? String(board.stockSize) : "Empty");
    setText(waste, spoken(`Waste: ${board.waste.at(-1) ?? "empty"}`, deck));
    score.show(board.ending ? "Score" : "Cards left", board.score);
    run.show("Run", board.run);
    score.element.hidden = run.element.hidden = Boolean(board.entry);

    element.toggleAttribute("data-side-line", Boolean(board.replay?.isSideLine || board.practice));
    element.dataset.ending = board.ending ?? "";
    if (board.ending !== "won") banner.replaceChildren();
    else if (shown?.ending !== "won") celebrate(banner, Boolean(shown));
    const refused = shown && shown.messageCount !== board.messageCount && board.message?.shake;
    if (refused) shake(cards.get(refused)?.firstElementChild ?? stock.button);
    shown = board;
  }

  return { element, update };
}

/** While a real game is being entered, an outline shows where the next card will go. */
function showNextPlace(outline: HTMLElement, board: Board): void {
  const { entry, columns, waste, height } = board;
  const column = entry && columns[entry.pile];
  outline.hidden = !entry || (!column && entry.isComplete);
  if (entry && column)
    moveTo(outline, inColumn(entry.pile, Math.min(column.length, height - 1), board));
  else moveTo(outline, onWaste(waste.length, board));
}

function shake(element: Element): void {
  if (prefersStillness()) return;
  const transform = [0, -9, 8, -6, 4, 0].map((shift) => `translateX(${shift}%)`);
  element.animate({ transform }, { duration: 360, id: "shake" });
}

/** A win leaves the columns empty, so the banner there covers no card. */
function celebrate(banner: HTMLElement, justNow: boolean): void {
  banner.replaceChildren(h("strong", "", {}, "Cleared!"));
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
