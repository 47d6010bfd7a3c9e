"""Keeping the processes that we start from outliving, or outweighing, the one that started them."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


class Stopped(KeyboardInterrupt):
    """The process was told to end, or its terminal was closed."""

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.exit_status = 128 + signal_number


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Let SIGTERM and SIGHUP act as Ctrl-C does, so that work is saved and nothing is left."""

    def stop(number: int, frame: object) -> None:
        for each in taken:  # they often come twice, which would cut the tidying short
            signal.signal(each, lambda *_: None)
        raise Stopped(number)

    is_main = threading.current_thread() is threading.main_thread()
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    taken = [each for each in known if is_main and signal.getsignal(each) is signal.SIG_DFL]
    try:
        for each in taken:
            signal.signal(each, stop)
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


def become_expendable() -> None:
    """End when the parent does, and be the one that Linux kills if memory runs out."""
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_bytes(b"1000")
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:  # an orphan is given another parent, except on Windows
        time.sleep(0.5)
    os._exit(1)
