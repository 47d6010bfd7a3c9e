"""Time golf.solve on one core, beside black-hole-solve if given the path of multi-bhs-solver.

    python benchmarks/solver.py [--peer PATH] [--deals 200]

Times are CPU time, so that other work on the machine matters less. Needs Linux or macOS.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import golf_widget as golf

PEER_FLAGS = {"easy": ["--wrap-ranks"], "classic": ["--queens-on-kings"], "hard": []}
PLAIN_DEALS = 20
PASSES = 50  # one is over too soon to average out a machine's changes of speed
FIRST_CALL = """
import time, golf_widget as golf
started = time.process_time()
golf.solve(golf.deal(1))
print(time.process_time() - started)
"""


def time_ours(states: list[golf.State], method: str | None) -> tuple[float, list[bool]]:
    """Seconds per deal, and which deals can be won."""
    started = time.process_time()
    solutions = [golf.solve(state, method=method) for state in states]
    return (time.process_time() - started) / len(states), [best.winnable for best in solutions]


def time_peer(peer: Path, states: list[golf.State]) -> tuple[float, list[bool]]:
    """The same for the peer, which solves all the boards in one process."""
    with tempfile.TemporaryDirectory() as folder:
        boards = [Path(folder, f"{number}.txt") for number in range(len(states))]
        for board, state in zip(boards, states, strict=True):
            board.write_text(state.to_board())
        flags = ["--game", "golf", "--rank-reach-prune", "--quiet", *PEER_FLAGS[states[0].rules]]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run = subprocess.run([peer, *flags, *boards], capture_output=True, text=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    verdicts = re.findall(r"^(Solved|Unsolved)!", run.stdout, re.MULTILINE)
    return seconds / len(states), [verdict == "Solved" for verdict in verdicts]


def first_calls() -> list[float]:
    """Seconds for the first call in a new process: with an empty cache, then with it filled."""
    with tempfile.TemporaryDirectory() as cache:
        command, env = [sys.executable, "-c", FIRST_CALL], os.environ | {"NUMBA_CACHE_DIR": cache}
        return [float(subprocess.check_output(command, env=env)) for _ in range(2)]


def search_megabytes(method: str, states: list[golf.State]) -> float:
    """The most that solving allocates at once, in a new thread so that nothing is reused."""
    tracemalloc.start()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(time_ours, states, method).result()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="path of multi-bhs-solver")
    parser.add_argument("--deals", type=int, default=200, help="solve deals 1 to this")
    options = parser.parse_args()

    golf.solve(golf.deal(1))
    ours_in_all = peer_in_all = 0.0
    for rules in golf.RULES:
        states = [golf.deal(number, rules) for number in range(1, options.deals + 1)]
        ours, winnable = time_ours(states * PASSES, None)
        plain, _ = time_ours(states[:PLAIN_DEALS], "plain")
        line = f"{rules:8} tuned {ours * 1e3:.3f} ms   plain {plain * 1e3:.1f} ms"
        if options.peer:
            peer, peer_winnable = time_peer(options.peer.resolve(), states)
            if peer_winnable * PASSES != winnable:
                sys.exit(f"the solvers disagree under {rules} rules")
            ours_in_all, peer_in_all = ours_in_all + ours, peer_in_all + peer
            line += f"   peer {peer * 1e3:.1f} ms   {peer / ours:.0f}×"
        print(line)
    if options.peer:
        print(f"together {peer_in_all / ours_in_all:.0f}×, with the same verdict on every deal")
    openings = [golf.deal(number) for number in range(1, PLAIN_DEALS + 1)]
    for method in ("tuned", "plain"):
        print(f"memory   {method} {search_megabytes(method, openings):.1f} MB")
    print("first call {:.1f} s compiling, {:.1f} s from the cache".format(*first_calls()))


if __name__ == "__main__":
    main()
