"""Batches, on every kind of buffer."""

import multiprocessing
import pickle

import numpy as np
import pyarrow as pa
import pytest
from nacl.bindings import crypto_scalarmult

import curvet
from curvet import bls12381, ristretto255, x25519

# Over two chunks, with a tail.
N = 300
SECRETS, PEERS = x25519.generate_batch(N)
KEY = x25519.SecretKey.from_bytes(SECRETS[:32])


def split(packed, size=32):
    return [packed[start : start + size] for start in range(0, len(packed), size)]


SHARED = b"".join(crypto_scalarmult(SECRETS[:32], peer) for peer in split(PEERS))
ROWS = np.frombuffer(PEERS, np.uint8).reshape(N, 32)
ARROW = pa.array([bytes(32), *split(PEERS), None], pa.binary(32)).slice(1, N)


def test_a_batch_of_keys_is_its_single_keys(system):
    secrets, publics = system.generate_batch(3)
    keys = [system.SecretKey.from_bytes(secret) for secret in split(secrets, system.SECRET_BYTES)]
    assert len(set(map(bytes, keys))) == 3 and publics == b"".join(bytes(key.public_key()) for key in keys)
    assert system.generate_batch(0) == (b"", b"")


def test_a_batch_gives_the_known_answers(agreement, known_cases):
    secrets, peers = (bytes.fromhex("".join(case[name] for case in known_cases)) for name in ("secret", "peer"))
    ok = np.ones(len(known_cases), bool)
    shared = agreement.exchange_batch(secrets, peers, ok=ok)
    assert shared.hex() == "".join(case["shared"] or "00" * agreement.SHARED_BYTES for case in known_cases)
    assert ok.tolist() == [case["shared"] is not None for case in known_cases]


@pytest.mark.parametrize(
    "peers",
    [
        lambda: PEERS,
        lambda: memoryview(bytearray(b"x" + PEERS))[1:],
        lambda: ROWS,
        lambda: ROWS.ravel(),
        lambda: np.frombuffer(PEERS, "S32"),
        lambda: np.frombuffer(PEERS, "V32"),
        lambda: ARROW,
        lambda: pa.chunked_array([ARROW[:7], ARROW[7:7], ARROW[7:]]),
    ],
)
def test_every_packing_gives_the_same_secrets(peers):
    assert KEY.exchange_many(peers()) == SHARED


@pytest.mark.parametrize("empty", [b"", ROWS[:0], ARROW[:0], pa.chunked_array([], pa.binary(32))])
def test_an_empty_batch_is_empty(empty):
    assert KEY.exchange_many(empty, ok=bytearray()) == x25519.public_batch(empty) == b""


@pytest.mark.parametrize("threads", [1, 2, 7, 10**9])
def test_threads_do_not_change_the_result(threads):
    assert x25519.exchange_batch(SECRETS[:32] * N, PEERS, threads=threads) == SHARED


def test_out_is_filled_and_returned_even_where_it_overlaps():
    for out in bytearray(32 * N), np.empty(N, "V32"), np.empty((N, 32), np.uint8):
        assert KEY.exchange_many(PEERS, out=out) is out and bytes(out) == SHARED
    room = memoryview(bytearray(PEERS + bytes(32)))
    assert KEY.exchange_many(room[:-32], out=room[32:]) == SHARED


def test_a_refused_item_is_named_or_flagged():
    spoilt, expected = (bytearray(packed) for packed in (PEERS, SHARED))
    for index in 290, 131:
        spoilt[32 * index : 32 * index + 32] = expected[32 * index : 32 * index + 32] = bytes(32)
    with pytest.raises(curvet.RefusedKeyError, match=r"item 131: .* small order") as caught:
        KEY.exchange_many(spoilt)
    assert pickle.loads(pickle.dumps(caught.value)).index == 131
    ok = bytearray(b"\x07" * N)
    assert KEY.exchange_many(spoilt, ok=ok) == expected
    assert list(ok) == [index not in (131, 290) for index in range(N)]
    with pytest.raises(curvet.RefusedKeyError, match="item 2"):
        bls12381.public_batch(bls12381.generate_batch(2)[0] + bytes(32))


def test_a_refusal_is_placed_rightly_in_a_later_round():
    points, ok = bytearray(PEERS[:32] * 16_500), bytearray(16_500)
    points[-32:] = bytes(32)
    with pytest.raises(curvet.RefusedKeyError) as caught:
        KEY.exchange_many(points, threads=1)
    assert caught.value.index == 16_499
    assert KEY.exchange_many(points, ok=ok, threads=1)[-64:] == SHARED[:32] + bytes(32) and ok.index(0) == 16_499


BOTH = memoryview(bytearray(32 * N))


@pytest.mark.parametrize(
    "error, cause, arguments",
    [
        (TypeError, "packed buffer", {"peers": split(PEERS)}),
        (TypeError, "packed buffer", {"peers": PEERS.hex()}),
        (TypeError, "packed buffer", {"peers": np.zeros(4, "datetime64[s]")}),
        (TypeError, "format", {"peers": np.zeros((N, 4), np.uint64)}),
        (TypeError, "format", {"peers": np.array(split(PEERS), object)}),
        (TypeError, "format", {"peers": np.zeros(N, "U8")}),
        (TypeError, "Arrow type", {"peers": pa.array(["9" * 32])}),
        (ValueError, "16 bytes", {"peers": pa.array([bytes(16)] * 2, pa.binary(16))}),
        (ValueError, "nulls", {"peers": pa.array([bytes(32), None], pa.binary(32))}),
        (ValueError, "multiple of 32", {"peers": PEERS[1:]}),
        (ValueError, "contiguous", {"peers": ROWS[::2]}),
        (ValueError, "contiguous", {"peers": np.asfortranarray(ROWS)}),
        (ValueError, "shape", {"peers": ROWS.reshape(32, N)}),
        (ValueError, "shape", {"peers": np.frombuffer(PEERS, "S16")}),
        (ValueError, "300 secrets, but 299 peers", {"peers": PEERS[32:]}),
        (TypeError, "not writable", {"out": SHARED}),
        (ValueError, "not 9600", {"out": bytearray(32)}),
        (ValueError, "not 300", {"ok": bytearray(N + 1)}),
        (TypeError, "format", {"ok": np.zeros(N)}),
        (ValueError, "overlap", {"out": BOTH, "ok": BOTH[:N]}),
        (ValueError, "threads", {"threads": 0}),
        (ValueError, "threads", {"threads": 2**70}),
        (TypeError, "integer", {"threads": 1.5}),
    ],
)
def test_a_wrong_argument_is_named(error, cause, arguments):
    with pytest.raises(error, match=cause):
        x25519.exchange_batch(**{"secrets": SECRETS, "peers": PEERS, **arguments})


def test_an_impossible_count_is_refused():
    for error, count in (ValueError, -1), (TypeError, "3"), (MemoryError, 2**62):
        with pytest.raises(error):
            x25519.generate_batch(count)


def child_batch(_):
    return KEY.exchange_many(PEERS)


def test_a_forked_child_can_run_a_batch():
    assert child_batch(None) == SHARED
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(child_batch, range(2)).get(timeout=120) == [SHARED] * 2


HASHES = [x25519.hash_to_curve_batch, ristretto255.hash_to_group_batch]
WORDS = [f"café {'x' * (index % 40)}{index}" for index in range(N)] + [""]


def test_hashes_are_those_of_the_rfcs():
    point = x25519.hash_to_curve_batch(["abc"], dst="QUUX-V01-CS02-with-curve25519_XMD:SHA-512_ELL2_RO_")
    assert point.hex() == "6d52bc6a6b822e43de0bd75d91600a7bcc72ca0a2b69de72588fd4f2f119442b"
    point = ristretto255.hash_to_group_batch([b"\0"], dst=b"HashToGroup-OPRFV1-\0-ristretto255-SHA512")
    blind = ristretto255.Scalar.from_bytes(
        bytes.fromhex("64d37aed22a27f5191de1c1d69fadb899d8862b58eb4220029e036ec4c1f6706")
    )
    assert blind.blind(point).hex() == "609a0ae68c15a3cf6903766461307e5c8bb2f95e7e6550e1ffa2dc99e412803c"


@pytest.mark.parametrize("hash_batch", HASHES)
def test_every_form_of_items_gives_the_same_points(hash_batch):
    expected = b"".join(hash_batch([word.encode()], dst=b"tag") for word in WORDS)
    kinds = pa.string(), pa.large_string(), pa.binary(), pa.large_binary(), pa.string_view()
    arrays = [pa.array(["before", *WORDS], kind)[1:] for kind in kinds]
    for items in WORDS, iter(WORDS), np.array(WORDS), *arrays, pa.chunked_array([WORDS[:9], WORDS[9:]]):
        assert hash_batch(items, dst="tag") == expected
    assert hash_batch([], dst="tag") == hash_batch(pa.array([], pa.string()), dst="tag") == b""
    assert hash_batch(pa.array([""]), dst="tag") == expected[-32:] != hash_batch([""], dst="other")


@pytest.mark.parametrize("hash_batch", HASHES)
def test_wrong_items_are_refused(hash_batch):
    for items in "abc", b"abc", None, ["a", None], ["a", 1], pa.array([1]), pa.table({"a": ["b"]}):
        with pytest.raises(TypeError):
            hash_batch(items, dst="tag")
    for items, dst in (pa.array(["a", None]), "tag"), (["\ud800"], "tag"), (["a"], ""):
        with pytest.raises(ValueError):
            hash_batch(items, dst=dst)
    offsets = pa.py_buffer(np.array([0, 9, 3], np.int64))
    with pytest.raises(ValueError, match="offset"):
        hash_batch(pa.Array.from_buffers(pa.large_binary(), 2, [None, offsets, pa.py_buffer(b"abc")]), dst="tag")


def test_blinding_commutes_and_can_be_undone():
    points = ristretto255.hash_to_group_batch(WORDS, dst="tag")
    client, server = ristretto255.Scalar.generate(), ristretto255.Scalar.generate()
    assert client.unblind(server.blind(client.blind(points))) == server.blind(points) != points
    assert ristretto255.Scalar.from_bytes(bytes(client)) == client.inverse().inverse() != server
    ok = bytearray(3)
    assert client.blind(bytes(32) + b"\xfe" * 32 + points[:32], ok=ok) == bytes(64) + client.blind(points[:32])
    assert list(ok) == [0, 0, 1]
    for wrong in bytes(32), b"\xff" * 32:
        with pytest.raises(curvet.RefusedKeyError):
            ristretto255.Scalar.from_bytes(wrong)
