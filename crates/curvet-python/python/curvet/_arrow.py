"""Columns that PyArrow can read, without an object for each item. PyArrow is optional, and has no types."""

import re
from typing import Any, NoReturn, Protocol, TypeAlias

from ._buffers import borrowed, numpy_kind


class ArrowArray(Protocol):
    def __arrow_c_array__(self) -> Any: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> Any: ...


Arrow: TypeAlias = ArrowArray | ArrowStream

BINARY_TYPE = re.compile(r"(large_)?binary|binary_view|fixed_size_binary\[\d+\]")
STRING_TYPE = re.compile(r"(large_)?string|string_view")


def refuse_null(name: str, index: int) -> NoReturn:
    raise ValueError(f"{name} has nulls, of which the first is item {index}")


def refuse_length(name: str, index: int, length: int, size: int) -> NoReturn:
    raise ValueError(f"item {index} of {name} has {length} bytes, not {size}")


def read(name: str, value: object, *, takes_text: bool) -> Any:
    """One `fixed_size_binary` or `large_binary` array without nulls, or None if PyArrow is not the way to read this."""
    is_array = hasattr(value, "__arrow_c_array__")
    # Polars would export its objects' addresses, and PyArrow would end each of NumPy's S items at its first zero.
    holds_objects = str(getattr(value, "dtype", None)) == "Object" or numpy_kind(value) is not None
    if holds_objects or not (is_array or hasattr(value, "__arrow_c_stream__")):
        return None
    try:
        import pyarrow
    except ImportError:
        return None
    column = pyarrow.chunked_array([pyarrow.array(value)] if is_array else value)
    is_coded = pyarrow.types.is_dictionary(column.type)
    kind = column.type.value_type if is_coded else column.type
    is_taken = BINARY_TYPE.fullmatch(str(kind)) or (takes_text and STRING_TYPE.fullmatch(str(kind)))
    # A column that holds nothing but nulls, or nothing at all, often has no other type.
    if not is_taken and not pyarrow.types.is_null(kind):
        raise TypeError(f"{name} has the Arrow type {column.type}, not {'string or ' if takes_text else ''}binary")

    target = kind if pyarrow.types.is_fixed_size_binary(kind) and not takes_text else pyarrow.large_binary()
    # An empty slice arrives without its buffer, and cannot be joined to the others.
    chunks = [chunk for chunk in column.chunks if len(chunk)]
    chunks = [chunk.dictionary.cast(target).take(chunk.indices) if is_coded else chunk.cast(target) for chunk in chunks]
    whole = chunks[0] if len(chunks) == 1 else pyarrow.concat_arrays([pyarrow.array([], target), *chunks])
    if whole.null_count:
        refuse_null(name, whole.is_null().index(True).as_py())
    return whole


def data_and_offsets(array: Any) -> tuple[memoryview, memoryview]:
    """The bytes of a `large_binary` array, and those of the 64-bit offsets that part them."""
    _, offsets, data = (memoryview(borrowed("a column", buffer or b"")) for buffer in array.buffers())
    return data, offsets[8 * array.offset :][: 8 * len(array) + 8]


def packed(name: str, array: Any, size: int) -> memoryview:
    """The items of an array from `read`, end to end. Each must have `size` bytes."""
    import pyarrow.compute

    if not len(array):
        return memoryview(b"")
    lengths = pyarrow.compute.binary_length(array)
    if (index := pyarrow.compute.not_equal(lengths, size).index(True).as_py()) >= 0:
        refuse_length(name, index, lengths[index].as_py(), size)
    if pyarrow.types.is_fixed_size_binary(array.type):
        data, start = memoryview(borrowed(name, array.buffers()[1])), array.offset * size
    else:
        data, offsets = data_and_offsets(array)
        start = offsets.cast("q")[0]
    return data[start:][: len(array) * size]
