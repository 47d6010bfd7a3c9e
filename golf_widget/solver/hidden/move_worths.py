"""What each move is worth: by the quick model, by a beam of likely lines, or exactly."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Final

from ...engine.cards import DRAW, Move
from ...engine.state import View
from ..backend.limits import require_memory
from .beam import Beam
from .counting import layout_count
from .independent import Table, table_for
from .layouts import COLUMNS, Bytes, Layouts, layouts_of
from .payoffs import WIN, Payoff, hopeful
from .plans import full_plan
from .stocks import row_widths
from .sweep import Sweep, Worth, cell_count

_PLANNING_CELLS: Final = 700  # choosing a layout for the beam takes as long as sweeping this many
_BYTES_A_LAYOUT: Final = 200
_WORTH_CHECKING: Final = 10**8  # bytes, which only house rules reach


class Analysis:
    """One position that is not over, under one payoff. Use it from one thread."""

    def __init__(self, view: View, payoff: Payoff = WIN) -> None:
        self.view, self._payoff = view, payoff
        if (size := _BYTES_A_LAYOUT * layout_count(view)) > _WORTH_CHECKING:
            require_memory(size, "weighing the moves of so large a layout", "ask later in the game")

    @cached_property
    def quick(self) -> dict[Move, float]:
        """By the quick model, which needs at least one card in the stock."""
        return {move: self._beam.quick_value(slot(self.view, move)) for move in self.view.moves}

    def estimate(self, moves: Sequence[Move], effort: int) -> dict[Move, float]:
        """The chance of winning after each of these moves, in time proportional to `effort`.

        The sweep is exact but for the lines that the beam leaves out, which count as lost. The
        quick model is swept over the same beam, and shows by how much that lowers the odds.
        """
        slots = [slot(self.view, move) for move in moves]
        row_cells = int(row_widths(tuple(self.view.unseen_counts.values())).sum())
        breadth = effort // (row_cells + _PLANNING_CELLS * self.view.stock_size)
        plan = self._beam.plan(slots, breadth)
        (worth,) = Sweep(self._table.layouts, plan, self._payoff).run([self.view])
        quick = self.quick
        return {
            move: _restored(worth.true[place], worth.independent[place], quick[move])
            for move, place in zip(moves, slots, strict=True)
        }

    def exact(self) -> dict[Move, float]:
        (worth,) = self.full_sweep.run([self.view])
        return by_move(self.view, worth)

    @cached_property
    def full_sweep(self) -> Sweep:
        """The sweep that `exact` runs, so that its size can be checked first."""
        return Sweep(*self._every_move, self._payoff, counting=self._payoff is WIN)

    @property
    def exact_cells(self) -> int:
        return cell_count(*self._every_move)

    @cached_property
    def _every_move(self) -> tuple[Layouts, Bytes]:
        layouts = layouts_of(self.view)
        return layouts, full_plan(layouts, hopeful(self.view, self._payoff), self._payoff is WIN)

    @cached_property
    def _table(self) -> Table:
        return table_for(self.view, self._payoff)

    @cached_property
    def _beam(self) -> Beam:
        return Beam(*self._table)


def slot(view: View, move: Move) -> int:
    """How the kernels name a move: by its column, or COLUMNS for a draw."""
    if move is DRAW:
        return COLUMNS
    return next(place for place, column in enumerate(view.columns) if move in column)


def by_move(view: View, worth: Worth) -> dict[Move, float]:
    return {move: float(worth.true[slot(view, move)]) for move in view.moves}


def _restored(chance: float, quick_in_beam: float, quick: float) -> float:
    """Scale a chance up as the quick model suggests, in a way that cannot pass 1."""
    scale = quick / quick_in_beam if 0 < quick_in_beam < quick else 1
    return float(1 - (1 - chance) ** scale)
