"""A batch that is interrupted, or runs out of memory, leaves nothing half done and does not abort."""

import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator

import pytest

from curvet import x25519

KEY = x25519.SecretKey.from_bytes(bytes(range(32)))
PEER = bytes([9]) + bytes(31)
# Far more than a batch does between two looks for a signal.
MANY = 500_000

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@pytest.fixture
def interrupt_when() -> Iterator[Callable[[Callable[[], bool]], None]]:
    """Sends Ctrl-C from another thread once a condition holds. That thread runs only if the batch releases the GIL."""

    def watch(has_started: Callable[[], bool]) -> None:
        while not has_started():
            pass
        signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda has_started: threading.Thread(target=watch, args=[has_started], daemon=True).start()
    signal.signal(signal.SIGINT, handler)


def test_an_interrupted_batch_wipes_its_outputs(interrupt_when: Callable[..., None]) -> None:
    out, ok = bytearray(32 * MANY), bytearray(MANY)
    interrupt_when(lambda: ok[0])
    with pytest.raises(KeyboardInterrupt):
        KEY.exchange_many(PEER * MANY, out=out, ok=ok, threads=1)
    assert out.count(0) == len(out) and ok.count(0) == len(ok)


def test_an_interrupted_batch_puts_back_the_input_that_it_overwrote(interrupt_when: Callable[..., None]) -> None:
    room = bytearray(bytes(32) + PEER * MANY)
    interrupt_when(lambda: room[32:64] != PEER)
    with pytest.raises(KeyboardInterrupt):
        KEY.exchange_many(memoryview(room)[32:], out=memoryview(room)[:-32], threads=1)
    assert room == bytes(32) + PEER * MANY


def test_a_refusal_leaves_the_other_results_in_out() -> None:
    out = bytearray(b"\xff" * 64)
    with pytest.raises(ValueError, match="item 0"):
        KEY.exchange_many(bytes(32) + PEER, out=out)
    assert out == bytes(32) + bytes(KEY.public_key())


PRELUDE = """
import resource
from curvet import InvalidCiphertext, ed25519, sntrup761, x25519

def leave_memory(spare):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + spare, resource.RLIM_INFINITY))
"""


def output_of(program: str) -> str:
    done = subprocess.run([sys.executable, "-c", PRELUDE + program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@on_linux
@pytest.mark.parametrize(
    "call, error",
    [
        ("x25519.public_batch(large, out=large)", "MemoryError"),
        ("x25519.exchange_batch(large, large, ok=memoryview(large)[: 2**20])", "MemoryError"),
        ("x25519.public_batch(large)", "MemoryError"),
        ("x25519.generate_batch(2**20)", "MemoryError"),
        ("x25519.hash_to_curve_batch([b''] * 2**17, dst='tag')", "MemoryError"),
        ("signer.sign(large)", "MemoryError"),
        ("kem.decapsulate(large)", "InvalidCiphertext"),
        ("x25519.SecretKey.load(large)", "KeyFileError"),
    ],
)
def test_a_large_input_in_little_memory_is_an_exception(call: str, error: str) -> None:
    program = f"""
large, signer, kem = bytearray(b"9") * 2**25, ed25519.SecretKey.generate(), sntrup761.SecretKey.generate()
leave_memory(2**22)
try:
    {call}
except Exception as error:
    print(type(error).__name__, large.count(b"9") == len(large))
"""
    assert output_of(program) == f"{error} True"


@on_linux
def test_a_batch_does_without_threads_that_memory_cannot_hold() -> None:
    # Somewhere in this range a thread's stack of 2 MiB would fit, and nothing more.
    program = """
items = [b"item"] * 129
expected = x25519.hash_to_curve_batch(items, dst="tag", threads=1)
for spare in range(2**21, 2**21 + 2**15, 2**12):
    leave_memory(spare)
    assert x25519.hash_to_curve_batch(items, dst="tag", threads=32) == expected
print("done")
"""
    assert output_of(program) == "done"
