"""Each system's module is made at run time, and type checkers read a stub in its place."""

import importlib
import importlib.util
import pickle
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

import curvet
from curvet import x25519

# The base point, as version 0.1.0 pickled it.
RELEASED_PICKLE = (
    b"\x80\x05\x95n\0\0\0\0\0\0\0\x8c\x08builtins\x94\x8c\x07getattr\x94\x93\x94\x8c\rcurvet.x25519\x94\x8c\tPublicKey"
    b"\x94\x93\x94\x8c\nfrom_bytes\x94\x86\x94R\x94C \t" + bytes(31) + b"\x94\x85\x94R\x94."
)


@pytest.mark.parametrize(
    "program",
    [
        "import curvet; curvet.x25519.SecretKey.generate(); curvet.ristretto255.Scalar.generate()",
        "import curvet.x25519; curvet.x25519.SecretKey.generate()",
        "from curvet import x25519; x25519.SecretKey.generate()",
        "from curvet.x25519 import SecretKey; SecretKey.generate()",
        "from curvet.x25519 import *; SecretKey.generate()",
        f"import pickle; assert bytes(pickle.loads({RELEASED_PICKLE!r})) == bytes([9]) + bytes(31)",
    ],
)
def test_each_way_to_import_works_in_a_new_process(program: str) -> None:
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_public_key_is_pickled_as_it_was_released() -> None:
    assert pickle.dumps(x25519.PublicKey.from_bytes(bytes([9]) + bytes(31)), 5) == RELEASED_PICKLE


def test_a_module_can_be_found_and_its_functions_sent_to_workers(system: ModuleType) -> None:
    assert importlib.util.find_spec(system.__name__) is system.__spec__
    secrets, publics = system.generate_batch(1)
    assert pickle.loads(pickle.dumps(system.public_batch))(secrets) == publics


def test_a_type_checker_knows_each_name_and_keeps_the_systems_apart(tmp_path: Path) -> None:
    lines = ["import curvet"]
    for name in curvet.algorithms():
        module = importlib.import_module(f"curvet.{name}")
        other = "x448" if module is x25519 else "x25519"
        lines += [f"curvet.{name}.{attribute}" for attribute in dir(module) if not attribute.startswith("_")]
        lines += [
            f"own_{name}: curvet.{name}.PublicKey = curvet.{name}.SecretKey.generate().public_key()",
            f"other_{name}: curvet.{other}.PublicKey = curvet.{name}.SecretKey.generate().public_key()  # wrong",
            f"curvet.{name}.public_batch(secrets=7)  # wrong",
        ]
        sizes = ["SHARED_BYTES", "CIPHERTEXT_BYTES", "SIGNATURE_BYTES"]
        lines += [f"curvet.{name}.{size}  # wrong" for size in sizes if not hasattr(module, size)]
    lines += ["curvet.x25519.SecretKey.generate().exchange(own_x25519)"]
    lines += ["curvet.x25519.SecretKey.generate().exchange(own_fourq)  # wrong"]

    (tmp_path / "program.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    refused = {lines[int(number) - 1] for number in re.findall(r"program\.py:(\d+): error", report)}
    assert refused == {line for line in lines if line.endswith("# wrong")}, report
