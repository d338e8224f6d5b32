"""Ed25519 signatures (RFC 8032)."""

from . import _sign
from ._sign_names import *
from ._verifying import verify_each as verify_each

class PublicKey(_sign.PublicKey): ...
class SecretKey(_sign.SecretKey[PublicKey]): ...
