import importlib
import json
from pathlib import Path

import pytest

import curvet

ROOT = Path(__file__).parents[3]
SYSTEMS = {name: importlib.import_module(f"curvet.{name}") for name in curvet.algorithms()}


def systems_with(constant, without=None):
    chosen = [
        name for name, module in SYSTEMS.items() if hasattr(module, constant) and not hasattr(module, without or "")
    ]
    return pytest.fixture(params=chosen)(lambda request: SYSTEMS[request.param])


system = systems_with("SECRET_BYTES")
agreement = systems_with("SHARED_BYTES", without="CIPHERTEXT_BYTES")
kem = systems_with("CIPHERTEXT_BYTES")
scheme = systems_with("SIGNATURE_BYTES")


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def known_cases(agreement):
    name = agreement.__name__.removeprefix("curvet.")
    return json.loads((ROOT / f"crates/curvet/tests/vectors/{name}.json").read_text())["cases"]
