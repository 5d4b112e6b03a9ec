"""Operations on whole vector registers, which Numba's compiler does not find by itself.

Each docstring gives the NumPy equivalent. The Python loops here run at compile time and unroll into straight code.
"""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.extending import intrinsic

LANES = 16 if binding.get_host_cpu_features().get("avx512f") else 8  # float32 numbers in a register
ROWS = 8  # sums in progress at once: enough to keep the multipliers busy, few enough to stay in registers

VECTOR, INT32 = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)


class Emitter:
    """Loads and stores on an intrinsic's arguments. An array is a pair of its type and its fields."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Sequence[Any]) -> None:
        self.context, self.builder = context, builder
        self.arguments = [
            (kind, context.make_array(kind)(context, builder, value))
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.intp if isinstance(kind, types.Integer) else types.float32)
            for kind, value in zip(signature.args, arguments, strict=True)
        ]

    def address(self, array: Any, *index: Any) -> Any:
        return cgutils.get_item_pointer(self.context, self.builder, *array, index)

    def item(self, array: Any, *index: Any) -> Any:
        return self.builder.load(self.address(array, *index))

    def load(self, array: Any, *index: Any) -> Any:
        return self.builder.load(self.builder.bitcast(self.address(array, *index), VECTOR.as_pointer()), align=4)

    def store(self, vector: Any, array: Any, *index: Any) -> None:
        self.builder.store(vector, self.builder.bitcast(self.address(array, *index), VECTOR.as_pointer()), align=4)

    def row(self, array: Any, index: Any) -> Any:
        return self.context.cast(self.builder, self.item(array, index), array[0].dtype, types.intp)

    def spread(self, number: Any) -> Any:
        """One number in every lane."""
        first = self.builder.insert_element(VECTOR(None), number, INT32(0))
        return self.shuffle(first, first, [0] * LANES)

    def shuffle(self, a: Any, b: Any, lanes: list[int]) -> Any:
        return self.builder.shuffle_vector(a, b, ir.VectorType(INT32, LANES)(lanes))

    def multiply_add(self, a: Any, b: Any, c: Any) -> Any:
        return self.builder.fadd(self.builder.fmul(a, b, flags=["contract"]), c, flags=["contract"])

    def onward(self, start: Any, count: int) -> list[Any]:
        return [self.builder.add(start, start.type(step)) for step in range(count)]


def operation(emit: Callable[[Emitter], None], *kinds: Any) -> tuple[Any, Any]:
    def generate(context: Any, *rest: Any) -> Any:
        emit(Emitter(context, *rest))
        return context.get_dummy_value()

    return types.void(*kinds), generate


@intrinsic
def add_block(_: Any, target: Any, rows: Any, scale: Any, a: Any, b: Any, i: Any, j: Any, depth: Any) -> Any:
    """With r = rows[i : i + ROWS] and c = slice(j, j + LANES):

    target[r, c] += scale[r, None] * a[i : i + ROWS, :depth] @ b[:depth, c]
    """

    def emit(e: Emitter) -> None:
        target, rows, scale, a, b, i, j, depth = e.arguments
        block = e.onward(i, ROWS)
        sums = [cgutils.alloca_once_value(e.builder, VECTOR(None)) for _ in block]
        with cgutils.for_range(e.builder, depth) as loop:
            vector = e.load(b, loop.index, j)
            for at, total in zip(block, sums, strict=True):
                e.builder.store(
                    e.multiply_add(e.spread(e.item(a, at, loop.index)), vector, e.builder.load(total)), total
                )
        for at, total in zip(block, sums, strict=True):
            row = e.row(rows, at)
            e.store(
                e.multiply_add(e.spread(e.item(scale, row)), e.builder.load(total), e.load(target, row, j)),
                target,
                row,
                j,
            )

    return operation(emit, target, rows, scale, a, b, i, j, depth)


@intrinsic
def add_lanes(_: Any, target: Any, i: Any, scale: Any, source: Any, row: Any, j: Any) -> Any:
    """target[i, j : j + LANES] += scale * source[row, j : j + LANES]"""

    def emit(e: Emitter) -> None:
        target, i, scale, source, row, j = e.arguments
        e.store(e.multiply_add(e.spread(scale), e.load(source, row, j), e.load(target, i, j)), target, i, j)

    return operation(emit, target, i, scale, source, row, j)


@intrinsic
def copy_lanes(_: Any, target: Any, i: Any, source: Any, row: Any, j: Any) -> Any:
    """target[i, j : j + LANES] = source[row, j : j + LANES]"""

    def emit(e: Emitter) -> None:
        target, i, source, row, j = e.arguments
        e.store(e.load(source, row, j), target, i, j)

    return operation(emit, target, i, source, row, j)


@intrinsic
def gather_block(_: Any, source: Any, rows: Any, copy: Any, transposed: Any, i: Any, j: Any) -> Any:
    """copy[i : i + LANES, j : j + LANES] = source[rows[i : i + LANES], j : j + LANES], and into transposed.T too"""

    def emit(e: Emitter) -> None:
        source, rows, copy, transposed, i, j = e.arguments
        vectors = [e.load(source, e.row(rows, at), j) for at in e.onward(i, LANES)]
        for at, vector in zip(e.onward(i, LANES), vectors, strict=True):
            e.store(vector, copy, at, j)
        half = LANES // 2
        low, high = ([start + lane // 2 + LANES * (lane % 2) for lane in range(LANES)] for start in (0, half))
        for _ in range(half.bit_length()):  # interleaving the two halves log2(LANES) times is a transposition
            vectors = [e.shuffle(vectors[k], vectors[k + half], lanes) for k in range(half) for lanes in (low, high)]
        for at, vector in zip(e.onward(j, LANES), vectors, strict=True):
            e.store(vector, transposed, at, i)

    return operation(emit, source, rows, copy, transposed, i, j)


@intrinsic
def prefetch(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Ask for matrix[row, column] to be brought into the cache, without waiting for it."""

    def emit(e: Emitter) -> None:
        pointer = ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, INT32, INT32, INT32])
        function = cgutils.get_or_insert_function(e.builder.module, kind, "llvm.prefetch.p0")
        address = e.builder.bitcast(e.address(*e.arguments), pointer)
        e.builder.call(function, [address, INT32(1), INT32(3), INT32(1)])  # to write; keep close; data

    return operation(emit, matrix, row, column)
