"""A plan that keeps only the positions through which a good player is likely to win.

A share of games flows from the position down through the sizes of stock. After each draw it
divides among the ways to end the run, most of it going where the quick model sees most promise.
At each size only the busiest layouts are kept.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..backend.compiled import compiled
from ..backend.float_lanes import Floats
from .layouts import COLUMNS, EMPTY, Bytes, Ints, Layouts, ints
from .plans import STOP, empty_plan

_LEAST_PROMISE: Final = 0.5  # no flow goes to an end worth less than this part of the best
_MOST_STEPS: Final = 500_000  # per size of stock; only a stacked deck has runs that need more
_LAYOUT, _TOP, _PREVIOUS, _COLUMN = range(4)  # the fields of a step in a run
_Steps: TypeAlias = NDArray[np.int32]
Start: TypeAlias = tuple[int, int]
"""A first move: a layout, and the column to play from or COLUMNS to draw."""


class Beam:
    def __init__(self, layouts: Layouts, draw_values: Floats) -> None:
        self._layouts, self._draw_values = layouts, draw_values
        self._steps = np.empty((_MOST_STEPS, 4), np.int32)
        self._promise = np.empty(_MOST_STEPS, np.float32)
        self._ends = np.empty(layouts.size, np.int64)
        self._tops_seen = np.zeros(layouts.size, np.uint16)
        self._flow = np.zeros(layouts.size, np.float32)

    def quick_value(self, move: Start, stock_size: int) -> float:
        """The quick model's worth of a move."""
        steps, _, _ = self._follow_runs(stock_size, *self._after([move]))
        return float(self._draw_values[steps[:, _LAYOUT], stock_size - 1].max())

    def plan(self, moves: Sequence[Start], breadth: int) -> Bytes:
        """A plan that starts with these moves and keeps `breadth` layouts at each size of stock."""
        layouts = self._layouts
        plan, ranks = empty_plan(layouts), ints(np.flatnonzero(layouts.unseen))
        chances = (layouts.unseen[ranks] / layouts.stock_size).astype(np.float32)
        starts, tops, shares = self._after(moves)
        for size in range(layouts.stock_size, 0, -1):
            steps, ends, flow = self._follow_runs(size, starts, tops, shares)
            promise = self._draw_values[ends, size - 1]
            kept = np.argsort(-flow * promise, kind="stable")[:breadth]
            plan[size, ends[kept]] = STOP
            _allow_plays(plan[size], steps)
            starts, tops = np.repeat(ends[kept], len(ranks)), np.tile(ranks, len(kept))
            shares = np.outer(flow[kept], chances).ravel()
        _allow_plays(plan[0], self._follow_runs(0, starts, tops, shares)[0])
        first = plan[layouts.stock_size]
        for layout, slot in sorted(moves):
            if slot < COLUMNS and first[layout - layouts.strides[slot]]:
                first[layout] |= 1 << slot
        return plan

    def _after(self, moves: Sequence[Start]) -> tuple[Ints, Ints, Floats]:
        """Where these first moves lead. Nothing fits on EMPTY, so a draw's run ends at once."""
        exposed, strides = self._layouts.exposed, [*self._layouts.strides, 0]
        layouts = ints([layout - strides[slot] for layout, slot in moves])
        tops = ints([exposed[layout, slot] if slot < COLUMNS else EMPTY for layout, slot in moves])
        return layouts, tops, np.ones(len(moves), np.float32)

    def _follow_runs(
        self, size: int, starts: Ints, tops: Ints, shares: Floats
    ) -> tuple[_Steps, Ints, Floats]:
        """Every step of every run from these positions, where the runs end, and the flow there."""
        step_count, end_count = _spread(
            self._layouts,
            self._draw_values,
            max(size - 1, 0),
            starts,
            tops,
            shares,
            self._steps,
            self._promise,
            self._tops_seen,
            self._ends,
            self._flow,
        )
        ends = self._ends[:end_count]
        flow = self._flow[ends]
        self._flow[ends] = 0
        return self._steps[:step_count], ends, flow


@compiled
def _spread(
    layouts: Layouts,
    draw_values: Floats,
    lane: int,
    starts: Ints,
    tops: Ints,
    shares: Floats,
    steps: _Steps,
    promise: Floats,
    tops_seen: NDArray[np.uint16],
    ends: Ints,
    flow: Floats,
) -> tuple[int, int]:
    """Walk each start's runs breadth first, then divide its share among their ends."""
    exposed, strides, followers = layouts.exposed, layouts.strides, layouts.followers
    count = end_count = 0
    for start in range(len(starts)):
        if count == len(steps):
            break
        first = step = count
        steps[count, _LAYOUT], steps[count, _TOP] = starts[start], tops[start]
        steps[count, _PREVIOUS] = -1
        count += 1
        while step < count:
            layout, top = steps[step, _LAYOUT], steps[step, _TOP]
            low, high = followers[top, 0], followers[top, 1]
            # Listing the columns that fit first saves a branch that the processor cannot guess.
            fitting = 0
            for column in range(COLUMNS - 1, -1, -1):
                fits = (exposed[layout, column] == low) | (exposed[layout, column] == high)
                fitting = fitting << 3 | column + 1 if fits else fitting
            while fitting:
                column, fitting = (fitting & 7) - 1, fitting >> 3
                rank, after = exposed[layout, column], layout - strides[column]
                if not tops_seen[after] >> rank & 1 and count < len(steps):
                    tops_seen[after] |= 1 << rank
                    steps[count, _LAYOUT], steps[count, _TOP] = after, rank
                    steps[count, _PREVIOUS], steps[count, _COLUMN] = step, column
                    count += 1
            step += 1

        best = total = np.float32(0)
        for step in range(first, count):
            tops_seen[steps[step, _LAYOUT]] = 0
            promise[step] = draw_values[steps[step, _LAYOUT], lane]
            best = max(best, promise[step])
        if best == 0:
            continue
        for step in range(first, count):
            ratio = promise[step] / best
            promise[step] = ratio**8 if ratio > _LEAST_PROMISE else 0
            total += promise[step]
        for step in range(first, count):
            layout, share = steps[step, _LAYOUT], shares[start] * promise[step] / total
            if share > 0 and flow[layout] == 0:
                ends[end_count] = layout
                end_count += 1
            flow[layout] += share
    return count, end_count


@compiled
def _allow_plays(plan: Bytes, steps: _Steps) -> None:
    """Allow each play that leads somewhere in the plan. A step comes after its previous one."""
    for step in range(len(steps) - 1, -1, -1):
        previous = steps[step, _PREVIOUS]
        if previous >= 0 and plan[steps[step, _LAYOUT]]:
            plan[steps[previous, _LAYOUT]] |= 1 << steps[step, _COLUMN]
