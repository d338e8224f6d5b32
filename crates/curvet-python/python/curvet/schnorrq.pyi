"""SchnorrQ signatures on FourQ. Use it only where you control both ends."""

from . import _sign
from ._sign_names import *

class PublicKey(_sign.PublicKey): ...
class SecretKey(_sign.SecretKey[PublicKey]): ...
