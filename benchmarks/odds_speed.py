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
from statistics import fmean, median

from memory import peak_megabytes

import golf_widget as golf
from golf_widget.strategies import expert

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


def exact_once(deal: int, rules: str) -> None:
    """Print the chance, the seconds and this process's peak megabytes."""
    warm_up()
    started = time.perf_counter()
    win = golf.odds(golf.deal(deal, rules), exact=True, progress=False).win
    print(win, time.perf_counter() - started, peak_megabytes())


def exact_openings() -> None:
    times, peaks = [], []
    for deal in (1, 2, 3):
        for rules in golf.RULES:
            command = [sys.executable, __file__, "--once", str(deal), rules]
            win, seconds, megabytes = map(float, subprocess.check_output(command).split())
            print(f"deal {deal} {rules:8} {win:.4%} in {seconds:4.1f} s, {megabytes:4.0f} MB")
            times.append(seconds)
            peaks.append(megabytes)
    print(f"exact: median {median(times):.1f} s, slowest {max(times):.1f} s, {max(peaks):.0f} MB")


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
    parser.add_argument("--once", nargs=2, help=argparse.SUPPRESS)
    if once := parser.parse_args().once:
        exact_once(int(once[0]), once[1])
    else:
        exact_openings()
        quick_answers()
        first_hint()
