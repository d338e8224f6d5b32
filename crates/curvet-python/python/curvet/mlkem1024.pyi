"""ML-KEM-1024: post-quantum key encapsulation."""

from . import _kem
from ._kem_names import *

class PublicKey(_kem.PublicKey): ...
class SecretKey(_kem.SecretKey[PublicKey]): ...
