"""The chance of winning with the stock's order hidden, by plain recursion and in fractions.

Drawing is worth the average over the cards that might come, and a position is worth its best
move. This is all that the compiled version computes; here it is quick only near a game's end.
"""

from fractions import Fraction
from functools import cache

from ...engine.cards import DRAW, Move
from ...engine.conversions import ViewLike, as_view
from ...engine.errors import GolfError
from ...engine.rules import FOLLOWERS
from ...util.arguments import positive_number

Ranks = tuple[int, ...]


def plain_odds(position: ViewLike, *, limit: int = 500_000) -> dict[Move, Fraction]:
    """The exact chance of winning after each legal move. It gives up after `limit` positions."""
    view = as_view(position, "plain_odds")
    positive_number(limit, "limit")
    followers = FOLLOWERS[view.rules]

    @cache
    def best(columns: tuple[Ranks, ...], top: int, unseen: Ranks) -> Fraction:
        if not any(columns):
            return Fraction(1)
        if best.cache_info().misses > limit:
            raise GolfError(f"plain recursion needs more than its limit of {limit:,} positions")
        chance = drawing(columns, unseen)
        for place, column in enumerate(columns):
            if column and column[-1] in followers[top]:
                rest = (*columns[:place], column[:-1], *columns[place + 1 :])
                chance = max(chance, best(rest, column[-1], unseen))
        return chance

    @cache
    def drawing(columns: tuple[Ranks, ...], unseen: Ranks) -> Fraction:
        chances = [
            best(columns, rank, unseen[:place] + unseen[place + 1 :])
            for place, rank in enumerate(unseen)
        ]
        return sum(chances, Fraction(0)) / len(unseen) if unseen else Fraction(0)

    def after(move: Move) -> Fraction:
        seen = view if move is DRAW else view.after(move)
        columns = tuple(tuple(card.rank for card in column) for column in seen.columns)
        unseen = tuple(card.rank for card in seen.unseen)
        return drawing(columns, unseen) if move is DRAW else best(columns, seen.top_rank, unseen)

    try:
        return {move: after(move) for move in view.moves}
    finally:  # the two functions refer to each other, so their caches would linger
        best.cache_clear()
        drawing.cache_clear()
