"""Results cached by text, so that a new note costs only that note.

A store is a folder of Parquet parts for one way of working on texts, such as one encoder or one term rule. Each text
has one row, found by its `text_hash`.
"""

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from notemart.core.cache import Cache
from notemart.core.files import private_folder, written_whole

USED = "used.arrow"  # the texts that the latest build asked for
ROWS_IN_A_PART = 100_000
TEXTS_IN_A_BATCH = 500
NO_HASHES = pl.Series("text_hash", [], pl.String)


def hash_of_text(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def text_hashes(texts: Iterable[str]) -> pl.Series:
    return pl.Series("text_hash", [hash_of_text(text) for text in texts], pl.String)


class TextStore:
    def __init__(self, cache: Cache, kind: str, key: str, schema: pl.Schema) -> None:
        """`key` must cover everything but the text that a result depends on. `schema` starts with `text_hash`."""
        self.cache, self.folder, self.schema = cache, cache.folder(kind) / key, schema

    def read(self, hashes: pl.Series) -> pl.DataFrame:
        """The stored rows of these texts."""
        return _rows_of(hashes, [pl.DataFrame(schema=self.schema), *_sound_parts(self.folder)])

    def missing(self, texts: pl.DataFrame) -> pl.DataFrame:
        """The distinct texts that have no stored row."""
        return _without(texts, self.read(texts["text_hash"]))

    def results(self, texts: pl.DataFrame, compute: Callable[[pl.DataFrame], Iterable[pl.DataFrame]]) -> pl.DataFrame:
        """A row for each distinct `text_hash`.

        `compute` is given the texts that the store lacks, if any. Each batch of rows that it yields is stored at once,
        so a build that is killed loses little.
        """
        parts = [self.read(texts["text_hash"])]
        self._mark_used(texts["text_hash"])
        missing = _without(texts, parts[0])
        if missing.height:
            for rows in compute(missing):
                _write_part(self.folder, rows)
                parts.append(rows)
        return pl.concat(parts)

    def _mark_used(self, hashes: pl.Series) -> None:
        if (build_start := self.cache.running_start()) is not None:
            # One build can ask twice, as two rules with the same terms do.
            hashes = pl.concat([used_since(self.folder, build_start), hashes]).unique()
        with written_whole(private_folder(self.folder) / USED) as partial:
            hashes.to_frame("text_hash").write_ipc(partial)


def in_batches(texts: pl.Series) -> list[list[Any]]:
    return [texts.slice(start, TEXTS_IN_A_BATCH).to_list() for start in range(0, len(texts), TEXTS_IN_A_BATCH)]


def cached_rows(
    cache: Cache,
    kind: str,
    key: str,
    texts: pl.DataFrame,
    schema: pl.Schema,
    compute: Callable[[list[list[Any]]], Iterable[pl.DataFrame]],
    owner: str = "text",
) -> pl.DataFrame:
    """Any number of rows for each distinct `owner` and `text_hash`. The rows of a text keep their order.

    The column `owner` holds the texts, or ids for them. `compute` is given batches of those that the store lacks, and
    gives a frame of `schema` for each. There `owner` says whose a row is, and is not stored.
    """
    columns = {name: dtype for name, dtype in schema.items() if name != owner}
    store = TextStore(cache, kind, key, pl.Schema({"text_hash": pl.String(), "rows": pl.List(pl.Struct(columns))}))

    def packed(missing: pl.DataFrame) -> Iterator[pl.DataFrame]:
        computed = compute(in_batches(missing[owner]))
        for rows, batch in zip(computed, missing.iter_slices(TEXTS_IN_A_BATCH), strict=True):
            by_text = rows.group_by(owner).agg(rows=pl.struct(list(columns)))
            # A text without rows is stored too, or it would be worked on in every build.
            yield batch.join(by_text, on=owner, how="left").select(store.schema.names())

    stored = store.results(texts, packed).drop_nulls("rows")
    return (
        texts.join(stored, on="text_hash", maintain_order="left").select(owner, "rows").explode("rows").unnest("rows")
    )


def used_since(folder: Path, since: int) -> pl.Series:
    """The texts that a store was last asked for, unless that was before a time in nanoseconds."""
    path = folder / USED
    try:
        if path.stat().st_mtime_ns < since:
            return NO_HASHES
        return pl.DataFrame(pa.ipc.open_file(path.read_bytes()).read_all())["text_hash"]
    except (OSError, pa.ArrowException):
        return NO_HASHES


def keep_only(folder: Path, hashes: pl.Series) -> None:
    """Rewrites a store without any trace of other texts."""
    older_files = list(folder.iterdir())
    if parts := _sound_parts(folder):
        for rows in _rows_of(hashes, parts).iter_slices(ROWS_IN_A_PART):
            _write_part(folder, rows)
    used = used_since(folder, 0)
    keeps_its_list = len(used) > 0 and used.is_in(hashes.implode()).all()
    for path in older_files:
        if path.name != USED or not keeps_its_list:
            path.unlink(missing_ok=True)


def prune_stores(cache: Cache, since: int) -> None:
    """Leaves in each store only the texts that a build has asked for since a time in nanoseconds."""
    encoders = list(cache.folder("vectors").iterdir())
    # Vectors are costly, so an embedder that is switched off keeps those of the texts that are still there.
    embedded = pl.concat([NO_HASHES, *(used_since(folder, since) for folder in encoders)])
    for folder in encoders:
        keep_only(folder, embedded)
    for folder in [path.parent for path in cache.root.glob(f"*/*/{USED}")]:
        if folder not in encoders:
            keep_only(folder, used_since(folder, since))


def _write_part(folder: Path, rows: pl.DataFrame) -> None:
    with written_whole(folder / f"{uuid4().hex}.parquet") as partial:
        pq.write_table(rows.to_arrow(), partial, write_page_checksum=True, use_dictionary=False)


def _sound_parts(folder: Path) -> list[pl.DataFrame]:
    parts = []
    for path in sorted(folder.glob("*.parquet")):
        try:
            # Read from memory, because Windows deletes no file that is open.
            part = pq.ParquetFile(pa.BufferReader(path.read_bytes()), page_checksum_verification=True)
            parts.append(pl.DataFrame(part.read()))
        except (OSError, pa.ArrowException):
            path.unlink()  # its texts are worked on again
    return parts


def _rows_of(hashes: pl.Series, parts: list[pl.DataFrame]) -> pl.DataFrame:
    text_hash = pl.col("text_hash")
    return pl.concat(parts).filter(text_hash.is_in(hashes.implode()) & text_hash.is_first_distinct())


def _without(texts: pl.DataFrame, stored: pl.DataFrame) -> pl.DataFrame:
    return texts.join(stored, on="text_hash", how="anti").unique("text_hash").sort("text_hash")
