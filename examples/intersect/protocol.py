"""Set intersection by Diffie-Hellman, between parties that follow the protocol. docs/python.md has the threat model."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from curvet import x25519
from identifiers import Column
from workers import Workers

# Up to 45 bytes, a tag adds no block of SHA-512.
TAG = b"curvet-intersect-V01-curve25519_ELL2_RO_"
POINT = pa.binary(x25519.PUBLIC_BYTES)
CHUNK = 1 << 15


class Party:
    """Good for one run: a secret that served two would link their rows."""

    def __init__(self, column: Column, workers: Workers) -> None:
        self.column, self._workers, self._secret = column, workers, x25519.SecretKey.generate()

    def offer(self) -> Any:
        """Its distinct identifiers, hashed and blinded."""
        return self._blind(self.column.distinct, lambda items, n: x25519.hash_to_curve_batch(items, dst=TAG, threads=n))

    def blind(self, points: Any) -> Any:
        """The other party's points, blinded again."""
        return self._blind(points, lambda points, _: points)

    def _blind(self, values: Any, to_points: Callable[[Any, int | None], Any]) -> Any:
        secret, threads = bytes(self._secret), self._workers.threads

        # A cluster gets this function by value, so it needs only curvet and PyArrow.
        def task(chunk: Any) -> bytes:
            return x25519.SecretKey.from_bytes(secret).exchange_many(to_points(chunk, threads), threads=threads)

        # A slice would take its whole array along to a worker, and a copy does not.
        chunks = (pa.concat_arrays([values.slice(start, CHUNK)]) for start in range(0, len(values), CHUNK))
        points = b"".join(self._workers.map(task, chunks))
        return pa.Array.from_buffers(POINT, len(values), [None, pa.py_buffer(points)])


def _exchange(first: Party, second: Party, *, hides_which: bool) -> Any:
    """For each point that the first party gets back, whether the second has it too."""
    if first.column.settings != second.column.settings:
        raise ValueError("the parties' keys differ in their number of columns, or in how they are normalised")
    # Sorting blinded values hides the order of the rows.
    from_first, from_second = first.offer(), second.offer().sort()
    returned = second.blind(from_first)
    return pc.is_in(returned.sort() if hides_which else returned, value_set=first.blind(from_second))


def intersect(first: Party, second: Party) -> Any:
    """The identifiers that both have, as the first party learns them."""
    return first.column.distinct.filter(_exchange(first, second, hides_which=False))


def count(first: Party, second: Party) -> int:
    """Only their number."""
    return int(_exchange(first, second, hides_which=True).true_count)
