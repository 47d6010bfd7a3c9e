"""What the end of a game is worth. A payoff is never negative, so 0 can stand for "no move"."""

from typing import Final, NamedTuple

import numpy as np

from ...engine.position import COLUMN_HEIGHT, COLUMNS, STOCK_SIZE
from ...engine.rules import score_of
from ...engine.state import View
from ..backend.float_lanes import Floats
from .counting import layout_count
from .layouts import Flags, well_supplied

WORST_SCORE: Final = score_of(COLUMNS * COLUMN_HEIGHT, 0)


class Payoff(NamedTuple):
    won: Floats
    """By the number of cards left in the stock."""
    stuck: Floats
    """By the number of cards left in the columns when the stock has run out."""


WIN: Final = Payoff(np.ones(STOCK_SIZE + 1, np.float32), np.zeros(WORST_SCORE + 1, np.float32))

# How far the score is below WORST_SCORE + 1.
SCORE: Final = Payoff(
    np.array([WORST_SCORE + 1 - score_of(0, n) for n in range(STOCK_SIZE + 1)], np.float32),
    np.array([WORST_SCORE + 1 - score_of(n, 0) for n in range(WORST_SCORE + 1)], np.float32),
)


def hopeful(view: View, payoff: Payoff) -> Flags:
    """For each layout, False where a draw is sure to be worth nothing."""
    if payoff is WIN:
        return well_supplied(view)
    return np.ones(layout_count(view), np.bool_)
