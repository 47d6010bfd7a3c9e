"""Every multiset of ranks that the stock can come to, grouped by size.

The sweep keeps one row of values for each size. A row has a cell for each multiset of that size,
then a cell for the quick model's stock of independent draws, then padding.
"""

from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..backend.float_lanes import WIDTH, Floats, aligned_zeros
from .layouts import Ints, ints


class Draws(NamedTuple):
    """How a row for one size of stock is put together from rows for one card fewer.

    Multisets are in dictionary order, so neighbours mostly stay neighbours when a rank is drawn
    from them. One masked load then serves several cells, where a gather would take them singly.
    """

    loads: NDArray[np.int16]
    """Group after group of lanes: the kind of card drawn, where to read, and which mask."""
    ends: Ints
    """Where each group's part of `loads` ends."""
    masks: Floats
    """1 in the lanes that a load serves, and 0 in the rest."""


class Stocks:
    def __init__(self, counts: tuple[int, ...]) -> None:
        """`counts` holds the copies of each rank that the stock has."""
        self._shape = tuple(count + 1 for count in counts)
        self._copies = np.indices(self._shape, np.int8).reshape(len(counts), prod(self._shape))
        sizes = self._copies.sum(axis=0)
        self._members = [np.flatnonzero(sizes == size) for size in range(sum(counts) + 1)]
        self._cells = np.zeros(len(sizes), np.int16)
        for members in self._members:
            self._cells[members] = np.arange(len(members))
        self.multisets = np.array([len(members) for members in self._members])
        self.widths = row_widths(counts)
        self.draws = [self._draws(size) for size in range(sum(counts) + 1)]

    def cell(self, counts: Ints) -> int:
        """Where in its row a multiset is."""
        return int(self._cells.reshape(self._shape)[tuple(counts)])

    def _draws(self, size: int) -> Draws:
        """The step from `size` cards to one more. For the whole stock it is empty."""
        if size + 1 == len(self._members):
            return Draws(np.zeros((0, 3), np.int16), ints([]), aligned_zeros(0))
        members = self._members[size + 1]
        strides = np.array([prod(self._shape[kind + 1 :]) for kind in range(len(self._shape))])
        kinds, cells = np.nonzero(self._copies[:, members])
        groups, lanes = np.divmod(cells, WIDTH)
        places = np.stack([groups, kinds, self._cells[members[cells] - strides[kinds]] - lanes])
        firsts = np.flatnonzero(np.diff(places, prepend=-1).any(axis=0))
        bits, which = np.unique(np.add.reduceat(1 << lanes, firsts), return_inverse=True)
        masks = aligned_zeros(len(bits) * WIDTH)
        masks[:] = (bits[:, None] >> np.arange(WIDTH) & 1).ravel()
        loads = np.stack([*places[1:, firsts], which * WIDTH], axis=1)
        order = np.argsort(groups[firsts], kind="stable")
        counts = np.bincount(groups[firsts], minlength=self.widths[size + 1] // WIDTH)
        return Draws(loads[order].astype(np.int16), ints(np.cumsum(counts)), masks)


@lru_cache(maxsize=256)  # with their counts sorted, stocks come in few shapes
def stocks_of(counts: tuple[int, ...]) -> Stocks:
    return Stocks(counts)


def row_widths(counts: tuple[int, ...]) -> Ints:
    """How many cells a row has for each size of stock."""
    multisets = np.ones(1, np.int64)
    for count in counts:
        multisets = np.convolve(multisets, np.ones(count + 1, np.int64))
    return (multisets + WIDTH) // WIDTH * WIDTH
