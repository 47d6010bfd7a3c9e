"""How often the expert wins, and its mean score. Resumable; about twenty minutes on one core.

python benchmarks/expert_wins.py [--deals 2000]
"""

import argparse
from statistics import fmean

from cache import Result, results

import golf_widget as golf
from golf_widget.experiments.statistics import win_interval
from golf_widget.strategies import expert


def play(start: golf.State) -> Result:
    end = golf.play(expert, start).state
    return {"won": end.is_won, "score": end.score}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    deals = parser.parse_args().deals
    for rules, games in results("expert", range(1, deals + 1), play).items():
        wins = sum(game["won"] for game in games)
        low, high = win_interval(wins, deals)
        score = fmean(game["score"] for game in games)
        print(f"{rules:8} wins {wins / deals:.2%} ({low:.1%} to {high:.1%}), score {score:.2f}")


if __name__ == "__main__":
    main()
