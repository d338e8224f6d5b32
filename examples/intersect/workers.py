"""Where one party's multiplications run."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Workers:
    map: Callable[[Callable[[Any], bytes], Iterable[Any]], Iterable[bytes]]
    # For each task; None means all cores.
    threads: int | None


@contextmanager
def connect(scheduler: str | None) -> Iterator[Workers]:
    """This machine, or else the Dask cluster at that address."""
    if scheduler is None:
        yield Workers(map, None)
        return
    try:
        from distributed import Client
    except ImportError:
        raise ValueError("a scheduler needs Dask: pip install 'dask[distributed]'") from None

    with Client(scheduler, set_as_default=False) as client:

        def on_cluster(task: Callable[[Any], bytes], chunks: Iterable[Any]) -> Iterable[bytes]:
            # A graph for each chunk keeps every message small, and lets a lost worker's share be done again.
            futures = [client.submit(task, chunk, pure=False) for chunk in chunks]
            return [future.result() for future in futures]

        # Dask already runs a task on each core.
        yield Workers(on_cluster, 1)
