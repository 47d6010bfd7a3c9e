"""The worth of each move under best play, over the moves that a plan allows.

A position is a layout, a top rank and a multiset of unseen ranks. The sweep works up from the
cleared table and the empty stock, and handles all multisets of one size at once as a row. A cell
holds the payoff summed over the multiset's orderings, so a draw is a sum with no division.

Rows are kept only until they are used. A play's row is made at the layout that it leads to and
waits in its column's queue; a draw's row is made with one card fewer in the stock and handed up.
A task covers one size of stock and one stretch of layouts, and needs only the task for the size
below and the task for the stretch before. Tasks on a diagonal can therefore run side by side.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from ...engine.state import View
from ...util.progress import Report
from ..backend.compiled import compiled, inlined
from ..backend.float_lanes import (
    WIDTH,
    Floats,
    add_masked,
    aligned_zeros,
    load,
    maximum,
    multiply,
    splat,
    store,
)
from .layouts import CARDS_LEFT, COLUMNS, RANK_SLOTS, Bytes, Ints, Layouts, ints, unseen_counts
from .payoffs import Payoff
from .plans import STOP
from .stocks import Draws, row_widths, stocks_of

_STRETCH_CELLS: Final = 2_000_000  # few enough for the rows handed up to stay in cache


class Worth(NamedTuple):
    """The expected payoff of playing from each column and, last, of ending the run."""

    true: Floats
    independent: Floats
    """The same in the quick model."""


class _Level(NamedTuple):
    """What the tasks for one size of stock share. Rows are named by where they start in `rows`."""

    plan: Bytes
    plan_above: Bytes
    multisets: int
    multisets_above: int
    width: int
    width_above: int
    spare: int
    """Two rows: one of zeros, and one for scratch."""
    queue_starts: Ints
    queue_ends: Ints
    queue_heads: Ints
    queue_tails: Ints
    plays: Ints
    by_rank: Ints
    probe_layouts: Ints
    probe_cells: Ints
    found: Floats


class Sweep:
    """A sweep, ready to run. Its size is known before anything large is allocated."""

    def __init__(self, layouts: Layouts, plan: Bytes, payoff: Payoff) -> None:
        self._layouts, self._plan, self._payoff = layouts, plan, payoff
        ranks = np.flatnonzero(layouts.unseen)
        self._ranks = ranks[np.argsort(layouts.unseen[ranks], kind="stable")]
        self._counts = tuple(layouts.unseen[self._ranks].tolist())
        self._widths = widths = row_widths(self._counts)
        sizes = range(len(widths))
        self._visited = [ints(np.flatnonzero((plan[n] | plan[n + 1] & STOP) != 0)) for n in sizes]
        self.cells = int(widths @ [len(visited) for visited in self._visited])

        stretches = self.cells // _STRETCH_CELLS + 1
        busiest = self._visited[int(np.argmax(widths * [len(v) for v in self._visited]))]
        cuts = [0, *busiest[np.arange(1, stretches) * len(busiest) // stretches], layouts.size]
        self._cuts = [ints(np.searchsorted(visited, cuts)) for visited in self._visited]
        self._queues = np.ones((len(widths), COLUMNS), np.int64)
        self._handed = np.zeros(len(widths), np.int64)
        for n in sizes:
            self._handed[n] = _rows_needed(
                self._visited[n], self._cuts[n], plan[n], layouts.strides, self._queues[n]
            )
        rows = self._queues.sum(axis=1) + 2 * self._handed + 2
        # A masked load may start before its row or end after it, so both ends are padded.
        self._starts = np.cumsum([WIDTH, *(rows * widths + WIDTH)])
        self.bytes = 4 * int(self._starts[-1])
        self.steps = stretches + len(widths) - 1

    def lean_order(self, columns: int) -> list[int]:
        """An order of the columns that needs less memory. The last one's queue is most of it."""
        strides, size = self._layouts.strides, self._layouts.size
        queued = np.zeros(COLUMNS)
        for column in np.flatnonzero(strides):
            heights = min([*strides[strides > strides[column]], size]) // strides[column]
            for plan, width in zip(self._plan, self._widths, strict=False):
                plays = (plan[:size] >> int(column) & 1).reshape(-1, heights, strides[column])
                queued[column] += width * plays.sum(axis=0).sum(axis=1).max()
        return sorted(range(columns), key=lambda column: -queued[column])

    def run(
        self,
        views: Sequence[View],
        run_all: Callable[[Callable[[int], None], list[int]], Iterable[None]] = map,
        report: Report = lambda done, total: None,
    ) -> list[Worth]:
        """Sweep, and report on each view: the first position, or any that can follow it.

        `run_all` may be a thread pool's `map`.
        """
        stocks = stocks_of(self._counts)
        rows = aligned_zeros(int(self._starts[-1]))
        # The cleared table is won in every ordering, so it counts them with the same rounding.
        layouts = ints([*map(self._layouts.number_of, views), *[0] * len(views)])
        sizes = np.array([view.stock_size for view in views] * 2)
        cells = ints([stocks.cell(unseen_counts(view)[self._ranks]) for view in views] * 2)
        levels = [
            self._level(n, stocks.multisets, layouts[sizes == n], cells[sizes == n])
            for n in range(len(self._widths))
        ]
        chances = (np.array(self._counts) / max(len(levels) - 1, 1)).astype(np.float32)
        wanted = self._layouts.followers[self._ranks]
        stretches = len(self._cuts[0]) - 1

        def task(step: int, size: int) -> None:
            stretch = step - size
            start, stop = self._cuts[size][stretch : stretch + 2]
            _sweep(
                rows,
                self._visited[size][start:stop],
                self._layouts,
                self._payoff,
                size,
                levels[size],
                stocks.draws[size],
                wanted,
                chances,
                self._handed_row(size, stretch),
                self._handed_row(min(size + 1, len(levels) - 1), stretch),
            )

        try:
            for step in range(self.steps):
                diagonal = range(max(step - stretches + 1, 0), min(step + 1, len(levels)))
                list(run_all(partial(task, step), sorted(diagonal, key=lambda n: -self._widths[n])))
                report(step + 1, self.steps)
        finally:
            rows = rows[:0].copy()  # a notebook keeps the traceback of an interrupt, and its locals

        found = np.zeros((len(sizes), 2, COLUMNS + 1))
        for size, level in enumerate(levels):
            found[sizes == size] = level.found
        sums, cleared = np.split(found, 2)
        orderings = cleared[:, :, COLUMNS] / self._payoff.won[sizes[: len(sums)], None]
        return [Worth(*pair) for pair in sums / orderings[:, :, None]]

    def _level(self, size: int, multisets: Ints, layouts: Ints, cells: Ints) -> _Level:
        width, above = self._widths[size], min(size + 1, len(self._widths) - 1)
        first_queue = self._starts[size] + 2 * self._handed[size] * width
        ends = first_queue + np.cumsum(self._queues[size]) * width
        starts = ends - self._queues[size] * width
        return _Level(
            self._plan[size],
            self._plan[size + 1],
            multisets[size],
            multisets[above],
            width,
            self._widths[above],
            ends[-1],
            starts,
            ends,
            starts.copy(),
            starts.copy(),
            np.zeros(COLUMNS + 1, np.int64),
            np.zeros(RANK_SLOTS, np.int64),
            layouts,
            cells,
            np.zeros((len(layouts), 2, COLUMNS + 1), np.float32),
        )

    def _handed_row(self, size: int, stretch: int) -> int:
        """Stretches use two buffers in turn, so that one can be filled while the other is read."""
        return int(self._starts[size] + stretch % 2 * self._handed[size] * self._widths[size])


@compiled
def _rows_needed(visited: Ints, cuts: Ints, plan: Bytes, strides: Ints, longest: Ints) -> int:
    """Find each queue's greatest length, and return the most draws that any stretch has."""
    for column in range(COLUMNS):
        length = 0
        for layout in visited:
            if strides[column]:
                length += plan[layout + strides[column]] >> column & 1
                longest[column] = max(longest[column], length)
                length -= plan[layout] >> column & 1
    most = 0
    for stretch in range(len(cuts) - 1):
        draws = 0
        for place in range(cuts[stretch], cuts[stretch + 1]):
            draws += plan[visited[place]] >> COLUMNS
        most = max(most, draws)
    return most


@compiled
def _sweep(
    rows: Floats,
    visited: Ints,
    layouts: Layouts,
    payoff: Payoff,
    size: int,
    level: _Level,
    draws: Draws,
    wanted: Bytes,
    chances: Floats,
    handed: int,
    handing: int,
) -> None:
    """Read the draws' rows for this size from `handed`, and write the next size's to `handing`."""
    exposed, strides, followers = layouts.exposed, layouts.strides, layouts.followers
    plan, plays, by_rank = level.plan, level.plays, level.by_rank
    starts, ends = level.queue_starts, level.queue_ends
    heads, tails = level.queue_heads, level.queue_tails
    loads, load_ends = draws
    width, width_above = level.width, level.width_above
    nothing, scratch = level.spare, level.spare + width
    for layout in visited:
        stop = nothing
        if plan[layout] & STOP:
            stop = handed
            handed += width
            if size == 0:
                end = payoff.stuck[exposed[layout, CARDS_LEFT]] if layout else payoff.won[0]
                rows[stop] = rows[stop + 1] = end
        plays[COLUMNS] = stop
        for column in range(COLUMNS):
            plays[column] = nothing
            if plan[layout] >> column & 1:
                plays[column] = head = heads[column]
                heads[column] = starts[column] if head + width == ends[column] else head + width

        for probe in range(len(level.probe_layouts)):
            if level.probe_layouts[probe] == layout:
                for move in range(COLUMNS + 1):
                    level.found[probe, 0, move] = rows[plays[move] + level.probe_cells[probe]]
                    level.found[probe, 1, move] = rows[plays[move] + level.multisets]

        # by_rank[rank] is the row for the best play of that rank.
        for rank in range(RANK_SLOTS):
            by_rank[rank] = nothing
        for column in range(COLUMNS):
            play, rank = plays[column], exposed[layout, column]
            if play != nothing:
                if by_rank[rank] != nothing:
                    _best_of(rows, play, width, play, by_rank[rank], nothing)
                by_rank[rank] = play

        for column in range(COLUMNS):
            before = layout + strides[column]
            if plan[before] >> column & 1:
                top, tail = exposed[before, column], tails[column]
                low, high = by_rank[followers[top, 0]], by_rank[followers[top, 1]]
                _best_of(rows, tail, width, stop, low, high)
                tails[column] = starts[column] if tail + width == ends[column] else tail + width

        if level.plan_above[layout] & STOP:
            for cell in range(0, width_above, WIDTH):
                store(rows, handing + cell, splat(0))
            independent, first = np.float32(0), 0
            for kind in range(len(chances)):
                low, high = by_rank[wanted[kind, 0]], by_rank[wanted[kind, 1]]
                after = stop
                if low != nothing or high != nothing:
                    after = scratch
                    _best_of(rows, scratch, width, stop, low, high)
                if after != nothing:
                    independent += chances[kind] * rows[after + level.multisets]
                    for index in range(np.uint64(first), np.uint64(load_ends[kind])):
                        cell, drawn = handing + loads[index, 0], load(rows, after + loads[index, 1])
                        store(rows, cell, add_masked(load(rows, cell), drawn, loads[index, 2]))
                first = load_ends[kind]
            rows[handing + level.multisets_above] = independent
            if layout == 0:  # nobody draws after a win: the card stays in the stock, and may score
                bonus = splat(payoff.won[size + 1] / payoff.won[size])
                for cell in range(handing, handing + width_above, WIDTH):
                    store(rows, cell, multiply(load(rows, cell), bonus))
            handing += width_above


@inlined
def _best_of(rows: Floats, target: int, width: int, a: int, b: int, c: int) -> None:
    for cell in range(0, width, WIDTH):
        best = maximum(load(rows, a + cell), maximum(load(rows, b + cell), load(rows, c + cell)))
        store(rows, target + cell, best)
