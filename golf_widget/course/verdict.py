"""What a check tells the learner, and the pieces that checks are made of."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html import escape
from numbers import Real
from typing import Any, Final

from ..engine.cards import DECK
from ..engine.errors import quoted
from ..engine.position import Position
from ..engine.rules import RULES
from ..engine.state import State


@dataclass(frozen=True, repr=False)
class Verdict:
    """`passed` is None for an exercise that has not been tried."""

    passed: bool | None
    message: str
    example: Position | None = None

    def __bool__(self) -> bool:
        return bool(self.passed)

    def __repr__(self) -> str:
        return "\n".join(map(str, filter(None, [self._headline, self.example])))

    @property
    def _headline(self) -> str:
        return {True: "✓ ", False: "✗ Not yet. ", None: ""}[self.passed] + self.message

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        picture = self.example._repr_mimebundle_()["text/html"] if self.example else ""
        words = f'<p class="tex2jax_ignore mathjax_ignore">{escape(self._headline)}</p>'
        return {"text/plain": repr(self), "text/html": words + picture}


NOT_TRIED: Final = Verdict(None, "Your turn: replace the ... above, then run both cells again.")


class WrongAnswerError(Exception):
    """Ends a check with the reason, and the position that shows it."""

    def __init__(self, message: str, example: Position | None = None) -> None:
        self.verdict = Verdict(False, message, example)


def small_positions(count: int = 400, most_cards: int = 7) -> Iterator[State]:
    """Always the same endgames, smallest first so that the first counterexample is a small one."""
    rng = random.Random(1)
    for index in range(count):
        cards_left = 1 + index * most_cards // count
        lowest = rng.randrange(13)  # a few neighbouring ranks, or hardly any card would fit
        cards = [card for card in DECK if (card.rank - lowest) % 13 < 5]
        rng.shuffle(cards)
        columns: list[list[str]] = [[], [], []]
        for _ in range(cards_left):
            rng.choice([column for column in columns if len(column) < 4]).append(cards.pop())
        state = State(columns, cards.pop(), cards[: rng.randrange(4)], rng.choice(RULES))
        yield state
        if cards_left == 1 and state.plays:
            yield state.after(state.plays[0])


def call(function: Any, *arguments: object, example: Position | None = None) -> Any:
    """The learner's result. An exception becomes a verdict rather than a traceback."""
    if not callable(function):
        raise WrongAnswerError("Give check the function itself, without brackets after its name.")
    try:
        return function(*arguments)
    except Exception as error:
        name = type(error).__name__
        raise WrongAnswerError(f"Your function raised {name}: {error}", example) from None


def compare_on(
    positions: Iterable[Position], function: Any, right: Callable[[Any], object], what: str
) -> None:
    """The function must give the right answer in every position."""
    for position in positions:
        answer, expected = call(function, position, example=position), right(position)
        if not same(answer, expected):
            raise WrongAnswerError(
                f"Here {what} is {expected}, but your function gave {quoted(answer)}."
                + stock_of(position),
                position,
            )


def stock_of(position: Position) -> str:
    """What the picture of a position leaves out."""
    if not position.stock_size:
        return ""
    if isinstance(position, State):
        return f" The stock is {' '.join(position.stock)}, next card first."
    return f" The unseen cards are {' '.join(getattr(position, 'unseen', ()))}."


def same(answer: Any, expected: object) -> bool:
    """Any reasonable type will do: a float for a fraction, a tuple or a set for a list."""
    if answer is None or expected is None:
        return answer is expected
    if isinstance(expected, list):
        is_collection = isinstance(answer, Iterable) and not isinstance(answer, str)
        return is_collection and sorted(map(str, answer)) == sorted(map(str, expected))
    if isinstance(expected, bool):
        return answer in (True, False) and bool(answer) == expected
    return isinstance(answer, Real) and abs(float(answer) - float(expected)) < 1e-6  # type: ignore[arg-type]
