"""Key encapsulation."""

from . import _keys, _native
from ._batches import Out, Packed, flags, output, packed, result, thread_count
from ._buffers import Bytes, Writable, borrowed
from ._keys import Public


class System(_keys.System):
    def encapsulate_batch(
        self, publics: Packed, *, out: Out | None = None, ok: Writable | None = None, threads: int | None = None
    ) -> tuple[bytes | Out, bytes]:
        """A fresh shared key for each packed public key, as bytes or else in `out`; and then their ciphertexts.

        A refused item's results are zeros. That raises RefusedKeyError, unless `ok` is there to get 1 or 0 for each.
        """
        buffers = packed("publics", publics, self.sizes.public), output(out, self.sizes.shared), flags(ok)
        keys, ciphertexts = _native.encapsulate_batch(self.name, *buffers, thread_count(threads))
        return result(keys, out), ciphertexts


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

    def decapsulate_many(
        self, ciphertexts: Packed, *, out: Out | None = None, ok: Writable | None = None, threads: int | None = None
    ) -> bytes | Out:
        """The shared key of each packed ciphertext, as bytes or else in `out`.

        A refused item's key is zeros. That raises InvalidCiphertext, unless `ok` is there to get 1 or 0 for each.
        """
        sizes = self._system.sizes
        buffers = packed("ciphertexts", ciphertexts, sizes.ciphertext), output(out, sizes.shared), flags(ok)
        return result(self._key.decapsulate_many(*buffers, thread_count(threads)), out)
