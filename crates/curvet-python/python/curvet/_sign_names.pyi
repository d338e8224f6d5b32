"""What the stub of each system for signatures has besides its keys."""

from ._sign import System

SECRET_BYTES: int
PUBLIC_BYTES: int
SIGNATURE_BYTES: int

_system: System
generate_batch = _system.generate_batch
public_batch = _system.public_batch
