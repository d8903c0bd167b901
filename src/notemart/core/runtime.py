"""Cores, imports and libraries' switches, for a library that runs inside dbt's threads."""

import importlib
import os
import platform
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from types import ModuleType
from typing import TypeVar

from threadpoolctl import threadpool_limits

from notemart.core.version import __version__

Item = TypeVar("Item")
Result = TypeVar("Result")

# Nothing but a named model is downloaded. Every process that loads one, a Dask worker too, imports this module first.
os.environ.update(
    USE_HUB_KERNELS="NO",  # or transformers fetches executable kernels on a GPU
    DISABLE_SAFETENSORS_CONVERSION="1",  # or it asks an outside service to convert a model's .bin weights
    HF_HUB_DISABLE_TELEMETRY="1",
)

SQL_BYTES_A_CORE = 750 * 10**6

_import_lock = threading.RLock()
_cores_lock = threading.Lock()


def heavy_import(name: str) -> ModuleType:
    """Import a slow module at the moment it is needed. Two threads that import torch at once can crash."""
    with _import_lock:
        return importlib.import_module(name)


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item], most: int = 8) -> Iterator[Result]:
    """Results in order. Each item gets one core, so that its sums do not depend on the number of cores."""
    with _cores_lock, threadpool_limits(1):
        threads = min(most, core_count())
        pool = ThreadPoolExecutor(threads, initializer=threadpool_limits, initargs=(1, "openmp"))
        try:
            yield from pool.map(work, items)
        finally:
            pool.shutdown(cancel_futures=True)


def core_count() -> int:
    """Those that this process may use, under its affinity and its container's quota."""
    return heavy_import("joblib").cpu_count()


def sql_memory() -> str:
    """What DuckDB may hold before it works on disk. Left to itself, it fills 80% of the machine's memory."""
    with heavy_import("duckdb").connect() as connection:
        own = "select current_setting('threads'), parse_formatted_bytes(current_setting('memory_limit'))"
        [(cores, most)] = connection.sql(own).fetchall()
    return os.environ.get("NOTEMART_SQL_MEMORY") or f"{min(most, max(2, cores) * SQL_BYTES_A_CORE)} bytes"


def versions() -> dict[str, str]:
    """Of Python, and of the packages on which results depend."""
    packages = (
        "dbt-core",
        "duckdb",
        "numpy",
        "onnxruntime",
        "scikit-learn",
        "sentence-transformers",
        "skops",
        "torch",
        "transformers",
    )
    return {"notemart": __version__, "python": platform.python_version()} | {name: version(name) for name in packages}
