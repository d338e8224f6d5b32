"""X25519 (RFC 7748): key agreement with about 128 bits of security."""

from . import _agreement
from ._agreement_names import *
from ._hashing import hash_to_curve_batch as hash_to_curve_batch

class PublicKey(_agreement.PublicKey): ...
class SecretKey(_agreement.SecretKey[PublicKey]): ...
