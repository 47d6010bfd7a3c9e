"""How long the table takes to find a gentle, fair or tough deal, and how those differ.

python benchmarks/new_deals.py
"""

import time
from statistics import fmean, median

import golf_widget as golf
from golf_widget.session.dealing import deal_to_order

DEALS = 30


def main() -> None:
    golf.solve(golf.deal(1))
    for rules in (*golf.RULES, "easy+7x6"):
        for level in ("gentle", "fair", "tough"):
            seconds, odds = [], []
            for _ in range(DEALS):
                started = time.perf_counter()
                number = deal_to_order(rules, level)
                seconds.append(time.perf_counter() - started)
                odds.append(golf.odds(golf.deal(number, rules)).win)
            print(
                f"{rules} {level}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s, "
                f"mean odds {fmean(odds):.0%} (an estimate)"
            )


if __name__ == "__main__":
    main()
