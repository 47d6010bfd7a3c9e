"""Trait types that take whatever the engine takes, and refuse the rest in its words."""

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from traitlets import TraitError, TraitType

from ..engine.cards import Move, as_move
from ..engine.deals import deal_number
from ..engine.errors import GolfError, quoted

T = TypeVar("T")

_LARGEST_EXACT_JS_NUMBER = 2**53


class RefusedError(GolfError, TraitError):
    """Also a TraitError, so that traitlets rolls back a group of changes that includes it."""


if TYPE_CHECKING:
    _Trait = TraitType[T, Any]
else:  # TraitType takes no type arguments in Colab's traitlets

    class _Trait(TraitType, Generic[T]):
        pass


class Checked(_Trait[T]):
    """A trait whose values pass through one of the engine's checks."""

    def __init__(self, check: Callable[[Any], T], default: T) -> None:
        super().__init__(default)
        self._check = check

    def validate(self, obj: object, value: object) -> T:
        try:
            return self._check(value)
        except GolfError as error:
            raise RefusedError(str(error)) from None


def optional_deal(value: object) -> int | None:
    return None if value is None else deal_number(value)


def move_list(value: object) -> list[Move]:
    if not isinstance(value, Iterable):
        raise GolfError(f'moves must be a list like ["9S", "draw"], not {quoted(value)}')
    return [as_move(move) for move in (value.split() if isinstance(value, str) else value)]


def plain_json(value: object, _widget: object) -> object:
    """Cards as ordinary text: marimo would send a subclass of str as an object."""
    return json.loads(json.dumps(value))


def deal_to_json(deal: int | None, _widget: object) -> int | str | None:
    return str(deal) if deal and deal > _LARGEST_EXACT_JS_NUMBER else deal
