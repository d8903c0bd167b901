"""Work in other processes: on a Dask cluster if the study names one, or else on this machine's cores.

Workers are sent their data, and never open DuckDB.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from notemart.core.errors import NotemartError
from notemart.core.runtime import core_count, heavy_import

Item = TypeVar("Item")
Result = TypeVar("Result")

WAIT_SECONDS = 60
MOST_PENDING = 256  # items that a cluster holds at a time
SECONDS_ALONE = 1.5  # about what it takes to start a process
IDLE_SECONDS = 5  # after which a process ends, and frees its memory

_one_at_a_time = threading.Lock()  # a worker is a process, and its thread limits are shared


def in_processes(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Results in order, for work that holds Python's lock. A short job is done before any process is started."""
    items, deadline = iter(items), time.monotonic() + SECONDS_ALONE
    for item in items:
        yield work(item)
        if time.monotonic() > deadline and core_count() > 1:
            break
    if len(following := list(islice(items, 3))) < 3:
        yield from map(work, following)
        return
    joblib, packed = heavy_import("joblib"), heavy_import("cloudpickle").dumps(work)
    with joblib.parallel_config("loky", idle_worker_timeout=IDLE_SECONDS):
        in_parallel = joblib.Parallel(core_count(), return_as="generator", batch_size=1, max_nbytes=None)
    yield from in_parallel(joblib.delayed(_unpacked_and_applied)(packed, item) for item in chain(following, items))


def spread(
    scheduler: str | None,
    work: Callable[[Item], Result],
    items: Iterable[Item],
    locally: Callable[[Callable[[Item], Result], Iterable[Item]], Iterator[Result]] = map,
) -> Iterator[Result]:
    """Results in order. Dask runs again whatever a lost worker had."""
    items = iter(items)
    if not (scheduler and (first := list(islice(items, 1)))):
        yield from locally(work, items)
        return
    try:
        distributed = heavy_import("distributed")
        client = distributed.Client(scheduler, set_as_default=False)
    except ImportError:
        raise NotemartError('A `scheduler` needs Dask: pip install "distributed>=2026.1".') from None
    except OSError:
        raise NotemartError(f"No Dask scheduler answers at {scheduler}.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except TimeoutError:
            raise NotemartError(f"The Dask scheduler at {scheduler} has no workers.") from None
        # As a task of its own, the shared work is sent once, and can be rebuilt if every copy is lost.
        shared = client.submit(_Shared, heavy_import("cloudpickle").dumps(work), pure=False)
        futures = (client.submit(_applied, shared, [item], pure=False) for item in chain(first, items))
        pending = deque(islice(futures, MOST_PENDING))
        while pending:
            yield pending.popleft().result()
            pending.extend(islice(futures, 1))


class _Shared:
    """Travels between workers as bytes, and is unpacked once on each."""

    def __init__(self, packed: bytes) -> None:
        self.packed, self.work = packed, None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Shared, (self.packed,)


def _applied(shared: _Shared, item: list[Any]) -> Any:
    with _one_at_a_time, heavy_import("threadpoolctl").threadpool_limits(1):
        work = shared.work = shared.work or heavy_import("cloudpickle").loads(shared.packed)
        return work(item[0])


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Any:
    return heavy_import("cloudpickle").loads(packed)


def _unpacked_and_applied(packed: bytes, item: Any) -> Any:
    return _unpacked(packed)(item)
