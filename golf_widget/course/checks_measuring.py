"""Checks for the lessons on strategy and on skill and luck."""

from math import ceil, sqrt
from numbers import Real
from typing import Any

from ..engine.cards import DRAW, Move
from ..engine.errors import GolfError, quoted
from ..engine.state import View
from ..experiments.compare import compare
from ..experiments.results import Results
from ..experiments.statistics import CONFIDENCE, paired_p_value
from ..strategies import longest_run, uncover
from ..strategies.runner import Strategy, StrategyError
from .verdict import WrongAnswerError, call, compare_on, small_positions

_TEST_DEALS = range(900_001, 901_001)  # no lesson trains on these


def check_tallest(strategy: Any) -> str:
    for view in (state.view for state in small_positions() if not state.is_over):
        tallest = max(map(view.height, view.plays), default=0)
        right: list[Move] = [card for card in view.plays if view.height(card) == tallest]
        right = right or [DRAW]
        answer = call(strategy, view, example=view)
        if not isinstance(answer, str) or answer not in right:
            raise WrongAnswerError(
                f"Here the move is {' or '.join(right)}, but your strategy gave {quoted(answer)}.",
                view,
            )
    return "Right, whichever way you break ties."


def check_run_length(function: Any) -> str:
    def longest(view: View) -> int:
        return max(map(len, view.runs), default=0)

    views = (state.view for state in small_positions())
    compare_on(views, function, longest, "the length of the longest run")
    return "Right, also where the first card that fits is not the best."


def check_beat_longest_run(strategy: Any) -> str:
    return _require_better(strategy, longest_run)


def check_beat_uncover(strategy: Any) -> str:
    return _require_better(strategy, uncover)


def _require_better(strategy: Any, rival: Strategy) -> str:
    try:
        results = compare({"yours": strategy, "rival": rival}, _TEST_DEALS)
    except StrategyError as error:
        raise WrongAnswerError(
            str(error).splitlines()[0].replace("yours", "Yours", 1), error.state
        ) from None
    except GolfError as error:
        raise WrongAnswerError(f"{error}.") from None
    won = {
        name: {d for d, row in rows.items() if row.won} for name, rows in results._played.items()
    }
    only_yours, only_rivals = won["yours"] - won["rival"], won["rival"] - won["yours"]
    tally = (
        f"On {len(_TEST_DEALS):,} fresh deals yours won {len(won['yours'])} "
        f"and {rival.__name__} won {len(won['rival'])}."
    )
    p_value = paired_p_value(len(only_yours), len(only_rivals))
    if len(only_yours) > len(only_rivals) and p_value < 1 - CONFIDENCE:
        return f"{tally} That is more than luck."
    raise _counterexample(results, tally, sorted(only_rivals))


def _counterexample(results: Results, tally: str, lost_deals: list[int]) -> WrongAnswerError:
    if not lost_deals:
        return WrongAnswerError(f"{tally} That is no clear lead.")
    splits = (results.disagreement("yours", "rival", deal).to_game() for deal in lost_deals)
    game = min(splits, key=lambda split: split.state.cards_left)
    return WrongAnswerError(
        f"{tally} That is no clear lead. In deal {game.deal}, which only the rival won, "
        f"you parted ways here: yours chose {game.undone[0]}.",
        game.state,
    )


def check_margin(function: Any) -> str:
    for wins, games in [(50, 100), (17, 100), (170, 1000), (3, 40), (9000, 10_000)]:
        rate = wins / games
        right = 1.96 * sqrt(rate * (1 - rate) / games)
        _require_close(function, (wins, games), right, 0.04 * right)  # 2 may stand in for 1.96
    return "Right. Four times the games halves the margin."


def check_games_needed(function: Any) -> str:
    for rate, margin in [(0.5, 0.05), (0.17, 0.01), (0.02, 0.005), (0.9, 0.02)]:
        right = ceil(1.96**2 * rate * (1 - rate) / margin**2)
        _require_close(function, (rate, margin), right, 0.045 * right)
    return "Right. One more decimal place costs a hundred times the games."


def check_p_value(function: Any) -> str:
    for split in [(3, 0), (0, 5), (9, 1), (4, 4), (12, 30), (61, 40)]:
        _require_close(function, split, paired_p_value(*split), 1e-4)
    return "Right: that is the exact test that results.versus reports."


def _require_close(function: Any, arguments: tuple[float, ...], right: float, by: float) -> None:
    answer = call(function, *arguments)
    if not (isinstance(answer, Real) and abs(float(answer) - right) <= by):
        raise WrongAnswerError(
            f"For {arguments} the answer is about {right:g}, "
            f"but your function gave {quoted(answer)}."
        )
