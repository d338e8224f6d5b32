"""Signatures."""

from . import _keys
from ._buffers import Bytes, borrowed, frozen
from ._keys import Public
from ._keys import System as System


class PublicKey(_keys.PublicKey):
    __slots__ = ()

    def verify(self, signature: Bytes, data: Bytes) -> None:
        """Raises InvalidSignature unless this key made the signature for this data."""
        self._key.verify(borrowed("signature", signature), borrowed("data", data))


class SecretKey(_keys.SecretKey[Public]):
    __slots__ = ()

    def sign(self, data: Bytes) -> bytes:
        """The signature, which is the same each time."""
        # Data that another thread changed between the two readings of it would give the key away.
        return self._key.sign(frozen("data", data))
