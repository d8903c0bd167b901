"""Results cached by text, so that a new note costs only that note.

A store is a folder of Parquet parts for one way of working on texts, such as one encoder or one term rule. Each text
has one row, found by its `text_hash`.
"""

import time
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from notemart.core.cache import Cache
from notemart.core.files import private_folder, written_whole
from notemart.core.scratch import runs_within

USED = "used.arrow"  # the texts that the latest build asked for
ROWS_IN_A_PART = 100_000
BYTES_IN_A_BATCH = 300_000
BYTES_FOR_ANY_TEXT = 600  # what a text costs, however short it is
SECONDS_BETWEEN_PARTS = 10  # the most work that a killed build loses
NO_HASHES = pl.Series("text_hash", [], pl.String)


def hash_of_text(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def text_hashes(texts: Iterable[str | None]) -> pl.Series:
    return pl.Series("text_hash", [None if text is None else hash_of_text(text) for text in texts], pl.String)


class TextStore:
    def __init__(self, cache: Cache, kind: str, key: str, schema: pl.Schema) -> None:
        """`key` must cover everything but the text that a result depends on. `schema` starts with `text_hash`."""
        self.cache, self.folder, self.schema = cache, cache.folder(kind) / key, schema

    def read(self, hashes: pl.Series) -> pl.DataFrame:
        """The stored rows of these texts."""
        return _rows_of(hashes, [self.read_all()])

    def read_all(self) -> pl.DataFrame:
        """A text can have several rows, which are alike."""
        return pl.concat([pl.DataFrame(schema=self.schema), *_sound_parts(self.folder)])

    def take(self, hashes: pl.Series) -> pl.DataFrame:
        """As `read`, and notes that this build uses these texts."""
        rows = self.read(hashes)
        self.mark_used(hashes)
        return rows

    def add(self, rows: pl.DataFrame) -> None:
        _write_part(self.folder, rows)

    def missing(self, texts: pl.DataFrame) -> pl.DataFrame:
        """The distinct texts that have no stored row."""
        return _without(texts, self.read(texts["text_hash"]))

    def results(self, texts: pl.DataFrame, compute: Callable[[pl.DataFrame], Iterable[pl.DataFrame]]) -> pl.DataFrame:
        """A row for each distinct `text_hash`.

        `compute` is given the texts that the store lacks, if any. Each batch of rows that it yields is stored at once,
        so a build that is killed loses little.
        """
        parts = [self.take(texts["text_hash"])]
        missing = _without(texts, parts[0])
        if missing.height:
            for rows in compute(missing):
                self.add(rows)
                parts.append(rows)
        return pl.concat(parts)

    def mark_used(self, hashes: pl.Series) -> None:
        if (build_start := self.cache.running_start()) is not None:
            # One build can ask twice, as two rules with the same terms do.
            hashes = pl.concat([used_since(self.folder, build_start), hashes]).unique()
        with written_whole(private_folder(self.folder) / USED) as partial:
            hashes.to_frame("text_hash").write_ipc(partial)


class RowStore:
    """Any number of rows for each of some texts. Without a cache, it only collects them."""

    def __init__(self, cache: Cache | None, kind: str, key: str, schema: pl.Schema, hashes: pl.Series) -> None:
        """`schema` starts with `text_hash`."""
        self.columns = {name: dtype for name, dtype in schema.items() if name != "text_hash"}
        packed = pl.Schema({"text_hash": pl.String(), "rows": pl.List(pl.Struct(self.columns))})
        self.store = TextStore(cache, kind, key, packed) if cache else None
        stored = self.store.take(hashes) if self.store else pl.DataFrame(schema=packed)
        self.missing = hashes.filter(~hashes.is_in(stored["text_hash"].implode())).unique(maintain_order=True)
        self._found = [stored.drop_nulls("rows").explode("rows").unnest("rows")]
        self._unsaved: list[tuple[pl.Series, pl.DataFrame]] = []
        self._saved_at = time.monotonic()

    def add(self, hashes: pl.Series, rows: pl.DataFrame) -> None:
        """All the rows of these texts. A text without any is stored too, or it would be worked on in every build."""
        self._found.append(rows)
        self._unsaved.append((hashes, rows))
        if time.monotonic() - self._saved_at > SECONDS_BETWEEN_PARTS:
            self._save()

    def rows(self) -> pl.DataFrame:
        """Those that were stored, and those that were added. The rows of a text keep their order."""
        self._save()
        return pl.concat(self._found).sort("text_hash", maintain_order=True)

    def _save(self) -> None:
        unsaved, self._unsaved, self._saved_at = self._unsaved, [], time.monotonic()
        if self.store and any(len(hashes) for hashes, _ in unsaved):
            texts = pl.concat(hashes for hashes, _ in unsaved).to_frame("text_hash")
            by_text = (
                pl.concat(rows for _, rows in unsaved).group_by("text_hash").agg(rows=pl.struct(list(self.columns)))
            )
            self.store.add(texts.join(by_text, on="text_hash", how="left"))


def runs_of_texts(texts: pl.Series) -> list[slice]:
    """Batches that are each a moment's work."""
    return runs_within(texts.str.len_bytes() + BYTES_FOR_ANY_TEXT, BYTES_IN_A_BATCH)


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
    text_hash = pl.col("text_hash")
    return texts.filter(~text_hash.is_in(stored["text_hash"].implode()) & text_hash.is_first_distinct()).sort(text_hash)
