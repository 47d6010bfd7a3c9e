"""Arithmetic on sixteen floats at once, for use inside compiled functions.

LLVM turns each operation into the widest vector instructions that the processor has. Nothing
here checks bounds: an array that is read at `start` must hold WIDTH values from there on. No
operation is fused or reordered, so every processor computes the same bits.
"""

from collections.abc import Callable
from typing import Any, Final, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

WIDTH: Final = 16

Floats: TypeAlias = NDArray[np.float32]

_INT = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INTS = ir.VectorType(_INT, WIDTH)
_FLAGS = ir.VectorType(ir.IntType(1), WIDTH)


def aligned_zeros(size: int) -> Floats:
    """Zeros that start on a cache line, so that no group of lanes straddles two."""
    padded = np.zeros(size + WIDTH, np.float32)
    start = -padded.ctypes.data // 4 % WIDTH
    return padded[start : start + size]


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("golf_lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


_LANES = _LanesType()
_operation: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


def _pointer(context: Any, builder: Any, array_type: Any, array: Any, start: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [start]), _FLOATS.as_pointer())


def _splat(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_FLOATS(None), value, _INT(0))
    return builder.shuffle_vector(first, first, _INTS(None))


@_operation
def load(typing: Any, array: Any, start: Any) -> Any:
    """`array[start : start + WIDTH]`"""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_pointer(context, builder, array, values[0], values[1]), align=4)

    return _LANES(array, types.intp), build


@_operation
def store(typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    """`array[start : start + WIDTH] = lanes`"""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        target = _pointer(context, builder, array, values[0], values[1])
        builder.store(values[2], target, align=4)

    return types.none(array, types.intp, _LANES), build


@_operation
def add_masked(typing: Any, a: Any, b: Any, mask: Any) -> Any:
    """`a + b` in lane n if bit n of `mask` is set, and otherwise `a`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        a, b, mask = values
        # Selecting after the sum would become a masked store, which stalls the next load.
        return builder.fadd(a, builder.select(builder.bitcast(mask, _FLAGS), b, _FLOATS(None)))

    return _LANES(a, b, types.uint16), build


@_operation
def splat(typing: Any, value: Any) -> Any:
    """The same value in every lane."""
    return _LANES(types.float32), lambda context, builder, _, values: _splat(builder, values[0])


@_operation
def add(typing: Any, a: Any, b: Any) -> Any:
    return _LANES(a, b), lambda context, builder, _, values: builder.fadd(*values)


@_operation
def multiply(typing: Any, a: Any, b: Any) -> Any:
    return _LANES(a, b), lambda context, builder, _, values: builder.fmul(*values)


@_operation
def maximum(typing: Any, a: Any, b: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *values), *values)

    return _LANES(a, b), build


@_operation
def where_greater(typing: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`np.where(a > b, then, otherwise)`"""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *values[:2]), *values[2:])

    return _LANES(a, b, then, otherwise), build


def _shift(distance: int) -> Callable[..., Any]:
    """An operation that moves each value `distance` lanes up, filling in from a second group."""

    def shift(typing: Any, lanes: Any, fill: Any) -> Any:
        order = _INTS([(lane - distance) % (2 * WIDTH) for lane in range(WIDTH)])
        return _LANES(lanes, fill), lambda _, builder, __, pair: builder.shuffle_vector(
            *pair, order
        )

    return _operation(shift)


shift_1, shift_2, shift_4, shift_8 = map(_shift, (1, 2, 4, 8))
