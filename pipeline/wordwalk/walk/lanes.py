"""A numba type for one float32 from each of LANES walks, held in vector registers.

Plain numba loops over the lanes keep their sums in memory and run five times slower. These are
LLVM's portable vectors, so they compile to whichever instruction set the processor has.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import models, register_model

LANES = 32
CACHE_LINE = 64
# numba's decorator, with the type that it does not give it.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_FUSE = ["contract"]


class Lanes(types.Type):  # type: ignore[misc]
    pass


lanes_type = Lanes("Lanes")
register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


@intrinsic
def load(_: Any, block: Any, row: Any) -> Any:
    """block[row], of a C-ordered float32 array with LANES columns."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments), align=4)

    return lanes_type(block, row), generate


@intrinsic
def store(_: Any, block: Any, row: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments), align=4)

    return types.void(block, row, value), generate


@intrinsic
def prefetch(_: Any, block: Any, row: Any) -> Any:
    """Starts block[row] on its way into the cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        word, address = ir.IntType(32), ir.IntType(8).as_pointer()
        first = builder.bitcast(_row_pointer(context, builder, signature, arguments), address)
        kind = ir.FunctionType(ir.VoidType(), [address, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        for line in range(0, LANES * 4, CACHE_LINE):
            builder.call(function, [builder.gep(first, [word(line)]), word(0), word(3), word(1)])

    return types.void(block, row), generate


@intrinsic
def splat(_: Any, value: Any) -> Any:
    """One number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return lanes_type(types.float32), generate


@intrinsic
def magnitude(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        return builder.call(builder.module.declare_intrinsic(f"llvm.fabs.v{LANES}f32", fnty=kind), arguments)

    return lanes_type(value), generate


@intrinsic
def exceeding(_: Any, value: Any, bound: Any) -> Any:
    """A bit for each lane in which `value` is the greater."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered(">", *arguments), ir.IntType(LANES))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(value, bound), generate


@intrinsic
def first_lane(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""
    return bits(bits), lambda context, builder, signature, arguments: builder.cttz(arguments[0], ir.IntType(1)(0))


def _define(python_operator: Callable[[Any, Any], Any], instruction: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=_FUSE)

        return lanes_type(left, right), generate

    def implement(left: Any, right: Any) -> Any:
        return (lambda left, right: apply(left, right)) if left == right == lanes_type else None

    extending.overload(python_operator, strict=False)(implement)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
