"""Which moves a sweep considers.

A plan is a table of bytes: in plan[stock size, layout], bit c allows a play from column c, and
the bit STOP allows the run to end there, with a draw or with the end of the game. The sweep
relies on one invariant: an allowed play leads to an entry that is not zero.
"""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..backend.compiled import compiled
from .layouts import COLUMNS, RANK_SLOTS, Bytes, Flags, Ints, Layouts

STOP: Final = 1 << COLUMNS
_NEVER: Final = 99
_Sizes: TypeAlias = NDArray[np.int8]


def empty_plan(layouts: Layouts) -> Bytes:
    """A plan with no moves. It has a spare row, and room to look one stride past any layout."""
    plan = np.zeros((layouts.stock_size + 2, layouts.size + layouts.strides.max()), np.uint8)
    plan[:-1, 0] = STOP  # the cleared table
    return plan


def full_plan(layouts: Layouts, hopeful: Flags, must_win: bool) -> Bytes:
    """Every move that can matter, so that the sweep is exact.

    A move is left out if no draws could lead to it with that much stock left or, when only a
    win counts, if no draws could win after it.
    """
    drawable = np.zeros(RANK_SLOTS, np.bool_)
    drawable[layouts.followers[layouts.unseen > 0]] = True
    most = np.full((len(layouts.exposed), COLUMNS + 1), -1, np.int8)
    fewest = np.full(most.shape, _NEVER if must_win else 0, np.int8)
    _most_stock(most, layouts, hopeful, drawable, np.zeros(RANK_SLOTS, np.int64))
    if must_win:
        _fewest_stock(fewest, most, layouts, hopeful, drawable, np.zeros(RANK_SLOTS, np.int64))
    plan = empty_plan(layouts)
    for size in range(layouts.stock_size + 1):
        plan[size] |= np.packbits(((fewest <= size) & (size <= most)).ravel(), bitorder="little")
    return plan


@compiled
def _most_stock(
    most: _Sizes, layouts: Layouts, hopeful: Flags, drawable: Flags, by_rank: Ints
) -> None:
    """most[layout, move]: the most stock that can be left when the move is made, else -1."""
    exposed, strides, followers = layouts.exposed, layouts.strides, layouts.followers
    for layout in range(layouts.size - 1, -1, -1):
        for rank in range(RANK_SLOTS):
            by_rank[rank] = -1
        stop = -1
        if layout == layouts.size - 1:
            stop = layouts.stock_size
            for rank in range(RANK_SLOTS):
                by_rank[rank] = stop if layouts.fitting >> rank & 1 else -1
        for column in range(COLUMNS):
            before = layout + strides[column]
            stock = most[before, column]
            if stock >= 0:
                stop = max(stop, stock)
                for side in range(2):
                    rank = followers[exposed[before, column], side]
                    by_rank[rank] = max(by_rank[rank], stock)
        if stop < 0:
            continue
        most[layout, COLUMNS] = stop = stop if hopeful[layout] else -1
        for column in range(COLUMNS):
            rank = exposed[layout, column]
            most[layout, column] = max(by_rank[rank], stop - 1 if drawable[rank] else -1)


@compiled
def _fewest_stock(
    fewest: _Sizes, most: _Sizes, layouts: Layouts, hopeful: Flags, drawable: Flags, by_rank: Ints
) -> None:
    """fewest[layout, move]: the least stock with which the move can lead to a win."""
    exposed, strides, followers = layouts.exposed, layouts.strides, layouts.followers
    for layout in range(layouts.size):
        for rank in range(RANK_SLOTS):
            by_rank[rank] = _NEVER
        stop = _NEVER if layout else 0
        for column in range(COLUMNS):
            rank, stock = exposed[layout, column], fewest[layout, column]
            by_rank[rank] = min(by_rank[rank], stock)
            if drawable[rank] and hopeful[layout]:
                stop = min(stop, stock + 1)
        fewest[layout, COLUMNS] = stop
        for column in range(COLUMNS):
            before = layout + strides[column]
            if most[before, column] >= 0:
                top = exposed[before, column]
                play = min(by_rank[followers[top, 0]], by_rank[followers[top, 1]])
                fewest[before, column] = min(stop, play)
