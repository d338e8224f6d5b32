"""Ed25519 signatures (RFC 8032)."""

from . import _sign
from ._sign_names import *

class PublicKey(_sign.PublicKey): ...
class SecretKey(_sign.SecretKey[PublicKey]): ...
