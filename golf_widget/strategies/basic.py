"""Players that never think past the next draw. Each plays a card whenever one fits."""

from ..engine.cards import DRAW, Move
from ..engine.state import View


def random_play(view: View) -> Move:
    """Play any card that fits."""
    return view.rng.choice(view.plays) if view.plays else DRAW


def leftmost(view: View) -> Move:
    """Play the leftmost card that fits."""
    return view.plays[0] if view.plays else DRAW


def longest_run(view: View) -> Move:
    """Start the longest run there is, the leftmost if several tie."""
    return max(view.runs, key=len)[0] if view.plays else DRAW
