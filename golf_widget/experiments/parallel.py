"""Working through a list of deals, on more cores once that is worth their start-up time."""

import os
import pickle
import sys
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from numbers import Integral
from typing import Any, Final, TypeVar

from ..engine.errors import GolfError, quoted
from ..util.libraries import have

Result = TypeVar("Result")
Job = Callable[[Sequence[int]], Result]

TRIAL: Final = 0.2  # seconds of work that show how long a deal takes
WORTH_WORKERS: Final = 3.0  # seconds still to go, above which workers repay their start-up
BATCH: Final = 0.4  # seconds of work to send at a time: cheap to send, little to lose


def in_order(
    job: Job[Result], deals: Sequence[int], workers: int | None
) -> Generator[tuple[int, Result], None, None]:
    """Run `job` on batches of deals, and yield in the deals' order the count done and each result.

    The order matters. If a run that was stopped early kept whichever games finished first, it
    would favour the quick ones.
    """
    done, timed, seconds = 0, 0, 0.0
    alone = workers == 1 or sys.platform == "emscripten"
    while done < len(deals):
        started = time.perf_counter()
        result = job(deals[done : done + 1])
        if done:  # the first deal also pays for imports and compiling
            timed, seconds = timed + 1, seconds + time.perf_counter() - started
        done += 1
        yield done, result
        if alone or not timed or done == len(deals):
            continue
        pace = max(seconds / timed, 1e-6)
        is_long = seconds >= TRIAL and pace * (len(deals) - done) > WORTH_WORKERS
        if is_long or _has_cluster():
            alone = True  # for whatever the workers turn out to be unable to do
            for size, result in _shared_out(job, deals[done:], workers, pace):
                done += size
                yield done, result


def check_workers(workers: int | None) -> int | None:
    """None, like joblib's -1, stands for every core."""
    if workers is None or (isinstance(workers, Integral) and workers == -1):
        return None
    if not isinstance(workers, Integral) or isinstance(workers, bool) or workers < 1:
        raise GolfError(
            f"{quoted(workers)} is not a number of workers: "
            "give a whole number from 1 up, or leave it out to use every core"
        )
    return int(workers)


def _has_cluster() -> bool:
    """Is this inside `joblib.parallel_config(backend="dask")`? Those workers are already up."""
    joblib = sys.modules.get("joblib")
    return joblib is not None and "Dask" in type(joblib.parallel.get_active_backend()[0]).__name__


def _shared_out(
    job: Job[Result], deals: Sequence[int], workers: int | None, pace: float
) -> Iterator[tuple[int, Result]]:
    if not have("joblib"):
        return
    import joblib

    backend, configured = joblib.parallel.get_active_backend()
    count = joblib.effective_n_jobs(workers or configured or -1)
    if not _has_cluster():
        if count == 1:
            return
        count = min(count, 2 * joblib.cpu_count())  # so that a slip cannot start thousands
    size = max(1, min(int(BATCH / pace), len(deals) // (4 * count)))
    batches = [deals[start : start + size] for start in range(0, len(deals), size)]
    if not _has_cluster():
        job = partial(_with_cores, max(joblib.cpu_count() // count, 1), os.getpid(), job)
    streams = backend.supports_return_generator
    pool = joblib.Parallel(
        max(count, 2), batch_size=1, return_as="generator" if streams else "list"
    )
    results: Any = None
    try:
        results = pool(joblib.delayed(job)(batch) for batch in batches)
        yield from zip(map(len, batches), results, strict=True)
    except (pickle.PicklingError, BrokenExecutor) as error:
        if type(error).__name__ == "TerminatedWorkerError":  # it would end this process too
            raise GolfError("a worker crashed or ran out of memory") from error
        warnings.warn(
            f"going on with one core, because the work cannot be sent to others: {error}",
            stacklevel=4,
        )
    finally:
        if streams and results is not None:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # joblib remarks on every task that it cancels
                results.close()


def _with_cores(cores: int, parent: int, job: Job[Result], batch: Sequence[int]) -> Result:
    """joblib holds NumPy and numba to a worker's share. This does so for `joblib.cpu_count`."""
    if os.getpid() != parent:
        os.environ["LOKY_MAX_CPU_COUNT"] = str(cores)
    return job(batch)
