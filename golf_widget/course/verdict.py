"""What a check tells the learner."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from typing import Final

from ..engine.position import Position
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
    """A judge raises this, with the reason and perhaps a position that shows it."""

    def __init__(self, message: str, example: Position | None = None) -> None:
        super().__init__(message)
        self.verdict = Verdict(False, message, example)
        """What `check` gives the learner."""


def stock_of(position: Position) -> str:
    """What the picture of a position leaves out."""
    if not position.stock_size:
        return ""
    if isinstance(position, State):
        return f" The stock is {' '.join(position.stock)}, next card first."
    return f" The unseen cards are {' '.join(getattr(position, 'unseen', ()))}."
