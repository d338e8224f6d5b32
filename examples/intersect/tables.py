"""CSV and Parquet files, as people save them. Rows are streamed, and can be read twice."""

import codecs
import csv
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

SEPARATORS = ",;\t|"
# The header may stand under a title, notes or empty lines.
LINES_SEARCHED = 100
BLOCK_BYTES = 1 << 20

Row = Sequence[object]


@dataclass(frozen=True)
class Table:
    description: str
    header: list[str]
    rows: Callable[[], Iterator[Row]]
    # The identifier's cells of each row.
    keys: Callable[[], Iterator[Row]]


def open_table(path: Path, columns: list[str], *, has_header: bool, encoding: str | None) -> Table:
    if path.exists() and not path.is_file():
        raise ValueError(f"{path}: it must be a regular file, since it is read more than once")
    with path.open("rb") as file:
        start = file.read(4)
    if start in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0") or start.startswith(b"\x1f\x8b"):
        raise ValueError(f"{path}: it is a workbook or an archive; save it as CSV or Parquet")
    if start == b"PAR1":
        return _parquet(path, columns)
    return _csv(path, columns, has_header, _checked_encoding(path, start, encoding))


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.replace("\ufeff", "").split()).casefold())


def _places(path: Path, header: list[str], columns: list[str]) -> list[int]:
    names = [_plain(name) for name in header]
    for column in columns:
        if (count := names.count(_plain(column))) != 1:
            raise ValueError(f"{path}: {count} columns are named {column!r}; the columns are {header}")
    return [names.index(_plain(column)) for column in columns]


def _parquet(path: Path, columns: list[str]) -> Table:
    try:
        schema = pq.read_schema(path)
    except pa.ArrowException as error:
        raise ValueError(f"{path}: {error}") from None
    fields = [schema.field(place) for place in _places(path, schema.names, columns)]
    description = "Parquet"
    for field in fields:
        kind = field.type.value_type if pa.types.is_dictionary(field.type) else field.type
        if pa.types.is_integer(kind):
            description += f", {field.name!r} as decimal integers without leading zeros"
        elif "string" not in str(kind) or pa.types.is_nested(kind):
            raise ValueError(f"{path}: the column {field.name!r} holds {kind}; an identifier is text or an integer")

    def read(names: list[str] | None) -> Iterator[Row]:
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(columns=names):
                yield from zip(*(batch.column(name).to_pylist() for name in names or range(len(schema))), strict=True)

    return Table(description, schema.names, lambda: read(None), lambda: read([field.name for field in fields]))


def _checked_encoding(path: Path, start: bytes, given: str | None) -> str:
    """The first candidate in which the whole file is text. A guess from statistics could turn identifiers to others."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        candidates = ["utf-32"]
    elif start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        candidates = ["utf-16"]
    elif 0 in start[:2]:
        candidates = ["utf-16-be" if start[0] == 0 else "utf-16-le"]
    else:
        candidates = ["utf-8", "windows-1252"]
    for encoding in [given] if given else candidates:
        try:
            with path.open(encoding=encoding) as file:
                if not any("\0" in block for block in iter(lambda: file.read(BLOCK_BYTES), "")):
                    return encoding
        except UnicodeError:
            pass
        except LookupError:
            raise ValueError(f"no encoding of text is named {encoding!r}") from None
    raise ValueError(f"{path}: it is not text in {given or ' or '.join(candidates)}; name its --encoding")


def _csv(path: Path, columns: list[str], has_header: bool, encoding: str) -> Table:
    def lines() -> Iterator[str]:
        with path.open(encoding=encoding, newline="") as file:
            yield file.readline().removeprefix("\ufeff")
            yield from file

    top = list(islice(lines(), LINES_SEARCHED))
    first, separator, header = _find_header(path, top, columns if has_header else [])
    if has_header:
        places = _places(path, header, columns)
    elif all(column.isdecimal() and 1 <= int(column) <= len(header) for column in columns):
        places = [int(column) - 1 for column in columns]
    else:
        raise ValueError(f"{path}: without a header, a column is a number from 1 to {len(header)}")
    skipped = first + 1 if has_header else 0

    def rows() -> Iterator[Row]:
        reader = csv.reader(islice(lines(), skipped, None), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                if any(map(str.strip, row[len(header) :])):
                    raise csv.Error(
                        f"it has {len(row)} cells, not {len(header)}; quote a cell that holds {separator!r}"
                    )
                # Files that were joined end to end repeat their header.
                if not has_header or row != header:
                    yield row[: len(header)] + [""] * (len(header) - len(row))
        except csv.Error as error:
            raise ValueError(f"{path}: line {skipped + reader.line_num}: {error}") from None

    description = f"{encoding}, parted by {separator!r}, {f'header on line {skipped}' if has_header else 'no header'}"
    return Table(description, header if has_header else [], rows, lambda: ([r[k] for k in places] for r in rows()))


def _find_header(path: Path, lines: list[str], columns: list[str]) -> tuple[int, str, list[str]]:
    """The number, separator and cells of the widest line that names every column; of equals, the first."""
    wanted, found = set(map(_plain, columns)), []
    for number, line in enumerate(lines):
        for separator in SEPARATORS:
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            except csv.Error as error:
                raise ValueError(f"{path}: line {number + 1}: {error}") from None
            if any(map(str.strip, cells)) and wanted <= set(map(_plain, cells)):
                found.append((number, separator, cells))
        if found and not wanted:
            break
    if not found:
        cause = f"none of its first {LINES_SEARCHED} lines names {' and '.join(map(repr, columns))}; try --no-header"
        raise ValueError(f"{path}: {cause if ''.join(lines).strip() else 'it is empty'}")
    return max(found, key=lambda candidate: len(candidate[2]))
