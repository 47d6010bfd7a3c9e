// Where things lie on the felt, in units of a hundredth of a card's width. felt.css shares these.
import type { Board } from "./protocol";

const LEFT = 14;
const TOP = 24;
const COLUMN_STEP = 114;
const ROW_STEP = 40;
const PILES_Y = 346;
const FAN_STEP = 46;
const FAN_SIZE = 5;

export interface Spot {
  x: number;
  y: number;
  layer: number;
}

export const STOCK: Spot = { x: LEFT, y: PILES_Y, layer: 1 };

export function inColumn(column: number, row: number): Spot {
  return { x: LEFT + column * COLUMN_STEP, y: TOP + row * ROW_STEP, layer: 10 + row };
}

/** The current run fans out, so that a player can see it grow. */
export function onWaste(index: number, board: Board): Spot {
  const fanned = Math.min(board.run + 1, FAN_SIZE);
  const step = Math.max(0, index - (board.waste.length - fanned));
  return { x: LEFT + COLUMN_STEP + 10 + step * FAN_STEP, y: PILES_Y, layer: 20 + index };
}

/** In percentages of the card's own size, so that resizing the table moves nothing. */
export function percentages(x: number, y: number): string[] {
  return [`${x}%`, `${y / 1.4}%`];
}

export function moveTo(element: HTMLElement, spot: Spot): void {
  element.style.translate = percentages(spot.x, spot.y).join(" ");
}

/** A dealer goes along each row from the left, and turns up the waste last. */
export function dealingOrder({ x, y }: Spot): number {
  return Math.min((y - TOP) / ROW_STEP, 5) * 7 + (x - LEFT) / COLUMN_STEP;
}
