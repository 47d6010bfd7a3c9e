"""Every layout that a position can come to, as arrays.

Columns only shrink, so a layout is seven heights. Its number reads them as digits: 0 is the
cleared table, the last number is the position itself, and playing from a column subtracts that
column's stride. A play therefore always leads to a lower number.
"""

from functools import cache, reduce
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...engine.cards import KING, RANKS
from ...engine.rules import FOLLOWERS, MOST_COLUMNS
from ...engine.state import View
from .counting import rivals

Bytes: TypeAlias = NDArray[np.uint8]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

COLUMNS: Final = MOST_COLUMNS  # those that the rules do not deal are empty
EMPTY: Final = 0  # the "rank" that an empty column shows
NO_RANK: Final = KING + 1  # fills the place of a follower that a rank lacks
RANK_SLOTS: Final = NO_RANK + 1
CARDS_LEFT: Final = COLUMNS  # where a row of `exposed` keeps its layout's number of cards


class Layouts(NamedTuple):
    size: int
    strides: Ints
    exposed: Bytes
    """exposed[layout, column] is a rank. One stride past a full column it is EMPTY."""
    followers: Bytes
    """followers[top] holds the two ranks that fit on it."""
    unseen: Ints
    """How many cards of each rank the stock holds."""
    fitting: int
    """A bit for each rank that fits on the waste in the position itself."""
    stock_size: int

    def number_of(self, later: View) -> int:
        """The number of the layout in a position that can follow this one."""
        return int(self.strides[: len(later.columns)] @ later.heights)


def ints(values: ArrayLike) -> Ints:
    """As the kernels take them. In a browser, NumPy's own choice of integer has only 32 bits."""
    return np.asarray(values, np.int64)


def layouts_of(view: View) -> Layouts:
    strides = np.zeros(COLUMNS, np.int64)
    parts = []  # a layout's eight bytes are built as one number, by adding a part for each column
    size = 1
    for place, column in enumerate(view.columns):
        strides[place] = size if column else 0
        size *= len(column) + 1
        digits = np.zeros((len(column) + 1, COLUMNS + 1), np.uint8)
        digits[1:, place] = [card.rank for card in column]
        digits[:, CARDS_LEFT] = range(len(column) + 1)
        parts.append(digits.view(np.uint64))
    inner, outer = (reduce(_all_sums, half) for half in (parts[:4], parts[4:]))
    rows = np.zeros(size + strides.max(), np.uint64)
    np.add(outer, inner.T, out=rows[:size].reshape(len(outer), len(inner)))
    exposed = rows.view(np.uint8).reshape(-1, COLUMNS + 1)
    unseen, followers = unseen_counts(view), _followers(view.rules)
    return Layouts(size, strides, exposed, followers, unseen, fitting_ranks(view), view.stock_size)


def fitting_ranks(view: View) -> int:
    return sum(1 << rank for rank in FOLLOWERS[view.rules][view.top_rank])


def _all_sums(inner: NDArray[np.uint64], outer: NDArray[np.uint64]) -> NDArray[np.uint64]:
    return (outer + inner.T).reshape(-1, 1)


def unseen_counts(view: View) -> Ints:
    ranks = np.array([card.rank for card in view.unseen], np.intp)
    return ints(np.bincount(ranks, minlength=RANK_SLOTS))


def well_supplied(view: View) -> Flags:
    """For each layout, False if counting ranks proves that it cannot be cleared after a draw.

    Every card needs a card of its own to go on, from the columns or the stock: three Kings and
    two Queens are hopeless when only a Queen takes a King. The same goes for a group of ranks
    that compete for the same cards, such as Kings and Jacks.
    """
    needed, supplying = _competing_ranks(view.rules)
    gain = supplying - needed  # what one card in the columns does to each group's spare cards
    by_column = [
        np.cumsum(gain[[EMPTY, *(card.rank for card in column)]], axis=0, dtype=np.int8)
        for column in view.columns
    ]
    from_stock = supplying[[card.rank for card in view.unseen]].sum(axis=0, dtype=np.int8)
    at_risk = from_stock + sum(spare.min(axis=0) for spare in by_column) < 0
    spare = from_stock[at_risk, None]
    for column in by_column:
        layouts = len(column) * spare.shape[1]
        spare = (column.T[at_risk, :, None] + spare[:, None, :]).reshape(len(spare), layouts)
    return np.asarray(spare.min(axis=0, initial=0) == 0)


@cache
def _followers(rules: str) -> Bytes:
    table = np.full((RANK_SLOTS, 2), NO_RANK, np.uint8)
    for top in RANKS:
        ranks = FOLLOWERS[rules][top]
        table[top, : len(ranks)] = ranks
    return table


@cache
def _competing_ranks(rules: str) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Two tables of 0 and 1 by rank and group: the group's ranks, and the ranks they go on."""
    groups = rivals(rules)
    needed = np.zeros((RANK_SLOTS, len(groups)), np.int8)
    supplying = np.zeros_like(needed)
    for place, group in enumerate(groups):
        needed[list(group.ranks), place] = supplying[list(group.hosts), place] = 1
    return needed, supplying
