"""Key agreement on a Kummer surface. Use it only where you control both ends."""

from . import _agreement
from ._agreement_names import *

class PublicKey(_agreement.PublicKey): ...
class SecretKey(_agreement.SecretKey[PublicKey]): ...
