"""The notes input, with what a reader sees of each note, whether it is in English, and the hashes that stand for it."""

from collections.abc import Iterator
from functools import partial

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.core.cache import source_fingerprint
from notemart.core.text_store import TextStore, text_hashes
from notemart.steps.build import Build
from notemart.steps.inputs import read_input
from notemart.text.language import is_english
from notemart.text.markup import plain_texts

TRIMMED = " \t\r\n"
LANGUAGES = pl.Schema({"text_hash": pl.String(), "is_english": pl.Boolean()})


def read_notes(build: Build, model: DuckDBPyRelation | None = None) -> pa.Table | pa.RecordBatchReader:
    """`plain_text` is null for a note without markup, and `is_english` is null if no rule of the study reads words."""
    has_rules = build.plan.term_rules_run() or build.study.reports
    languages = TextStore(build.cache, "languages", source_fingerprint("text"), LANGUAGES) if has_rules else None
    return read_input(build, "notes", model, partial(_described, languages))


def _described(languages: TextStore | None, notes: pl.DataFrame) -> pl.DataFrame:
    stored, plain = notes["text"], plain_texts(notes["text"])
    trimmed = stored.str.strip_chars(TRIMMED)
    without_markup = plain.set((plain == stored).fill_null(True), None).str.strip_chars()
    notes = notes.with_columns(
        # Most readers want the text trimmed, which DuckDB is slow to do.
        text=trimmed,
        space_before=stored.str.extract(f"^([{TRIMMED}]*)"),
        space_after=stored.str.tail(stored.str.len_bytes() - stored.str.strip_chars_end(TRIMMED).str.len_bytes()),
        plain_text=without_markup,
        text_hash=text_hashes(trimmed),
        text_length=trimmed.str.len_chars().cast(pl.Int64),
        plain_hash=text_hashes(without_markup),
        plain_length=without_markup.str.len_chars().cast(pl.Int64),
    )
    if languages is None or not plain.count():
        return notes.with_columns(is_english=pl.lit(None, pl.Boolean))
    judged = languages.results(notes.select("text_hash", text=plain).drop_nulls(), _judged)
    return notes.join(judged, on="text_hash", how="left", maintain_order="left")


def _judged(texts: pl.DataFrame) -> Iterator[pl.DataFrame]:
    yield texts.select("text_hash", is_english=pl.Series(map(is_english, texts["text"]), dtype=pl.Boolean))
