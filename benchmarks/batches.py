"""Scores a method on a batch of labelled reports. The benchmark and the tests share it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

from notemart.core.text_store import text_hashes
from notemart.extraction.rules import Rules
from notemart.extraction.values import extracted_rows
from notemart.study.loading import load_study

REPORTS = Path(__file__).parent / "reports"
STUDIES = {"echo": "echo", "renal": "utd"}
ROUNDING = 0.0051  # half of the second decimal, which is as far as reports round


class Scores(NamedTuple):
    recall: float
    precision: float
    f1_on_yes: float | None  # None for a report type without that class


@cache
def shipped_rules(kind: str) -> Rules:
    return Rules(load_study(STUDIES.get(kind, kind)).reports[kind].type)


def notes_and_labels(notes_file: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    labels_file = notes_file.with_name(notes_file.name.replace("_notes", "_labels"))
    return pl.read_csv(notes_file, infer_schema=False), pl.read_csv(labels_file, infer_schema=False)


def judged(notes_file: Path) -> pl.DataFrame:
    """The rules' values in a batch, as `judged_rows` gives them."""
    rules = shipped_rules(notes_file.name.split("_")[0])
    notes, labels = notes_and_labels(notes_file)
    return judged_rows(
        extracted_rows(rules, rules.report_type.columns, notes["text"].unique().to_list()), notes, labels
    )


def judged_rows(rows: pl.DataFrame, notes: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """A row for each note and field that is labelled or extracted: `value`, `found`, `status` and `is_right`."""
    value = pl.coalesce("value_text", pl.col("value_number").cast(pl.String))
    notes = notes.with_columns(text_hashes(notes["text"]))
    extracted = notes.join(rows.drop_nulls("status"), on="text_hash").select(
        "note_id",
        "field",
        "status",
        "evidence",
        "probability",
        found=pl.when(pl.col("status").is_in(["stated", "default"])).then(value),
    )
    rows = labels.join(extracted, on=["note_id", "field"], how="full", coalesce=True)
    gap = (pl.col("value").cast(float, strict=False) - pl.col("found").cast(float, strict=False)).abs()
    is_right = (pl.col("value") == pl.col("found")) | (gap < ROUNDING)
    return rows.filter(pl.col("value").ne_missing("?")).with_columns(is_right=is_right.fill_null(False))


def scores(rows: pl.DataFrame) -> Scores:
    right = rows.filter("is_right")
    yes_labelled_or_found = rows.filter(value="yes").height + rows.filter(found="yes").height
    return Scores(
        recall=right.height / rows["value"].count(),
        precision=right.height / rows["found"].count(),
        f1_on_yes=2 * right.filter(value="yes").height / yes_labelled_or_found if yes_labelled_or_found else None,
    )
