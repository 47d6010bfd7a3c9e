"""The order of the deck for each deal number. It never changes, since records name a number.

It is PySolFC's numbering: Microsoft FreeCell's generator for the small numbers, and Python's own
Mersenne Twister above them.
"""

from collections.abc import Callable
from random import Random
from typing import Final

from .cards import DECK, Card

_LAST_MICROSOFT_DEAL: Final = 32_000
_BY_SUIT: Final = tuple(card for suit in "CSHD" for card in DECK if card.suit == suit)


def shuffled(number: int) -> list[Card]:
    """The whole deck, in the order in which it is dealt."""
    is_small = number <= _LAST_MICROSOFT_DEAL
    deck = list(DECK if is_small else _BY_SUIT)
    below = _microsoft_generator(number) if is_small else _twister(number)
    dealt = []
    while deck:
        place = below(len(deck))
        dealt.append(deck[place])
        deck[place] = deck[-1]
        deck.pop()
    return dealt


def _microsoft_generator(seed: int) -> Callable[[int], int]:
    def below(limit: int) -> int:
        nonlocal seed
        seed = (214_013 * seed + 2_531_011) % 2**31
        return (seed >> 16) % limit

    return below


def _twister(seed: int) -> Callable[[int], int]:
    fraction = Random(seed).random  # the one method whose results Python promises to keep
    return lambda limit: int(fraction() * limit)
