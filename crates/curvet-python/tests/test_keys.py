"""Single calls, of every system."""

import copy
import doctest
import pickle
import threading
from types import ModuleType

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.x448 import X448PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

import curvet
from curvet import bls12381, blsbn254, ed25519, fourq, ristretto255, x448, x25519


def test_keys_go_round_as_bytes_and_files(system):
    secret = system.SecretKey.generate()
    public = secret.public_key()
    assert (len(bytes(secret)), len(bytes(public))) == (system.SECRET_BYTES, system.PUBLIC_BYTES)
    for key in secret, public:
        kind = type(key)
        assert kind.from_bytes(bytearray(bytes(key))) == kind.load(key.to_pem()) == copy.deepcopy(key) == key
        assert kind.load(bytes(key).hex().encode()) == kind.load(key.to_pem().decode()) == key
    assert secret not in (system.SecretKey.generate(), public, bytes(secret))
    assert {pickle.loads(pickle.dumps(public)), public} == {public}


def test_a_secret_is_neither_shown_nor_pickled(system):
    for secret in system.SecretKey.generate(), ristretto255.Scalar.generate():
        assert "redacted" in repr(secret) and bytes(secret).hex()[:8] not in f"{secret!r} {secret}"
        with pytest.raises(TypeError, match="bytes"):
            pickle.dumps(secret)


def test_what_is_no_key_is_refused(system):
    for kind in system.SecretKey, system.PublicKey:
        for wrong in "00" * 32, None, 32, [0] * 32:
            for make in [kind.from_bytes, kind] + [kind.load] * (not isinstance(wrong, str)):
                with pytest.raises(TypeError):
                    make(wrong)
        with pytest.raises(ValueError, match="found 5"):
            kind.from_bytes(b"short")
        with pytest.raises(ValueError, match="contiguous"):
            kind.from_bytes(memoryview(bytes(64))[::2])
    other = x448 if system is x25519 else x25519
    for file in other.SecretKey.generate().to_pem(), system.SecretKey.generate().public_key().to_pem(), b"":
        with pytest.raises(curvet.KeyFileError):
            system.SecretKey.load(file)


def test_exchanges_give_the_known_answers(agreement, known_cases):
    for case in known_cases:
        secret = agreement.SecretKey.from_bytes(bytes.fromhex(case["secret"]))
        peer = agreement.PublicKey.from_bytes(bytes.fromhex(case["peer"]))
        assert bytes(secret.public_key()).hex() == case["public"]
        if case["shared"] is None:
            with pytest.raises(curvet.RefusedKeyError):
                secret.exchange(peer)
        else:
            assert secret.exchange(peer).hex() == case["shared"]


def test_another_systems_key_is_a_type_error():
    secret = x25519.SecretKey.generate()
    for peer in fourq.SecretKey.generate().public_key(), secret, bytes(secret.public_key()):
        with pytest.raises(TypeError, match=r"x25519\.PublicKey"):
            secret.exchange(peer)
    assert x25519.PublicKey.from_bytes(bytes(32)) != fourq.PublicKey.from_bytes(bytes(32))


def test_a_ciphertext_carries_its_key(kem):
    secret = kem.SecretKey.generate()
    shared, ciphertext = secret.public_key().encapsulate()
    assert (len(shared), len(ciphertext)) == (kem.SHARED_BYTES, kem.CIPHERTEXT_BYTES)
    assert secret.decapsulate(ciphertext) == shared != secret.public_key().encapsulate()[0]
    with pytest.raises(curvet.InvalidCiphertext, match="bytes"):
        secret.decapsulate(ciphertext[1:])


def test_a_signature_binds_its_key_and_message(scheme):
    secret = scheme.SecretKey.generate()
    public, signature = secret.public_key(), secret.sign(b"yes")
    assert len(signature) == scheme.SIGNATURE_BYTES and signature == secret.sign(bytearray(b"yes"))
    assert public.verify(signature, b"yes") is None
    for wrong, message in (signature, b"no"), (signature[1:], b"yes"), (b"\xff" * len(signature), b"yes"):
        with pytest.raises(curvet.InvalidSignature):
            public.verify(wrong, message)
    for data in "yes", 3:
        with pytest.raises(TypeError):
            secret.sign(data)


def test_a_refusal_names_its_cause():
    with pytest.raises(curvet.RefusedKeyError, match="zero") as caught:
        bls12381.SecretKey.from_bytes(bytes(32))
    assert caught.value.index is None


@pytest.mark.parametrize("scheme, order, other", [(bls12381, "big", "little"), (blsbn254, "little", "big")])
def test_a_bls_secret_out_of_range_names_its_byte_order(scheme: ModuleType, order: str, other: str) -> None:
    scheme.SecretKey.from_bytes((255).to_bytes(32, order))
    backwards = (255).to_bytes(32, other)
    for call in scheme.SecretKey.from_bytes, scheme.public_batch, lambda data: scheme.SecretKey.load(data.hex()):
        with pytest.raises(ValueError, match=f"{order}-endian"):
            call(backwards)


@pytest.mark.parametrize("path", ["key.pem", "/home/someone/keys/secret_01.pem", "/home/josé/keys/secret_0001.pem"])
def test_a_path_given_to_load_is_no_key(path: str) -> None:
    # The last two have the 32 bytes of a raw key.
    with pytest.raises(curvet.KeyFileError):
        x25519.SecretKey.load(path)


def test_a_message_that_changes_is_signed_as_one_of_its_versions(scheme: ModuleType) -> None:
    key, message, is_over = scheme.SecretKey.generate(), bytearray(1 << 16), threading.Event()
    versions = {key.sign(bytes(message[:-1]) + bytes([last])) for last in (0, 1)}

    def keep_flipping() -> None:
        while not is_over.wait(1e-5):
            message[-1] ^= 1

    flipper = threading.Thread(target=keep_flipping)
    flipper.start()
    try:
        assert {key.sign(message) for _ in range(20)} <= versions
    finally:
        is_over.set()
        flipper.join()


@pytest.mark.parametrize(
    "ours, theirs", [(x25519, X25519PrivateKey), (x448, X448PrivateKey), (ed25519, Ed25519PrivateKey)]
)
def test_code_for_cryptography_gives_the_same_bytes(ours, theirs):
    their_key = theirs.generate()
    our_key = ours.SecretKey.from_private_bytes(their_key.private_bytes_raw())
    our_public = ours.PublicKey.from_public_bytes(their_key.public_key().public_bytes_raw())
    assert our_key.public_key().public_bytes_raw() == bytes(our_public)
    assert serialization.load_pem_private_key(our_key.to_pem(), None).private_bytes_raw() == our_key.private_bytes_raw()
    if ours is ed25519:
        assert our_key.sign(b"yes") == their_key.sign(b"yes")
    else:
        assert our_key.exchange(our_public) == their_key.exchange(their_key.public_key())


def test_the_examples_in_the_docs_run(root):
    outcomes = [doctest.testmod(curvet), doctest.testmod(ristretto255)]
    outcomes.append(doctest.testfile(str(root / "docs/python.md"), module_relative=False))
    assert all(attempted and not failed for failed, attempted in outcomes)
