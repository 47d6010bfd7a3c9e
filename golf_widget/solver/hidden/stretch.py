"""One task of sweep.py: the rows for one size of stock, over one stretch of layouts."""

from typing import Final, NamedTuple

import numpy as np

from ..backend.compiled import compiled, inlined
from ..backend.float_lanes import (
    WIDTH,
    Floats,
    add,
    load,
    load_counts,
    maximum,
    multiply,
    splat,
    store,
    store_counts,
)
from .layouts import CARDS_LEFT, COLUMNS, RANK_SLOTS, Bytes, Ints, Layouts
from .payoffs import Payoff
from .plans import STOP
from .stocks import Draws

SPARE_ROWS: Final = 1 + COLUMNS + RANK_SLOTS


class Level(NamedTuple):
    """What the tasks for one size of stock share. Rows are named by where they start in `rows`."""

    plan: Bytes
    plan_above: Bytes
    multisets: int
    multisets_above: int
    width: int
    queued_width: int
    """Half of `width` if the queues hold 16-bit counts."""
    width_above: int
    spare: int
    """A row of zeros, and after it some for scratch."""
    queue_starts: Ints
    queue_ends: Ints
    queue_heads: Ints
    queue_tails: Ints
    by_rank: Ints
    by_kind: Ints
    probe_layouts: Ints
    probe_cells: Ints
    found: Floats


@compiled
def sweep_stretch(
    rows: Floats,
    visited: Ints,
    layouts: Layouts,
    payoff: Payoff,
    size: int,
    level: Level,
    draws: Draws,
    wanted: Bytes,
    chances: Floats,
    handed: int,
    handing: int,
) -> None:
    """Read the draws' rows for this size from `handed`, and write the next size's to `handing`."""
    exposed, strides, followers = layouts.exposed, layouts.strides, layouts.followers
    plan, by_rank, by_kind = level.plan, level.by_rank, level.by_kind
    starts, ends = level.queue_starts, level.queue_ends
    heads, tails = level.queue_heads, level.queue_tails
    width, queued, width_above = level.width, level.queued_width, level.width_above
    nothing = level.spare
    for layout in visited:
        stop = nothing
        if plan[layout] & STOP:
            stop = handed
            handed += width
            if size == 0:
                end = payoff.stuck[exposed[layout, CARDS_LEFT]] if layout else payoff.won[0]
                rows[stop] = rows[stop + 1] = end

        for probe in range(len(level.probe_layouts)):
            if level.probe_layouts[probe] == layout:
                _read_off(rows, level, probe, stop)

        # by_rank[rank] is the row for the best of stopping and of playing a card of that rank.
        for rank in range(RANK_SLOTS):
            by_rank[rank] = stop
        scratch = nothing
        for column in range(COLUMNS):
            if plan[layout] >> column & 1:
                rank, head = exposed[layout, column], heads[column]
                scratch += width
                _dequeue(rows, level, scratch, head, by_rank[rank])
                by_rank[rank] = scratch
                heads[column] = starts[column] if head + queued == ends[column] else head + queued

        for column in range(COLUMNS):
            before = layout + strides[column]
            if plan[before] >> column & 1:
                top, tail = exposed[before, column], tails[column]
                _enqueue(rows, level, tail, by_rank[followers[top, 0]], by_rank[followers[top, 1]])
                tails[column] = starts[column] if tail + queued == ends[column] else tail + queued

        if level.plan_above[layout] & STOP:
            independent = np.float32(0)
            for kind in range(len(chances)):
                low, high = by_rank[wanted[kind, 0]], by_rank[wanted[kind, 1]]
                by_kind[kind] = high if low == stop else low
                if low != stop and high != stop:
                    by_kind[kind] = scratch = scratch + width
                    _best_of(rows, scratch, width, low, high)
                independent += chances[kind] * rows[by_kind[kind] + level.multisets]
            _draw(rows, handing, draws, by_kind)
            rows[handing + level.multisets_above] = independent
            if layout == 0:  # nobody draws after a win: the card stays in the stock, and may score
                bonus = splat(payoff.won[size + 1] / payoff.won[size])
                for cell in range(handing, handing + width_above, WIDTH):
                    store(rows, cell, multiply(load(rows, cell), bonus))
            handing += width_above


@inlined
def _draw(rows: Floats, target: int, draws: Draws, by_kind: Ints) -> None:
    """Sum, over the kinds of card that can come, the row that then applies."""
    loads, ends, masks = draws
    first = 0
    for group in range(len(ends)):
        total = splat(0)
        for index in range(np.uint64(first), np.uint64(ends[group])):
            drawn = load(rows, by_kind[np.uint16(loads[index, 0])] + loads[index, 1])
            total = add(total, multiply(drawn, load(masks, loads[index, 2])))
        store(rows, target + group * WIDTH, total)
        first = ends[group]


@inlined
def _read_off(rows: Floats, level: Level, probe: int, stop: int) -> None:
    for move in range(COLUMNS + 1):
        row = stop if move == COLUMNS else level.spare
        if move < COLUMNS and level.plan[level.probe_layouts[probe]] >> move & 1:
            row = level.spare + level.width
            _dequeue(rows, level, row, level.queue_heads[move], level.spare)
        level.found[probe, 0, move] = rows[row + level.probe_cells[probe]]
        level.found[probe, 1, move] = rows[row + level.multisets]


@inlined
def _dequeue(rows: Floats, level: Level, target: int, head: int, other: int) -> None:
    """The best of a queued row and another."""
    if level.queued_width == level.width:
        _best_of(rows, target, level.width, head, other)
        return
    for cell in range(0, level.width, WIDTH):
        play = load_counts(rows, head + cell // 2)
        store(rows, target + cell, maximum(play, load(rows, other + cell)))


@inlined
def _enqueue(rows: Floats, level: Level, tail: int, a: int, b: int) -> None:
    """Queue the best of two rows."""
    if level.queued_width == level.width:
        _best_of(rows, tail, level.width, a, b)
        return
    for cell in range(0, level.width, WIDTH):
        store_counts(rows, tail + cell // 2, maximum(load(rows, a + cell), load(rows, b + cell)))


@inlined
def _best_of(rows: Floats, target: int, width: int, a: int, b: int) -> None:
    for cell in range(0, width, WIDTH):
        store(rows, target + cell, maximum(load(rows, a + cell), load(rows, b + cell)))
