"""Whether kernels can run here, and how: compiled by numba, or ready-made in a browser."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any, Final, TypeVar, cast

from ...util.libraries import IN_BROWSER

Function = TypeVar("Function", bound=Callable[..., Any])

# A kernel may neither allocate nor raise, since a browser has no runtime to do that for it.
_SELF_CONTAINED: Final = {"_nrt": False, "error_model": "numpy"}


@cache
def has_kernels() -> bool:
    """False where numba is missing, broken or switched off. A browser needs only NumPy."""
    try:
        library = import_module("numpy" if IN_BROWSER else "numba")
    except (ImportError, OSError):  # llvmlite raises OSError if its library will not load
        return False
    return IN_BROWSER or not library.config.DISABLE_JIT


def compiled(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache on disk if there is anywhere to write."""
    if IN_BROWSER:
        from .webassembly import ready_made

        return cast(Function, ready_made(function))
    import numba

    from . import instructions  # noqa: F401  (importing it teaches numba the lanes)
    from .kernel_cache import KernelCache

    kernel = numba.njit(function, nogil=True, **_SELF_CONTAINED)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable
        kernel._cache = KernelCache(function)  # as `cache=True` does with numba's own class
    return cast(Function, kernel)


def inlined(function: Function) -> Function:
    """Let compiled code call this helper, and fold it into the caller."""
    if IN_BROWSER:
        return function
    from numba.extending import register_jitable

    return cast(Function, register_jitable(forceinline=True, **_SELF_CONTAINED)(function))
