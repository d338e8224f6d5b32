"""ML-KEM-768: post-quantum key encapsulation."""

from . import _kem
from ._kem_names import *

class PublicKey(_kem.PublicKey): ...
class SecretKey(_kem.SecretKey[PublicKey]): ...
