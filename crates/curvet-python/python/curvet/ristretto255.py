"""Hashing, blinding and unblinding in ristretto255 (RFC 9496), for protocols that need a scalar's inverse.

>>> points = hash_to_group_batch(["alice", "bob"], dst="example v1")
>>> blind = Scalar.generate()
>>> blind.unblind(blind.blind(points)) == points
True
"""

from typing import NoReturn, Self

from . import _hashing, _native
from ._batches import Items, Out, Packed, flags, output, packed, result, thread_count
from ._buffers import Bytes, Writable, borrowed

__all__ = ["POINT_BYTES", "SCALAR_BYTES", "Scalar", "hash_to_group_batch"]

POINT_BYTES = 32
SCALAR_BYTES = 32


def hash_to_group_batch(
    items: Items, *, dst: bytes | str, out: Out | None = None, threads: int | None = None
) -> bytes | Out:
    """RFC 9380's hash_to_ristretto255 of each item, packed. A str counts as UTF-8; `dst` is the domain's tag."""
    return _hashing.hash_batch(True, items, dst, out, threads)


class Scalar:
    """A secret integer modulo the group's order, other than zero. Make one with `generate` or `from_bytes`."""

    __slots__ = ("_scalar",)

    def __init__(self, scalar: _native.Scalar) -> None:
        if not isinstance(scalar, _native.Scalar):
            raise TypeError("make a scalar with generate or from_bytes")
        self._scalar = scalar

    @classmethod
    def generate(cls) -> Self:
        """A fresh scalar from the operating system's generator."""
        return cls(_native.Scalar.generate())

    @classmethod
    def from_bytes(cls, data: Bytes) -> Self:
        """From 32 little-endian bytes. It raises RefusedKeyError for zero, or a number that is not below the order."""
        return cls(_native.Scalar(borrowed("data", data)))

    def inverse(self) -> Self:
        """The scalar that undoes this one."""
        return type(self)(self._scalar.inverse())

    def blind(
        self, points: Packed, *, out: Out | None = None, ok: Writable | None = None, threads: int | None = None
    ) -> bytes | Out:
        """Each packed point times this scalar, as bytes or else in `out`.

        The identity and what is no point give zeros. That raises RefusedKeyError, unless `ok` is there to get 1 or 0.
        """
        buffers = packed("points", points, POINT_BYTES), output(out, POINT_BYTES), flags(ok)
        return result(self._scalar.multiply_many(*buffers, thread_count(threads)), out)

    def unblind(
        self, points: Packed, *, out: Out | None = None, ok: Writable | None = None, threads: int | None = None
    ) -> bytes | Out:
        """`blind`, by the inverse."""
        return self.inverse().blind(points, out=out, ok=ok, threads=threads)

    def __bytes__(self) -> bytes:
        return self._scalar.to_bytes()

    def __eq__(self, other: object) -> bool:
        return self._scalar.equals(other._scalar) if isinstance(other, Scalar) else NotImplemented

    def __reduce__(self) -> NoReturn:
        raise TypeError("a secret scalar is not pickled; if you mean to send it, send bytes(scalar)")

    def __repr__(self) -> str:
        return "<ristretto255.Scalar, redacted>"
