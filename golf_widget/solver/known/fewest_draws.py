"""The tuned solver's search: for every layout, the fewest draws that reach it.

plain.py goes over the layouts once for each draw. This goes over them once for each *stage* of
eight draws, because a layout gets a byte with a bit per draw. The byte means one of two things:

- an *arrival* by some column has bit t set if, during draw t, a card from that column can be
  played so as to leave this layout;
- `reached` has bit t set if the layout can be reached by the end of draw t.

A card is played either on a card that just arrived, which keeps the bit, or on the card of any
later draw. In a byte x, `x ^ -x` is every bit above the lowest: all the later draws at once.

The layouts that differ only in columns 0 and 1 share a grid (byte_lanes.py), where a play from
column 0 is a step right and one from column 1 a step down. Columns 2 to 6 number the grids like an
odometer, so a play there always leads to a later grid and one pass in order finds everything. The
grids that differ only in column 2 make a *row*, and a row that nothing reaches is skipped.

A column's *wheel* is the number of heights that it can have. One that is empty, or that the rules
do not deal, has a wheel of 1 and costs nothing.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ..backend.byte_lanes import (
    LANES,
    SIDE,
    Grid,
    filled,
    load,
    nonzero,
    spread,
    step_down,
    step_right,
    store,
)
from ..backend.compiled import compiled, inlined

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint64]

Wheels = tuple[int, int, int, int, int, int, int]

STAGE: Final = 8

# `ranks[column * PILE + n]` is the rank of the nth card that a column loses. Rank 0 pads each end,
# fits nothing and takes nothing. `tops` holds the ranks of the waste's card and of the stock.
PILE: Final = 8
# `fits[top * RANK_SLOTS + rank]` has all bits set if the rank may go on the top, and none if not.
RANK_SLOTS: Final = 16
EMPTY_WASTE: Final = 14  # the slot of a top that takes every rank
# `hosts[2 * rank]` and the next are the ranks that this one goes on, padded with 0.

# Where in `masks` to find, for a rank, the lanes in which...
_TAKES_0, _TAKES_1 = 0, RANK_SLOTS  # ...it takes the exposed card of column 0, or of column 1
_GOES_ON_0, _GOES_ON_1 = 2 * RANK_SLOTS, 3 * RANK_SLOTS  # ...it goes on that column's last play
_CHAINS = 4 * RANK_SLOTS  # then four masks for a card of column 0 or 1 on another such card
_ARRIVED = _CHAINS + 4  # then scratch: the arrivals of each rank from columns 2 to 6 in one grid
MASKS: Final = _ARRIVED + RANK_SLOTS

_EVERY_BYTE = 0x0101010101010101


@compiled
def sweep(
    wheels: Wheels,
    ranks: Bytes,
    tops: Bytes,
    fits: Words,
    hosts: Bytes,
    on_draw: Words,
    masks: Bytes,
    queue: Bytes,
    reached: Bytes,
    live: Bytes,
) -> tuple[int, int]:
    """Fill `reached` for each row flagged in `live`. Return the first and the last draw swept.

    Stages are counted back from the last draw, so the first draw may be negative: the first stage
    is the short one, because that is where little can be reached. Stage 0 is the start.
    """
    _make_masks(wheels, ranks, fits, masks)
    rows = row_count(wheels)
    for flag in range(len(live)):
        live[flag] = flag == 0
    for grid in range(wheels[2]):
        store(reached, grid, spread(0))
    reached[0] = 0xFF
    cleared = (wheels[1] - 1) * SIDE + wheels[0] - 1  # a lane of the last grid

    first = -(-len(tops) % STAGE)
    draw, stage = first, 0
    while draw < len(tops):
        stage += 1
        drawn_0, drawn_1 = _turn_up(tops, draw, fits, masks, on_draw)
        _sweep_stage(
            stage, wheels, ranks, hosts, on_draw, drawn_0, drawn_1, masks, queue, reached, live
        )
        draw += STAGE
        end = (stage + 1) * rows
        if live[end - 1] and reached[(end * wheels[2] - 1) * LANES + cleared]:
            break
    return first, draw - 1


@inlined
def row_count(wheels: Wheels) -> int:
    return wheels[3] * wheels[4] * wheels[5] * wheels[6]


@inlined
def _make_masks(wheels: Wheels, ranks: Bytes, fits: Words, masks: Bytes) -> None:
    for lost_1 in range(wheels[1]):
        for lost_0 in range(wheels[0]):
            lane = lost_1 * SIDE + lost_0
            for column in range(2):
                place = PILE + lost_1 if column else lost_0
                played, exposed = ranks[place], ranks[place + 1]
                for rank in range(EMPTY_WASTE + 1):
                    slot = column * RANK_SLOTS + rank
                    masks[(_TAKES_0 + slot) * LANES + lane] = fits[rank * RANK_SLOTS + exposed]
                    masks[(_GOES_ON_0 + slot) * LANES + lane] = fits[played * RANK_SLOTS + rank]
                chain = (_CHAINS + 2 * column) * LANES + lane
                masks[chain] = fits[ranks[lost_0] * RANK_SLOTS + exposed]
                masks[chain + LANES] = fits[ranks[PILE + lost_1] * RANK_SLOTS + exposed]


@inlined
def _turn_up(tops: Bytes, first: int, fits: Words, masks: Bytes, on_draw: Words) -> Grid:
    """The draws of a stage that take each rank, and the exposed cards of columns 0 and 1."""
    for rank in range(RANK_SLOTS):
        on_draw[rank] = 0
    drawn_0 = drawn_1 = spread(0)
    for draw in range(max(first, 0), first + STAGE):
        bit = np.uint64(_EVERY_BYTE << draw - first)
        for rank in range(RANK_SLOTS):
            on_draw[rank] |= fits[tops[draw] * RANK_SLOTS + rank] & bit
        drawn_0 = drawn_0 | load(masks, _TAKES_0 + tops[draw]) & spread(bit)
        drawn_1 = drawn_1 | load(masks, _TAKES_1 + tops[draw]) & spread(bit)
    return drawn_0, drawn_1


@inlined
def _sweep_stage(
    stage: int,
    wheels: Wheels,
    ranks: Bytes,
    hosts: Bytes,
    on_draw: Words,
    drawn_0: Grid,
    drawn_1: Grid,
    masks: Bytes,
    queue: Bytes,
    reached: Bytes,
    live: Bytes,
) -> None:
    nothing = spread(0)
    chains = (
        load(masks, _CHAINS),
        load(masks, _CHAINS + 1),
        load(masks, _CHAINS + 2),
        load(masks, _CHAINS + 3),
    )
    _, _, wheel, wheel_3, wheel_4, wheel_5, _ = wheels
    rows, rows_5, rows_6 = row_count(wheels), wheel_3 * wheel_4, wheel_3 * wheel_4 * wheel_5
    # An arrival waits in `queue` for the grid that it leads to, which reads the slot and then
    # refills it. A column's part is as long as its step, and the whole is zero between stages.
    queue_4, queue_5, queue_6 = wheel, wheel * (1 + wheel_3), wheel * (1 + wheel_3 + rows_5)
    for row in range(rows):
        flag = stage * rows + row
        was_live = live[flag - rows]
        if not was_live | live[flag]:
            continue
        live[flag] = 1
        lost_6, within_6 = divmod(np.uint32(row), np.uint32(rows_6))
        lost_5, within_5 = divmod(within_6, np.uint32(rows_5))
        lost_4, lost_3 = divmod(within_5, np.uint32(wheel_3))
        # For columns 3 to 6: where the last card played is in `ranks`, and the slot in `queue`.
        at_3, at_4 = 3 * PILE + lost_3, 4 * PILE + lost_4
        at_5, at_6 = 5 * PILE + lost_5, 6 * PILE + lost_6
        slot_4, slot_5 = queue_4 + lost_3 * wheel, queue_5 + within_5 * wheel
        slot_6 = queue_6 + within_6 * wheel
        last_3, last_4, last_5, last_6 = ranks[at_3], ranks[at_4], ranks[at_5], ranks[at_6]
        next_3, next_4 = ranks[at_3 + 1], ranks[at_4 + 1]
        next_5, next_6 = ranks[at_5 + 1], ranks[at_6 + 1]
        by_2 = any_3 = any_4 = any_5 = any_6 = nothing
        for n in range(wheel):
            grid = flag * wheel + n
            before = filled(load(reached, grid - rows * wheel)) if was_live else nothing
            by_3, by_4 = load(queue, n), load(queue, slot_4 + n)
            by_5, by_6 = load(queue, slot_5 + n), load(queue, slot_6 + n)
            entered = by_3 | by_4 | by_5 | by_6 | by_2
            if not nonzero(before | entered):
                store(reached, grid, nothing)
                continue
            lasts = (ranks[2 * PILE + n], last_3, last_4, last_5, last_6)
            outer = (by_2, by_3, by_4, by_5, by_6)
            ready_0 = before & drawn_0 | _ready_inside(_TAKES_0, outer, lasts, masks)
            ready_1 = before & drawn_1 | _ready_inside(_TAKES_1, outer, lasts, masks)
            by_0, by_1 = _play_inside(entered, ready_0, ready_1, drawn_0, drawn_1, chains)

            arrived = entered | by_0 | by_1
            later = before | arrived ^ -arrived
            store(reached, grid, later | arrived)

            for k in range(5):
                store(masks, _ARRIVED + lasts[k], load(masks, _ARRIVED + lasts[k]) | outer[k])
            here = (later, by_0, by_1)
            by_2 = _play_outside(ranks[2 * PILE + n + 1], here, hosts, on_draw, masks)
            by_3 = _play_outside(next_3, here, hosts, on_draw, masks)
            by_4 = _play_outside(next_4, here, hosts, on_draw, masks)
            by_5 = _play_outside(next_5, here, hosts, on_draw, masks)
            by_6 = _play_outside(next_6, here, hosts, on_draw, masks)
            for k in range(5):
                store(masks, _ARRIVED + lasts[k], nothing)
            store(queue, n, by_3)
            store(queue, slot_4 + n, by_4)
            store(queue, slot_5 + n, by_5)
            store(queue, slot_6 + n, by_6)
            any_3, any_4, any_5, any_6 = any_3 | by_3, any_4 | by_4, any_5 | by_5, any_6 | by_6
        live[flag + 1] |= nonzero(any_3)
        live[flag + wheel_3] |= nonzero(any_4)
        live[flag + rows_5] |= nonzero(any_5)
        live[flag + rows_6] |= nonzero(any_6)


@inlined
def _ready_inside(takes: int, outer: Any, lasts: Any, masks: Bytes) -> Grid:
    """Where the exposed card of column 0 or 1 goes on one that arrived from columns 2 to 6."""
    ready = spread(0)
    for k in range(5):
        ready = ready | outer[k] & load(masks, takes + lasts[k])
    return ready


@inlined
def _play_inside(
    entered: Grid, ready_0: Grid, ready_1: Grid, drawn_0: Grid, drawn_1: Grid, chains: Any
) -> tuple[Grid, Grid]:
    """The arrivals by columns 0 and 1: play from both until nothing new turns up."""
    zero_on_0, zero_on_1, one_on_0, one_on_1 = chains
    by_0 = by_1 = spread(0)
    rounds = 0
    while True:
        arrived = entered | by_0 | by_1
        later = arrived ^ -arrived
        new_0 = step_right(ready_0 | later & drawn_0 | by_0 & zero_on_0 | by_1 & zero_on_1)
        new_1 = step_down(ready_1 | later & drawn_1 | new_0 & one_on_0 | by_1 & one_on_1)
        rounds += 1
        # One round is seldom enough, so asking after it would only cost time.
        if rounds >= 2 and not nonzero(new_0 ^ by_0 | new_1 ^ by_1):
            return by_0, by_1
        by_0, by_1 = new_0, new_1


@inlined
def _play_outside(rank: int, here: Any, hosts: Bytes, on_draw: Words, masks: Bytes) -> Grid:
    """Where and when a card of `rank` from one of columns 2 to 6 can be played."""
    later, by_0, by_1 = here
    played = load(masks, _ARRIVED + hosts[2 * rank]) | load(masks, _ARRIVED + hosts[2 * rank + 1])
    played = played | by_0 & load(masks, _GOES_ON_0 + rank) | by_1 & load(masks, _GOES_ON_1 + rank)
    return played | later & spread(on_draw[rank])
