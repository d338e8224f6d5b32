"""Sealed messages, against the published vectors and against `cryptography`."""

import doctest
import hashlib
import json

import pytest
from cryptography.hazmat.primitives import hpke as theirs
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

import curvet
from curvet import ed25519, hpke, mlkem768, mlkem1024, sntrup761, x448, x25519, xwing

KEMS = [x25519, x448, mlkem768, mlkem1024, xwing]


def their_key(secret):
    if not isinstance(secret, xwing.SecretKey):
        return serialization.load_pem_private_key(secret.to_pem(), None)
    seeds = hashlib.shake_256(bytes(secret)).digest(96)
    parts = MLKEM768PrivateKey.from_seed_bytes(seeds[:64]), X25519PrivateKey.from_private_bytes(seeds[64:])
    return theirs.MLKEM768X25519PrivateKey(*parts)


def test_the_published_messages_open(root):
    cases = json.loads((root / "crates/curvet/tests/vectors/hpke.json").read_text())["cases"]
    assert len(cases) == 15
    for case in cases:
        secret = getattr(curvet, case["kem"]).SecretKey.from_bytes(bytes.fromhex(case["skRm"]))
        first = case["encryptions"][0]
        sealed, info, aad = map(bytes.fromhex, [case["enc"] + first["ct"], case["info"], first["aad"]])
        assert hpke.open(secret, sealed, info=info, aad=aad, kdf=case["kdf"], aead=case["aead"]).hex() == first["pt"]


@pytest.mark.parametrize(
    ("system", "kem"),
    [(x25519, "X25519"), (mlkem768, "MLKEM768"), (mlkem1024, "MLKEM1024"), (xwing, "MLKEM768_X25519")],
)
@pytest.mark.parametrize(
    ("kdf", "aead"),
    [("hkdf-sha256", "chacha20-poly1305"), ("hkdf-sha384", "aes-128-gcm"), ("hkdf-sha512", "aes-256-gcm")],
)
def test_messages_pass_both_ways_with_cryptography(system, kem, kdf, aead):
    secret = system.SecretKey.generate()
    key = their_key(secret)
    their_kdf, their_aead = (name.upper().replace("-", "_") for name in (kdf, aead))
    suite = theirs.Suite(getattr(theirs.KEM, kem), getattr(theirs.KDF, their_kdf), getattr(theirs.AEAD, their_aead))
    choices = {"info": b"purpose", "kdf": kdf, "aead": aead}
    assert suite.decrypt(hpke.seal(secret.public_key(), b"there", **choices), key, info=b"purpose") == b"there"
    assert hpke.open(secret, suite.encrypt(b"back", key.public_key(), info=b"purpose"), **choices) == b"back"


@pytest.mark.parametrize("system", [mlkem768, mlkem1024])
def test_key_files_pass_both_ways_with_cryptography(system):
    secret = system.SecretKey.generate()
    key, pem = their_key(secret), serialization.Encoding.PEM
    stored = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    published = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    assert (stored, published) == (secret.to_pem(), secret.public_key().to_pem())
    shared, ciphertext = system.PublicKey.load(published).encapsulate()
    assert key.decapsulate(ciphertext) == system.SecretKey.load(stored).decapsulate(ciphertext) == shared


@pytest.mark.parametrize("system", KEMS)
@pytest.mark.parametrize("message", [b"", bytearray(b"x" * 100_000)], ids=["empty", "long"])
def test_only_the_whole_message_opens_and_only_as_it_was_sealed(system, message):
    secret = system.SecretKey.generate()
    sealed = hpke.seal(secret.public_key(), message, aad=b"header")
    assert hpke.open(secret, memoryview(sealed), aad=b"header") == message
    for wrong in [b"", sealed[:20], sealed[:-1], sealed + b"\0", bytes([sealed[0] ^ 1]) + sealed[1:]]:
        with pytest.raises(curvet.InvalidCiphertext):
            hpke.open(secret, wrong, aad=b"header")
    for other in [{}, {"aad": b"header", "info": b"x"}, {"aad": b"header", "aead": "aes-256-gcm"}]:
        with pytest.raises(curvet.InvalidCiphertext):
            hpke.open(secret, sealed, **other)


def test_a_wrong_argument_is_named():
    secret = xwing.SecretKey.generate()
    with pytest.raises(TypeError, match="public_key"):
        hpke.seal(secret, b"")
    with pytest.raises(TypeError, match="secret_key"):
        hpke.open(secret.public_key(), b"")
    with pytest.raises(TypeError, match="plaintext"):
        hpke.seal(secret.public_key(), "text")
    with pytest.raises(ValueError, match="aes-256-gcm"):
        hpke.seal(secret.public_key(), b"", aead="rot13")
    for system in [ed25519, sntrup761]:
        with pytest.raises(TypeError, match="HPKE"):
            hpke.seal(system.SecretKey.generate().public_key(), b"")
    with pytest.raises(curvet.RefusedKeyError, match="small order"):
        hpke.seal(x25519.PublicKey.from_bytes(bytes(32)), b"")


def test_the_example_runs():
    results = doctest.testmod(hpke)
    assert results.attempted > 0
    assert results.failed == 0
