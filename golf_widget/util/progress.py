"""A progress bar that shows only for long jobs and leaves nothing behind."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

PATIENCE: Final = 2.0  # seconds of work before a bar appears
_REDRAW: Final = 0.2  # seconds between redraws in a notebook


class Progress:
    """Counts finished work. Nothing is imported or drawn until the job has run a while."""

    def __init__(self, total: int, description: str, enabled: bool) -> None:
        self._total, self._description, self._enabled = total, description, enabled
        self._done = 0
        self._started = time.monotonic()
        self._bar: _NotebookBar | _TerminalBar | None = None

    def update(self, n: int = 1) -> None:
        """Report that `n` more units are done."""
        self._done += n
        elapsed = time.monotonic() - self._started
        if not self._enabled or elapsed < PATIENCE:
            return
        if self._bar is None:
            if self._done >= self._total:
                return
            self._bar = _NotebookBar() if _in_notebook() else _TerminalBar()
        from tqdm import tqdm

        self._bar.show(
            tqdm.format_meter(self._done, self._total, elapsed, 79, self._description, unit="")
        )

    def close(self) -> None:
        if self._bar is not None:
            self._bar.remove()
        self._bar, self._enabled = None, False


@contextmanager
def progress_bar(total: int, description: str, enabled: bool = True) -> Iterator[Progress]:
    """Call `.update(n)` on this as work gets done. The bar goes when the block ends."""
    progress = Progress(total, description, enabled)
    try:
        yield progress
    finally:
        progress.close()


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
