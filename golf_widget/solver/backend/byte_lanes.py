"""64 bytes that are worked on at once: an 8 × 8 grid of *lanes*.

These definitions say what each operation means. In a kernel it becomes vector instructions
(instructions.py), and nothing checks the bounds. `&`, `|` and `^` work bit by bit, and `-` negates
each byte.
"""

from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

SIDE: Final = 8
LANES: Final = SIDE * SIDE

Grid: TypeAlias = Any


def grids(count: int) -> NDArray[np.uint8]:
    """Zeroed memory for `count` grids, each within one cache line."""
    memory = np.zeros((count + 1) * LANES, np.uint8)
    return memory[-memory.ctypes.data % LANES :][: count * LANES]


def load(memory: NDArray[np.uint8], index: Any) -> Grid:
    return memory[index * LANES :][:LANES].copy()


def store(memory: NDArray[np.uint8], index: Any, grid: Grid) -> None:
    memory[index * LANES :][:LANES] = grid


def spread(word: Any) -> Grid:
    """A grid in which every line of eight lanes is this 64-bit word."""
    return np.full(SIDE, word, np.uint64).view(np.uint8)


def nonzero(grid: Grid) -> bool:
    return bool(grid.any())


def filled(grid: Grid) -> Grid:
    """All eight bits in each lane that has any."""
    return np.where(grid, 0xFF, 0).astype(np.uint8)


def step_right(grid: Grid) -> Grid:
    return np.pad(grid.reshape(SIDE, SIDE)[:, :-1], [(0, 0), (1, 0)]).ravel()


def step_down(grid: Grid) -> Grid:
    return np.pad(grid[:-SIDE], (SIDE, 0))
