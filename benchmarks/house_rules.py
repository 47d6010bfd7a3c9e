"""What each house rule is worth: the share of deals won with the stock known, and with it hidden.

    python benchmarks/house_rules.py [--known 10000] [--hidden 300]

The solver gives the first, and the expert's games the second. Resumable; about half an hour on
one core.
"""

import argparse
from collections.abc import Callable

from cache import Result, results
from expert_wins import play

import golf_widget as golf
from golf_widget.engine.rules import LAYOUTS, Rules
from golf_widget.experiments.statistics import win_interval

ROWS = [
    [str(Rules(base, is_open, *layout)) for base in golf.RULES]
    for is_open, layout in [(False, (7, 5)), (True, (7, 5))]
    + [(False, layout) for layout in LAYOUTS if layout != (7, 5)]
]


def solve(start: golf.State) -> Result:
    return {"won": golf.solve(start).winnable}


def print_table(name: str, deals: int, measure: Callable[[golf.State], Result]) -> None:
    found = results(name, range(1, deals + 1), measure, [rules for row in ROWS for rules in row])
    print(f"{name}, deals 1-{deals}")
    for row in ROWS:
        cells = [row[0].removeprefix("easy") or "standard"]
        for rules in row:
            wins = sum(game["won"] for game in found[rules])
            low, high = win_interval(wins, deals)
            cells.append(f"{wins / deals:.1%} ({100 * low:.1f}–{100 * high:.1f})")
        print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--known", type=int, default=10_000)
    parser.add_argument("--hidden", type=int, default=300)
    options = parser.parse_args()
    print_table("known", options.known, solve)
    print_table("expert", options.hidden, play)


if __name__ == "__main__":
    main()
