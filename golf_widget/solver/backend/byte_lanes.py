"""A numba type for 64 bytes that are worked on at once: an 8 × 8 grid of *lanes*.

The operations are LLVM's generic vector instructions, not those of any one processor. Each becomes
one instruction with AVX-512, two with AVX2, four with SSE2 or NEON, and plain code elsewhere.
`&`, `|` and `^` work bit by bit, and `-` negates each byte. All of it runs only in compiled code.
"""

import operator
from collections.abc import Callable
from typing import Any, Final

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

SIDE: Final = 8
LANES: Final = SIDE * SIDE

_BYTES = ir.VectorType(ir.IntType(8), LANES)
_WORDS = ir.VectorType(ir.IntType(64), SIDE)
_ZERO = ir.Constant(_BYTES, None)


class LanesType(types.Type):  # type: ignore[misc]
    """Numba's name for the grid."""


_lanes = LanesType("Lanes")
register_model(LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _BYTES))


def grids(count: int) -> NDArray[np.uint8]:
    """Zeroed memory for `count` grids, each within one cache line."""
    memory = np.zeros((count + 1) * LANES, np.uint8)
    return memory[-memory.ctypes.data % LANES :][: count * LANES]


def _operator(symbol: Callable[..., Any], instruction: str, arity: int) -> None:
    def typer(left: Any, right: Any = _lanes) -> Any:
        return _lanes if left == right == _lanes else None

    type_callable(symbol)(lambda context: typer)
    lower_builtin(symbol, *[LanesType] * arity)(
        lambda context, builder, signature, values: getattr(builder, instruction)(*values)
    )


_operator(operator.and_, "and_", 2)
_operator(operator.or_, "or_", 2)
_operator(operator.xor, "xor", 2)
_operator(operator.neg, "neg", 1)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    memory = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.gep(builder.bitcast(memory.data, _BYTES.as_pointer()), [values[1]])


def _load(typing: Any, memory: Any, index: Any) -> Any:
    """Grid number `index` of `memory`. Nothing checks the bounds."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=1)

    return _lanes(memory, types.intp), emit


def _store(typing: Any, memory: Any, index: Any, grid: Any) -> Any:
    """Overwrite grid number `index` of `memory`. Nothing checks the bounds."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=1)

    return types.void(memory, types.intp, _lanes), emit


def _spread(typing: Any, word: Any) -> Any:
    """A grid in which every line of eight lanes is this 64-bit word."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = builder.insert_element(ir.Constant(_WORDS, None), values[0], ir.IntType(32)(0))
        return builder.bitcast(builder.shuffle_vector(words, words, _picks([0] * SIDE)), _BYTES)

    return _lanes(types.uint64), emit


def _nonzero(typing: Any, grid: Any) -> Any:
    """Is any bit set?"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = builder.bitcast(values[0], _WORDS)
        flags = builder.icmp_unsigned("!=", words, ir.Constant(_WORDS, None))
        return builder.icmp_unsigned("!=", builder.bitcast(flags, ir.IntType(8)), ir.IntType(8)(0))

    return types.boolean(_lanes), emit


def _filled(typing: Any, grid: Any) -> Any:
    """All eight bits in each lane that has any."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.sext(builder.icmp_unsigned("!=", values[0], _ZERO), _BYTES)

    return _lanes(_lanes), emit


def _shift(sources: list[int]) -> Any:
    """An operation that fills each lane from the one named for it; `LANES` names a zero."""

    def shift(typing: Any, grid: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.shuffle_vector(values[0], _ZERO, _picks(sources))

        return _lanes(_lanes), emit

    return intrinsic(shift)


def _picks(lanes: list[int]) -> Any:
    return ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)


load = intrinsic(_load)
store = intrinsic(_store)
spread = intrinsic(_spread)
nonzero = intrinsic(_nonzero)
filled = intrinsic(_filled)
step_right = _shift([lane - 1 if lane % SIDE else LANES for lane in range(LANES)])
step_down = _shift([lane - SIDE if lane >= SIDE else LANES for lane in range(LANES)])
