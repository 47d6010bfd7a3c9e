"""The tuned solver's way back: from the table that sweep.py filled to a line of play."""

from typing import Any, Final

import numpy as np

from .compiled import compiled, inlined
from .lanes import LANES, SIDE, load, nonzero, spread, store
from .sweep import GRIDS, LIVE, PILE, RANK_SLOTS, ROWS, STAGE, STEPS, WHEEL, Bytes, Words

DRAW_CODE: Final = 0  # any other move is its card's place in `ranks`
LONGEST_LINE: Final = 51


@compiled
def retrace(
    first: int,
    last: int,
    ranks: Bytes,
    tops: Bytes,
    fits: Words,
    reached: Bytes,
    live: Bytes,
    tried: Bytes,
    line: Bytes,
) -> int:
    """Write the best line into `line`, last move first, and return its length."""
    table = (reached, live, first)
    cell = _emptiest(reached, live, (last - first) // STAGE + 1)
    tried_in = np.zeros(GRIDS, np.uint8)  # which run each grid of `tried` was last used for
    length, draw = 0, last
    while cell:
        while _reached_by(table, cell, draw - 1):
            draw -= 1
            if length:
                line[length] = DRAW_CODE
                length += 1
        # A run made during this draw ends here. Take cards back, depth first, until one goes on
        # the drawn card in a layout that was reached before. `tried` has a bit for each column.
        run_end, column = length, 0
        while True:
            if column == len(STEPS):  # a dead end: play the last card again and try the next
                length -= 1
                column = line[length] // PILE
                cell += STEPS[column]
            elif _can_take_back(column, cell, draw, table, ranks, fits, line, length, run_end):
                if tried_in[cell // LANES] != draw + 1:
                    tried_in[cell // LANES] = draw + 1
                    store(tried, cell // LANES, spread(0))
                if not tried[cell] >> column & 1:
                    tried[cell] |= 1 << column
                    line[length] = _last_played(cell, column)
                    rank = ranks[line[length]]
                    cell, length, column = cell - STEPS[column], length + 1, -1
                    if fits[tops[draw] * RANK_SLOTS + rank] and _reached_by(table, cell, draw - 1):
                        break
            column += 1
    for _ in range(draw if length else 0):
        line[length] = DRAW_CODE
        length += 1
    return length


@inlined
def _can_take_back(
    column: int,
    cell: int,
    draw: int,
    table: Any,
    ranks: Bytes,
    fits: Words,
    line: Bytes,
    length: int,
    run_end: int,
) -> bool:
    rank = ranks[_last_played(cell, column)]
    if not rank or (length > run_end and not fits[rank * RANK_SLOTS + ranks[line[length - 1]]]):
        return False
    return _reached_by(table, cell - STEPS[column], draw)


@inlined
def _last_played(cell: int, column: int) -> int:
    return column * PILE + cell // STEPS[column] % (SIDE if column < 2 else WHEEL)


@inlined
def _reached_by(table: Any, cell: int, draw: int) -> bool:
    reached, live, first = table
    stage, bit = (draw - first) // STAGE + 1, (draw - first) % STAGE
    if not live[stage * LIVE + cell // (WHEEL * LANES)]:
        return False
    return bool(reached[stage * GRIDS * LANES + cell] >> bit & 1)


@inlined
def _emptiest(reached: Bytes, live: Bytes, stage: int) -> int:
    """The cell of a reached layout that has lost as many cards as any."""
    best, most = 0, 0
    for row in range(ROWS - 1, -1, -1):  # the good ones come last, and rule out most of the rest
        if not live[stage * LIVE + row]:
            continue
        lost_in_row = row % 6 + row // 6 % 6 + row // 36 % 6 + row // 216
        for n in range(WHEEL - 1, -1, -1):
            grid = row * WHEEL + n
            if lost_in_row + n + 10 <= most:
                break
            if not nonzero(load(reached, stage * GRIDS + grid)):
                continue
            for lane in range(WHEEL * SIDE):
                lost = lost_in_row + n + lane // SIDE + lane % SIDE
                if lost > most and reached[(stage * GRIDS + grid) * LANES + lane]:
                    best, most = grid * LANES + lane, lost
    return best
