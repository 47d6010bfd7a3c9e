"""How long the exact odds, an estimate, a hint and a game by the expert take.

    python benchmarks/odds_speed.py

Times are wall time, and warm but for the first hint. Needs Linux or macOS, and an idle machine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import count, islice
from statistics import fmean, median, quantiles

from memory import peak_megabytes

import golf_widget as golf
from golf_widget.strategies import expert

EXACT_DEALS = 30  # the first easy ones that some order of the stock can win
FIRST_HINT = """
import time, golf_widget as golf
started = time.perf_counter()
golf.hint(golf.deal(2))
print(time.perf_counter() - started)
"""


def seconds_each(work: Callable[[golf.State], object], states: Iterable[golf.State]) -> list[float]:
    times = []
    for state in states:
        started = time.perf_counter()
        work(state)
        times.append(time.perf_counter() - started)
    return times


def warm_up() -> None:
    game = golf.play(expert, 1000)
    golf.odds(game.states[20], exact=True)


def exact_once(deal: int) -> None:
    """Print the chance, the seconds and this process's peak megabytes."""
    warm_up()
    started = time.perf_counter()
    win = golf.odds(golf.deal(deal), exact=True, memory_limit=8, progress=False).win
    print(win, time.perf_counter() - started, peak_megabytes())


def exact_openings() -> None:
    times, peaks = [], []
    for deal in islice((n for n in count(1) if golf.odds(golf.deal(n)).win), EXACT_DEALS):
        command = [sys.executable, __file__, "--once", str(deal)]
        win, seconds, megabytes = map(float, subprocess.check_output(command).split())
        print(f"deal {deal:2} {win:.4%} in {seconds:4.1f} s, {megabytes:4.0f} MB")
        times.append(seconds)
        peaks.append(megabytes)
    for unit, values in (("s", times), ("MB", peaks)):
        tenth = quantiles(values, n=10, method="inclusive")[-1]
        print(f"{unit}: median {median(values):.1f}, worst tenth {tenth:.1f} to {max(values):.1f}")


def first_hint() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for label in ("compiling", "from the cache"):
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            seconds = subprocess.check_output([sys.executable, "-c", FIRST_HINT], env=environment)
            print(f"first hint, {label}: {float(seconds):.1f} s")


def quick_answers() -> None:
    warm_up()
    tasks: list[tuple[str, Callable[[golf.State], object], range]] = [
        ("hint", golf.hint, range(1, 101)),
        ("estimate", golf.odds, range(101, 201)),
        ("expert game", lambda state: golf.play(expert, state), range(201, 301)),
    ]  # each on its own deals, so that none finds another's answers remembered
    for name, work, deals in tasks:
        for rules in golf.RULES:
            times = seconds_each(work, [golf.deal(number, rules) for number in deals])
            mean, slowest = 1000 * fmean(times), 1000 * max(times)
            print(f"{name:12} {rules:8} mean {mean:3.0f} ms, slowest {slowest:3.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--once", type=int, help=argparse.SUPPRESS)
    if once := parser.parse_args().once:
        exact_once(once)
    else:
        exact_openings()
        quick_answers()
        first_hint()
