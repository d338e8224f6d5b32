"""Verifying many Ed25519 signatures."""

from . import _batches, _native
from ._batches import Items, Packed, flags, packed, thread_count
from ._buffers import Writable
from ._errors import InvalidSignature


def verify_each(
    publics: Packed, signatures: Packed, messages: Items, *, ok: Writable | None = None, threads: int | None = None
) -> None:
    """Does what `verify` does for each packed public key and signature, and its message. A str counts as UTF-8.

    A bad signature or key raises InvalidSignature, unless `ok` is there to get 1 or 0 for each item.
    """
    keys, signed, place = packed("publics", publics, 32), packed("signatures", signatures, 64), flags(ok)
    if place is not None and place.readonly:
        raise TypeError("ok is not writable")
    if place is not None and len(place) != len(keys) // 32:
        raise ValueError(f"ok has {len(place)} bytes, not {len(keys) // 32}")
    verdicts = _native.verify_each(keys, signed, *_batches.messages(messages), thread_count(threads))
    if place is not None:
        place[:] = verdicts
    elif (index := verdicts.find(0)) >= 0:
        raise InvalidSignature(f"item {index}: the signature is not valid for that key and message", index)
