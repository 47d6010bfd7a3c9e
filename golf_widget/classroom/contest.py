"""A class contest. It runs the students' code with the teacher's rights, and is no sandbox.

Each entry gets a process of its own, so that whatever goes wrong costs only that entry.
"""

import json
import math
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Final

from ..engine.errors import GolfError
from ..engine.files import check_writable
from ..engine.game import Game
from ..engine.rules import rules_name
from ..experiments.deal_lists import deal_list
from ..solver.backend.limits import usable_cores
from ..util.progress import reporting
from .leaderboard import FILES, Entry, Leaderboard

MAX_DEALS: Final = 100_000
MAX_SECONDS: Final = 86_400

# Far from the small numbers that students practise on.
_FRESH_DEALS = range(10**9, 10**10)


def run_contest(folder: Path, deals: str, rules: str, time_limit: float, out: Path) -> Leaderboard:
    """Play every .py file in `folder`. `deals` is how many fresh ones, or a range: "7-90"."""
    rules, numbers = rules_name(rules), deal_list(deals, MAX_DEALS)
    first = numbers[0]
    if deals.strip().replace(",", "").replace("_", "").isdigit():
        first = random.SystemRandom().choice(_FRESH_DEALS)
    span = range(first, first + len(numbers))
    if not (math.isfinite(time_limit) and 0 < time_limit <= MAX_SECONDS):
        raise GolfError(f"the time limit must be above 0 and at most {MAX_SECONDS:,} seconds")
    files = _submissions(folder)
    out.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        check_writable(out / name)
    entries = []
    # One at a time, so that no entry's clock depends on what another is doing.
    with reporting(True, "Playing entries") as report:
        for path in files:
            entries.append(_judge(path, span, rules, time_limit))
            report(len(entries), len(files))
    board = Leaderboard(entries, span, rules)
    board.save(out)
    return board


def _submissions(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise GolfError(f"{folder} is not a folder")
    files = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    # Notepad adds ".txt" behind a learner's back. A notebook is listed so that it is not missed.
    files = [path for path in files if path.name.lower().endswith((".py", ".py.txt", ".ipynb"))]
    if not files:
        raise GolfError(
            f"{folder} holds no entries: each is a .py file that defines strategy(view)"
        )
    return files


def _judge(path: Path, deals: range, rules: str, time_limit: float) -> Entry:
    name = re.sub(r"\.py(\.txt)?$", "", path.name, flags=re.I)
    if path.suffix.lower() == ".ipynb":
        return Entry(name, problem="is a notebook: hand in a .py file that defines strategy(view)")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        report = Path(scratch) / "report.json"
        arguments = [path.resolve(), deals[0], len(deals), rules, report]
        command = [sys.executable, "-m", f"{__package__}.entrant", *map(str, arguments)]
        exit_code = _run(command, scratch, time_limit)
        if exit_code is None:
            return Entry(name, problem=f"ran past the time limit of {time_limit:g} s")
        try:
            outcome = json.loads(report.read_text("utf-8"))
            if "problem" in outcome:
                return Entry(name, problem=str(outcome["problem"]))
            return Entry(name, _scores(outcome["moves"], deals, rules))
        except (OSError, ValueError, TypeError, KeyError):
            return Entry(name, problem=f"stopped without a result (exit code {exit_code})")


def _scores(lines: list[list[str]], deals: range, rules: str) -> tuple[int, ...]:
    """Scores come from replaying the moves here, not from the entry's word."""
    scores = []
    for number, moves in zip(deals, lines, strict=True):
        game = Game(number, rules)
        game.play(*moves)
        scores.append(game.score)
    return tuple(scores)


def _settings(folder: str) -> dict[str, str]:
    return {
        "PYTHONIOENCODING": "utf-8:replace",  # printing a suit is no fault, on Windows either
        "PYTHONHASHSEED": "0",  # so that an entry that iterates over a set plays the same again
        "OMP_NUM_THREADS": str(usable_cores()),  # or NumPy reserves memory for each core on show
        "TMPDIR": folder,  # what a stopped entry leaves there goes with the folder
    }


def _run(command: list[str], folder: str, time_limit: float) -> int | None:
    """The exit code, or None if time ran out."""
    nowhere = subprocess.DEVNULL
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | _settings(folder),
        stdin=nowhere,
        stdout=nowhere,
        stderr=nowhere,
        start_new_session=True,
    )
    try:
        return process.wait(time_limit)
    except subprocess.TimeoutExpired:
        return None
    finally:
        if sys.platform != "win32":  # any processes that the entry started go with it
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
