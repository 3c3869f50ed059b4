"""The solver's inner loops. A block is a float32 array [node, LANES] that holds LANES walks side by side.
A packed block holds them as bfloat16, two to a uint32, so that an edge costs one cache line and not two.

Plain numba loops over the lanes keep their sums in memory and run five times slower. So the lanes are one of LLVM's
portable vectors, which compile to whichever instruction set the processor has. The loops release the GIL, since Dask's
threads own the parallelism. Indices are unsigned, which spares numba's test for negative ones.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.extending import models, register_model
from numpy.typing import NDArray

from wordwalk.io.compiling import kernel
from wordwalk.vectors.selection import greatest_places

LANES = 32
CACHE_LINE = 64
# numba's decorator, with the type that it does not give it.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_PACKED = ir.VectorType(ir.IntType(32), LANES // 2)
_FUSE = ["contract"]
type Floats = NDArray[np.float32]
type Indices = NDArray[np.uint32]
# Without looking ahead, each edge waits for memory whenever other programs share the cache.
_EDGES_AHEAD = 128


class Lanes(types.Type):  # type: ignore[misc]
    pass


lanes_type = Lanes("Lanes")
register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    kind = _PACKED if signature.args[0].dtype == types.uint32 else _VECTOR
    return builder.gep(builder.bitcast(data, kind.as_pointer()), [row])


def _each(number: int) -> Any:
    return _PACKED([number] * _PACKED.count)


def _picked(builder: Any, first: Any, second: Any, places: range) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(places))(list(places)))


@intrinsic
def load(_: Any, block: Any, row: Any) -> Any:
    """block[row], of a C-ordered block."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        loaded = builder.load(_row_pointer(context, builder, signature, arguments), align=4)
        if loaded.type == _VECTOR:
            return loaded
        halves = builder.and_(loaded, _each(0xFFFF0000)), builder.shl(loaded, _each(16))
        return builder.bitcast(_picked(builder, *halves, range(LANES)), _VECTOR)

    return lanes_type(block, row), generate


@intrinsic
def store(_: Any, block: Any, row: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        stored = arguments[2]
        if block.dtype == types.uint32:
            bits = builder.bitcast(stored, ir.VectorType(ir.IntType(32), LANES))
            high, low = (
                builder.add(_picked(builder, bits, bits, range(first, first + LANES // 2)), _each(0x8000))
                for first in (0, LANES // 2)
            )
            stored = builder.or_(builder.and_(high, _each(0xFFFF0000)), builder.lshr(low, _each(16)))
        builder.store(stored, _row_pointer(context, builder, signature, arguments), align=4)

    return types.void(block, row, value), generate


@intrinsic
def prefetch(_: Any, block: Any, row: Any) -> Any:
    """Starts block[row] on its way into the cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        word, address = ir.IntType(32), ir.IntType(8).as_pointer()
        first = builder.bitcast(_row_pointer(context, builder, signature, arguments), address)
        kind = ir.FunctionType(ir.VoidType(), [address, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        for line in range(0, LANES * (2 if block.dtype == types.uint32 else 4), CACHE_LINE):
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


@kernel
def sweep(
    block: Floats | Indices,
    rows: tuple[Indices, Indices, Floats],
    inputs: tuple[Indices, Floats],
    span: tuple[int, int],
    relaxation: float,
) -> float:
    """One Gauss-Seidel pass of x = A x + b over a span of rows, in place.

    `rows` is A as CSR, and b[row] is table[slots[row]]. Returns the largest L1 change of any lane.
    """
    starts, sources, weights = rows
    slots, table = inputs
    change = splat(0)
    ahead, last = np.uint64(_EDGES_AHEAD), np.uint64(len(sources) - 1)
    for row in range(*span):
        total = load(table, slots[row])
        for edge in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            prefetch(block, sources[min(edge + ahead, last)])
            total = total + splat(weights[edge]) * load(block, sources[edge])
        old = load(block, row)
        store(block, row, total + splat(relaxation - 1) * (total - old))
        change = change + magnitude(total - old)
    changes = np.empty((1, LANES), np.float32)
    store(changes, 0, change)
    return float(changes.max())


@kernel
def copy_rows(block: Floats | Indices, rows: NDArray[np.int64], into: Floats) -> None:
    for place, row in enumerate(rows):
        store(into, place, load(block, row))


@kernel
def collect(block: Floats, scale: Floats, bounds: Floats, found: Indices) -> NDArray[np.int64]:
    """List in `found` [LANES, node] the rows whose value times `scale` exceeds the lane's bound.

    Returns how many each lane has.
    """
    counts = np.zeros(LANES, np.int64)
    bound = load(bounds, 0)
    for row in range(len(block)):
        hits = exceeding(load(block, row) * splat(scale[row]), bound)
        while hits:
            lane = first_lane(hits)
            hits &= hits - 1
            found[lane, counts[lane]] = row
            counts[lane] += 1
    return counts


@kernel
def greatest(block: Floats, lane: int, scale: Floats, rows: Indices, keep: int) -> tuple[NDArray[np.int32], Floats]:
    """Of these rows, the `keep` whose value in a lane times `scale` is greatest, in order and with those values."""
    ranks = np.empty(len(rows), np.float32)
    for place, row in enumerate(rows):
        ranks[place] = block[row, lane] * scale[row]
    kept = greatest_places(ranks, keep)
    values = np.empty(len(kept), np.float32)
    for place in range(len(kept)):
        kept[place] = rows[kept[place]]
        values[place] = block[kept[place], lane]
    return kept, values
