"""What a new table starts with."""

from ..engine.errors import GolfError
from ..engine.game import Game
from ..engine.reading import read_any
from ..engine.round import Round
from ..engine.rules import rules_name
from ..engine.state import State
from .analysis import winnable_deal


def opening(
    deal: int | str | State | Game | Round | None, rules: str | None, *, winnable: bool
) -> Game | Round:
    if isinstance(deal, str) and len(deal.split()) > 1:  # a record or a board, not a number
        deal = read_any(deal, rules or "easy")
    if isinstance(deal, Game | Round):
        if rules and rules_name(rules) != deal.rules:
            raise GolfError(f"that {type(deal).__name__} is under {deal.rules} rules, not {rules}")
        return deal
    return Game(winnable_deal(rules or "easy") if deal is None and winnable else deal, rules)


def to_watch(played: object) -> Game:
    """A copy of a game, in which `redo` steps along the moves to be shown."""
    if isinstance(played, str | Game):
        game = Game.from_record(played) if isinstance(played, str) else played.copy()
        game.restart()
    elif to_game := getattr(played, "to_game", None):
        game = to_game()
    else:
        raise GolfError(
            "watch needs moves to show, such as a Game, its record or golf.solve(state), "
            f"but got {type(played).__name__}"
        )
    return game
