"""Encrypts a message to a public key: HPKE (RFC 9180), in its base mode. It does not show who sealed the message.

The key's system picks the KEM: `xwing`, `x25519`, `x448`, `mlkem768` or `mlkem1024`.

>>> from curvet import hpke, xwing
>>> secret = xwing.SecretKey.generate()
>>> hpke.open(secret, hpke.seal(secret.public_key(), b"the message", info=b"backups"), info=b"backups")
b'the message'
"""

from typing import Any

from . import _keys, _native
from ._buffers import Bytes, borrowed

__all__ = ["open", "seal"]


def _native_key(name: str, key: object, wanted: type[_keys.Key]) -> _native.Key:
    if not isinstance(key, wanted):
        raise TypeError(
            f"{name} must be a {wanted.__name__} of curvet, not {type(key).__module__}.{type(key).__name__}"
        )
    return key._key


def seal(
    public_key: _keys.PublicKey,
    plaintext: Bytes,
    info: Bytes = b"",
    aad: Bytes = b"",
    kdf: str = "hkdf-sha256",
    aead: str = "chacha20-poly1305",
) -> bytes:
    """The KEM's `enc`, the ciphertext and a tag. The other arguments do not travel with it, and `open` needs the same.

    `info` binds the keys to an application and a purpose, and `aad` binds the message to data that is not encrypted.
    `kdf` may also be hkdf-sha384 or hkdf-sha512, and `aead` aes-128-gcm or aes-256-gcm.
    """
    key = _native_key("public_key", public_key, _keys.PublicKey)
    choices = borrowed("info", info), borrowed("aad", aad), kdf, aead
    return _native.hpke_seal(key, borrowed("plaintext", plaintext), choices)


def open(
    secret_key: _keys.SecretKey[Any],
    sealed: Bytes,
    info: Bytes = b"",
    aad: Bytes = b"",
    kdf: str = "hkdf-sha256",
    aead: str = "chacha20-poly1305",
) -> bytes:
    """The plaintext. It raises InvalidCiphertext unless the message is whole, and was sealed for these arguments."""
    key = _native_key("secret_key", secret_key, _keys.SecretKey)
    choices = borrowed("info", info), borrowed("aad", aad), kdf, aead
    return _native.hpke_open(key, borrowed("sealed", sealed), choices)
