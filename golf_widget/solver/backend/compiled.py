"""Whether compiled code can run here, and how it is compiled."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def has_numba() -> bool:
    """False in a browser, and where numba is missing, broken or switched off."""
    try:
        import numba
    except (ImportError, OSError):  # llvmlite raises OSError if its library will not load
        return False
    return not numba.config.DISABLE_JIT


def compiled(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache on disk if there is anywhere to write."""
    import numba

    from .kernel_cache import KernelCache

    kernel = numba.njit(function, nogil=True)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable
        kernel._cache = KernelCache(function)  # as `cache=True` does with numba's own class
    return cast(Function, kernel)


def inlined(function: Function) -> Function:
    """Let compiled code call this helper, and fold it into the caller."""
    from numba.extending import register_jitable

    return cast(Function, register_jitable(forceinline=True)(function))
