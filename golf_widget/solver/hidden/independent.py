"""A quick model of the game, in which draws are independent with today's rank frequencies.

The stock is then only a number of cards, and sixteen such numbers fit the sixteen lanes. The
model is too gloomy to show a player, since it may wait in vain for a card that is sure to come,
but it tells good lines from bad ones.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from ...engine.state import View
from ..backend.compiled import compiled
from ..backend.float_lanes import (
    WIDTH,
    Floats,
    add,
    aligned_zeros,
    load,
    maximum,
    multiply,
    shift,
    splat,
    store,
    where_greater,
)
from .layouts import (
    CARDS_LEFT,
    COLUMNS,
    RANK_SLOTS,
    Bytes,
    Flags,
    Ints,
    Layouts,
    fitting_ranks,
    layouts_of,
)
from .payoffs import Payoff, hopeful


class Table(NamedTuple):
    layouts: Layouts
    draw_values: Floats
    """draw_values[layout, n - 1] is the worth of drawing from a stock of n cards."""


# A run of plays keeps the stock and only shortens columns, so the table for its first position
# serves the rest. The values are the same to the last bit as in tables of their own.
_recent: deque[tuple[View, Payoff, Table]] = deque(maxlen=2)


def table_for(view: View, payoff: Payoff) -> Table:
    for earlier, earlier_payoff, (layouts, draw_values) in _recent.copy():
        if earlier_payoff is payoff and _follows(view, earlier):
            size = layouts.number_of(view) + 1
            return Table(layouts._replace(size=size, fitting=fitting_ranks(view)), draw_values)
    layouts = layouts_of(view)
    table = Table(layouts, _draw_values(layouts, payoff, hopeful(view, payoff)))
    _recent.append((view, payoff, table))
    return table


def _follows(view: View, earlier: View) -> bool:
    return (view.rules, view.unseen) == (earlier.rules, earlier.unseen) and all(
        column == longer[: len(column)]
        for column, longer in zip(view.columns, earlier.columns, strict=True)
    )


def _draw_values(layouts: Layouts, payoff: Payoff, hopeful: Flags) -> Floats:
    table = aligned_zeros(layouts.size * WIDTH)
    values = table.reshape(-1, WIDTH)
    _pass_over(table, 0, layouts, payoff, hopeful)
    if layouts.stock_size <= WIDTH:
        return values
    one_card = values[:, 0].copy()  # an open game's 17 cards take a second pass, one lane along
    _pass_over(table, 1, layouts, payoff, hopeful)
    return np.column_stack([one_card, values])


def _pass_over(table: Floats, least: int, layouts: Layouts, payoff: Payoff, hopeful: Flags) -> None:
    ranks = np.flatnonzero(layouts.unseen)
    chances = (layouts.unseen[ranks] / layouts.stock_size).astype(np.float32)
    # A play's worth is found at the layout it leads to and wanted one stride later,
    # so each column needs a ring of that many values.
    ring_ends = np.cumsum(np.maximum(layouts.strides, 1)) * WIDTH
    ring_starts = np.concatenate([[0], ring_ends[:-1]])
    _fill(
        table,
        least,
        layouts,
        payoff,
        hopeful,
        layouts.followers[ranks],
        chances,
        aligned_zeros(ring_ends[-1]),
        ring_starts,
        ring_ends,
        ring_starts.copy(),
        aligned_zeros(RANK_SLOTS * WIDTH),
    )


@compiled
def _fill(
    table: Floats,
    least: int,
    layouts: Layouts,
    payoff: Payoff,
    hopeful: Flags,
    wanted: Bytes,
    chances: Floats,
    rings: Floats,
    starts: Ints,
    ends: Ints,
    places: Ints,
    best: Floats,
) -> None:
    """Lane n of a play's worth is for a stock of n cards; of a draw's, for a stock of n + 1.

    With `least` 1, both are for one card more, and `table` must hold the pass before.
    """
    exposed, strides, followers = layouts.exposed, layouts.strides, layouts.followers
    zero, one = splat(0), splat(1)
    for layout in range(layouts.size):
        # best[rank] is the worth of the best play of that rank.
        for column in range(COLUMNS):
            slot = exposed[layout, column] * WIDTH
            store(best, slot, maximum(load(best, slot), load(rings, places[column])))

        stop = zero
        if layout == 0:
            stop = load(payoff.won, least)
            store(table, 0, load(payoff.won, least + 1))
        elif hopeful[layout]:
            end = table[layout * WIDTH] if least else payoff.stuck[exposed[layout, CARDS_LEFT]]
            stuck = stop = splat(end)
            # Whether to play on a drawn card depends on the worth of drawing again, which is
            # what is being found. Two rounds of guessing and improving all but settle it.
            for _ in range(2):
                passed, gained = zero, zero
                for kind in range(len(chances)):
                    play = maximum(
                        load(best, wanted[kind, 0] * WIDTH), load(best, wanted[kind, 1] * WIDTH)
                    )
                    chance = splat(chances[kind])
                    passed = add(passed, where_greater(play, stop, zero, chance))
                    gained = add(gained, where_greater(play, stop, multiply(chance, play), zero))
                # draw[n] = gained[n] + passed[n] * draw[n - 1], solved by doubling.
                gained = add(gained, multiply(passed, shift(gained, 1, zero)))
                passed = multiply(passed, shift(passed, 1, one))
                gained = add(gained, multiply(passed, shift(gained, 2, zero)))
                passed = multiply(passed, shift(passed, 2, one))
                gained = add(gained, multiply(passed, shift(gained, 4, zero)))
                passed = multiply(passed, shift(passed, 4, one))
                gained = add(gained, multiply(passed, shift(gained, 8, zero)))
                passed = multiply(passed, shift(passed, 8, one))
                draw = add(gained, multiply(passed, stuck))
                stop = shift(draw, 1, stuck)
            store(table, layout * WIDTH, draw)

        for column in range(COLUMNS):
            top = exposed[layout + strides[column], column]
            play = maximum(
                load(best, followers[top, 0] * WIDTH), load(best, followers[top, 1] * WIDTH)
            )
            store(rings, places[column], maximum(stop, play))
            place = places[column] + WIDTH
            places[column] = starts[column] if place == ends[column] else place
        for column in range(COLUMNS):
            store(best, exposed[layout, column] * WIDTH, zero)
