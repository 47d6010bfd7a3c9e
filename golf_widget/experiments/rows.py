"""What is kept of each game."""

from typing import NamedTuple

from ..engine.rules import is_win, rules_name


class Row(NamedTuple):
    strategy: str
    deal: int | str
    """Its number, or the position that it started from, as the record writes it."""
    score: int
    seconds: float
    error: str
    """Why the game was forfeited, or "" if it was played out."""
    record: str

    @property
    def won(self) -> bool:
        return is_win(self.score)

    @property
    def rules(self) -> str:
        return rules_name(self.record.split(maxsplit=2)[1])


def under(name: str, rules: str) -> str:
    """What a strategy is called in results that hold several rule sets."""
    return f"{name} under {rules}"


def tidy_name(name: str) -> str:
    """A strategy's name on one line, as a table or a spreadsheet would keep it."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())
