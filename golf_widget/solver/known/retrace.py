"""The tuned solver's way back: from the table that fewest_draws.py filled to a line of play."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ..backend.byte_lanes import LANES, SIDE, load, nonzero, spread, store
from ..backend.compiled import compiled, inlined
from .fewest_draws import PILE, RANK_SLOTS, STAGE, Bytes, Wheels, Words, row_count

DRAW_CODE: Final = 0  # any other move is its card's place in `ranks`
LONGEST_LINE: Final = 52


@compiled
def retrace(
    first: int,
    last: int,
    wheels: Wheels,
    ranks: Bytes,
    tops: Bytes,
    fits: Words,
    reached: Bytes,
    live: Bytes,
    tried: Bytes,
    tried_in: Bytes,
    steps: NDArray[np.int64],
    played: NDArray[np.int64],
    line: Bytes,
) -> int:
    """Write the best line into `line`, last move first, and return its length.

    The arrays before it are scratch. `tried_in` says which run each grid of `tried` was last used
    for, `steps` how far a play from each column moves a layout's byte, or *cell*, and `played`
    where in `ranks` each column's last play is.
    """
    rows = row_count(wheels)
    table = (reached, live, first, rows, wheels[2])
    cell = _emptiest(wheels, reached, live, (last - first) // STAGE + 1)
    step = 1
    for column in range(len(wheels)):
        wheel = SIDE if column < 2 else wheels[column]
        steps[column], played[column] = step, column * PILE + cell // step % wheel
        step *= wheel
    for grid in range(rows * wheels[2]):
        tried_in[grid] = 0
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
            if column == len(steps):  # a dead end: play the last card again and try the next
                length -= 1
                column = line[length] // PILE
                played[column] += 1
                cell += steps[column]
                continue
            rank = ranks[played[column]]
            if length > run_end and not fits[rank * RANK_SLOTS + ranks[line[length - 1]]]:
                continue
            if not rank or not _reached_by(table, cell - steps[column], draw):
                continue
            if tried_in[cell // LANES] != draw + 1:
                tried_in[cell // LANES] = draw + 1
                store(tried, cell // LANES, spread(0))
            if tried[cell] >> column & 1:
                continue
            tried[cell] |= 1 << column
            line[length] = played[column]
            played[column] -= 1
            cell, length, column = cell - steps[column], length + 1, -1
            if fits[tops[draw] * RANK_SLOTS + rank] and _reached_by(table, cell, draw - 1):
                break
    for _ in range(draw if length else 0):
        line[length] = DRAW_CODE
        length += 1
    return length


@inlined
def _reached_by(table: Any, cell: int, draw: int) -> bool:
    reached, live, first, rows, wheel = table
    stage, bit = (draw - first) // STAGE + 1, (draw - first) % STAGE
    if not live[stage * rows + cell // (wheel * LANES)]:
        return False
    return bool(reached[stage * rows * wheel * LANES + cell] >> bit & 1)


@inlined
def _emptiest(wheels: Wheels, reached: Bytes, live: Bytes, stage: int) -> int:
    """The cell of a reached layout that has lost as many cards as any."""
    wheel_0, wheel_1, wheel_2, wheel_3, wheel_4, wheel_5, wheel_6 = wheels
    best, most, rows = 0, 0, row_count(wheels)
    row, first_grid = rows, stage * rows * wheel_2
    # The good rows come last, and rule out most of the rest.
    for left_6, left_5, left_4, left_3 in np.ndindex(wheel_6, wheel_5, wheel_4, wheel_3):
        row -= 1
        lost_in_row = wheel_3 + wheel_4 + wheel_5 + wheel_6 - 4 - left_3 - left_4 - left_5 - left_6
        for lost_2 in range(wheel_2 - 1, -1, -1):
            grid, lost = row * wheel_2 + lost_2, lost_in_row + lost_2
            if lost + wheel_0 + wheel_1 - 2 <= most or not live[stage * rows + row]:
                break
            if not nonzero(load(reached, first_grid + grid)):
                continue
            for lost_1 in range(wheel_1):
                for lost_0 in range(max(most + 1 - lost - lost_1, 0), wheel_0):
                    cell = grid * LANES + lost_1 * SIDE + lost_0
                    if reached[first_grid * LANES + cell]:
                        best, most = cell, lost + lost_1 + lost_0
    return best
