"""The post-quantum hybrid that OpenSSH speaks (RFC 9941)."""

from . import _kem
from ._kem_names import *

class PublicKey(_kem.PublicKey): ...
class SecretKey(_kem.SecretKey[PublicKey]): ...
