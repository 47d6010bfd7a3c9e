"""What the operations of byte_lanes.py and float_lanes.py become in a kernel.

They are LLVM's generic vector instructions, not those of any one processor. Each is one instruction
with AVX-512, two with AVX2, four with SSE2, NEON or WebAssembly, and plain code elsewhere.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from . import byte_lanes, float_lanes
from .byte_lanes import LANES, SIDE
from .float_lanes import WIDTH

_INT, _WORD = ir.IntType(32), ir.IntType(64)
_BYTES = ir.VectorType(ir.IntType(8), LANES)
_WORDS = ir.VectorType(_WORD, SIDE)
_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INTS = ir.VectorType(_INT, WIDTH)
_COUNTS = ir.VectorType(ir.IntType(16), WIDTH)


class Vector(types.Type):  # type: ignore[misc]
    """Numba's name for a group of lanes."""


_grid, _floats = Vector("grid"), Vector("floats")
_byte_array, _float_array = types.uint8[::1], types.float32[::1]


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, _BYTES if kind == _grid else _FLOATS)


def _define(operation: Callable[..., Any], signature: Any, emit: Callable[..., Any]) -> None:
    """`emit` is given LLVM's builder and the arguments, an array as the address of its start."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, keywords: Any) -> Any:
            return self.context.resolve_overload(operation, [signature], given, keywords)

    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        result = emit(builder, *arguments)
        return context.get_dummy_value() if signature.return_type == types.none else result

    infer_global(operation)(Typing)
    lower_builtin(operation, *signature.args)(lower)


def _shuffle(builder: Any, a: Any, b: Any, picks: Sequence[int]) -> Any:
    """Fill each lane from the one named for it, counting through `a` and then `b`."""
    return builder.shuffle_vector(a, b, ir.VectorType(_INT, len(picks))(list(picks)))


def _repeat(builder: Any, value: Any, kind: Any) -> Any:
    first = builder.insert_element(kind(None), value, _INT(0))
    return _shuffle(builder, first, first, [0] * kind.count)


def _grid_at(builder: Any, memory: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(memory, _BYTES.as_pointer()), [index])


def _nonzero(builder: Any, grid: Any) -> Any:
    words = builder.bitcast(grid, _WORDS)
    for half in (4, 2, 1):
        low, high = (_shuffle(builder, words, words, range(n, n + half)) for n in (0, half))
        words = builder.or_(low, high)
    return builder.icmp_unsigned("!=", builder.bitcast(words, _WORD), _WORD(0))


def _step_right(builder: Any, grid: Any) -> Any:
    return builder.bitcast(builder.shl(builder.bitcast(grid, _WORDS), _WORDS([8] * SIDE)), _BYTES)


def _step_down(builder: Any, grid: Any) -> Any:
    words = _shuffle(
        builder, _WORDS(None), builder.bitcast(grid, _WORDS), range(SIDE - 1, 2 * SIDE - 1)
    )
    return builder.bitcast(words, _BYTES)


def _lanes_at(builder: Any, array: Any, start: Any, kind: Any = _FLOATS) -> Any:
    return builder.bitcast(builder.gep(array, [start]), kind.as_pointer())


def _load_counts(builder: Any, array: Any, start: Any) -> Any:
    counts = builder.load(_lanes_at(builder, array, start, _COUNTS), align=4)
    return builder.sitofp(builder.zext(counts, _INTS), _FLOATS)


def _store_counts(builder: Any, array: Any, start: Any, lanes: Any) -> None:
    counts = builder.trunc(builder.fptosi(lanes, _INTS), _COUNTS)
    builder.store(counts, _lanes_at(builder, array, start, _COUNTS), align=4)


def _where_greater(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), then, otherwise)


def _shift(builder: Any, lanes: Any, distance: Any, fill: Any) -> Any:
    return _shuffle(builder, fill, lanes, [WIDTH + n - distance.constant for n in range(WIDTH)])


_define(operator.and_, _grid(_grid, _grid), ir.IRBuilder.and_)
_define(operator.or_, _grid(_grid, _grid), ir.IRBuilder.or_)
_define(operator.xor, _grid(_grid, _grid), ir.IRBuilder.xor)
_define(operator.neg, _grid(_grid), ir.IRBuilder.neg)
_define(
    byte_lanes.load,
    _grid(_byte_array, types.intp),
    lambda builder, *place: builder.load(_grid_at(builder, *place), align=1),
)
_define(
    byte_lanes.store,
    types.none(_byte_array, types.intp, _grid),
    lambda builder, memory, index, grid: builder.store(grid, _grid_at(builder, memory, index), 1),
)
_define(
    byte_lanes.spread,
    _grid(types.uint64),
    lambda builder, word: builder.bitcast(_repeat(builder, word, _WORDS), _BYTES),
)
_define(byte_lanes.nonzero, types.boolean(_grid), _nonzero)
_define(
    byte_lanes.filled,
    _grid(_grid),
    lambda builder, grid: builder.sext(builder.icmp_unsigned("!=", grid, _BYTES(None)), _BYTES),
)
_define(byte_lanes.step_right, _grid(_grid), _step_right)
_define(byte_lanes.step_down, _grid(_grid), _step_down)

_define(
    float_lanes.load,
    _floats(_float_array, types.intp),
    lambda builder, *place: builder.load(_lanes_at(builder, *place), align=4),
)
_define(
    float_lanes.store,
    types.none(_float_array, types.intp, _floats),
    lambda builder, array, start, lanes: builder.store(lanes, _lanes_at(builder, array, start), 4),
)
_define(float_lanes.load_counts, _floats(_float_array, types.intp), _load_counts)
_define(float_lanes.store_counts, types.none(_float_array, types.intp, _floats), _store_counts)
_define(
    float_lanes.splat,
    _floats(types.float32),
    lambda builder, value: _repeat(builder, value, _FLOATS),
)
_define(float_lanes.add, _floats(_floats, _floats), ir.IRBuilder.fadd)
_define(float_lanes.multiply, _floats(_floats, _floats), ir.IRBuilder.fmul)
_define(
    float_lanes.maximum,
    _floats(_floats, _floats),
    lambda builder, a, b: _where_greater(builder, a, b, a, b),
)
_define(float_lanes.where_greater, _floats(*[_floats] * 4), _where_greater)
_define(float_lanes.shift, _floats(_floats, types.intp, _floats), _shift)
