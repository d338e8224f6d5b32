"""From cells to the bytes that are compared. One byte of difference is a silent miss, so both parties do just this."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from tables import Table

BATCH = 1 << 16


@dataclass(frozen=True)
class Settings:
    columns: int
    folds_case: bool

    def summary(self) -> str:
        return f"trimmed, in Unicode's NFC, and {'case-folded' if self.folds_case else 'case-sensitive'}"

    def encode(self, cells: Sequence[object]) -> bytes | None:
        """None if a cell is empty, since empty cells would match each other."""
        key = b""
        for cell in cells:
            text = unicodedata.normalize("NFC", "" if cell is None else str(cell).replace("\ufeff", "").strip())
            if not text:
                return None
            part = (unicodedata.normalize("NFC", text.casefold()) if self.folds_case else text).encode()
            # With lengths, ("ab", "c") is not ("a", "bc").
            key += len(part).to_bytes(4) + part
        return key


@dataclass(frozen=True)
class Column:
    settings: Settings
    # Arrow arrays: each row's identifier or null, and each identifier once. A repeat would show after blinding.
    of_rows: Any
    distinct: Any

    def summary(self) -> str:
        return f"{len(self.of_rows)} rows, {self.of_rows.null_count} skipped as empty, {len(self.distinct)} distinct"

    def among(self, identifiers: Any) -> Iterator[bool]:
        """For each row, whether its identifier is one of these."""
        for chunk in pc.is_in(self.of_rows, value_set=identifiers).chunks:
            yield from chunk.to_pylist()


def read(table: Table, settings: Settings) -> Column:
    keys = map(settings.encode, table.keys())
    batches = iter(lambda: list(islice(keys, BATCH)), [])
    of_rows = pa.chunked_array([pa.array(batch, pa.large_binary()) for batch in batches], pa.large_binary())
    return Column(settings, of_rows, of_rows.unique().drop_null())
