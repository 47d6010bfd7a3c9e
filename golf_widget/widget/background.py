"""Slow answers, worked out off the thread that handles clicks.

The worker never touches the widget: some hosts drop updates sent from another thread. The page
asks again while an answer is pending, and each answer is filed under the question it was for,
so one about an earlier position cannot be shown.
"""

import sys
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from ..engine.errors import GolfError

HAS_THREADS = sys.platform != "emscripten"


class AbandonedError(Exception):
    """Stops work on a question that nobody is asking any more."""


@dataclass
class Job:
    question: Hashable
    work: Callable[["Job"], Any]
    done: bool = False
    answer: Any = None
    error: str | None = None
    progress: float | None = None
    abandoned: bool = False

    def report(self, progress: float) -> None:
        if self.abandoned:
            raise AbandonedError
        self.progress = progress

    def run(self) -> None:
        try:
            self.answer = self.work(self)
        except (Exception, SystemExit) as error:  # a traceback here would reach nobody
            self.error = describe(error)
        self.done = True


def describe(error: BaseException) -> str:
    return str(error) if isinstance(error, GolfError) else f"{type(error).__name__}: {error}"


class Worker:
    """Answers the latest question of one kind. Its thread lives only while there is work."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._job: Job | None = None
        self._running = False

    def ask(self, question: Hashable, work: Callable[[Job], Any]) -> Job:
        """The job for this question, started now unless it is the one already asked."""
        with self._lock:
            if self._job is None or self._job.question != question:
                self._replace(Job(question, work))
            job = self._job
            assert job is not None
            if HAS_THREADS and not job.done and not self._running:
                self._running = True
                threading.Thread(target=self._drain, name="golf-table", daemon=True).start()
            return job

    def catch_up(self) -> None:
        """Without threads, work happens here: after the page has drawn the move."""
        if not HAS_THREADS and self._job and not self._job.done:
            self._job.run()

    def drop(self) -> None:
        with self._lock:
            self._replace(None)

    def _replace(self, job: Job | None) -> None:
        if self._job:
            self._job.abandoned = True
        self._job = job

    def _drain(self) -> None:
        while True:
            with self._lock:
                job = self._job
                if job is None or job.done:
                    self._running = False
                    return
            job.run()
