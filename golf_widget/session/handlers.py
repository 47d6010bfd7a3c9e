"""The register of commands. A function's name and annotation are its command's type."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

_Run = TypeVar("_Run", bound=Callable[..., None])


class Handler(NamedTuple):
    run: Callable[..., None]
    value_type: Any
    is_about_the_cards: bool
    """Such a command is refused if somebody else has put other cards on show since it was sent."""

    def takes(self, value: object) -> bool:
        choices = get_args(self.value_type)
        return value in choices if choices else type(value) is self.value_type


HANDLERS: dict[str, Handler] = {}


def command(run: _Run, *, is_about_the_cards: bool = False) -> _Run:
    _table, *value, _returned = get_type_hints(run).values()
    HANDLERS[run.__name__] = Handler(run, value[0] if value else type(None), is_about_the_cards)
    return run


def card_command(run: _Run) -> _Run:
    return command(run, is_about_the_cards=True)
