"""The verdicts on reports' values, as a file of JSON lines that only grows. An undo is a further line."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import polars as pl
from pydantic import BaseModel, Field, FiniteFloat

from notemart.extraction.report_types import ReportField
from notemart.review.line_log import append_lines, parsed_lines, read_lines
from notemart.review.reports.reports import Value
from notemart.review.reports.samples import private_reports_folder, reports_folder
from notemart.review.reports.texts import current_ids
from notemart.review.verdict_log import now

NOT_SURE = "?"  # as in the input reference_values
ReportUse = Literal["validate", "correct"]  # read in a random sample, or picked for its doubtful values


class ValueVerdict(BaseModel, frozen=True):
    """One reviewer's reading of a whole report. Their later one, for the same use, replaces it."""

    format_version: Literal[1] = 1
    use: ReportUse
    report: str
    note_id: str
    text_hash: str
    reviewer: str
    values: dict[str, FiniteFloat | str | None] | None  # of every field, or NOT_SURE. None takes the verdict back
    units: dict[str, str] = {}  # that the numbers are in
    changed: list[str] = []  # the fields in which the reviewer did not accept what was proposed
    at: str = Field(default_factory=now)

    def fits(self, name: str, field: ReportField) -> bool:
        """Whether it answers the field as the report type now has it."""
        if self.values is None or name not in self.values:
            return False
        value = self.values[name]
        return is_an_answer(value, field) and (not isinstance(value, float) or self.units.get(name, "") == field.unit)


def is_an_answer(value: Value, field: ReportField) -> bool:
    if isinstance(value, float):
        return field.range is not None and field.range[0] <= value <= field.range[1]
    return value in (None, NOT_SURE, *field.classes)


class ValueLog:
    def __init__(self, out: Path) -> None:
        self.out, self.path = out, reports_folder(out) / "verdicts.jsonl"

    def append(self, verdict: ValueVerdict) -> None:
        """It is on the disk when this returns."""
        append_lines(private_reports_folder(self.out) / self.path.name, [verdict])

    def entries(self) -> list[ValueVerdict]:
        return parsed_lines(read_lines(self.path), ValueVerdict, self.path)


def standing_verdicts(
    entries: Sequence[ValueVerdict], report: str, notes: pl.DataFrame
) -> tuple[list[ValueVerdict], list[ValueVerdict]]:
    """Each reviewer's last word on each report of a type, in the order of writing.

    First come those whose text is among `notes`, under current ids, and then those whose text is not.
    """
    entries = [entry for entry in entries if entry.report == report]
    note_ids = current_ids(((entry.note_id, entry.text_hash) for entry in entries), notes)
    last_words: dict[tuple[str | None, str, str, str], ValueVerdict] = {}
    for entry, note_id in zip(entries, note_ids, strict=True):
        key = note_id, entry.text_hash, entry.use, entry.reviewer
        last_words.pop(key, None)
        if entry.values is not None:
            last_words[key] = (
                entry if note_id in (None, entry.note_id) else entry.model_copy(update={"note_id": note_id})
            )
    current = [verdict for (note_id, *_), verdict in last_words.items() if note_id is not None]
    return current, [verdict for (note_id, *_), verdict in last_words.items() if note_id is None]
