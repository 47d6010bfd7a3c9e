import type { Board, Order } from "./protocol";

export type Send = (...order: Order) => void;

/** A piece of the table: built once, then updated in place so that focus is never lost. */
export interface Part {
  element: HTMLElement;
  update(board: Board): void;
}
