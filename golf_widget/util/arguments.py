"""Checks on the numbers and switches that a user passes."""

from numbers import Real
from typing import Any

from ..engine.errors import GolfError, quoted


def positive_number(value: object, name: str) -> None:
    number: Any = value
    if isinstance(value, bool) or not isinstance(value, Real) or not number > 0:
        raise GolfError(f"{name} must be a number above 0, but got {quoted(value)}")


def true_or_false(value: object, name: str) -> None:
    if not isinstance(value, bool):
        raise GolfError(f"{name} must be True or False, but got {quoted(value)}")
