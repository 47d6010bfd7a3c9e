// The keys. No plain key reaches the notebook, where "1" would turn the cell into a heading.
import type { Keypad } from "./keypad";
import type { Order } from "./protocol";

const LETTERS: Record<string, Order> = {
  d: ["play", "draw"],
  u: ["undo"],
  r: ["redo"],
  h: ["hint"],
};

function orderFor(event: KeyboardEvent, onControl: boolean): Order | undefined {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return [event.shiftKey ? "redo" : "undo"];
    return key === "y" ? ["redo"] : undefined;
  }
  // By position too, for keyboards whose digits need Shift.
  const digit = /^[1-7]$/.exec(key)?.[0] ?? /^Digit([1-7])$/.exec(event.code)?.[1];
  if (digit) return ["column", Number(digit) - 1];
  return key === " " && !onControl ? LETTERS.d : LETTERS[key];
}

export function listenForKeys(
  root: HTMLElement,
  { send, press }: Keypad,
  signal: AbortSignal,
): void {
  function obey(event: KeyboardEvent, order: Order): void {
    event.preventDefault();
    root.toggleAttribute("data-keyboard", true);
    // Holding a key may rewind a game, but must not run through the stock.
    if (!event.repeat || order[0] === "undo" || order[0] === "redo") send(...order);
  }

  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const target = event.target as HTMLElement;
    const isTyping = target.matches(".golf-field:not(select)");
    const onControl = target.matches("button, input, select");
    const order = isTyping ? undefined : orderFor(event, onControl);
    if (!isTyping && isPlain(event) && press(event.key, onControl)) event.preventDefault();
    else if (order) obey(event, order);
    else if (event.ctrlKey || event.metaKey) {
      if (!isTyping || event.key.toLowerCase() === "s") passOn(event, root);
    } else if (target.matches("select")) {
      if (/^\S$/.test(event.key)) event.preventDefault(); // a letter would pick another option
    } else if (isTyping && (event.key === "Escape" || isSubmitting(event))) {
      event.preventDefault();
      root.focus({ preventScroll: true });
    }
  });
  for (const type of ["keyup", "keypress"])
    root.addEventListener(type, (event) => event.stopPropagation());

  // Coming back from a menu or another tab, JupyterLab focuses the cell, where D D deletes it.
  let isInUse = false;
  const everywhere = { capture: true, signal };
  const noteUse = ({ type, target }: Event) => {
    const cell = root.closest(".jp-Cell");
    if (!(target instanceof Node) || !cell?.contains(target)) return;
    if (type === "pointerdown" || target !== cell) isInUse = root.contains(target);
  };
  const reclaim = (event: KeyboardEvent) => {
    if (!isInUse || event.target !== root.closest(".jp-Cell")) return;
    const order = orderFor(event, false);
    const isRank = isPlain(event) && press(event.key, false);
    if (!order && !isRank) return;
    event.stopPropagation();
    event.preventDefault();
    root.focus({ preventScroll: true });
    if (order && !isRank) obey(event, order);
  };
  window.addEventListener("focusin", noteUse, everywhere);
  window.addEventListener("pointerdown", noteUse, everywhere);
  window.addEventListener("keydown", reclaim, everywhere);
}

function isPlain(event: KeyboardEvent): boolean {
  return !(
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    (event.shiftKey && event.key === "Enter")
  );
}

function isSubmitting({ key, target }: KeyboardEvent): boolean {
  return key === "Enter" && target instanceof HTMLInputElement;
}

/** The host ignores keys from inside the table, so a shortcut such as Ctrl+S is sent from outside. */
function passOn(event: KeyboardEvent, root: HTMLElement): void {
  const copy = new KeyboardEvent(event.type, event);
  root.parentElement?.dispatchEvent(copy);
  if (copy.defaultPrevented) event.preventDefault();
}
