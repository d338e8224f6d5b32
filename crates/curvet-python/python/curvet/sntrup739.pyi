"""The first Streamlined NTRU Prime, for post-quantum key encapsulation. Use it only where you control both ends."""

from . import _kem
from ._kem_names import *

class PublicKey(_kem.PublicKey): ...
class SecretKey(_kem.SecretKey[PublicKey]): ...
