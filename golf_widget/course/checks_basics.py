"""Checks for the lessons on playing and on the rules."""

from collections.abc import Iterable
from typing import Any

from ..engine.cards import RANK_LETTERS, RANKS, a_rank
from ..engine.conversions import state_if_game
from ..engine.errors import GolfError, quoted
from ..engine.game import Game
from ..engine.plurals import count
from ..engine.rules import RULES, fits
from ..engine.state import State
from ..solver.solve import solve
from . import deals
from .verdict import WrongAnswerError, call, compare_on, same, small_positions, stock_of


def check_exposed(function: Any) -> str:
    compare_on(small_positions(), function, lambda s: list(s.exposed), "the list of exposed cards")
    return "Right, empty columns included."


def check_score(function: Any) -> str:
    compare_on(small_positions(), function, lambda state: state.score, "the score")
    return "Right, for wins and for losses."


def check_puzzle(moves: Any) -> str:
    require_win(deals.PUZZLE, moves)
    return "That clears the columns."


def require_win(state: State, moves: Any) -> None:
    if not isinstance(moves, Iterable):
        raise WrongAnswerError(f'Expected moves like ["9S", "draw"], not {quoted(moves)}.', state)
    game = Game(state)
    for number, move in enumerate(moves.split() if isinstance(moves, str) else moves, 1):
        try:
            game.play(move)
        except GolfError as error:
            raise WrongAnswerError(f"At move {number}, {error}.", game.state) from None
    if not game.state.is_won:
        left = count(game.state.cards_left, "card")
        raise WrongAnswerError(f"Those moves stop here, with {left} left.", game.state)


def check_fits_classic(function: Any) -> str:
    _compare_rank_pairs(function, "classic")
    return "Right for all 169 pairs of ranks."


def check_fits(function: Any) -> str:
    for rules in RULES:
        _compare_rank_pairs(function, rules, rules)
    return "Right for all 169 pairs of ranks, under all three rule sets."


def _compare_rank_pairs(function: Any, rules: str, *more_arguments: str) -> None:
    for top in RANKS:
        for rank in RANKS:
            example = State([f"{RANK_LETTERS[rank - 1]}S"], f"{RANK_LETTERS[top - 1]}H", "", rules)
            answer = call(function, rank, top, *more_arguments, example=example)
            if not same(answer, allowed := fits(rank, top, rules)):
                raise WrongAnswerError(
                    f"Under {rules} rules {a_rank(rank)} {'may' if allowed else 'may not'} go on "
                    f"{a_rank(top)}, but your function gave {quoted(answer)}.",
                    example,
                )


def check_is_over(function: Any) -> str:
    compare_on(small_positions(), function, lambda state: state.is_over, "the answer")
    return "Right: neither an empty stock nor a lack of plays ends the game alone."


def check_wrap_matters(state: Any) -> str:
    state = require_position(state, most_cards=5)
    easy, classic = (solve(Game(state, rules).state) for rules in ("easy", "classic"))
    if not easy.winnable:
        raise WrongAnswerError(f"This cannot be won even under easy.{stock_of(state)}", easy.start)
    if classic.winnable:
        line = " ".join(classic.moves) or "it is already won"
        raise WrongAnswerError(f"This can be won under classic too: {line}.", classic.start)
    return f"Under easy, {' '.join(easy.moves)} wins. Under classic, nothing does."


def require_position(answer: Any, most_cards: int) -> State:
    try:
        state = state_if_game(answer)
    except GolfError as error:
        raise WrongAnswerError(f"Expected a golf.State, but {error}.") from None
    if not isinstance(state, State):
        raise WrongAnswerError(f"Expected a golf.State, not {quoted(state)}.")
    if state.cards_left > most_cards or state.stock_size > most_cards:
        raise WrongAnswerError(
            f"Keep to {most_cards} cards in the columns and {most_cards} in the stock.", state
        )
    return state
