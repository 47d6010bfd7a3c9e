// A played card moves before Python answers. A draw cannot, since the page does not know the stock.
import type { Command } from "./connection";
import type { Board } from "./protocol";

/** The board as the first unanswered command will leave it, if Python listed that play as legal. */
export function foresee(board: Board, unanswered: Command[]): Board {
  const next = unanswered.find(({ name }) => name !== "poll");
  if (board.practice) return board;
  if (next?.scene !== board.scene || !["play", "column"].includes(next.name)) return board;
  const card = typeof next.value === "number" ? board.columns[next.value]?.at(-1) : next.value;
  if (!card || !board.plays.includes(card)) return board;
  return {
    ...board,
    columns: board.columns.map((column) => column.filter((other) => other !== card)),
    waste: [...board.waste, card],
    run: board.run + 1,
    // What was said of the old position must not be read as advice on the new.
    hint: null,
    explore: board.explore && { stock: board.explore.stock, pending: true },
    review: board.review && { ...board.review, place: undefined },
  };
}
