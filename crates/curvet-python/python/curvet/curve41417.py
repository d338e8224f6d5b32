"""Key agreement on Curve41417. Use it only where you control both ends."""

from . import _agreement

_system = _agreement.System("curve41417")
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
