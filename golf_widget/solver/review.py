"""A look back over a game that tells the player's decisions from the luck of the draw."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from ..engine.cards import DRAW, Move
from ..engine.errors import GolfError, quoted
from ..engine.game import Game
from ..engine.picture import Drawable, count
from ..engine.state import State
from .asking import positive_number, true_or_false
from .compiled import has_numba
from .odds import MEMORY_LIMIT, Odds, exact_odds_along, odds, percent
from .review_chart import review_svg
from .solve import first_lost

LEAST_MISTAKE: Final = 0.01
ESTIMATE_MARGIN: Final = 0.05  # an estimated cost is rarely this far out: see docs/figures.md
_ROUNDING: Final = 1e-5
_MISTAKES_SHOWN: Final = 3


class Chance(NamedTuple):
    """The chance of winning at one moment of the game."""

    win: float
    exact: bool

    def __str__(self) -> str:
        return percent(self.win, self.exact)


@dataclass(frozen=True)
class ReviewedMove:
    """One move. The chance after it is the chance before it, plus `decision`, plus `luck`."""

    number: int
    """From 1."""
    move: Move
    decision: float
    """What choosing this move did to the chance of winning: 0 at best."""
    luck: float
    """What the card that came did to it. 0 for a play."""
    better: Move | None
    """The best move, or None if this one was as good as far as can be told."""
    mistake: bool
    exact: bool
    comment: str

    def __str__(self) -> str:
        return f"Move {self.number}: {self.comment}"


@dataclass(frozen=True, repr=False)
class Review(Drawable):
    """What `review` found. It prints as text and displays in a notebook with its chart."""

    record: str
    chances: tuple[Chance, ...]
    """Before each move, and then at the end."""
    moves: tuple[ReviewedMove, ...]
    lost_after: int | None
    """The move after which even a player who saw the stock could not win.

    0 if the game never could be won, and None if it was won or still can be.
    """
    verdict: str
    """`lost_after` in words."""

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """Costliest first."""
        return tuple(sorted((m for m in self.moves if m.mistake), key=lambda m: m.decision))

    @property
    def summary(self) -> str:
        """How the decisions and the draws together led from the first chance to the last."""
        exact = all(chance.exact for chance in self.chances)
        cost = -sum(move.decision for move in self.moves)
        luck = sum(move.luck for move in self.moves)
        return (
            f"Chance to win: {self.chances[0]} at the start, {self.chances[-1]} after "
            f"{count(len(self.moves), 'move')}.\nDecisions cost {_points(cost, exact)}, and luck "
            f"{'took away' if luck < 0 else 'added'} {_points(luck, exact)}."
        )

    def to_game(self) -> Game:
        """A copy of the game, just before the costliest mistake or else at the start."""
        game = Game.from_record(self.record)
        game.seek(self.mistakes[0].number - 1 if self.mistakes else 0)
        return game

    def __str__(self) -> str:
        return "\n".join(self._lines(len(self.mistakes)))

    def __repr__(self) -> str:
        moves, mistakes = count(len(self.moves), "move"), count(len(self.mistakes), "mistake")
        return f"<Review of {moves}: {mistakes}, {self.chances[0]} to {self.chances[-1]}>"

    def _repr_svg_(self) -> str:
        return review_svg(self, self._lines(_MISTAKES_SHOWN))

    def _lines(self, most_mistakes: int) -> list[str]:
        mistakes = self.mistakes
        heading = f"{count(len(mistakes), 'mistake')}:" if mistakes else "No mistakes found."
        if len(mistakes) > most_mistakes:
            heading = f"The {most_mistakes} costliest of {heading}"
        return [
            *self.summary.splitlines(),
            self.verdict,
            heading,
            *map(str, mistakes[:most_mistakes]),
        ]


def review(
    game: Game,
    *,
    exact: bool = False,
    memory_limit: float = MEMORY_LIMIT,
    on_progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge each move of a game, finished or not, by what the player could know at the time.

    `exact` and `memory_limit` are as for `odds`. `on_progress(done, total)` is called as the
    positions are worked through, and may raise to abandon the review.
    """
    if not isinstance(game, Game):
        raise GolfError(f"review needs a Game, such as table.game, but got {type(game).__name__}")
    if on_progress is not None and not callable(on_progress):
        raise GolfError(f"on_progress must be a function, but got {quoted(on_progress)}")
    true_or_false(exact, "exact")
    positive_number(memory_limit, "memory_limit")
    game = game.copy()  # the table may go on playing meanwhile
    states = game.states
    report = on_progress or (lambda done, total: None)
    report(0, len(states))
    if exact and has_numba():
        every_odds = exact_odds_along([state.view for state in states], memory_limit, True)
    else:
        every_odds = []
        for state in states:
            every_odds.append(odds(state))
            if len(every_odds) < len(states):
                report(len(every_odds), len(states))
    chances, moves = _judge(states, game.moves, every_odds)
    lost_after = first_lost(states)
    report(len(states), len(states))
    if lost_after == len(states):
        ending = "You won." if game.state.is_won else "A player who saw the stock could still win."
        return Review(game.record, chances, moves, None, ending)
    return Review(game.record, chances, moves, lost_after, _how_lost(game.moves, lost_after))


def _judge(
    states: Sequence[State], moves: Sequence[Move], every_odds: Sequence[Odds]
) -> tuple[tuple[Chance, ...], tuple[ReviewedMove, ...]]:
    """Work back from the end, where the odds are surest."""
    chances, judged = [Chance(every_odds[-1].win, every_odds[-1].exact)], []
    for number in range(len(moves), 0, -1):
        move, known, after = moves[number - 1], every_odds[number - 1], chances[-1].win
        cost = known.win - known.by_move[move]
        cost = cost if cost > _ROUNDING * known.win else 0.0
        before, luck = known.win, 0.0
        if move is DRAW:
            luck = after - (before - cost)
        elif not known.exact:
            # A play involves no luck, so two estimates that disagree yield to the later one.
            cost = min(cost, 1 - after)
            before = after + cost
        better = max(known.by_move, key=known.by_move.__getitem__)
        clear = cost > (0 if known.exact else ESTIMATE_MARGIN)
        exact = known.exact and chances[-1].exact
        words = [_on_decision(states[number - 1], move, better, cost, clear, exact)]
        words += [_on_luck(states[number], luck, exact)] if move is DRAW else []
        chances.append(Chance(before, known.exact))
        judged.append(
            ReviewedMove(
                number,
                move,
                decision=-cost or 0.0,
                luck=luck,
                better=better if clear else None,
                mistake=clear and cost >= LEAST_MISTAKE,
                exact=exact,
                comment=" ".join(words),
            )
        )
    return tuple(reversed(chances)), tuple(reversed(judged))


def _on_decision(
    state: State, move: Move, better: Move, cost: float, clear: bool, exact: bool
) -> str:
    doing = "Drawing" if move is DRAW else f"Playing {move}"
    if len(state.moves) == 1:
        return f"{doing} was the only move."
    if clear:
        degree = "better" if cost >= LEAST_MISTAKE else "slightly better"
        return f"{doing} cost {_points(cost, exact)}: {_doing(better)} was {degree}."
    if exact:
        return f"{doing} gave away no chance of winning."
    return (
        f"{doing} was {'too close to the best move to call' if cost else 'best by the estimate'}."
    )


def _on_luck(after: State, luck: float, exact: bool) -> str:
    if abs(luck) < LEAST_MISTAKE:
        return f"{after.top} came, which changed little."
    kind = "a lucky card that added" if luck > 0 else "an unlucky card that took away"
    return f"{after.top} came, {kind} {_points(luck, exact)}."


def _how_lost(moves: Sequence[Move], lost_after: int) -> str:
    if not lost_after:
        return "Even a player who saw the stock could not have won this game."
    return (
        f"After move {lost_after}, {_doing(moves[lost_after - 1])}, "
        "even a player who saw the stock could not win."
    )


def _doing(move: Move) -> str:
    return "drawing" if move is DRAW else f"playing {move}"


def _points(change: float, exact: bool) -> str:
    """The size of a change of chance in percentage points: "4.2 points", "≈12 points"."""
    points = round(100 * abs(change), 1 if exact else 0)
    if exact and change and not points:
        return "under 0.1 points"
    return f"{'' if exact else '≈'}{points:g} point{'' if points == 1 else 's'}"
