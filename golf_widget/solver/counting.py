"""What can be told about a position by counting its cards."""

from collections import Counter
from functools import cache
from itertools import chain
from math import prod
from typing import NamedTuple

from ..engine.cards import RANKS
from ..engine.rules import FOLLOWERS
from ..engine.view import View


class Rivals(NamedTuple):
    """Ranks that compete for the same cards to go on, such as Kings and Jacks for Queens."""

    ranks: tuple[int, ...]
    hosts: tuple[int, ...]
    """Every rank that one of them can go on."""


def search_size(view: View) -> int:
    """Layouts times multisets of unseen ranks: a bound on the work that exact odds take."""
    counts = (*view.heights, *view.unseen_counts.values())
    return prod(count + 1 for count in counts)


@cache
def rivals(rules: str) -> tuple[Rivals, ...]:
    """Every such group, smallest first."""
    followers = {top: set(ranks) for top, ranks in FOLLOWERS[rules].items()}
    groups = {frozenset([rank]) for rank in RANKS}
    for _ in RANKS:
        groups |= {group | pair for group in groups for pair in followers.values() if group & pair}
    return tuple(
        Rivals(tuple(sorted(group)), tuple(top for top in RANKS if group & followers[top]))
        for group in sorted(groups, key=lambda group: (len(group), sorted(group)))
    )


def shortage(view: View) -> Rivals | None:
    """Ranks that outnumber the cards they could go on, which proves that the game cannot be won."""
    to_play = Counter(card.rank for card in chain(*view.columns))
    to_go_on = to_play + view.unseen_counts + Counter([view.top.rank])
    for group in rivals(view.rules):
        if sum(map(to_play.__getitem__, group.ranks)) > sum(map(to_go_on.__getitem__, group.hosts)):
            return group
    return None
