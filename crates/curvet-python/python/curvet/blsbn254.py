"""BLS signatures on BN254, which is not Ethereum's curve. Use it only where you control both ends."""

from . import _sign

_system = _sign.System("blsbn254")
SECRET_BYTES = _system.sizes.secret
PUBLIC_BYTES = _system.sizes.public
SIGNATURE_BYTES = _system.sizes.signature
generate_batch = _system.generate_batch
public_batch = _system.public_batch


class PublicKey(_sign.PublicKey):
    """Make one with `from_bytes` or `load`. It can be hashed, compared and pickled."""

    __slots__ = ()
    _system = _system


class SecretKey(_sign.SecretKey[PublicKey]):
    """Make one with `generate`, `from_bytes` or `load`. It is wiped when freed, and never printed or pickled."""

    __slots__ = ()
    _system = _system
    _public_type = PublicKey
