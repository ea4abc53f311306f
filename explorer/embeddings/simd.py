"""Eight floats at a time, for the kernel. Nothing here is about word2vec.

numba's own vectorised loops spend most of their time setting up when a row has only a hundred
numbers. These few operations compile to single instructions, on any processor that LLVM knows.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

WIDTH = 8
VECTOR, INDEX = ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(32)


class Floats(types.Type):
    pass


@register_model(Floats)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: object, kind: Floats) -> None:
        super().__init__(manager, kind, VECTOR)


floats = Floats("floats")


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of table[row, column], which are the first three arguments."""
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    pointer = cgutils.get_item_pointer(context, builder, signature.args[0], table, arguments[1:3])
    return builder.bitcast(pointer, VECTOR.as_pointer())


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(INDEX, WIDTH), order))


@intrinsic
def _load(_typing: Any, table: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return floats(table, types.intp, types.intp), generate


@intrinsic
def _store(_typing: Any, table: Any, row: Any, column: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=4)

    return types.void(table, types.intp, types.intp, floats), generate


@intrinsic
def _prefetch(_typing: Any, table: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, INDEX, INDEX, INDEX])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        address = builder.bitcast(_address(context, builder, signature, arguments), pointer)
        builder.call(function, [address, INDEX(0), INDEX(3), INDEX(1)])

    return types.void(table, types.intp, types.intp), generate


@intrinsic
def _same(_typing: Any, value: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _shuffle(
            builder, builder.insert_element(VECTOR(None), arguments[0], INDEX(0)), [0] * WIDTH
        )

    return floats(types.float32), generate


@intrinsic
def _add_product(_typing: Any, base: Any, first: Any, second: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        product = builder.fmul(*arguments[1:], flags=["contract"])
        return builder.fadd(arguments[0], product, flags=["contract"])

    return floats(floats, floats, floats), generate


@intrinsic
def _total(_typing: Any, value: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector = arguments[0]
        for half in (4, 2, 1):
            vector = builder.fadd(
                vector, _shuffle(builder, vector, [n ^ half for n in range(WIDTH)])
            )
        return builder.extract_element(vector, INDEX(0))

    return types.float32(floats), generate


# As compiled code calls them, which is without the first argument.
load: Callable[..., Any] = _load  # table[row, column : column + 8]
store: Callable[..., Any] = _store
prefetch: Callable[..., Any] = _prefetch  # Start bringing it from memory. No result changes.
same: Callable[..., Any] = _same  # One number, eight times.
add_product: Callable[..., Any] = _add_product  # base + first × second
total: Callable[..., Any] = _total
