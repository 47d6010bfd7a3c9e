"""The kernels in a browser: `kernels.wasm`, which `make kernels` compiles from the same source.

A kernel is passed one list of 64-bit words, and writes its results over the first of them. Its
name in the module includes the types that it takes, so a wrong array cannot be misread.
"""

import ctypes
from collections.abc import Callable, Iterable
from functools import cache, wraps
from pathlib import Path
from typing import Any, Final

import numpy as np

MODULE: Final = Path(__file__).with_name("kernels.wasm")
_MOST_WORDS: Final = 128


def ready_made(function: Callable[..., Any]) -> Callable[..., Any]:
    # A browser has one thread, so each kernel can keep one list.
    memory: Any = (ctypes.c_int64 * _MOST_WORDS)()
    address = ctypes.addressof(memory)

    @wraps(function)
    def kernel(*arguments: Any) -> Any:
        words: list[int] = []
        name = function.__name__ + flatten(arguments, words)
        memory[: len(words)] = words
        results = memory[: _entry(name)(address)]
        return results[0] if len(results) == 1 else tuple(results)

    return kernel


def flatten(values: Iterable[Any], words: list[int]) -> str:
    """Add each value to `words`, an array as its address and shape, and describe their types."""
    kinds = ""
    for value in values:
        if isinstance(value, np.ndarray):
            array = value.__array_interface__
            words += (array["data"][0], *value.shape)
            kinds += f"_{array['typestr'][1:]}{'strided' if array['strides'] else 'x'}{value.ndim}"
        elif isinstance(value, tuple):
            kinds += flatten(value, words)
        else:
            words.append(value)
            kinds += "_n"
    return kinds


@cache
def _entry(name: str) -> Callable[[int], int]:
    return ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)((name, _module()))


@cache
def _module() -> ctypes.CDLL:
    return ctypes.CDLL(str(MODULE))
