"""The tables that models learn from. Each is loaded only if a model reads it."""

import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import polars as pl

Loader = Callable[[], pl.DataFrame]


class Tables(Mapping[str, pl.DataFrame]):
    """By name, such as cases, task_labels, attributes, documents and value_summaries."""

    def __init__(self, given: Mapping[str, pl.DataFrame | Loader]) -> None:
        self._given = dict(given)
        self._lock = threading.Lock()  # the loaders share one connection

    def __getitem__(self, name: str) -> pl.DataFrame:
        with self._lock:
            table = self._given[name]
            if not isinstance(table, pl.DataFrame):
                table = self._given[name] = table()
            return table

    def __iter__(self) -> Iterator[str]:
        return iter(self._given)

    def __len__(self) -> int:
        return len(self._given)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the frames, and nothing of where they came from."""
        return Tables, (dict(self),)
