"""What the stub of each system for key encapsulation has besides its keys."""

from ._kem import System

SECRET_BYTES: int
PUBLIC_BYTES: int
SHARED_BYTES: int
CIPHERTEXT_BYTES: int

_system: System
generate_batch = _system.generate_batch
public_batch = _system.public_batch
encapsulate_batch = _system.encapsulate_batch
