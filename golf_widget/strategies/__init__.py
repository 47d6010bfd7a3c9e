"""Players. A strategy is a plain function from a View to a move."""

from .basic import leftmost, longest_run, random_play
from .known_stock import ceiling

__all__ = ["ceiling", "leftmost", "longest_run", "random_play"]
