"""What is kept of each game."""

from typing import NamedTuple

from ..engine.rules import is_win


class Row(NamedTuple):
    strategy: str
    deal: int
    score: int
    seconds: float
    error: str
    """Why the game was forfeited, or "" if it was played out."""
    record: str

    @property
    def won(self) -> bool:
        return is_win(self.score)


def tidy_name(name: str) -> str:
    """A strategy's name on one line, as a table or a spreadsheet would keep it."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())
