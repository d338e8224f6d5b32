"""A batch's arguments: from the arrays and columns that users have to the flat buffers that the extension takes."""

import operator
import sys
from array import array
from collections.abc import Iterable
from itertools import accumulate
from math import isnan
from typing import TypeAlias, TypeVar, cast

from . import _arrow
from ._buffers import PADDED_ITEMS, Bytes, Writable, frozen, is_loaded_type, numpy_kind, refuse_masks, rows

Packed: TypeAlias = Bytes | _arrow.Arrow
Items: TypeAlias = Iterable[Bytes | str] | _arrow.Arrow
Out = TypeVar("Out", bound=Writable)


def packed(name: str, value: Packed, size: int) -> memoryview:
    """An input whose items have `size` bytes each."""
    refuse_tables(name, value)
    if (column := _arrow.read(name, value, takes_text=False)) is not None:
        return _arrow.packed(name, column, size)
    if not is_column(value) or is_loaded_type(value, "numpy", "ndarray"):
        return rows(name, value, size)
    if numpy_kind(value) in ("S", "V"):
        return rows(name, sys.modules["numpy"].ascontiguousarray(value), size)
    parts = each_item(name, cast("Iterable[object]", value), takes_text=False)
    for index, part in enumerate(parts):
        if len(part) != size:
            _arrow.refuse_length(name, index, len(part), size)
    return memoryview(b"".join(parts))


def messages(items: Items) -> tuple[bytes | memoryview, memoryview]:
    """All their bytes, and the 64-bit offsets that part them."""
    refuse_tables("items", items)
    refuse_masks("items", items)
    if (column := _arrow.read("items", items, takes_text=True)) is not None:
        return _arrow.data_and_offsets(column)
    if isinstance(items, str | bytes | bytearray | memoryview) or not isinstance(items, Iterable):
        raise TypeError(f"items must be a sequence of bytes or str, not {type(items).__name__}")
    if numpy_kind(items) == "S":
        raise TypeError(f"items {PADDED_ITEMS}")
    parts = each_item("items", items, takes_text=True)
    return b"".join(parts), memoryview(array("Q", accumulate(map(len, parts), initial=0))).cast("B")


def refuse_tables(name: str, value: object) -> None:
    """Going through a table or a mapping gives its names or its columns, not its values."""
    # A pandas Series has `keys` too.
    is_mapping = hasattr(type(value), "keys") and not is_column(value)
    if is_mapping or hasattr(type(value), "columns"):
        raise TypeError(f"{name} must be one column, not a table or mapping ({type(value).__name__})")


def is_column(value: object) -> bool:
    return hasattr(type(value), "dtype") and isinstance(value, Iterable)


def each_item(name: str, items: Iterable[object], *, takes_text: bool) -> list[bytes]:
    wanted, has_nulls = "bytes or str" if takes_text else "bytes", is_column(items)

    def convert(index: int, item: object) -> bytes:
        if takes_text and isinstance(item, str):
            return item.encode()
        if has_nulls and is_null(item):
            _arrow.refuse_null(name, index)
        return frozen(f"item {index} of {name}", item, wanted)

    return [item if type(item) is bytes else convert(index, item) for index, item in enumerate(items)]


def is_null(item: object) -> bool:
    """pandas marks a missing value in any of these three ways."""
    return item is None or (isinstance(item, float) and isnan(item)) or type(item).__name__ == "NAType"


def output(out: Writable | None, size: int) -> memoryview | None:
    return None if out is None else rows("out", out, size)


def flags(ok: Writable | None) -> memoryview | None:
    return None if ok is None else rows("ok", ok, 1, takes_truths=True)


def result(written: bytes | None, out: Out | None) -> bytes | Out:
    return cast("bytes | Out", written if out is None else out)


def whole_number(name: str, value: int, least: int) -> int:
    if not least <= (number := operator.index(value)) <= sys.maxsize:
        raise ValueError(f"{name} must be from {least} to {sys.maxsize}")
    return number


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, 1)
