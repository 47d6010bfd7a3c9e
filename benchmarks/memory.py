"""The most memory that a process, or a family of them, has held."""

import resource
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Run(NamedTuple):
    seconds: float
    megabytes: float
    own_megabytes: float


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def family_megabytes(process: psutil.Process) -> list[float]:
    """The resident size of a process, and then of each descendant. Shared pages count in each."""
    sizes = []
    for member in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            sizes.append(member.memory_info().rss / 1e6)
    return sizes


def measured(command: list[str]) -> Run:
    began, most, own = time.perf_counter(), 0.0, 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            sizes = family_megabytes(psutil.Process(process.pid))
            most, own = max(most, sum(sizes)), max([own, *sizes[:1]])
            time.sleep(0.1)
    return Run(time.perf_counter() - began, most, own)
