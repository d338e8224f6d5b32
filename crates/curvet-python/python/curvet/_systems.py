"""The one definition of a system's module, such as `curvet.x25519`.

Type checkers do not run it. They read a stub for each system, which gives it two classes of its own.
"""

import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType

from . import _agreement, _hashing, _kem, _native, _sign, _verifying

# Each kind's definitions, and what it is for.
KINDS = {
    "agreement": (_agreement, "key agreement"),
    "kem": (_kem, "post-quantum key encapsulation"),
    "signature": (_sign, "signatures"),
}
FUNCTIONS_OF_ONE_SYSTEM: dict[str, list[Callable[..., object]]] = {
    "x25519": [_hashing.hash_to_curve_batch],
    "ed25519": [_verifying.verify_each],
}

PUBLIC_KEY_DOC = "Make one with `from_bytes` or `load`. It can be hashed, compared and pickled."
SECRET_KEY_DOC = "Make one with `generate`, `from_bytes` or `load`. It is wiped when freed, never printed or pickled."


def define(name: str) -> ModuleType:
    """Makes a system's module, and registers it where `import` and `pickle` look."""
    kind, security_bits, is_standard = _native.facts(name)
    definitions, purpose = KINDS[kind]
    system = definitions.System(name)

    module = importlib.util.module_from_spec(ModuleSpec(f"{__package__}.{name}", loader=None))
    module.__doc__ = f"{name}: {purpose}, with about {security_bits} bits of security."
    if not is_standard:
        module.__doc__ += " Use it only where you control both ends."

    common = {"__module__": module.__name__, "__slots__": (), "_system": system}
    public = type("PublicKey", (definitions.PublicKey,), {**common, "__doc__": PUBLIC_KEY_DOC})
    secret = type("SecretKey", (definitions.SecretKey,), {**common, "__doc__": SECRET_KEY_DOC, "_public_type": public})
    batches = [getattr(system, method) for method in dir(system) if method.endswith("_batch")]
    for value in public, secret, *batches, *FUNCTIONS_OF_ONE_SYSTEM.get(name, []):
        setattr(module, value.__name__, value)
    for part, size in system.sizes._asdict().items():
        if size:
            setattr(module, f"{part.upper()}_BYTES", size)

    sys.modules[module.__name__] = module
    return module
