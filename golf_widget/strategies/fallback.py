"""A fair player in pure Python, which stands in for the expert where numba cannot run.

It looks as many draws ahead as a fixed amount of work allows. Near the end that is all the way.
"""

from typing import Final

from ..engine.cards import DRAW, Move
from ..engine.rules import FOLLOWERS
from ..engine.state import View

Ranks = tuple[int, ...]
Layout = tuple[Ranks, ...]

_MOST_POSITIONS: Final = 12_000
_WIN_BONUS: Final = 1000  # so that the chance of a win counts for more than the score


class _OutOfWork(Exception):
    pass


def fallback(view: View) -> Move:
    """The best move by the deepest search that finishes."""
    search, move = _Search(view), view.moves[0]
    try:
        for draws in range(view.stock_size + 1):
            move = search.best_move(draws)
    except _OutOfWork:
        pass
    return move


class _Search:
    def __init__(self, view: View) -> None:
        self._view, self._followers = view, FOLLOWERS[view.rules]
        self._known: dict[tuple[Layout, int, Ranks, int], float] = {}

    def best_move(self, draws: int) -> Move:
        def worth(move: Move) -> float:
            view = self._view if move is DRAW else self._view.after(move)
            layout = tuple(tuple(card.rank for card in column) for column in view.columns)
            unseen = tuple(card.rank for card in view.unseen)
            return self._worth(layout, 0 if move is DRAW else view.top_rank, unseen, draws)

        return max(self._view.moves, key=worth)

    def _worth(self, layout: Layout, top: int, unseen: Ranks, draws: int) -> float:
        """The best of playing on and ending the run. With a top of 0, the run has ended."""
        key = layout, top, unseen, draws
        if key in self._known:
            return self._known[key]
        if len(self._known) > _MOST_POSITIONS:
            raise _OutOfWork
        if top:
            worth = self._worth(layout, 0, unseen, draws)
            for place, column in enumerate(layout):
                if column and column[-1] in self._followers[top]:
                    rest = (*layout[:place], column[:-1], *layout[place + 1 :])
                    worth = max(worth, self._worth(rest, column[-1], unseen, draws))
        elif not any(layout):
            worth = _WIN_BONUS + len(unseen)
        elif not unseen:
            worth = -sum(map(len, layout))
        elif not draws:
            # Tall columns count for more: they hide more cards and offer no more to play.
            worth = -sum(len(column) * (len(column) + 3) / 4 for column in layout)
        else:
            worth = sum(
                self._worth(layout, rank, unseen[:place] + unseen[place + 1 :], draws - 1)
                for place, rank in enumerate(unseen)
            ) / len(unseen)
        self._known[key] = worth
        return worth
