"""A verdict for each of many Ed25519 signatures."""

import json

import numpy as np
import pyarrow as pa
import pytest

import curvet
from curvet import ed25519


def test_each_verdict_is_that_of_the_vectors(root):
    cases = json.loads((root / "crates/curvet/tests/vectors/ed25519.json").read_text())["cases"]
    cases = [case for case in cases if (len(case["public"]), len(case["signature"])) == (64, 128)] * 5
    publics, signatures = (bytes.fromhex("".join(case[name] for case in cases)) for name in ("public", "signature"))
    messages, expected = [bytes.fromhex(case["message"]) for case in cases], [case["valid"] for case in cases]
    for column, threads in [(messages, 1), (pa.array(messages), 2)]:
        ok = np.empty(len(cases), bool)
        assert ed25519.verify_each(publics, signatures, column, ok=ok, threads=threads) is None
        assert ok.tolist() == expected
    with pytest.raises(curvet.InvalidSignature) as refusal:
        ed25519.verify_each(publics, signatures, messages)
    assert refusal.value.index == expected.index(False)


def test_good_signatures_pass_and_lists_that_do_not_fit_are_refused():
    secret = ed25519.SecretKey.generate()
    publics, signatures = bytes(secret.public_key()) * 2, secret.sign(b"a") + secret.sign("é".encode())
    ed25519.verify_each(publics, signatures, [b"a", "é"])
    ed25519.verify_each(b"", b"", [])
    with pytest.raises(ValueError, match="2 public keys, 2 signatures and 1 messages"):
        ed25519.verify_each(publics, signatures, [b"a"])
    with pytest.raises(ValueError, match="ok has 3 bytes, not 2"):
        ed25519.verify_each(publics, signatures, [b"a", b"b"], ok=bytearray(3))
    with pytest.raises(TypeError, match="not writable"):
        ed25519.verify_each(publics, signatures, [b"a", b"b"], ok=bytes(2))
