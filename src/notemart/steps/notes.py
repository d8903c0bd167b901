"""The notes input, with what a reader sees of each note and whether it is in English."""

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.steps.build import Build
from notemart.steps.inputs import read_input
from notemart.text.language import is_english
from notemart.text.markup import plain_texts


def read_notes(build: Build, model: DuckDBPyRelation | None = None) -> pa.Table:
    """`plain_text` is null for a note without markup, and `is_english` is null if no rule of the study reads words."""
    notes = pl.DataFrame(read_input(build, "notes", model))
    plain = plain_texts(notes["text"])
    has_rules = build.plan.term_rules_run() or build.study.reports
    judged = plain.drop_nulls().unique() if has_rules else plain.clear()
    verdicts = pl.Series([is_english(text) for text in judged], dtype=pl.Boolean)
    return notes.with_columns(
        plain_text=pl.when(plain != notes["text"]).then(plain.str.strip_chars()),
        is_english=pl.lit(plain).replace_strict(judged, verdicts, default=None, return_dtype=pl.Boolean),
    ).to_arrow()
