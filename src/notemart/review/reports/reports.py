"""The reports of one type as reviewers see them: each with its fields, their values, and where those stand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from notemart.extraction.lexicon import Lexicon
from notemart.extraction.report_types import ReportField, ReportType
from notemart.text.markup import plain_text

Value = float | str | None  # a number in its field's unit, a class, or None if the report does not state it
FLAGGED = ("conflict", "implausible", "unread")


class Proposal(NamedTuple):
    """What the wide marts hold for a field. A default is no value, since the report does not state it."""

    name: str
    field: ReportField
    value: Value = None
    is_open: bool = False  # the report speaks of the field, and no value was made of that
    span: tuple[int, int] | None = None  # in the plain text


class Report(NamedTuple):
    note_id: str
    text_hash: str
    text: str  # as a reader would see it
    stored_text: str | None  # only if it has markup
    proposals: list[Proposal]  # one for each field

    def pieces(self) -> Iterator[tuple[str, list[str]]]:
        """The text in pieces, each with the fields whose evidence it is. A browser would count offsets otherwise."""
        spans = {proposal.name: proposal.span for proposal in self.proposals if proposal.span}
        cuts = sorted({0, len(self.text), *(end for span in spans.values() for end in span)})
        for start, end in pairwise(cuts):
            yield self.text[start:end], [name for name, (first, last) in spans.items() if first <= start < last]


@dataclass(frozen=True)
class Reports:
    name: str
    type: ReportType
    notes: pl.DataFrame  # note_id, patient_id, text_hash, text
    values: pl.DataFrame  # those that lead: note_id, field, value_number, value_text, status, span_start, span_end
    doubts: pl.DataFrame  # the most doubtful first: note_id, field, method, value, status, evidence
    accuracy: pl.DataFrame  # the rows of extraction_accuracy for the random sample

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.type)

    def report(self, note_id: str) -> Report:
        text_hash, stored = self.notes.filter(note_id=note_id).select("text_hash", "text").row(0)
        note = plain_text(stored)
        values = self.values.filter(note_id=note_id).rows_by_key("field", named=True, unique=True)
        proposals = []
        for name, field in self.type.columns.items():
            found = values.get(name)
            if not found or found["status"] == "default":
                proposals.append(Proposal(name, field))
                continue
            is_open = found["status"] in FLAGGED
            value = None if is_open else found["value_number" if field.range else "value_text"]
            span = None if found["span_start"] is None else note.plain_span(found["span_start"], found["span_end"])
            proposals.append(Proposal(name, field, value, is_open, span))
        return Report(note_id, text_hash, note.text, stored if note.rewritings else None, proposals)
