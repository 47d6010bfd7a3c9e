"""The estimate of the expected score against the exact one, and the fit of its constant.

    python benchmarks/expected_score.py

One position from each game of `longest_run`, with 12 to 16 cards in the stock. It takes about
twenty minutes and several gigabytes, and is resumable.
"""

from math import inf

import numpy as np
from cache import Result, results

import golf_widget as golf
from golf_widget.solver.expected_score import brackets, expected_scores
from golf_widget.strategies import longest_run

FITTED, TESTED = range(5001, 5016), range(1, 16)


def position(deal: int, rules: str) -> golf.View:
    states = golf.play(longest_run, deal, rules).states
    return next(state.view for state in states if state.stock_size == 16 - deal % 5)


def exact(start: golf.State) -> Result:
    return {"scores": expected_scores(position(start.deal or 0, start.rules), inf, False)[0]}


def truths(deals: range) -> list[tuple[golf.View, dict[str, float]]]:
    return [
        (position(deal, rules), row["scores"])
        for rules, rows in results("expected-score", deals, exact).items()
        for deal, row in zip(deals, rows, strict=True)
    ]


def main() -> None:
    rows = [(*ends, true[m]) for view, true in truths(FITTED) for m, ends in brackets(view).items()]
    low, high, true_scores = np.array(rows).T
    print(f"share of the way: {(true_scores - low) @ (high - low) / ((high - low) ** 2).sum():.2f}")
    errors, losses = [], []
    for view, true in truths(TESTED):
        scores, is_exact = expected_scores(view, None, False)
        if not is_exact:
            errors.append(min(scores.values()) - min(true.values()))
            losses.append(true[min(scores, key=scores.__getitem__)] - min(true.values()))
    print(
        f"{len(errors)} estimates: mean error {np.mean(errors):+.2f}, mean absolute "
        f"{np.mean(np.abs(errors)):.2f}, worst {np.max(np.abs(errors)):.2f}; "
        f"the move that they favour costs at most {max(losses):.2f}"
    )


if __name__ == "__main__":
    main()
