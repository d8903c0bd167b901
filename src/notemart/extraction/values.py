"""The table of what a reader finds: a row for each mention, and a row with a status for each field's value."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from notemart.core.text_store import hash_of_text
from notemart.extraction.mentions import NOTHING_FOUND, Mention, Reader, is_unanswered
from notemart.extraction.report_types import ReportField
from notemart.extraction.settling import in_order, settled
from notemart.text.markup import PlainText, plain_text

ROWS = pl.Schema(
    {
        "text_hash": pl.String(),
        "field": pl.String(),
        "span_start": pl.Int64(),
        "span_end": pl.Int64(),
        "value_number": pl.Float64(),
        "value_text": pl.String(),
        "range_low": pl.Float64(),
        "range_high": pl.Float64(),
        "section": pl.String(),
        "left_out": pl.String(),
        "status": pl.String(),
        "evidence": pl.String(),
        "position": pl.Int64(),
        "probability": pl.Float64(),
    }
)


def extracted_rows(reader: Reader, fields: dict[str, ReportField], texts: Sequence[str]) -> pl.DataFrame:
    """The reader is given each report's plain text. Spans and evidence are those of the report as stored."""

    def row(text_hash: str, note: PlainText, mention: Mention, status: str | None, position: int | None) -> tuple:
        # A model can name any field, and that name is not to be published.
        field = mention.field if mention.field in fields else None
        value = mention.value_number, mention.value_text, mention.range_low, mention.range_high
        start, end, evidence = mention.span_start, mention.span_end, None
        if start is not None and end is not None:
            start, end = note.stored_span(start, end)
            evidence = note.stored[start:end]
        standing = mention.section, mention.left_out, status
        return text_hash, field, start, end, *value, *standing, evidence, position, mention.probability

    rows = []
    notes = [plain_text(text) for text in texts]
    for note, mentions in zip(notes, reader.read([note.text for note in notes]), strict=True):
        positions, text_hash = _positions(mentions, fields), hash_of_text(note.stored)
        rows += [
            row(text_hash, note, mention, None, positions.get(mention))
            for mention in mentions
            if mention.left_out != NOTHING_FOUND
        ]
        if not any(is_unanswered(mention.left_out) for mention in mentions):
            rows += [row(text_hash, note, mention, status, None) for mention, status in settled(mentions, fields)]
    return pl.DataFrame(rows, ROWS, orient="row")


def _positions(mentions: Sequence[Mention], fields: dict[str, ReportField]) -> dict[Mention, int]:
    """The place of each number that counts among its field's numbers, from 1."""
    numbers = defaultdict(list)
    for mention in mentions:
        if not mention.left_out and mention.value_number is not None:
            numbers[mention.field].append(mention)
    return {
        mention: position
        for name, of_field in numbers.items()
        for position, mention in enumerate(in_order(of_field, fields[name]), 1)
    }
