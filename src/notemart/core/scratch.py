"""Rows that wait on disk, because they may not fit in memory. The files do not outlive their use."""

import mmap
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TYPE_CHECKING

import polars as pl
import pyarrow as pa

from notemart.core.files import private_folder

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

PIECE_BYTES = 32 * 2**20  # of a large table, that are worked on at a time
FETCHED_ROWS = 2048


class Spill:
    """Frames in their order. Its files go when it does."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.kept: list[pl.DataFrame | Path] = []

    @cached_property
    def _folder(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(dir=private_folder(self.scratch), ignore_cleanup_errors=True)

    @property
    def folder(self) -> Path:
        return Path(self._folder.name)

    @property
    def files(self) -> list[Path]:
        return [kept for kept in self.kept if isinstance(kept, Path)]

    def add(self, rows: pl.DataFrame, on_disk: bool) -> None:
        if on_disk:
            path = self.folder / f"{len(self.kept)}.parquet"
            rows.write_parquet(path, compression="lz4", statistics=False)
        self.kept.append(path if on_disk else rows)

    def frames(self) -> Iterator[pl.DataFrame]:
        for kept in self.kept:
            yield pl.read_parquet(kept, glob=False, hive_partitioning=False) if isinstance(kept, Path) else kept


def pieces_of(relation: "DuckDBPyRelation") -> Iterator[pa.Table]:
    """A query's rows, in one piece or more."""
    with relation.to_arrow_reader(FETCHED_ROWS) as reader:
        batches: list[pa.RecordBatch] = []
        size = 0
        for batch in reader:
            if size >= PIECE_BYTES:
                yield pa.Table.from_batches(batches)
                batches, size = [], 0
            batches.append(batch)
            size += batch.get_total_buffer_size()
        yield pa.Table.from_batches(batches, reader.schema)


def mapped(pieces: Iterable[pa.Table], scratch: Path) -> pl.DataFrame:
    """The pieces as one frame. If there are several, its text lies in a file, which is read only as it is used."""
    pieces = iter(pieces)
    first = list(islice(pieces, 2))
    if len(first) == 1:
        return pl.DataFrame(first[0])
    with TemporaryFile(dir=private_folder(scratch)) as file:
        with pa.ipc.new_stream(file, first[0].schema) as writer:
            for piece in chain(first, pieces):
                writer.write_table(piece.combine_chunks())
        file.flush()
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    batches = pa.ipc.open_stream(pa.py_buffer(memory))
    return pl.concat([pl.DataFrame(pa.Table.from_batches([batch])) for batch in batches], rechunk=False)


def runs_within(sizes: pl.Series, budget: int) -> list[slice]:
    """Consecutive positions, in runs whose sizes add up to about the budget."""
    lengths = ((sizes.cast(pl.Int64).cum_sum() - sizes) // budget).rle().struct.field("len")
    return [slice(end - length, end) for length, end in zip(lengths, lengths.cum_sum(), strict=True)]
