// The keys. None reaches the notebook, where "1" would turn the cell into a heading.
import type { Order, Send } from "./protocol";

const LETTERS: Record<string, Order> = {
  d: ["play", "draw"],
  u: ["undo"],
  r: ["redo"],
  h: ["hint"],
};

function orderFor(event: KeyboardEvent, onTableItself: boolean): Order | undefined {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return [event.shiftKey ? "redo" : "undo"];
    return key === "y" ? ["redo"] : undefined;
  }
  // By position too, for keyboards whose digits need Shift.
  const digit = /^[1-7]$/.exec(key)?.[0] ?? /^Digit([1-7])$/.exec(event.code)?.[1];
  if (digit) return ["column", Number(digit) - 1];
  return key === " " && onTableItself ? LETTERS.d : LETTERS[key];
}

export function listenForKeys(root: HTMLElement, send: Send): void {
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const target = event.target as HTMLElement;
    if (target.matches(".golf-field")) return;
    const order = orderFor(event, target === root);
    if (!order) return;
    event.preventDefault();
    root.toggleAttribute("data-keyboard", true);
    // Holding a key may rewind a game, but must not run through the stock.
    if (!event.repeat || order[0] === "undo" || order[0] === "redo") send(...order);
  });
  for (const type of ["keyup", "keypress"])
    root.addEventListener(type, (event) => event.stopPropagation());
}
