"""Reads the verdicts that a reviewer typed into a sheet, and checks them against the study's cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import polars as pl

from notemart.core.errors import NotemartError
from notemart.inputs.files import read_table
from notemart.inputs.mapping import mapped_column, named_column
from notemart.inputs.settings import File
from notemart.inputs.table import LINE, Table
from notemart.review.rounds import ROUND_COLUMNS
from notemart.review.samples import Sample
from notemart.review.sheet import QUEUE_COLUMNS, SAMPLE_COLUMNS
from notemart.review.verdict_log import UNSURE

OPTIONAL_COLUMNS = ("suggested", "labeller", "reviewer", "comment", "sample", "fingerprint")
MARKS_OF_A_QUEUE = {"rank", "label", "suggested"}
MARKS_OF_A_SAMPLE = {"passages"}
WORDS_FOR_UNSURE = (UNSURE, "u", "?", "not sure", "uncertain", "unclear")
YES_OR_NO = {"yes": "1", "y": "1", "true": "1", "no": "0", "n": "0", "false": "0"}
COMPARED_CHARACTERS = 20_000  # the sheet cuts long texts


@dataclass(frozen=True)
class ReviewedCases:
    """The study as it was last built."""

    tasks: pl.DataFrame  # task, kind, classes, labels
    task_cases: pl.DataFrame  # case_id, task
    fingerprints: pl.DataFrame  # case_id, fingerprint
    ids_are_row_numbers: bool
    read_texts: Callable[[], pl.DataFrame]  # case_id, task, text. It is large, and few sheets need it
    samples: Sequence[Sample]  # the oldest first


class SheetVerdicts(NamedTuple):
    corrections: pl.DataFrame  # the columns of a stored round
    readings: pl.DataFrame  # of samples' charts: sample, task, case_id, fingerprint, reviewer, comment, label


def read_verdicts(sheet: Path, cases: ReviewedCases) -> SheetVerdicts:
    """The sheet's filled rows. One on a validation sample's chart belongs to that, unless the sheet is the queue's."""
    table = read_table(sheet, File(), QUEUE_COLUMNS | SAMPLE_COLUMNS)
    case_id, task, verdict = (mapped_column(table, name, name) for name in ("case_id", "task", "verdict"))
    optional = {name: _optional_column(table, name) for name in OPTIONAL_COLUMNS}
    rows = table.rows.select(LINE, case_id=case_id.word(), task=task.word(), verdict=verdict.word(), **optional)
    has_verdict = rows["verdict"].is_not_null()
    if not has_verdict.any():
        raise NotemartError(f"{sheet.name} holds no verdict.")

    if cases.ids_are_row_numbers and "text" in table.columns and "fingerprint" not in table.columns:
        has_moved = _has_other_text(rows.with_columns(table.rows["text"]), cases.read_texts())
        case_id.refuse(has_verdict & has_moved, "this row number now belongs to another text. Export the sheet again.")
    rows = _follow_fingerprints(rows.with_columns(case_id=case_id.ids()), cases)

    rows = rows.with_columns(
        pl.col("task").str.to_lowercase(),
        pl.col("verdict").str.to_lowercase().str.replace(r"[.,]0+$", ""),
        labeller=pl.coalesce("labeller", "reviewer"),
    )
    known = cases.task_cases.with_columns(is_known=True)
    rows = rows.join(known, on=["case_id", "task"], how="left", maintain_order="left")
    case_id.refuse(has_verdict & rows["is_known"].is_null(), "this study has no such case in that task.")

    # A list of corrections may have a `sample` of its own meaning.
    is_ours = (pl.col("sample").str.replace(r"-\d+$", "") == pl.col("task")).fill_null(False)
    rows = rows.with_columns(sample=pl.when(is_ours).then("sample"))
    is_queue = bool(MARKS_OF_A_QUEUE.intersection(table.columns))
    must_be_drawn = rows["sample"].is_not_null() | bool(MARKS_OF_A_SAMPLE.intersection(table.columns))
    rows = _with_samples(rows, [] if is_queue else cases.samples, sheet)
    is_drawn = rows["sample"].is_not_null()
    case_id.refuse(
        has_verdict & must_be_drawn & ~is_drawn, "no stored sample holds this chart. Check the id, and --out."
    )

    rows = rows.join(_spellings(cases.tasks), on=["task", "verdict"], how="left", maintain_order="left")
    verdict.refuse(has_verdict & is_drawn & rows["label"].is_null(), f"not one of the task's choices, nor `{UNSURE}`.")
    is_no_choice = has_verdict & ~is_drawn & rows["value"].is_null()
    verdict.refuse(is_no_choice, "not one of the task's choices. Leave it empty if unsure.")
    chart = ["sample", "case_id", "task"]
    labels_given = pl.col("label").drop_nulls().n_unique().over(*chart, pl.col("labeller").str.to_lowercase())
    verdict.refuse(rows.select(labels_given > 1).to_series(), "one label has different verdicts.")

    readings = rows.filter(has_verdict & is_drawn).unique([*chart, "labeller"], maintain_order=True)
    return SheetVerdicts(
        rows.filter(has_verdict & ~is_drawn).select(ROUND_COLUMNS).unique().sort(ROUND_COLUMNS),
        readings.select("sample", "task", "case_id", "fingerprint", "comment", "label", reviewer="labeller"),
    )


def _with_samples(rows: pl.DataFrame, samples: Sequence[Sample], sheet: Path) -> pl.DataFrame:
    """Each row's `sample`, or null if that does not hold its chart. Those that name none are never split up."""
    drawn = {sample.name: set(sample.drawn["case_id"]) for sample in samples}
    unnamed: dict[str, str] = {}
    for task in {sample.task for sample in samples}:
        of_task = {sample.name: drawn[sample.name] for sample in samples if sample.task == task}
        unnamed[task] = _latest_holding(rows.filter(pl.col("sample").is_null(), task=task), of_task, sheet)
    found = []
    for task, case_id, named in rows.select("task", "case_id", "sample").iter_rows():
        name = named or unnamed.get(task)
        found.append(name if name and case_id in drawn.get(name, ()) else None)
    return rows.with_columns(sample=pl.Series(found, dtype=pl.String))


def _latest_holding(rows: pl.DataFrame, drawn: dict[str, set[str]], sheet: Path) -> str:
    """The latest sample that holds all of the sheet's sample charts, or else all those that have a verdict."""
    in_any = set[str]().union(*drawn.values())
    for listed in (rows, rows.drop_nulls("verdict")):
        charts = in_any.intersection(listed["case_id"])
        if holding := [name for name, cases in drawn.items() if charts <= cases]:
            return holding[-1]
    raise NotemartError(
        f"{sheet.name} mixes the charts of several samples ({', '.join(drawn)}). Add a column `sample` that names "
        "each row's, or import a sheet for each."
    )


def _optional_column(table: Table, name: str) -> pl.Series | pl.Expr:
    return mapped_column(table, name, name).word() if named_column(table, name) else pl.lit(None, pl.String)


def _has_other_text(rows: pl.DataFrame, texts: pl.DataFrame) -> pl.Series:
    """Whether each row's case now has another text than the sheet shows."""

    def comparable(column: str) -> pl.Expr:
        # Excel writes a carriage return as _x000D_.
        return pl.col(column).str.replace_all(r"\s|_x000D_", "").str.head(COMPARED_CHARACTERS)

    both = rows.join(texts, on=["case_id", "task"], how="left", maintain_order="left", suffix="_now")
    return both.select(comparable("text") != comparable("text_now")).to_series().fill_null(False)


def _follow_fingerprints(rows: pl.DataFrame, cases: ReviewedCases) -> pl.DataFrame:
    """Where ids are row numbers, they may have moved since the sheet was exported. Its fingerprints have not."""
    ids, fingerprints = cases.fingerprints["case_id"], cases.fingerprints["fingerprint"]
    current_id = pl.col("fingerprint").replace_strict(fingerprints, ids, default=None)
    rows = rows.with_columns(case_id=pl.when(pl.col("fingerprint").is_null()).then("case_id").otherwise(current_id))
    if not cases.ids_are_row_numbers:
        return rows.with_columns(fingerprint=pl.lit(None, pl.String))
    return rows.with_columns(fingerprint=pl.col("case_id").replace_strict(ids, fingerprints, default=None))


def _spellings(tasks: pl.DataFrame) -> pl.DataFrame:
    """What a reviewer may type, with the `label` that it means, and its `value` as a labels file would name it."""
    rows = []
    for task, kind, classes, labels in tasks.select("task", "kind", "classes", "labels").rows():
        class_of_label = dict(zip(labels, classes or labels, strict=True))
        # Later spellings win: if the classes are 1 and 2, then 1 means the class and not the label.
        meanings = dict.fromkeys(WORDS_FOR_UNSURE, UNSURE) | (YES_OR_NO if kind == "binary" else {})
        meanings |= {label: label for label in labels}
        meanings |= {name.lower(): label for label, name in class_of_label.items()}
        rows += [(task, spelling, label, class_of_label.get(label)) for spelling, label in meanings.items()]
    return pl.DataFrame(rows, dict.fromkeys(("task", "verdict", "label", "value"), pl.String), orient="row")
