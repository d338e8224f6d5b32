"""X25519 (RFC 7748): key agreement with about 128 bits of security."""

from . import _agreement, _arrays, _hashing

_system = _agreement.System("x25519")
SECRET_BYTES = _system.sizes.secret
PUBLIC_BYTES = _system.sizes.public
SHARED_BYTES = _system.sizes.shared
generate_batch = _system.generate_batch
public_batch = _system.public_batch
exchange_batch = _system.exchange_batch


class PublicKey(_agreement.PublicKey):
    """Make one with `from_bytes` or `load`. It can be hashed, compared and pickled."""

    __slots__ = ()
    _system = _system


class SecretKey(_agreement.SecretKey[PublicKey]):
    """Make one with `generate`, `from_bytes` or `load`. It is wiped when freed, and never printed or pickled."""

    __slots__ = ()
    _system = _system
    _public_type = PublicKey


def hash_to_curve_batch(
    items: _arrays.Items, *, dst: bytes | str, out: _arrays.Out | None = None, threads: int | None = None
) -> bytes | _arrays.Out:
    """RFC 9380's curve25519_XMD:SHA-512_ELL2_RO_ of each item, packed as public keys.

    A str counts as UTF-8. `dst` is the domain's tag, on which both parties must agree.
    """
    return _hashing.hash_batch(False, items, dst, out, threads)
