"""The tuned solver's way back: from the table that fewest_draws.py filled to a line of play."""

from typing import Any, Final

import numpy as np

from ..backend.byte_lanes import LANES, SIDE, load, nonzero, spread, store
from ..backend.compiled import compiled, inlined
from .fewest_draws import GRIDS, LIVE, PILE, RANK_SLOTS, ROWS, STAGE, STEPS, WHEEL, Bytes, Words

DRAW_CODE: Final = 0  # any other move is its card's place in `ranks`
LONGEST_LINE: Final = 51

_LOST_IN_ROW = np.indices((WHEEL,) * 4).sum(axis=0).ravel()  # the cards gone from columns 3 to 6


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
    played = np.empty(len(STEPS), np.int64)  # the place in `ranks` of each column's last play
    for column, step in enumerate(STEPS):
        played[column] = column * PILE + cell // step % (SIDE if column < 2 else WHEEL)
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
        run_end, column = length, -1
        while True:
            column += 1
            if column == len(STEPS):  # a dead end: play the last card again and try the next
                length -= 1
                column = line[length] // PILE
                played[column] += 1
                cell += STEPS[column]
                continue
            rank = ranks[played[column]]
            if length > run_end and not fits[rank * RANK_SLOTS + ranks[line[length - 1]]]:
                continue
            if not rank or not _reached_by(table, cell - STEPS[column], draw):
                continue
            if tried_in[cell // LANES] != draw + 1:
                tried_in[cell // LANES] = draw + 1
                store(tried, cell // LANES, spread(0))
            if tried[cell] >> column & 1:
                continue
            tried[cell] |= 1 << column
            line[length] = played[column]
            played[column] -= 1
            cell, length, column = cell - STEPS[column], length + 1, -1
            if fits[tops[draw] * RANK_SLOTS + rank] and _reached_by(table, cell, draw - 1):
                break
    for _ in range(draw if length else 0):
        line[length] = DRAW_CODE
        length += 1
    return length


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
        for lost_2 in range(WHEEL - 1, -1, -1):
            grid, lost = row * WHEEL + lost_2, _LOST_IN_ROW[row] + lost_2
            if lost + 2 * (WHEEL - 1) <= most or not live[stage * LIVE + row]:
                break
            if not nonzero(load(reached, stage * GRIDS + grid)):
                continue
            for lost_1 in range(WHEEL):
                for lost_0 in range(max(most + 1 - lost - lost_1, 0), WHEEL):
                    cell = grid * LANES + lost_1 * SIDE + lost_0
                    if reached[stage * GRIDS * LANES + cell]:
                        best, most = cell, lost + lost_1 + lost_0
    return best
