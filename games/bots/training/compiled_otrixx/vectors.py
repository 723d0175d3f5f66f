"""Adds a row of units with vector instructions. Numba does not vectorise a loop this short by itself."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def row_adder(width: int, *, relu: bool = False) -> Any:
    """A compiled `add(target, i, source, j)`, which does `target[i] += source[j]`.

    Both must be C-ordered float32 arrays of `width` columns. `relu` skips the source's negative units.
    """
    vector = ir.VectorType(ir.FloatType(), width)

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def row(index: int) -> Any:
            data = context.make_array(signature.args[index])(context, builder, arguments[index]).data
            first = builder.gep(data, [builder.mul(arguments[index + 1], ir.IntType(64)(width))])
            return builder.bitcast(first, vector.as_pointer())

        target, added = row(0), builder.load(row(2), align=4)
        if relu:
            zero = vector([0.0] * width)
            added = builder.select(builder.fcmp_ordered(">", added, zero), added, zero)
        builder.store(builder.fadd(builder.load(target, align=4), added), target, align=4)

    def add(typing: Any, target: Any, i: Any, source: Any, j: Any) -> Any:
        matrix = types.float32[:, ::1]
        return types.void(matrix, types.int64, matrix, types.int64), write

    return intrinsic(add)
