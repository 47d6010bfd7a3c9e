// Where things lie on the felt, in units of a hundredth of a card's width. felt.css shares these.
import type { Board } from "./protocol";

const LEFT = 14;
const TOP = 24;
const COLUMN_STEP = 114;
const ROW_STEP = 40;
const TALL_ROW_STEP = 36;
const BELOW_COLUMNS = 162;
const BELOW_PILES = 154;
const WIDEST = 7;
const FAN_STEP = 46;
const FAN_SIZE = 5;

export interface Spot {
  x: number;
  y: number;
  layer: number;
}

function rowStep({ height }: Board): number {
  return height > 5 ? TALL_ROW_STEP : ROW_STEP;
}

function pilesY(board: Board): number {
  return TOP + (board.height - 1) * rowStep(board) + BELOW_COLUMNS;
}

export function feltHeight(board: Board): number {
  return pilesY(board) + BELOW_PILES;
}

export function onStock(board: Board): Spot {
  return { x: LEFT, y: pilesY(board), layer: 1 };
}

export function inColumn(column: number, row: number, board: Board): Spot {
  const x = LEFT + (column + (WIDEST - board.columns.length) / 2) * COLUMN_STEP;
  return { x, y: TOP + row * rowStep(board), layer: 10 + row };
}

/** The current run fans out, so that a player can see it grow. */
export function onWaste(index: number, board: Board): Spot {
  const fanned = Math.min(board.run + 1, FAN_SIZE);
  const step = Math.max(0, index - Math.max(0, board.waste.length - fanned));
  return { x: LEFT + COLUMN_STEP + 10 + step * FAN_STEP, y: pilesY(board), layer: 20 + index };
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
