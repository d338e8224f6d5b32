"""Buffers whose memory is exactly the bytes that their owner means."""

import re
import sys
from typing import Any, Protocol, TypeAlias, cast


class NumPyArray(Protocol):
    @property
    def __array_interface__(self) -> Any: ...


Bytes: TypeAlias = bytes | bytearray | memoryview | NumPyArray
Writable: TypeAlias = bytearray | memoryview | NumPyArray

# In the notation of `struct`: single bytes, and NumPy's V.
PLAIN_FORMAT = re.compile(r"[@=<>!|]?(?:[Bbc]|\d*x)")
# NumPy's S, which pads an item with zeros and drops all trailing zeros when the item is read.
PADDED_FORMAT = re.compile(r"[@=<>!|]?\d*s")
PADDED_ITEMS = "has NumPy's type S, which loses trailing zeros; use V for items of one length, or else bytes"


def is_loaded_type(value: object, module: str, name: str) -> bool:
    """`isinstance` for the type of an optional package, which no value can have before the package is imported."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def numpy_kind(value: object) -> str | None:
    """The letter of its NumPy type, such as S for padded bytes or O for objects."""
    dtype: Any = getattr(value, "dtype", None)
    return str(dtype.kind) if is_loaded_type(dtype, "numpy", "dtype") else None


def refuse_masks(name: str, value: object) -> None:
    if is_loaded_type(value, "numpy.ma", "MaskedArray"):
        raise TypeError(f"{name} is a masked array, whose mask would be lost; drop or fill the masked items first")


def view_of(name: str, value: object, wanted: str) -> memoryview:
    refuse_masks(name, value)
    try:
        view = memoryview(cast(bytes, value))
    except (TypeError, ValueError):
        view = None
    # A NumPy date or duration offers its number as eight bytes.
    if view is None or numpy_kind(value) in ("M", "m"):
        raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")
    return view


def flatten(name: str, view: memoryview) -> memoryview:
    if not view.c_contiguous:
        raise ValueError(f"{name} is not C-contiguous")
    return view.cast("B") if view.nbytes else memoryview(bytearray())


def plain_view(name: str, value: object, wanted: str = "bytes") -> memoryview:
    """A view of one string of bytes, which need not be contiguous."""
    view = view_of(name, value, wanted)
    if numpy_kind(value) == "S" or PADDED_FORMAT.fullmatch(view.format):
        raise TypeError(f"{name} {PADDED_ITEMS}")
    if not PLAIN_FORMAT.fullmatch(view.format):
        raise TypeError(f"{name} must be {wanted}, not a buffer of items of format {view.format!r}")
    if view.ndim == 0 and not view.format.endswith("x"):
        raise TypeError(f"{name} must be {wanted}, not a number")
    return view


def borrowed(name: str, value: object, wanted: str = "bytes") -> bytes | memoryview:
    """One string of bytes, without a copy."""
    return value if type(value) is bytes else flatten(name, plain_view(name, value, wanted))


def frozen(name: str, value: object, wanted: str = "bytes") -> bytes:
    """One string of bytes, in a form that no other thread can change."""
    return value if type(value) is bytes else plain_view(name, value, wanted).tobytes()


def rows(name: str, value: object, size: int, *, takes_truths: bool = False) -> memoryview:
    """The bytes of a buffer whose items have `size` bytes. The size is known, so NumPy's S loses nothing here."""
    view = view_of(name, value, "one packed buffer of bytes")
    holds_bytes = PLAIN_FORMAT.fullmatch(view.format) or PADDED_FORMAT.fullmatch(view.format)
    if not holds_bytes and not (takes_truths and view.format == "?"):
        raise TypeError(f"{name} has items of format {view.format!r}; use uint8 or V{size}")
    shape = view.shape or ()
    if (shape[1:], view.itemsize) not in [((), 1), ((size,), 1), ((), size)]:
        raise ValueError(f"{name} has the shape {shape} and items of {view.itemsize} bytes, but a row needs {size}")
    return flatten(name, view)
