"""Drafts a source for each table that holds notes, codes, measurements or labels, and tries it."""

from dataclasses import dataclass, field

import polars as pl

from notemart.core.errors import NotemartError
from notemart.drafting.case_table import CaseTable, task_columns
from notemart.drafting.clock import Clock, row_time
from notemart.drafting.contents import TIME_COLUMNS, icd_system, map_contents
from notemart.drafting.moment import DatedRows
from notemart.drafting.profiles import DataTable, Profile
from notemart.drafting.rows import RowTable
from notemart.drafting.sql import identifier, literal
from notemart.drafting.trial import Trial
from notemart.drafting.views import Mapping
from notemart.inputs.contract import CONTRACTS
from notemart.inputs.headings import is_plainly_a_patient_id, patient_id_candidates
from notemart.inputs.settings import InputName


@dataclass
class Found:
    """A source that the readers accept."""

    mapping: Mapping
    rows: pl.DataFrame  # as the standard input
    dated: DatedRows

    @property
    def is_dated(self) -> bool:
        return self.dated.rows["after"].count() > 0

    @property
    def undated_rows(self) -> int:
        return self.dated.rows["after"].null_count()


@dataclass
class Sources:
    found: list[Found] = field(default_factory=list)
    unused: dict[DataTable, str] = field(default_factory=dict)  # each with the reason

    def of(self, name: InputName) -> list[Found]:
        return [source for source in self.found if source.mapping.input == name]

    def dated(self, *names: InputName) -> list[DatedRows]:
        return [source.dated for name in names for source in self.of(name) if source.is_dated]

    def add(self, mapping: Mapping, trial: Trial, cases: pl.DataFrame) -> None:
        """A source that a build would refuse is left out. If its file is named as an input, that is an error."""
        table, time = mapping.view.table, TIME_COLUMNS[mapping.input]
        try:
            rows = trial.read(mapping)
        except NotemartError as error:
            if table.name == mapping.input:
                raise
            self.unused[table] = str(error).splitlines()[0].rstrip(".")
            return
        dated = DatedRows.of(rows, time, cases)
        # A single note may well be written at the start. Several are stamped with it, a discharge summary too.
        is_suspect = mapping.input == "codes" or (
            mapping.input == "notes" and dated.rows["case_id"].is_duplicated().any()
        )
        if is_suspect and mapping.columns.get(time, time) not in (time, "null") and dated.repeats_the_start:
            del mapping.columns[time]
            self.add(mapping, trial, cases)
        elif dated.rows.height:
            self.found.append(Found(mapping, rows, dated))
        else:
            self.unused[table] = "none of its rows belongs to a case"


def row_mappings(rows: RowTable, cases: CaseTable, clock: Clock) -> list[Mapping] | str:
    """The table's sources, or why it has none."""
    table = rows.table
    is_standard = table.name in TIME_COLUMNS
    if table is not cases.table.derived_from and not is_standard:
        if rows.key and rows.key is not rows.case and rows.key.heading.names_a_case:
            return "it holds stays of another kind. To make them the cases, use --cases"
        if table.heading.has("label", "death"):
            return "it tells of outcomes"
    time = row_time(rows.view, clock.reads)
    if time and clock.unit and not rows.case:
        return "its offsets name no case to count from"
    if clock.unit:
        rows.patient = None
    mappings = map_contents(rows, time)
    for mapping in mappings:
        _settle_patient(mapping, cases)
        if not time and TIME_COLUMNS[mapping.input] in table.columns and clock.unit:
            mapping.columns[TIME_COLUMNS[mapping.input]] = "null"  # a date, among offsets
    return mappings or ("it has no text, codes or measurements" if time else "its rows have no time, text or codes")


def own_text(cases: CaseTable, clock: Clock, texts: list[Profile]) -> Mapping:
    """The columns of text in the table of cases."""
    columns = {"case_id": cases.id_sql}
    times = [time for time in cases.own_columns if clock.reads(time) and time not in (clock.start, clock.end)]
    # Of several texts, one date cannot be known to hold for each.
    written = [time for time in times if time.heading.has("text") or time.name == "written_at"]
    if len(texts) == len(written) == 1:
        columns["written_at"] = written[0].sql
    elif "written_at" in cases.table.columns:
        columns["written_at"] = "null"
    if cases.table.name == "notes" and [text.name for text in texts] == ["text"] and "note_id" in cases.table.columns:
        if columns["case_id"] == "note_id" and cases.table.columns.keys() <= {*CONTRACTS["notes"].columns, "folder"}:
            columns = columns if cases.patient else {}  # a note that names nothing else is its own case
        mapping = Mapping("notes", cases.view, columns)
    else:
        mapping = Mapping("notes", cases.view, columns, wide={text.name: identifier(text.name) for text in texts})
    _settle_patient(mapping, cases)
    return mapping


def own_codes(cases: CaseTable, outcomes: set[Profile]) -> Mapping | None:
    """The columns of diagnoses in the table of cases, as in a claim or a discharge record. They have no date."""
    codes = [column for column in cases.own_columns if column.is_icd and column not in outcomes]
    codes = [column for column in codes if column.heading.has("diagnosis", "icd")]
    codes = [column for column in codes if not column.heading.has("procedure", "system")]
    if not (codes and cases.key) or cases.table.query or {"name", "value"} & cases.table.columns.keys():
        return None
    columns = {"case_id": cases.id_sql, "code": "value", "code_system": literal(icd_system(codes[0], False))}
    columns |= {name: "null" for name in ("description", "position", "coded_at") if name in cases.table.columns}
    return Mapping("codes", cases.view, columns, unpivoted=codes)


def given_labels(rows: RowTable, clock: Clock) -> Mapping | None:
    """A table with a row for each label."""
    if not ((found := task_columns(rows.table)) and rows.case):
        return None
    task, value = (identifier(column.name) for column in found)
    mapping = Mapping("labels", rows.view, {"case_id": identifier(rows.case.name), "task": task, "value": value})
    times = [time for time in rows.view if clock.reads(time) or time.name == "occurred_at"]
    # Any other date may be that of the labelling.
    if time := next((time for time in times if time.name == "occurred_at" or time.heading.has("event", "label")), None):
        mapping.columns["occurred_at"] = time.sql
    return mapping


def _settle_patient(mapping: Mapping, cases: CaseTable) -> None:
    """The readers refuse to pass over what may be a patient's id, unless the cases have one."""
    table = mapping.view.table.table
    if cases.patient or "patient_id" in mapping.columns:
        return
    candidates = patient_id_candidates(table, [*mapping.columns.values()])
    if candidates and not (len(candidates) == 1 and is_plainly_a_patient_id(candidates[0])):
        mapping.columns["patient_id"] = identifier(candidates[0])
