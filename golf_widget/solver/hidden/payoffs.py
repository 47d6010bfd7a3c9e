"""What the end of a game is worth. A payoff is never negative, so 0 can stand for "no move"."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from ...engine.cards import DECK
from ...engine.rules import Rules, score_of
from ...engine.state import View
from ..backend.float_lanes import Floats
from .counting import layout_count
from .layouts import Flags, well_supplied


class Payoff(NamedTuple):
    won: Floats
    """By the number of cards left in the stock."""
    stuck: Floats
    """By the number of cards left in the columns when the stock has run out."""


WIN: Final = Payoff(np.ones(len(DECK), np.float32), np.zeros(len(DECK), np.float32))


@cache
def score_payoff(rules: str) -> Payoff:
    """One more than how far the score is below the worst that these rules allow."""
    worst = Rules.of(rules).cards
    return Payoff(
        np.array([worst + 1 - score_of(0, n) for n in range(len(DECK))], np.float32),
        np.array([worst + 1 - score_of(n, 0) for n in range(worst + 1)], np.float32),
    )


def hopeful(view: View, payoff: Payoff) -> Flags:
    """For each layout, False where a draw is sure to be worth nothing."""
    if payoff is WIN:
        return well_supplied(view)
    return np.ones(layout_count(view), np.bool_)
