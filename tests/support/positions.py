"""Small positions, and slow but obvious answers about them that use only the engine."""

import json
import os
import random
import subprocess
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path

import golf_widget as golf
from golf_widget.engine.cards import DECK

REFERENCE_ODDS = json.loads((Path(__file__).parents[1] / "reference" / "odds.json").read_text())


def reference_states(kind):
    return [golf.parse(entry["board"], entry["rules"]) for entry in REFERENCE_ODDS[kind]]


def small_state(seed):
    """A few cards from neighbouring ranks, often round the King, so that there are choices."""
    rng = random.Random(seed)
    lowest = rng.choice([1, 5, 9, 10, 11])
    cards = [card for card in DECK if (card.rank - lowest) % 13 < 5]
    rng.shuffle(cards)
    columns = [[] for _ in range(7)]
    used = rng.sample(columns, rng.randint(2, 5))
    for _ in range(rng.randint(3, 8)):
        rng.choice([column for column in used if len(column) < 5]).append(cards.pop())
    stock = cards[1 : 1 + rng.choice([0, 1, 2, 3, 3, 4, 4])]
    return golf.State(columns, cards[0], stock, rng.choice(golf.RULES))


def stacked_state():
    """A full deal with every column running down through the same ranks: millions of runs."""
    cards = sorted(DECK, key=lambda card: ((card.rank + 1) // 2, card.suit))
    columns = [cards[first:35:7][::-1] for first in range(7)]
    return golf.State(columns, "KS", [card for card in cards[35:] if card != "KS"])


def reshuffled(state, seed):
    return state.view.sample(random.Random(seed))


@cache
def _best(view, payoff):
    if view.is_over:
        return Fraction(payoff(view))
    return max(worth_by_move(view, payoff).values())


def worth_by_move(view, payoff):
    """The expected payoff after each move, by trying every card that could be drawn."""

    def worth(move):
        if move is not golf.DRAW:
            return _best(view.after(move), payoff)
        return sum(_best(view.after_drawing(c), payoff) for c in view.unseen) / view.stock_size

    return {move: worth(move) for move in view.moves}


def winning(view):
    return view.is_won


def low_score(view):
    return -view.score


def printed_by(code, **environment):
    """The lines that a fresh Python prints."""
    run = subprocess.run(
        [sys.executable, "-c", f"import golf_widget as golf\n{code}"],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
    )
    assert run.returncode == 0, run.stderr
    return run.stdout.splitlines()


def printed_without_numba(code):
    missing = "import sys\nsys.modules.update(numba=None, numpy=None, joblib=None)\n"
    return printed_by(missing + code)
