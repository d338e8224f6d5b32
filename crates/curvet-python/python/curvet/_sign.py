"""Signatures."""

from . import _keys
from ._arrays import Bytes
from ._keys import Public
from ._keys import System as System


class PublicKey(_keys.PublicKey):
    __slots__ = ()

    def verify(self, signature: Bytes, data: Bytes) -> None:
        """Raises InvalidSignature unless this key made the signature for this data."""
        self._key.verify(signature, data)


class SecretKey(_keys.SecretKey[Public]):
    __slots__ = ()

    def sign(self, data: Bytes) -> bytes:
        """The signature, which is the same each time."""
        # Data that another thread changed between the two readings of it would give the key away.
        return self._key.sign(data if isinstance(data, bytes) else memoryview(data).tobytes())
