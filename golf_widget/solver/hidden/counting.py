"""What can be told about a position by counting its cards."""

from collections.abc import Callable
from functools import cache
from itertools import chain
from math import prod
from operator import itemgetter
from typing import NamedTuple

from ...engine.cards import KING, RANKS
from ...engine.rules import FOLLOWERS
from ...engine.state import View

_Picker = Callable[[list[int]], tuple[int, ...]]


class Rivals(NamedTuple):
    """Ranks that compete for the same cards to go on, such as Kings and Jacks for Queens."""

    ranks: tuple[int, ...]
    hosts: tuple[int, ...]
    """Every rank that one of them can go on."""


def layout_count(view: View) -> int:
    """How many ways there are for the columns to have shrunk."""
    return prod(height + 1 for height in view.heights)


def search_size(view: View) -> int:
    """Layouts times multisets of unseen ranks: a bound on the work that exact odds take."""
    return layout_count(view) * prod(count + 1 for count in view.unseen_counts.values())


@cache
def rivals(rules: str) -> tuple[Rivals, ...]:
    """Every such group, smallest first."""
    followers = {top: set(FOLLOWERS[rules][top]) for top in RANKS}
    groups = {frozenset([rank]) for rank in RANKS}
    for _ in RANKS:
        groups |= {group | pair for group in groups for pair in followers.values() if group & pair}
    return tuple(
        Rivals(tuple(sorted(group)), tuple(top for top in RANKS if group & followers[top]))
        for group in sorted(groups, key=lambda group: (len(group), sorted(group)))
    )


def short_of_hosts(view: View) -> bool:
    """Do some ranks outnumber the cards that they could go on? Then the game cannot be won."""
    to_play = [0] * (KING + 1)
    for card in chain(*view.columns):
        to_play[card.rank] += 1
    to_go_on = to_play.copy()
    for card in (view.top, *view.unseen) if view.top else view.unseen:
        to_go_on[card.rank] += 1
    anywhere = view.top is None  # an empty waste hosts one card of any rank
    return any(
        sum(waiting(to_play)) > sum(hosts(to_go_on)) + anywhere
        for waiting, hosts in _pickers(view.rules)
    )


@cache
def _pickers(rules: str) -> list[tuple[_Picker, _Picker]]:
    # No card has rank 0, so picking it adds nothing, and makes even one rank give a tuple.
    return [(itemgetter(0, *group.ranks), itemgetter(0, *group.hosts)) for group in rivals(rules)]
