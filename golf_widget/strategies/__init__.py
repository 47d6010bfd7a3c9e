"""Players. A strategy is a plain function from a View to a move."""

from .basic import leftmost, longest_run, random_play
from .expert import expert
from .known_stock import ceiling
from .runs import uncover, weighted
from .sampling import look_ahead

__all__ = [
    "ceiling",
    "expert",
    "leftmost",
    "longest_run",
    "look_ahead",
    "random_play",
    "uncover",
    "weighted",
]
