"""Fast constant-time key exchange, key encapsulation and signatures. It has had no outside audit.

Each system has a module. Pick `x25519`; `sntrup761x25519` to resist quantum computers; and `ed25519` to sign.

>>> from curvet import x25519
>>> alice, bob = x25519.SecretKey.generate(), x25519.SecretKey.generate()
>>> alice.exchange(bob.public_key()) == bob.exchange(alice.public_key())
True
"""

from . import _native
from ._errors import InvalidCiphertext, InvalidSignature, KeyFileError, RefusedKeyError

__all__ = ["InvalidCiphertext", "InvalidSignature", "KeyFileError", "RefusedKeyError", "algorithms", "backend"]
__version__ = _native.VERSION


def algorithms() -> list[str]:
    """The names of the systems, each of which is a module of this package."""
    return _native.algorithms()


def backend() -> str:
    """The kernels that this processor runs, such as `avx2`. The variable CURVET_BACKEND caps the choice."""
    return _native.backend()
