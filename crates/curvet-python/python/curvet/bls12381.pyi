"""BLS signatures on BLS12-381, in the basic suite."""

from . import _sign
from ._sign_names import *

class PublicKey(_sign.PublicKey): ...
class SecretKey(_sign.SecretKey[PublicKey]): ...
