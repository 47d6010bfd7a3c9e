"""The expert's move, with a reason in a player's words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Final

from ..engine.cards import DRAW, Card, Move, a_rank, rank_name
from ..engine.conversions import ViewLike, as_view
from ..engine.rules import FOLLOWERS
from ..engine.state import View
from ..solver.backend.compiled import has_kernels
from ..solver.hidden.counting import rivals
from .expert import Aim, choice

_MOST_RUNS: Final = 200  # a stacked deck can offer millions, and a reason needs only an example
_FALLBACK_NOTE: Final = "A simpler player gave this hint, as numba is not available."
_LOST_NOTE: Final = "The game can no longer be won, so this aims for the best score."


@dataclass(frozen=True)
class Hint:
    """Advice from a player who cannot see the order of the stock."""

    move: Move | None
    """None once the game is over."""
    plays: tuple[Card, ...]
    """Every card that can be played, left to right."""
    reason: str
    fallback: bool
    """True if a cheaper player stood in for the expert, because numba is not available."""

    def __str__(self) -> str:
        return self.reason


def hint(position: ViewLike) -> Hint:
    """The expert's move and why. It never looks at the order of the stock."""
    view = as_view(position, "hint")
    if view.is_over:
        ending = "won" if view.is_won else "over: no card fits and the stock is empty"
        return Hint(None, (), f"The game is {ending}.", fallback=False)
    move, aim = choice(view)
    advice, comment = _for_drawing(view, aim) if move is DRAW else _for_playing(view, aim)
    fallback = not has_kernels()
    if fallback or aim is Aim.SCORE_AS_LOST:
        comment = _FALLBACK_NOTE if fallback else _LOST_NOTE
    return Hint(move, view.plays, f"{advice} {comment}".strip(), fallback)


def _for_playing(view: View, aim: Aim) -> tuple[str, str]:
    run = _experts_run(view)
    end = view.after(*run)
    uncovered = [card for card in end.exposed if card not in view.exposed]
    emptied = len(view.exposed) - len(end.exposed)
    effects = [f"uncovers {_listed(uncovered)}"] if uncovered else []
    if emptied:
        effects.append("empties a column" if emptied == 1 else f"empties {emptied} columns")
    effect = "wins the game" if end.is_won else ", and ".join(effects)
    start = f"starts the run {' '.join(run)}, which " if len(run) > 1 else ""
    comment = ""
    others = (other for other in _some_runs(view) if other[0] is not run[0])
    if aim is Aim.WIN and any(len(other) > len(run) for other in others):
        comment = "Another card starts a longer run, but this looks more likely to win."
    return f"Play {run[0]}: it {start}{effect}.", comment


def _for_drawing(view: View, aim: Aim) -> tuple[str, str]:
    if not view.plays:
        return f"Draw: no card fits on {view.top}.", ""
    kept = _listed(view.plays, "or")
    # Once the game is lost, a card that lacks somewhere to go is no reason to keep another.
    use = (_needed_as_host(view) if aim is Aim.WIN else None) or _useful_in_a_run(view)
    if use is None:
        goal = "your chances" if aim is Aim.WIN else "your score"
        goal = "the cards to come" if aim is Aim.FALLBACK else goal
        return f"Draw: that looks better for {goal} than playing {kept} now.", ""
    return f"Draw rather than play {kept}: {use}.", ""


def _needed_as_host(view: View) -> str | None:
    """Say so if a playable card is one of the last that some other rank can go on."""
    in_columns = [card.rank for card in chain(*view.columns)]
    hosts_of = {group.ranks: group.hosts for group in rivals(view.rules)}
    for card in view.plays:
        for rank in FOLLOWERS[view.rules][card.rank]:
            waiting = in_columns.count(rank)
            hosts = sum(
                in_columns.count(host) + view.unseen_counts[host] for host in hosts_of[rank,]
            )
            if waiting and hosts <= waiting + 1:
                which = "the last card" if hosts == 1 else f"one of the last {hosts} cards"
                name = rank_name(rank) if waiting == 1 else f"{rank_name(rank)}s"
                return f"{card} is {which} that the {name} in the columns can go on"
    return None


def _useful_in_a_run(view: View) -> str | None:
    """Say so if some draw would put a playable card into a longer run than there is now."""
    longest, use = max(map(len, _some_runs(view))), None
    for drawn in {card.rank: card for card in view.unseen}.values():
        for run in _some_runs(view.after_drawing(drawn)):
            kept = [card for card in view.plays if card in run]
            if kept and len(run) > longest:
                longest = len(run)
                use = f"if {a_rank(drawn.rank)} comes, {kept[0]} can be part of a run of {longest}"
    return use


def _experts_run(view: View) -> list[Card]:
    """The cards that the next hints will play before they draw."""
    run = []
    while not view.is_over and isinstance(card := choice(view).move, Card):
        run.append(card)
        view = view.after(card)
    return run


def _some_runs(view: View) -> Iterator[tuple[Card, ...]]:
    return islice(_runs(view), _MOST_RUNS)


def _runs(view: View) -> Iterator[tuple[Card, ...]]:
    """`view.runs`, one at a time. With nothing to play there is one run, which is empty."""
    if not view.plays:
        yield ()
    for card in view.plays:
        yield from ((card, *rest) for rest in _runs(view.after(card)))


def _listed(cards: Sequence[Card], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(cards[:-1]), cards[-1]]))
