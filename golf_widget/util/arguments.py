"""Checks on what a user passes to `odds`, `hint` and their relatives."""

from numbers import Real
from typing import Any

from ..engine.errors import GolfError, quoted
from ..engine.state import State, View


def view_of(position: object, function: str) -> View:
    """All that fair code may see, without the generator that would tie a cache to a game."""
    if isinstance(position, State):
        return position.view
    if isinstance(position, View):
        return View(position.columns, position.top, position.unseen, position.rules)
    raise GolfError(
        f"{function} needs a State or a View, such as golf.deal(42) or game.state, "
        f"but got {type(position).__name__}"
    )


def positive_number(value: object, name: str) -> None:
    number: Any = value
    if isinstance(value, bool) or not isinstance(value, Real) or not number > 0:
        raise GolfError(f"{name} must be a number above 0, but got {quoted(value)}")


def true_or_false(value: object, name: str) -> None:
    if not isinstance(value, bool):
        raise GolfError(f"{name} must be True or False, but got {quoted(value)}")
