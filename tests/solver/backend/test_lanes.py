"""Each vector operation, compiled, does what its plain definition says."""

import numpy as np
import pytest

from golf_widget.solver.backend import byte_lanes as grid
from golf_widget.solver.backend import float_lanes as floats

numba = pytest.importorskip("numba")
pytest.importorskip("golf_widget.solver.backend.instructions")


def on_grids(memory):
    a, b = grid.load(memory, 0), grid.load(memory, 1)
    grid.store(memory, 2, a & b | -a ^ grid.spread(0x0102030405060708))
    grid.store(memory, 3, grid.filled(a))
    grid.store(memory, 4, grid.step_right(a))
    grid.store(memory, 5, grid.step_down(a))
    memory[0], memory[1] = grid.nonzero(a), grid.nonzero(a ^ a)


def on_floats(memory):
    a, b = floats.load(memory, 1), floats.load(memory, 17)
    floats.store(memory, 40, floats.add(floats.multiply(a, floats.splat(0.1)), b))
    floats.store(memory, 56, floats.maximum(a, b))
    floats.store(memory, 72, floats.where_greater(a, b, b, a))
    floats.store(memory, 88, floats.shift(a, 4, b))
    floats.store_counts(memory, 104, a)
    floats.store(memory, 112, floats.load_counts(memory, 104))


@pytest.mark.parametrize(
    ("work", "kind", "values"),
    [(on_grids, np.uint8, [0, 1, 6, 128, 255]), (on_floats, np.float32, [0, 1, 7, 40320, 65535])],
)
def test_compiled_and_plain_agree(work, kind, values):
    plain = np.random.default_rng(1).choice(values, 400).astype(kind)
    before, compiled = plain.copy(), plain.copy()
    work(plain)
    numba.njit(work)(compiled)
    assert before.tobytes() != plain.tobytes() == compiled.tobytes()
