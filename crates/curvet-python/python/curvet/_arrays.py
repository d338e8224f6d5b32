"""From the arrays that users have to the flat buffers that the extension takes, with no object for each item."""

import operator
import re
import sys
from array import array
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, Protocol, TypeAlias, TypeVar, cast


class NumPyArray(Protocol):
    @property
    def __array_interface__(self) -> Any: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self) -> Any: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> Any: ...


Bytes: TypeAlias = bytes | bytearray | memoryview
Writable: TypeAlias = bytearray | memoryview | NumPyArray
Packed: TypeAlias = bytes | Writable | ArrowArray | ArrowStream
Items: TypeAlias = Iterable[bytes | str] | ArrowArray | ArrowStream
Out = TypeVar("Out", bound=Writable)

# In the notation of `struct`: bytes, truths, and NumPy's S and V.
BYTE_FORMAT = re.compile(r"[@=<>!|]?(?:[Bbc]|\d*[sx])")


def flat(name: str, value: object, size: int, *, takes_truths: bool = False) -> memoryview:
    """The bytes of a buffer whose items have `size` bytes."""
    try:
        view = memoryview(cast(bytes, value))
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be one packed buffer of bytes, not {type(value).__name__}") from None
    if not BYTE_FORMAT.fullmatch(view.format) and not (takes_truths and view.format == "?"):
        raise TypeError(f"{name} has items of format {view.format!r}; use uint8, S{size} or V{size}")
    if not view.c_contiguous:
        raise ValueError(f"{name} is not C-contiguous")
    shape = view.shape or ()
    if (shape[1:], view.itemsize) not in [((), 1), ((size,), 1), ((), size)]:
        raise ValueError(f"{name} has the shape {shape} and items of {view.itemsize} bytes, but a row needs {size}")
    return view.cast("B") if view.nbytes else memoryview(bytearray())


def packed(name: str, value: Packed, size: int) -> memoryview:
    """An input of a batch."""
    if (column := arrow(name, value)) is None:
        return flat(name, value, size)
    if not sys.modules["pyarrow"].types.is_fixed_size_binary(column.type):
        raise TypeError(f"{name} has the Arrow type {column.type}, not fixed_size_binary[{size}]")
    if column.type.byte_width != size:
        raise ValueError(f"{name} has items of {column.type.byte_width} bytes, not {size}")
    whole = one_chunk(column)
    return flat(name, whole.buffers()[1] or b"", 1)[whole.offset * size :][: len(whole) * size]


def output(out: Writable | None, size: int) -> memoryview | None:
    return None if out is None else flat("out", out, size)


def flags(ok: Writable | None) -> memoryview | None:
    return None if ok is None else flat("ok", ok, 1, takes_truths=True)


def result(written: bytes | None, out: Out | None) -> bytes | Out:
    return cast("bytes | Out", written if out is None else out)


def whole_number(name: str, value: int, least: int) -> int:
    if not least <= (number := operator.index(value)) <= sys.maxsize:
        raise ValueError(f"{name} must be from {least} to {sys.maxsize}")
    return number


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, 1)


def messages(items: Items) -> tuple[Bytes, memoryview]:
    """All their bytes, and the 64-bit offsets that part them."""
    if (column := arrow("items", items)) is not None:
        pyarrow = sys.modules["pyarrow"]
        if not re.fullmatch(r"(large_|fixed_size_)?(string|binary)(_view|\[\d+\])?", str(column.type)):
            raise TypeError(f"items has the Arrow type {column.type}, not string or binary")
        whole = one_chunk(column.cast(pyarrow.large_binary()))
        _, offsets, data = (flat("items", buffer or b"", 1) for buffer in whole.buffers())
        return data, offsets[8 * whole.offset :][: 8 * len(whole) + 8]
    if isinstance(items, str | Bytes) or not isinstance(items, Iterable):
        raise TypeError(f"items must be a sequence of bytes or str, not {type(items).__name__}")
    parts = [item.encode() if isinstance(item, str) else item for item in items]
    for index, part in enumerate(parts):
        if not isinstance(part, bytes):
            raise TypeError(f"item {index} is {type(part).__name__}, not bytes or str")
    return b"".join(parts), memoryview(array("Q", accumulate(map(len, parts), initial=0))).cast("B")


def arrow(name: str, value: object) -> Any:
    """A chunked array without nulls, or None if this is nothing that Arrow can take."""
    is_array = hasattr(value, "__arrow_c_array__")
    if not is_array and not hasattr(value, "__arrow_c_stream__"):
        return None
    try:
        import pyarrow
    except ImportError:
        return None
    column = pyarrow.chunked_array([pyarrow.array(value)] if is_array else value)
    if column.null_count:
        raise ValueError(f"{name} has {column.null_count} nulls")
    # An empty slice arrives without its buffer, and cannot be joined to the others.
    return pyarrow.chunked_array([chunk for chunk in column.chunks if len(chunk)], column.type)


def one_chunk(column: Any) -> Any:
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
