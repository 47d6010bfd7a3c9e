"""The chance of winning for a player who knows which cards the stock holds, but not their order."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import Final

from ..engine.cards import Move
from ..engine.conversions import ViewLike, as_view
from ..engine.errors import GolfError
from ..engine.state import View
from ..util.arguments import positive_number, true_or_false
from ..util.percentages import percent
from ..util.progress import Progress
from .backend.compiled import has_kernels
from .hidden.counting import search_size, short_of_hosts
from .hidden.plain_odds import plain_odds

MEMORY_LIMIT: Final = 4.0  # gigabytes

_CARE_ALONG: Final = 0.4  # a narrower beam costs a review little: see docs/figures.md
_PLAIN_POSITIONS: Final = 50_000
_PLAIN_SEARCH_SIZE: Final = 1_000_000


@dataclass(frozen=True, repr=False)
class Odds:
    """Chances from 0 to 1 of winning under best play."""

    win: float
    by_move: dict[Move, float] = field(hash=False)
    """The chance after each legal move, in the order of `state.moves`. Empty once it is over."""
    exact: bool
    """False if these are estimates."""

    def __str__(self) -> str:
        lines = [f"{move:>6}  {percent(win, self.exact)}" for move, win in self.by_move.items()]
        kind = "exact" if self.exact else "an estimate"
        return "\n".join([f"Chance to win: {percent(self.win, self.exact)} ({kind})", *lines])

    def __repr__(self) -> str:
        moves = ", ".join(
            f"{move} {percent(win, self.exact)}" for move, win in self.by_move.items()
        )
        return f"<Odds {percent(self.win, self.exact)} to win{': ' if moves else ''}{moves}>"


def odds(
    position: ViewLike,
    *,
    exact: bool = False,
    memory_limit: float = MEMORY_LIMIT,
    progress: Progress = True,
) -> Odds:
    """The chance of winning under best play, overall and after each legal move.

    The order of the stock is never looked at. The answer is exact if that takes a moment, and
    otherwise an estimate with `.exact` False. `exact=True` takes the seconds it needs, on all
    cores, but refuses to use more than `memory_limit` gigabytes. Its `progress` is True for a bar,
    False for none, or a function to call with the work done and the total.
    """
    view = as_view(position, "odds")
    true_or_false(exact, "exact")
    if not callable(progress):
        true_or_false(progress, "progress")
    memory_limit = positive_number(memory_limit, "memory_limit")
    if exact and has_kernels():
        return exact_odds_along([view], memory_limit, progress)[0]
    (remembered,) = _from_one_sweep((view,), 1)
    return replace(remembered, by_move=dict(remembered.by_move))


def odds_along(views: Sequence[View]) -> Iterator[Odds]:
    """The odds in successive positions of one game, in far less time than asking about each.

    One sweep serves each run, and one serves everything from where exact odds take a moment.
    """
    views = tuple(views)
    if not has_kernels():
        yield from map(odds, views)
        return
    first_exact = bisect_left(views, True, key=_is_quickly_exact)
    runs = [
        place
        for place, view in enumerate(views[:first_exact])
        if not place or (view.plays and view.stock_size < views[place - 1].stock_size)
    ]
    for start, end in pairwise([*runs, first_exact, len(views)]):
        if start < end:
            yield from _from_one_sweep(views[start:end], _CARE_ALONG)


def exact_odds_along(views: Sequence[View], memory_limit: float, progress: Progress) -> list[Odds]:
    """The exact odds in successive positions of one game, for the price of the first."""
    from .hidden.exact import exact_chances

    unsettled = [view for view in views if not _settled(view)]
    chances = exact_chances(unsettled, memory_limit, progress) if unsettled else []
    found = dict(zip(unsettled, chances, strict=True))
    return [_odds(found[view], exact=True) if view in found else odds(view) for view in views]


def _odds(chances: dict[Move, float], exact: bool) -> Odds:
    return Odds(max(chances.values()), chances, exact)


def _settled(view: View) -> bool:
    return view.is_over or short_of_hosts(view)


@lru_cache(maxsize=256)
def _is_quickly_exact(view: View) -> bool:
    from .hidden.move_worths import Analysis

    return _settled(view) or Analysis(view).excess <= 1


@lru_cache(maxsize=256)  # a table asks again and again, and a browser resumes a review from these
def _from_one_sweep(views: tuple[View, ...], care: float) -> list[Odds]:
    found = {
        view: Odds(float(view.is_won), dict.fromkeys(view.moves, 0.0), exact=True)
        for view in filter(_settled, views)
    }
    unsettled = [view for view in views if view not in found]
    if not has_kernels():
        found |= {view: _odds(_plain_chances(view), exact=True) for view in unsettled}
    elif unsettled:
        from .hidden.move_worths import Analysis

        analysis = Analysis(unsettled[0])
        for view, chances in zip(unsettled, analysis.chances(unsettled[1:], care), strict=True):
            found[view] = _odds(chances, analysis.excess <= 1)
    return [found[view] for view in views]


def _plain_chances(view: View) -> dict[Move, float]:
    if search_size(view) <= _PLAIN_SEARCH_SIZE:
        try:
            return {m: float(win) for m, win in plain_odds(view, limit=_PLAIN_POSITIONS).items()}
        except GolfError:
            pass
    raise GolfError(
        "the odds this early in a game need numba, which is not available here: "
        "without it they are known only near the end"
    )
