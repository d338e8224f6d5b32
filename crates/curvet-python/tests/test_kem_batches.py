"""Many encapsulations or decapsulations in one call."""

import pytest

import curvet
from curvet import mlkem768, xwing


def items(packed, size):
    return [packed[start : start + size] for start in range(0, len(packed), size)]


@pytest.mark.parametrize(("count", "threads"), [(0, None), (1, None), (70, 1), (300, 2)])
def test_a_batch_gives_what_single_calls_do(kem, count, threads):
    secret = kem.SecretKey.generate()
    keys, ciphertexts = kem.encapsulate_batch(bytes(secret.public_key()) * count, threads=threads)
    assert len(set(items(keys, kem.SHARED_BYTES))) == count
    assert b"".join(map(secret.decapsulate, items(ciphertexts, kem.CIPHERTEXT_BYTES))) == keys
    out = bytearray(len(keys))
    assert secret.decapsulate_many(ciphertexts, out=out, threads=threads) is out
    assert out == keys


def test_each_item_goes_to_its_own_key(kem):
    secrets, publics = kem.generate_batch(9)
    keys, ciphertexts = kem.encapsulate_batch(publics)
    pairs = zip(items(secrets, kem.SECRET_BYTES), items(ciphertexts, kem.CIPHERTEXT_BYTES), strict=True)
    assert b"".join(kem.SecretKey.from_bytes(secret).decapsulate(ciphertext) for secret, ciphertext in pairs) == keys


def test_only_a_bad_item_is_refused_and_never_unseen():
    secret = xwing.SecretKey.generate()
    good = bytes(secret.public_key())
    publics = good + b"\xff\xff" + good[2:] + good + good[:-32] + bytes(32)
    with pytest.raises(curvet.RefusedKeyError) as refusal:
        xwing.encapsulate_batch(publics)
    assert refusal.value.index == 1

    ok = bytearray(4)
    keys, ciphertexts = xwing.encapsulate_batch(publics, ok=ok)
    assert list(ok) == [any(key) for key in items(keys, 32)] == [1, 0, 1, 0]
    with pytest.raises(curvet.InvalidCiphertext):
        secret.decapsulate_many(ciphertexts)
    ok = bytearray(4)
    assert secret.decapsulate_many(ciphertexts, ok=ok) == keys
    assert list(ok) == [1, 0, 1, 0]


def test_a_part_of_an_item_is_refused():
    secret = mlkem768.SecretKey.generate()
    with pytest.raises(ValueError, match="1184"):
        mlkem768.encapsulate_batch(bytes(secret.public_key())[:-1])
    with pytest.raises(ValueError, match="1088"):
        secret.decapsulate_many(bytes(1089))
