"""Arithmetic on sixteen floats at once.

These definitions say what each operation means. In a kernel it becomes vector instructions
(instructions.py), and nothing checks the bounds: an array that is read at `start` must hold WIDTH
values from there on. No operation is fused or reordered, so every processor computes the same bits.
"""

from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

WIDTH: Final = 16

Floats: TypeAlias = NDArray[np.float32]


def aligned_zeros(size: int) -> Floats:
    """Zeros that start on a cache line, so that no group of lanes straddles two."""
    padded = np.zeros(size + WIDTH, np.float32)
    start = -padded.ctypes.data // 4 % WIDTH
    return padded[start : start + size]


def load(array: Floats, start: Any) -> Floats:
    return array[start : start + WIDTH].copy()


def store(array: Floats, start: Any, lanes: Floats) -> None:
    array[start : start + WIDTH] = lanes


def load_counts(array: Floats, start: Any) -> Floats:
    return array[start : start + WIDTH // 2].view(np.uint16).astype(np.float32)


def store_counts(array: Floats, start: Any, lanes: Floats) -> None:
    """Keep whole numbers below 65,536 in half the room."""
    array[start : start + WIDTH // 2].view(np.uint16)[:] = lanes


def splat(value: Any) -> Floats:
    return np.full(WIDTH, value, np.float32)


def add(a: Floats, b: Floats) -> Floats:
    return a + b


def multiply(a: Floats, b: Floats) -> Floats:
    return a * b


def maximum(a: Floats, b: Floats) -> Floats:
    return np.maximum(a, b)


def where_greater(a: Floats, b: Floats, then: Floats, otherwise: Floats) -> Floats:
    return np.where(a > b, then, otherwise)


def shift(lanes: Floats, distance: int, fill: Floats) -> Floats:
    """Each value moved up by a constant `distance`, with the end of `fill` coming in below."""
    return np.concatenate([fill[-distance:], lanes[:-distance]])
