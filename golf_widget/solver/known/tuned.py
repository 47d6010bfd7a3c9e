"""The tuned solver as Python sees it: cards in, moves out. See fewest_draws.py for the search."""

import threading
from functools import cache
from math import ceil
from typing import Any

import numpy as np

from ...engine.cards import DRAW, RANKS, Move
from ...engine.rules import FOLLOWERS, MOST_COLUMNS, NO_TOP, Rules
from ...engine.state import State
from ..backend.byte_lanes import grids
from .fewest_draws import EMPTY_WASTE, MASKS, PILE, RANK_SLOTS, STAGE, Bytes, Words, sweep
from .retrace import DRAW_CODE, LONGEST_LINE, retrace


class _Memory(threading.local):
    """Each thread's, reused because fresh pages cost as much as the search. 7×5 takes 2.6 MB."""

    def __init__(self) -> None:
        self.masks, self.line = grids(MASKS), np.zeros(LONGEST_LINE, np.uint8)
        self.on_draw = np.zeros(RANK_SLOTS, np.uint64)
        self._shape: tuple[int, int, int] | None = None

    def make_room(self, rules: Rules) -> None:
        if (shape := (rules.columns, rules.height, rules.stock_size)) == self._shape:
            return
        wheel = rules.height + 1
        rows = wheel ** (rules.columns - 3)
        stages = 1 + ceil((rules.stock_size + 1) / STAGE)
        self.reached = grids(stages * rows * wheel)
        steps, played = np.zeros((2, MOST_COLUMNS), np.int64)
        self.way_back = (grids(rows * wheel), np.zeros(rows * wheel, np.uint8), steps, played)
        self.queue = grids(sum(min(wheel**n, rows * wheel) for n in range(1, 5)))
        self.live = np.zeros((stages + 1) * rows, np.uint8)  # the last rows mark some past the end
        self._shape = shape


@cache
def _fits(rules: str) -> Words:
    table = np.zeros((RANK_SLOTS, RANK_SLOTS), np.uint64)
    for top, followers in FOLLOWERS[rules].items():
        table[EMPTY_WASTE if top == NO_TOP else top, list(followers)] = 2**64 - 1
    return table.ravel()


@cache
def _hosts(rules: str) -> Bytes:
    table = np.zeros((RANK_SLOTS, 2), np.uint8)
    for rank in RANKS:
        tops = [top for top in RANKS if rank in FOLLOWERS[rules][top]]
        table[rank, : len(tops)] = tops
    return table.ravel()


_memory = _Memory()


def best_line(state: State) -> list[Move]:
    """Moves that clear the most cards, with the fewest draws if that is all of them."""
    piles, sizes = bytearray(MOST_COLUMNS * PILE + 1), [1] * MOST_COLUMNS
    moves: dict[int, Move] = {DRAW_CODE: DRAW}
    for column, cards in enumerate(state.columns):
        sizes[column] += len(cards)
        for place, card in enumerate(cards[::-1], column * PILE + 1):
            piles[place], moves[place] = card.rank, card
    wheels: Any = tuple(sizes)
    ranks = np.frombuffer(piles, np.uint8)
    top = EMPTY_WASTE if state.top is None else state.top.rank
    tops = np.frombuffer(bytearray([top, *[card.rank for card in state.stock]]), np.uint8)
    _memory.make_room(Rules.of(state.rules))
    fits, reached, live, line = _fits(state.rules), _memory.reached, _memory.live, _memory.line
    deal = (wheels, ranks, tops, fits)

    scratch = (_memory.on_draw, _memory.masks, _memory.queue)
    first, last = sweep(*deal, _hosts(state.rules), *scratch, reached, live)
    length = retrace(first, last, *deal, reached, live, *_memory.way_back, line)
    return [moves[code] for code in line.tobytes()[:length][::-1]]
