"""X448 (RFC 7748): key agreement with about 224 bits of security."""

from . import _agreement
from ._agreement_names import *

class PublicKey(_agreement.PublicKey): ...
class SecretKey(_agreement.SecretKey[PublicKey]): ...
