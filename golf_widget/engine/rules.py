"""Which card may go on which, and what a game scores. Everything else asks this module."""

from typing import Final

from .cards import ACE, KING, RANKS, Card, a_rank
from .errors import GolfError, quoted

RULES: Final = ("easy", "classic", "hard")

SUMMARIES: Final = {
    "easy": "Kings and Aces are neighbours: each goes on the other.",
    "classic": "Only a Queen goes on a King, and only a 2 on an Ace.",
    "hard": "Nothing goes on a King, and only a 2 goes on an Ace.",
}


def fits(rank: int, top_rank: int, rules: str) -> bool:
    """May a card of `rank` go on a card of `top_rank`?"""
    if rules == "hard" and top_rank == KING:
        return False
    if rules == "easy" and {rank, top_rank} == {ACE, KING}:
        return True
    return abs(rank - top_rank) == 1


# FOLLOWERS[rules][top_rank] holds the ranks that fit on it, lowest first.
FOLLOWERS: Final = {
    rules: {top: tuple(rank for rank in RANKS if fits(rank, top, rules)) for top in RANKS}
    for rules in RULES
}


def score_of(cards_left: int, stock_size: int) -> int:
    """A point per card in the columns; after a win, minus one per card in the stock."""
    return cards_left or -stock_size


def is_win(score: int) -> bool:
    """Does this score mean that the columns were cleared?"""
    return score <= 0


def rules_name(rules: object) -> str:
    """The standard spelling of a rule set's name."""
    if isinstance(rules, str) and rules.strip().lower() in RULES:
        return rules.strip().lower()
    raise GolfError(f'{quoted(rules)} is not a rule set: choose "easy", "classic" or "hard"')


def what_fits(top: Card, rules: str) -> str:
    """What the waste needs, in words: "it needs a 3 or a 5"."""
    ranks = FOLLOWERS[rules][top.rank]
    if not ranks:
        return f"under {rules} rules nothing goes on {a_rank(top.rank)}"
    needs = "it needs " + " or ".join(map(a_rank, ranks))
    return needs if len(ranks) == 2 else f"under {rules} rules {needs}"
