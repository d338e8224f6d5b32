"""What the stub of each system for key agreement has besides its keys."""

from ._agreement import System

SECRET_BYTES: int
PUBLIC_BYTES: int
SHARED_BYTES: int

_system: System
generate_batch = _system.generate_batch
public_batch = _system.public_batch
exchange_batch = _system.exchange_batch
