"""Golf Solitaire for notebooks: a table, a solver, true odds and a strategy lab."""

from importlib import import_module
from typing import TYPE_CHECKING

from .engine.cards import DRAW, Card, Move
from .engine.deals import deal
from .engine.errors import GolfError, IllegalMoveError, ParseError
from .engine.game import Game
from .engine.reading import load, parse
from .engine.round import Round
from .engine.rules import RULES
from .engine.state import State, View
from .version import __version__ as __version__

if TYPE_CHECKING:
    from .experiments.census import census
    from .experiments.compare import compare
    from .experiments.results import Results
    from .solver.odds import Odds, odds
    from .solver.review import Review, review
    from .solver.solve import Solution, solve
    from .strategies.hints import Hint, hint
    from .strategies.runner import StrategyError, play
    from .widget.table import GolfWidget, watch

# These bring in heavy libraries, so each is imported when it is first used.
_LAZY = {
    "odds": ".solver.odds",
    "Odds": ".solver.odds",
    "review": ".solver.review",
    "Review": ".solver.review",
    "hint": ".strategies.hints",
    "Hint": ".strategies.hints",
    "census": ".experiments.census",
    "Results": ".experiments.results",
    "compare": ".experiments.compare",
    "play": ".strategies.runner",
    "StrategyError": ".strategies.runner",
    "solve": ".solver.solve",
    "Solution": ".solver.solve",
    "GolfWidget": ".widget.table",
    "watch": ".widget.table",
}

__all__ = [
    "DRAW",
    "RULES",
    "Card",
    "Game",
    "GolfError",
    "GolfWidget",
    "Hint",
    "IllegalMoveError",
    "Move",
    "Odds",
    "ParseError",
    "Results",
    "Review",
    "Round",
    "Solution",
    "State",
    "StrategyError",
    "View",
    "census",
    "compare",
    "deal",
    "hint",
    "load",
    "odds",
    "parse",
    "play",
    "review",
    "solve",
    "watch",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # hidden, so that type checkers still catch a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_LAZY[name], __name__), name)
        return value
