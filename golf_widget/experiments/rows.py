"""What is kept of each game."""

from typing import NamedTuple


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
        return self.score <= 0


def tidy_name(name: str) -> str:
    """A strategy's name on one line, as a table or a spreadsheet would keep it."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())
