"""The tuned solver as Python sees it: cards in, moves out. See fewest_draws.py for the search."""

import threading

import numpy as np

from ...engine.cards import DRAW, Move
from ...engine.rules import FOLLOWERS, RULES
from ...engine.state import State
from ..backend.byte_lanes import grids
from .fewest_draws import GRIDS, LIVE, MASKS, PILE, QUEUE, RANK_SLOTS, STAGES, Words, sweep
from .retrace import DRAW_CODE, LONGEST_LINE, retrace


class _Memory(threading.local):
    """About 2.6 MB for each thread, reused because fresh pages cost as much as the search."""

    def __init__(self) -> None:
        self.masks, self.queue = grids(MASKS), grids(QUEUE)
        self.reached, self.tried = grids(STAGES * GRIDS), grids(GRIDS)
        self.live = np.zeros(STAGES * LIVE, np.uint8)
        self.line = np.zeros(LONGEST_LINE, np.uint8)


def _fits(rules: str) -> Words:
    table = np.zeros((RANK_SLOTS, RANK_SLOTS), np.uint64)
    for top, followers in FOLLOWERS[rules].items():
        table[top, list(followers)] = 2**64 - 1
    return table.ravel()


_FITS = {rules: _fits(rules) for rules in RULES}
_memory = _Memory()


def best_line(state: State) -> list[Move]:
    """Moves that clear the most cards, with the fewest draws if that is all of them."""
    piles = bytearray(len(state.columns) * PILE)
    moves: dict[int, Move] = {DRAW_CODE: DRAW}
    for column, cards in enumerate(state.columns):
        for place, card in enumerate(cards[::-1], column * PILE + 1):
            piles[place], moves[place] = card.rank, card
    ranks = np.frombuffer(piles, np.uint8)
    tops = np.frombuffer(bytearray([card.rank for card in (state.top, *state.stock)]), np.uint8)
    fits, reached, live, line = _FITS[state.rules], _memory.reached, _memory.live, _memory.line

    first, last = sweep(ranks, tops, fits, _memory.masks, _memory.queue, reached, live)
    length = retrace(first, last, ranks, tops, fits, reached, live, _memory.tried, line)
    return [moves[code] for code in line.tobytes()[:length][::-1]]
