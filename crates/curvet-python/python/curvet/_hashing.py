"""Hashing many items to a curve."""

from . import _native
from ._arrays import Items, Out, messages, output, result, thread_count


def hash_batch(is_ristretto: bool, items: Items, dst: bytes | str, out: Out | None, threads: int | None) -> bytes | Out:
    tag = dst.encode() if isinstance(dst, str) else memoryview(dst).tobytes()
    if not tag:
        raise ValueError("dst is empty; give each use in each protocol a tag of its own")
    return result(_native.hash_batch(is_ristretto, *messages(items), tag, output(out, 32), thread_count(threads)), out)
