"""What the cards on the table are. A table is in exactly one of these modes."""

from dataclasses import dataclass

from ..engine.game import Game
from .entering import Entering
from .practising import Practising


@dataclass(frozen=True)
class Playing:
    """The table's game is on show, and clicks move in it."""


@dataclass(frozen=True)
class Watching:
    """The table's game is somebody else's, and is being replayed. A move takes it over."""


@dataclass(frozen=True)
class SideLine:
    """A copy is on show. Whatever happens in it, the table's game stays as it was."""

    game: Game
    title: str


Mode = Playing | Watching | SideLine | Entering | Practising
