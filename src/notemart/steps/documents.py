"""A case's text in a field. The warehouse holds each note once, so a case's notes are joined only as they are read."""

from collections.abc import Iterator

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.core.scratch import PIECE_BYTES, mapped, pieces_of, runs_within
from notemart.steps.build import Build

BETWEEN_PARTS = "\n\n"


def read_documents(build: Build, documents: DuckDBPyRelation, texts: DuckDBPyRelation) -> pl.DataFrame:
    """The rows of `documents`, each with its `text`. Cases that have the same text share one copy."""
    distinct = documents.select("text_hash, note_hashes, code_text, characters").distinct()
    wanted = texts.join(distinct.select("unnest(note_hashes) as text_hash"), "text_hash", "semi")
    notes = mapped(pieces_of(wanted), build.scratch)
    notes = notes.filter(pl.col("text_hash").is_first_distinct())
    parts = distinct.pl().unique("text_hash", maintain_order=True)
    is_one_note = (pl.col("note_hashes").list.len() == 1) & pl.col("code_text").is_null()
    joined = mapped(_joined(parts.filter(~is_one_note), notes), build.scratch)
    # A text that is one note has that note's hash.
    by_hash = pl.concat([notes, joined.join(notes.select("text_hash"), on="text_hash", how="anti")], rechunk=False)
    rows = documents.select("case_id, field, timeframe, text_hash, codes").pl()
    return rows.with_columns(text=_texts_of(rows["text_hash"], by_hash))


def _texts_of(hashes: pl.Series, texts: pl.DataFrame) -> pl.Series:
    """The text of each hash. It points into `texts`, where a join might copy."""
    positions = hashes.replace_strict(texts["text_hash"], pl.int_range(texts.height, eager=True), return_dtype=pl.Int64)
    return texts["text"].gather(positions.cast(pl.Int64))


def _joined(documents: pl.DataFrame, notes: pl.DataFrame) -> Iterator[pa.Table]:
    numbered = notes.select("text_hash").with_row_index("position")
    for run in runs_within(documents["characters"], PIECE_BYTES) or [slice(0, 0)]:
        batch = documents[run].with_row_index("row")
        parts = batch.select("row", text_hash="note_hashes").explode("text_hash")
        parts = parts.join(numbered, on="text_hash", maintain_order="left")
        of_notes = parts.select("row", text=notes["text"].gather(parts["position"]))
        of_notes = of_notes.group_by("row").agg(pl.col("text").str.join(BETWEEN_PARTS))
        text = pl.concat_str("text", "code_text", separator=BETWEEN_PARTS, ignore_nulls=True)
        yield batch.join(of_notes, on="row", how="left").select("text_hash", text).to_arrow()
