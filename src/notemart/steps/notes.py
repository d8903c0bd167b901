"""The notes input, with what a reader sees of each note, whether it is in English, and the hashes that stand for it."""

from functools import partial

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.core.cache import Cache, source_fingerprint
from notemart.core.text_store import NO_HASHES, TextStore, text_hashes
from notemart.steps.build import Build
from notemart.steps.inputs import read_input
from notemart.text.language import is_english
from notemart.text.markup import plain_texts

TRIMMED = " \t\r\n"
LANGUAGES = pl.Schema({"text_hash": pl.String(), "is_english": pl.Boolean()})


def read_notes(build: Build, model: DuckDBPyRelation | None = None) -> pa.Table | pa.RecordBatchReader:
    """`plain_text` is null for a note without markup, and `is_english` is null if no rule of the study reads words."""
    if not (build.plan.term_rules_run() or build.study.reports):
        return read_input(build, "notes", model, partial(_described, None))
    languages = _Languages(build.cache)
    notes = read_input(build, "notes", model, partial(_described, languages))
    languages.store.mark_used(pl.concat(languages.used))
    return notes


class _Languages:
    """Whether texts are in English. The cache is read once, however many pieces the notes come in."""

    def __init__(self, cache: Cache) -> None:
        self.store = TextStore(cache, "languages", source_fingerprint("text"), LANGUAGES)
        self.known = self.store.read_all()
        self.used = [NO_HASHES]

    def of(self, hashes: pl.Series, texts: pl.Series) -> pl.Series:
        self.used.append(hashes.drop_nulls())
        known = self.known.filter(pl.col("text_hash").is_in(hashes.implode()))
        is_new = ~hashes.is_in(known["text_hash"].implode()) & hashes.is_first_distinct()
        verdicts = pl.Series("is_english", map(is_english, texts.filter(is_new)), pl.Boolean)
        new = pl.DataFrame([hashes.filter(is_new), verdicts])
        if new.height:
            self.store.add(new)
        judged = pl.concat([known, new]).unique("text_hash")
        return hashes.to_frame().join(judged, on="text_hash", how="left", maintain_order="left")["is_english"]


def _described(languages: _Languages | None, notes: pl.DataFrame) -> pl.DataFrame:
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
    return notes.with_columns(
        is_english=languages.of(notes["text_hash"], plain) if languages else pl.lit(None, pl.Boolean)
    )
