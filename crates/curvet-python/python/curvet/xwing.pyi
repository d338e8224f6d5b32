"""X-Wing: key encapsulation by ML-KEM-768 and X25519 together."""

from . import _kem
from ._kem_names import *

class PublicKey(_kem.PublicKey): ...
class SecretKey(_kem.SecretKey[PublicKey]): ...
