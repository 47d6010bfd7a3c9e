"""Positions and moves as numbers, for players that learn. See `View.to_array`."""

from typing import Final

from .cards import DRAW, RANKS, Move
from .position import Position
from .rules import MOST_COLUMNS, MOST_HEIGHT

TOP: Final = MOST_COLUMNS * MOST_HEIGHT  # and TOP + rank counts the unseen cards of that rank
RULE_SET: Final = TOP + len(RANKS) + 1
SIZE: Final = RULE_SET + 1

DRAW_ACTION: Final = MOST_COLUMNS
ACTIONS: Final = DRAW_ACTION + 1


def legal_actions(position: Position) -> dict[int, Move]:
    """Each legal move by its number: that of its column, from 0, or 7 for a draw."""
    moves = position.moves
    found: dict[int, Move] = {
        action: column[-1]
        for action, column in enumerate(position.columns)
        if column and column[-1] in moves
    }
    return found | {DRAW_ACTION: DRAW} if DRAW in moves else found
