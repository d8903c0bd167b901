"""The method `merged`, which joins the rows that other methods gave. It reads no report itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any, Self

import polars as pl
from pydantic import model_validator

from notemart.core.settings import Name, Some, fault
from notemart.extraction.context import Context, Reference
from notemart.extraction.mentions import Mention, Reader, is_unanswered
from notemart.extraction.merging import Opinion, merged_value
from notemart.extraction.method import METHODS, ExtractionMethod, Member
from notemart.extraction.methods.rules import RulesMethod
from notemart.extraction.report_types import ReportField
from notemart.extraction.teaching.teacher import GeneratedReport
from notemart.extraction.track_record import TrackRecord
from notemart.extraction.values import ROWS

MERGED_ROWS = pl.Schema({**ROWS, "given_by": pl.String()})
MENTION_COLUMNS = [name for name in ROWS if name in Mention._fields]

Row = dict[str, Any]


@METHODS.register
class MergedMethod(ExtractionMethod):
    kind = "merged"
    order = 9

    merged: Some[Name]

    @model_validator(mode="after")
    def _has_several_members(self) -> Self:
        if len(self.merged) < 2 or len(set(self.merged)) < len(self.merged):
            raise fault("list two or more extractors, each once, as in [rules, reader].", "merged")
        return self

    @property
    def members(self) -> list[str]:
        return self.merged

    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        return iter(())

    def joined(self, context: Context, members: Sequence[Member]) -> pl.DataFrame:
        # Unless a member learns from them, they only score the method.
        references = context.references if any(member.learns_references for member in members) else ()
        return merged_rows(members, context.rules.report_type.columns, references)


def merged_rows(
    members: Sequence[Member], fields: dict[str, ReportField], references: Sequence[Reference] = ()
) -> pl.DataFrame:
    """A row for each value, and a mention for each that a member stated and that is too unlikely to stand."""
    found = pl.concat(member.rows.with_columns(method=pl.lit(member.name)) for member in members)
    records = {
        member.name: TrackRecord(member.rows, references, fields)
        for member in members
        if member.kind == RulesMethod.kind
    }
    in_order = found.sort("text_hash", maintain_order=True).iter_rows(named=True)
    rows = (
        {"text_hash": text_hash} | row
        for text_hash, of_report in groupby(in_order, key=itemgetter("text_hash"))
        for row in _report_rows(list(of_report), members, fields, records)
    )
    return pl.DataFrame(rows, MERGED_ROWS)


def _report_rows(
    rows: list[Row], members: Sequence[Member], fields: dict[str, ReportField], records: dict[str, TrackRecord]
) -> Iterator[Row]:
    unanswered = {row["method"] for row in rows if is_unanswered(row["left_out"])}
    answering = [member for member in members if member.name not in unanswered]
    evidence = {(row["span_start"], row["span_end"]): row["evidence"] for row in rows}
    by_field = defaultdict(list)
    for row in rows:
        by_field[row["field"]].append(row)

    for name in filter(by_field.__contains__, fields):
        opinions = [_opinion(member, by_field[name], records.get(member.name)) for member in answering]
        if merged := merged_value(opinions, fields[name]):
            value = merged.value
            yield {column: getattr(value, column) for column in MENTION_COLUMNS} | {
                "status": merged.status,
                "evidence": evidence.get((value.span_start, value.span_end)),
                "given_by": ", ".join(merged.given_by) or None,
            }


def _opinion(member: Member, rows: list[Row], record: TrackRecord | None) -> Opinion:
    own = [row for row in rows if row["method"] == member.name]
    left_out = [_mention(row) for row in own if row["left_out"] and not row["status"]]
    opinion = Opinion(member.name, member.kind == RulesMethod.kind, left_out=left_out)
    if record:
        opinion = opinion._replace(trust=partial(record.trust, rows[0]["text_hash"], rows[0]["field"]))
    settled = next((row for row in own if row["status"]), None)
    return opinion._replace(status=settled["status"], value=_mention(settled)) if settled else opinion


def _mention(row: Row) -> Mention:
    return Mention(**{column: row[column] for column in MENTION_COLUMNS})
