"""Streamlined NTRU Prime 761: post-quantum key encapsulation."""

from . import _kem

_system = _kem.System("sntrup761")
SECRET_BYTES = _system.sizes.secret
PUBLIC_BYTES = _system.sizes.public
SHARED_BYTES = _system.sizes.shared
CIPHERTEXT_BYTES = _system.sizes.ciphertext
generate_batch = _system.generate_batch
public_batch = _system.public_batch


class PublicKey(_kem.PublicKey):
    """Make one with `from_bytes` or `load`. It can be hashed, compared and pickled."""

    __slots__ = ()
    _system = _system


class SecretKey(_kem.SecretKey[PublicKey]):
    """Make one with `generate`, `from_bytes` or `load`. It is wiped when freed, and never printed or pickled."""

    __slots__ = ()
    _system = _system
    _public_type = PublicKey
