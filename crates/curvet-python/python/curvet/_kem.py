"""Key encapsulation."""

from . import _keys
from ._buffers import Bytes, borrowed
from ._keys import Public
from ._keys import System as System


class PublicKey(_keys.PublicKey):
    __slots__ = ()

    def encapsulate(self) -> tuple[bytes, bytes]:
        """A fresh shared key, which is ready for use, and then the ciphertext that carries it."""
        return self._key.encapsulate()


class SecretKey(_keys.SecretKey[Public]):
    __slots__ = ()

    def decapsulate(self, ciphertext: Bytes) -> bytes:
        """The shared key. A damaged ciphertext raises InvalidCiphertext, or gives an unrelated key."""
        return self._key.decapsulate(borrowed("ciphertext", ciphertext))
