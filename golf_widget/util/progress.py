"""How a long job tells of its progress: to a function, or with a bar that leaves nothing behind."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any, Final, TypeAlias

Report: TypeAlias = Callable[[int, int], object]
"""Called with the work done and the total. It may raise to abandon the job."""
Progress: TypeAlias = bool | Report
"""What `progress=` takes: True for a bar, False for nothing, or a Report."""

PATIENCE: Final = 2.0  # seconds of work before a bar appears
_REDRAW: Final = 0.2  # seconds between redraws in a notebook


@contextmanager
def reporting(progress: Progress, description: str) -> Iterator[Report]:
    """Gives the `report(done, total)` that `progress` asks for. A bar goes when the block ends."""
    if callable(progress):
        yield progress
    elif progress:
        with closing(_PatientBar(description)) as bar:
            yield bar.report
    else:
        yield lambda done, total: None


class _PatientBar:
    """Nothing is imported or drawn until the job has run a while."""

    def __init__(self, description: str) -> None:
        self._description, self._started = description, time.monotonic()
        self._bar: _TerminalBar | None = None

    def report(self, done: int, total: int) -> None:
        elapsed = time.monotonic() - self._started
        if self._bar is None:
            if elapsed < PATIENCE or done >= total:
                return
            self._bar = _NotebookBar() if _in_notebook() else _TerminalBar()
        from tqdm import tqdm

        self._bar.show(tqdm.format_meter(done, total, elapsed, 79, self._description, unit=""))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.remove()


class _TerminalBar:
    """One line of standard error, rewritten in place. A log file gets nothing."""

    def __init__(self) -> None:
        self._drawn = -_REDRAW

    def show(self, text: str) -> None:
        if time.monotonic() - self._drawn >= _REDRAW:
            self._drawn = time.monotonic()
            self._write(text)

    def remove(self) -> None:
        self._write(" " * 79)

    def _write(self, text: str) -> None:
        if sys.stderr is not None and sys.stderr.isatty():
            print(text, end="\r", file=sys.stderr, flush=True)


class _NotebookBar(_TerminalBar):
    """An output that is updated in place and finally emptied.

    A widget would leave "model not found" in the saved notebook, and clearing the cell's output
    would take the user's own prints with it.
    """

    def __init__(self) -> None:
        super().__init__()
        display: Any = sys.modules["IPython.display"].display
        self._output = display({}, raw=True, display_id=True)

    def remove(self) -> None:
        self._output.update({}, raw=True)

    def _write(self, text: str) -> None:
        self._output.update({"text/plain": text}, raw=True)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
