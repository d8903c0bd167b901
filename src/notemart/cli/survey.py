"""Looks at a folder's files for `notemart init`, and guesses what a study could read from them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import polars as pl

from notemart.core.errors import NotemartError
from notemart.inputs.contract import CONTRACTS
from notemart.inputs.files import find_file, holds_only_reports, read_table
from notemart.inputs.formats import EXTENSIONS
from notemart.inputs.headings import is_plainly_a_patient_id, standard_headings
from notemart.inputs.missing import NO_ANSWER
from notemart.inputs.settings import File
from notemart.inputs.table import LINE
from notemart.inputs.values import Column

# Columns of `cases`, each with the headings that are taken for it.
LIKELY_HEADINGS = {
    "case_id": r"(case|note|report|encounter|visit|admission|hadm|study|record|accession)_?(id|no|number)|u?id",
    "age_years": r"age(_years)?",
    "sex": r"sex|gender",
    "site": r"site|hospital|centre|center",
}
COVARIATES = ("age_years", "sex")
OUTCOME_HEADING = re.compile(r"label|outcome|target|death|died|mortality|readmi|complication|positive|^y$")
YES_OR_NO = {"0", "1", "0.0", "1.0", "true", "false", "yes", "no", "y", "n", "t", "f"}
NEGATIVE_CLASS = re.compile(r"neg(ative)?|absent|normal|alive|survived|benign|control|healthy|none|no[nt]?[ _-].*")
MOST_CLASSES = 10

Cells = dict[str, pl.Series]  # by column


class TaskGuess(NamedTuple):
    kind: str
    classes: list[str]  # empty for a continuous task, and for labels that say yes or no


@dataclass(frozen=True)
class WideFile:
    """A table with a row for each case, and what its columns seem to be."""

    name: str
    case_columns: dict[str, str]  # standard columns, each with a heading or SQL
    text_columns: list[str]
    outcome_columns: dict[str, str]  # by task
    other_binary_columns: list[str]


@dataclass(frozen=True)
class Survey:
    notes: pl.Series
    tasks: dict[str, TaskGuess]
    covariates: list[str]
    has_measurements: bool
    is_dated: bool = False  # whether every note and case has its time
    has_subfolders: bool = False  # of a folder of notes
    wide_file: WideFile | None = None  # None if the files are the standard inputs


def survey_folder(data: Path) -> Survey:
    notes = _standard_input(data, "notes")
    has_measurements = _standard_input(data, "measurements") is not None
    if notes is None:
        is_standard = has_measurements
    else:
        # A lone notes file with its outcomes beside the text is a wide one.
        is_alone = not (find_file(data, "cases") or find_file(data, "labels"))
        is_standard = not (is_alone and any(map(OUTCOME_HEADING.search, notes.columns)))
    if is_standard:
        return _survey_standard_inputs(data, notes, has_measurements)
    return _survey_wide_file(data, has_measurements)


def _standard_input(data: Path, name: str) -> pl.DataFrame | None:
    """An input's rows, if the folder has them in a form that needs no mapping."""
    path = find_file(data, name)
    if path is None and name == "notes" and holds_only_reports(data):
        path = data
    if path is None:
        return None
    contract = CONTRACTS[name]
    table = read_table(path, File(), contract.columns, is_data_folder=path == data)
    headings = standard_headings(table, contract.columns)
    if not all(column in headings for column in contract.required):
        return None
    return table.rows.rename({heading: target for target, heading in headings.items()})


def _survey_standard_inputs(data: Path, notes: pl.DataFrame | None, has_measurements: bool) -> Survey:
    cases, labels = _standard_input(data, "cases"), _standard_input(data, "labels")
    labels_by_task = {}
    if labels is not None:
        task_name = pl.col("task").str.strip_chars().str.to_lowercase()
        for (task,), rows in labels.group_by(task_name, maintain_order=True):
            if re.fullmatch(r"[a-z][a-z0-9_]*", task or ""):
                labels_by_task[task] = rows["value"]
    return Survey(
        notes=pl.Series([], dtype=pl.String) if notes is None else notes["text"].cast(pl.String).drop_nulls(),
        tasks=_guess_tasks(labels_by_task),
        covariates=[name for name in COVARIATES if cases is not None and name in cases.columns],
        has_measurements=has_measurements,
        is_dated=_is_filled(notes, "written_at") and _is_filled(cases, "index_at"),
        has_subfolders=_is_filled(notes, "folder"),
    )


def _survey_wide_file(data: Path, has_measurements: bool) -> Survey:
    """The largest table is taken to have a row for each case."""
    files = [path for path in data.iterdir() if path.name.lower().endswith(EXTENSIONS)]
    if not files:
        raise NotemartError(f"{data} holds no CSV, xlsx, Parquet or .txt file.")
    largest = max(files, key=lambda path: path.stat().st_size)
    table = read_table(largest, File(), ["text", "id", "label", *LIKELY_HEADINGS])
    cells = {name: Column(table, table.rows[name], name).word() for name in table.columns}

    case_columns = _guess_case_columns(cells)
    texts = [name for name in cells if name not in case_columns.values() and (name == "text" or _is_text(cells[name]))]
    if not texts:
        raise NotemartError(f"{table.file} has no column that looks like text. docs/inputs.md says how to map files.")
    case_columns["case_id"] = _guess_case_id(cells, case_columns, texts)

    binary = [
        name
        for name in cells
        if name not in case_columns.values() and re.match("[a-z]", name) and _is_yes_or_no(cells[name])
    ]
    outcomes = [
        name for name in cells if OUTCOME_HEADING.search(name) and name not in texts and _guess_task(cells[name])
    ]
    if not outcomes:
        outcomes = binary[-1:]
    outcome_columns = {_task_name(name): name for name in outcomes}
    other_binary = [name for name in binary if name not in outcomes]
    return Survey(
        notes=cells[texts[0]].drop_nulls(),
        tasks=_guess_tasks({task: cells[name] for task, name in outcome_columns.items()}),
        covariates=[name for name in COVARIATES if name in case_columns],
        has_measurements=has_measurements,
        wide_file=WideFile(table.file, case_columns, texts, outcome_columns, other_binary),
    )


def _guess_case_columns(cells: Cells) -> dict[str, str]:
    columns = {}
    for target, pattern in LIKELY_HEADINGS.items():
        if matching := [name for name in cells if re.fullmatch(pattern, name)]:
            columns[target] = matching[0]
    if patient_ids := [name for name in cells if is_plainly_a_patient_id(name)]:
        columns["patient_id"] = patient_ids[0]
    if "age_years" in columns and not _is_numeric(cells[columns["age_years"]]):
        del columns["age_years"]
    return columns


def _guess_case_id(cells: Cells, case_columns: dict[str, str], texts: list[str]) -> str:
    """A column that is a key, or else SQL that makes one."""
    candidates = [name for name in cells if name not in texts and name.endswith("id")]
    if "case_id" in case_columns:
        candidates.insert(0, case_columns["case_id"])
    for name in candidates:
        if not cells[name].has_nulls() and cells[name].is_unique().all():
            return name
    patient = [case_columns["patient_id"]] if "patient_id" in case_columns else []
    return _id_from_content(cells, [*patient, *texts])


def _id_from_content(cells: Cells, preferred: list[str]) -> str:
    """SQL for an id that stays with its row when others are added or deleted, as a row's number would not."""
    tell_rows_apart = pl.DataFrame({name: cells[name] for name in preferred}).is_unique().all()
    columns = ", ".join(f'"{name}"' for name in (preferred if tell_rows_apart else cells))
    content_hash = f"left(md5(to_json(row({columns}))), 16)"
    copy_number = f"row_number() over (partition by {columns} order by {LINE})"
    return f"{content_hash} || '-' || {copy_number}"


def _guess_tasks(labels_by_task: Cells) -> dict[str, TaskGuess]:
    return {task: guess for task, labels in labels_by_task.items() if (guess := _guess_task(labels))}


def _guess_task(labels: pl.Series) -> TaskGuess | None:
    """The task that such labels make. None if they make none."""
    words = labels.cast(pl.String).str.strip_chars().str.to_lowercase().drop_nulls()
    distinct = words.filter(~words.is_in(NO_ANSWER)).unique().sort()
    if len(distinct) < 2:
        return None
    if set(distinct) <= YES_OR_NO:
        return TaskGuess("binary", [])
    if len(distinct) == 2:  # the positive class is last: by its name, or else as the rarer
        classes = sorted(distinct, key=lambda word: (not NEGATIVE_CLASS.fullmatch(word), -int((words == word).sum())))
        return TaskGuess("binary", classes)
    if len(distinct) <= MOST_CLASSES:
        return TaskGuess("multiclass", distinct.to_list())
    return TaskGuess("continuous", []) if _is_numeric(distinct) else None


def _task_name(column: str) -> str:
    name = re.sub(r"[^a-z0-9]+", "_", column)
    return name if name[0].isalpha() else f"outcome_{name}"


def _is_filled(rows: pl.DataFrame | None, column: str) -> bool:
    return rows is not None and column in rows.columns and not rows[column].has_nulls()


def _is_numeric(values: pl.Series) -> bool:
    return values.cast(pl.Float64, strict=False).count() == values.count()


def _is_yes_or_no(values: pl.Series) -> bool:
    return _guess_task(values) == TaskGuess("binary", [])


def _is_text(values: pl.Series) -> bool:
    filled = values.drop_nulls()
    is_mostly_filled = len(filled) * 2 > len(values)
    has_two_words_a_cell = filled.str.count_matches(r"\p{L}{2,}").sum() >= 2 * len(filled)
    is_varied = filled.n_unique() > min(30, len(filled) // 3)
    return is_mostly_filled and has_two_words_a_cell and is_varied
