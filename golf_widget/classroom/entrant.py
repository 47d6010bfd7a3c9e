"""The process that one contest entry runs in."""

import inspect
import json
import os
import sys
import traceback
from pathlib import Path
from types import ModuleType

from ..engine.errors import GolfError
from ..engine.files import MEGABYTE, read_text
from ..solver.backend.limits import free_memory
from ..strategies.runner import Strategy, StrategyError, play
from ..util.processes import become_expendable

MAX_SIZE = 100 * MEGABYTE
MEMORY_LIMIT = 4 * 2**30


def load_strategy(path: Path) -> Strategy:
    """The file's `strategy`, or else the only function that it defines."""
    module = sys.modules["entry"] = ModuleType("entry")
    module.__file__ = str(path)
    source = read_text(path, MAX_SIZE)
    exec(compile(source, path.name, "exec", dont_inherit=True), vars(module))
    own = [f for f in vars(module).values() if inspect.isfunction(f) and f.__module__ == "entry"]
    strategy: Strategy | None = getattr(module, "strategy", own[0] if len(own) == 1 else None)
    if not callable(strategy):
        raise GolfError("the file does not define strategy(view)")
    return strategy


def outcome(path: Path, deals: range, rules: str) -> dict[str, object]:
    number = None
    try:
        strategy, lines = load_strategy(path), []
        for number in deals:
            lines.append(play(strategy, number, rules).moves)
    except BaseException as error:  # sys.exit() included
        where = f" in deal {number}" if number else ""
        return {"problem": f"{_what_happened(error)}{_line_of(error, path.name)}{where}"}
    return {"moves": lines}


def _what_happened(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "called sys.exit"
    if isinstance(error.__cause__ or error, MemoryError):
        return "ran out of memory"
    if isinstance(error, SyntaxError):
        return f"has a syntax error on line {error.lineno}: {error.msg}"
    first_line = str(error).partition("\n")[0][:200]
    if isinstance(error, StrategyError) or type(error) is GolfError:
        return first_line
    return f"raised {type(error).__name__}: {first_line}"


def _line_of(error: BaseException, file_name: str) -> str:
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file_name]
    return f" (line {lines[-1]})" if lines else ""


def _limit_memory() -> None:
    """A runaway list must not take the teacher's machine, or their share of a hub, with it."""
    if sys.platform == "linux":
        import resource

        limit = min(MEMORY_LIMIT, int(0.9 * (free_memory() or MEMORY_LIMIT)))
        if (already := resource.getrlimit(resource.RLIMIT_DATA)[0]) != resource.RLIM_INFINITY:
            limit = min(limit, already)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def main(path: str, first_deal: str, count: str, rules: str, report: str) -> None:
    become_expendable()
    _limit_memory()
    deals = range(int(first_deal), int(first_deal) + int(count))
    Path(report).write_text(json.dumps(outcome(Path(path), deals, rules)), "utf-8")
    os._exit(0)  # without waiting for any thread that the entry left running


if __name__ == "__main__":
    main(*sys.argv[1:])
