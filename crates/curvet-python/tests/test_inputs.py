"""What users hold gives the result of the same bytes, or else is refused."""

import array
import ctypes
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from curvet import ed25519, ristretto255, sntrup761, x25519

KEY, SIGNER = x25519.SecretKey.from_bytes(bytes(range(32))), ed25519.SecretKey.from_bytes(bytes(range(32)))
# The second has zeros inside and at its end, which NumPy's S type would lose.
PEERS = [bytes([9] * 32), bytes([7] * 15 + [0] + [7] * 15 + [0]), bytes([9] * 32)]
NAMES = ["ana", "josé", "ana"]
hashed = partial(x25519.hash_to_curve_batch, dst="example")

Column = Callable[[list[Any]], Any]


def from_duckdb(values: list[Any]) -> Any:
    return duckdb.connect().sql("select unnest($1) as item", params=[values])


# Each of these needs no PyArrow.
COLUMNS: dict[str, Column] = {
    "pandas": lambda values: pd.Series(values, dtype=object),
    "pandas categorical": lambda values: pd.Series(pd.Categorical(values)),
    "pandas bare categorical": pd.Categorical,
    "pandas index": partial(pd.Index, dtype=object),
    "Polars": pl.Series,
    "Polars objects": partial(pl.Series, dtype=pl.Object),
    "DuckDB through pandas": lambda values: from_duckdb(values).df()["item"],
}
ARROW_COLUMNS: dict[str, Column] = {
    "Arrow": pa.array,
    "Arrow slice": lambda values: pa.array([values[0], None, *values]).slice(2),
    "Arrow chunks": lambda values: pa.chunked_array([values[:1], [], values[1:]], pa.array(values).type),
    "Arrow dictionary": lambda values: pa.array(values).dictionary_encode(),
    "Arrow dictionary with its null": lambda values: pa.array(values).dictionary_encode("encode"),
    "pandas on Arrow": lambda values: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(values))),
    "DuckDB": lambda values: pa.table(from_duckdb(values))["item"],
}


@pytest.fixture(params=[*COLUMNS, *ARROW_COLUMNS, *(f"{name} without PyArrow" for name in COLUMNS)])
def call(request: pytest.FixtureRequest) -> Callable[[Callable[[Any], Any], list[Any]], Any]:
    """Calls a function on values in one kind of column."""
    name, _, absent = request.param.partition(" without ")

    def call(function: Callable[[Any], Any], values: list[Any]) -> Any:
        column = (COLUMNS | ARROW_COLUMNS)[name](values)
        with pytest.MonkeyPatch.context() as patch:
            if absent:
                patch.setitem(sys.modules, "pyarrow", None)
            return function(column)

    return call


def test_a_column_gives_the_results_of_its_values(call: Callable[..., Any]) -> None:
    assert call(KEY.exchange_many, PEERS) == KEY.exchange_many(b"".join(PEERS))
    assert call(hashed, PEERS) == hashed(PEERS)
    assert call(hashed, NAMES) == hashed(NAMES)


def test_a_columns_first_bad_item_is_named(call: Callable[..., Any]) -> None:
    for function, values in (KEY.exchange_many, PEERS), (hashed, PEERS), (hashed, NAMES):
        with pytest.raises(ValueError, match=r"nulls.* item 2"):
            call(function, [*values[:2], None, values[2], None])
    with pytest.raises(ValueError, match="item 1 of peers has 31 bytes, not 32"):
        call(KEY.exchange_many, [PEERS[0], b"9" * 31, b"9" * 33])
    with pytest.raises(TypeError):
        call(KEY.exchange_many, ["9" * 32])


def test_categories_of_text_are_hashed_as_their_text() -> None:
    enum = duckdb.connect().sql("select unnest($1)::enum('josé', 'ana') as item", params=[NAMES])
    of_polars = [pl.Series(NAMES, dtype=kind) for kind in (pl.Categorical, pl.Enum(["josé", "ana"]))]
    for column in *of_polars, pd.Series(NAMES), pa.table(enum)["item"], enum.df()["item"], enum.fetchnumpy()["item"]:
        assert hashed(column) == hashed(NAMES)


def test_an_empty_column_is_an_empty_batch() -> None:
    for column in pd.Series([]), pl.Series([]), pl.Series([], dtype=pl.Binary), pa.array([]):
        assert KEY.exchange_many(column) == hashed(column) == b""


def test_items_of_a_fixed_length_keep_their_zeros() -> None:
    voids, padded = np.array(PEERS, "V32"), np.array(PEERS, "S32")
    for items in voids, list(voids), voids.view(np.uint8).reshape(-1, 32), map(bytearray, PEERS):
        assert hashed(items) == hashed(PEERS)
    for items in padded, list(padded), pd.Series(padded):
        with pytest.raises(TypeError, match="trailing zeros"):
            hashed(items)
    assert KEY.exchange_many(pd.Series(padded)) == KEY.exchange_many(voids)
    with pytest.raises(TypeError, match="not a number"):
        hashed(voids.view(np.uint8))


@pytest.mark.parametrize("has_pyarrow", [True, False])
def test_a_table_or_mapping_is_no_column(has_pyarrow: bool, monkeypatch: pytest.MonkeyPatch) -> None:
    data = {"name": NAMES, "dtype": NAMES}
    tables = data, pd.DataFrame(data), pl.DataFrame(data), pl.LazyFrame(data), pa.table(data), from_duckdb(NAMES)
    if not has_pyarrow:
        monkeypatch.setitem(sys.modules, "pyarrow", None)
    for table in tables:
        for function in hashed, KEY.exchange_many:
            with pytest.raises(TypeError, match="one column"):
                function(table)


def test_a_masked_array_is_refused_in_every_place() -> None:
    masked = np.ma.array(np.full((2, 32), 9, np.uint8), mask=[[False] * 32, [True] * 32])
    two = b"".join(PEERS[:2])
    for attempt in (
        lambda: KEY.exchange_many(masked),
        lambda: KEY.exchange_many(two, out=masked),
        lambda: KEY.exchange_many(two, ok=masked[0, :2]),
        lambda: hashed(np.ma.array(NAMES, mask=[0, 1, 0])),
    ):
        with pytest.raises(TypeError, match="masked"):
            attempt()


KEM = sntrup761.SecretKey.generate()
# Each call that takes one string of bytes, with bytes that it accepts.
SINGLE_CALLS: dict[str, tuple[Callable[[Any], Any], bytes]] = {
    "from_bytes": (x25519.PublicKey.from_bytes, PEERS[1]),
    "load": (x25519.SecretKey.load, KEY.to_pem()),
    "sign": (SIGNER.sign, PEERS[1]),
    "verify's data": (partial(SIGNER.public_key().verify, SIGNER.sign(PEERS[1])), PEERS[1]),
    "verify's signature": (partial(SIGNER.public_key().verify, data=b""), SIGNER.sign(b"")),
    "decapsulate": (KEM.decapsulate, KEM.public_key().encapsulate()[1]),
    "a scalar": (ristretto255.Scalar.from_bytes, PEERS[1]),
    "dst": (lambda dst: hashed(["item"], dst=dst), PEERS[1]),
    "an item": (lambda item: hashed([item]), PEERS[1]),
}


@pytest.mark.parametrize("name", SINGLE_CALLS)
def test_any_buffer_of_plain_bytes_is_taken_and_no_other(name: str) -> None:
    function, data = SINGLE_CALLS[name]
    octets, void = np.frombuffer(data, np.uint8), np.frombuffer(data, f"V{len(data)}")
    for plain in bytearray(data), memoryview(data), pa.py_buffer(data), array.array("B", data), octets, void, void[0]:
        assert function(plain) == function(data)

    objects, padded = np.array([data] * 4, object), np.array([data])
    numbers = octets.astype(np.int32), array.array("d", [1] * 4), np.uint8(9), np.datetime64(1, "s"), 32
    pointers = objects, memoryview(objects), np.zeros(4, [("field", object)]), (ctypes.c_char_p * 4)()
    for wrong in *numbers, *pointers, padded, padded[0], np.ma.array(octets, mask=True), None:
        with pytest.raises(TypeError):
            function(wrong)
