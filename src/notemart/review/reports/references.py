"""How verdicts become reference values, and which of them are a random sample."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from notemart.extraction.report_types import ReportField
from notemart.review.reports.reports import Value
from notemart.review.reports.samples import ReportSample
from notemart.review.reports.verdicts import NOT_SURE, ValueVerdict

SAME_NUMBER = 0.005  # as in value_judgements


class ReviewedValue(NamedTuple):
    note_id: str
    field: str
    source: str  # `random_sample` or `picked`
    answer: str  # `sure`, `unsure`, or `outdated` if the field has been added or changed since
    value_number: float | None = None
    value_text: str | None = None


def read_in_turn(sample: ReportSample | None, verdicts: Sequence[ValueVerdict]) -> list[str]:
    """The sample as far as its first unread report. A report that was left open may be a hard one."""
    read = {verdict.note_id for verdict in verdicts if verdict.use == "validate"}
    return list(takewhile(read.__contains__, sample.note_ids if sample else []))


def reviewed_values(
    verdicts: Sequence[ValueVerdict], sample: ReportSample | None, fields: dict[str, ReportField]
) -> Iterator[ReviewedValue]:
    """A row for each field of each report that has a standing verdict."""
    by_report = defaultdict(list)
    for verdict in verdicts:
        by_report[verdict.note_id].append(verdict)
    in_sample = set(read_in_turn(sample, verdicts))
    for note_id, readings in by_report.items():
        source = "random_sample" if note_id in in_sample else "picked"
        # A reading in a sample stands over one that was made beside the methods' doubts.
        readings = [verdict for verdict in readings if verdict.use == "validate"] or readings
        for name, field in fields.items():
            answers = [verdict.values[name] for verdict in readings if verdict.values and verdict.fits(name, field)]
            if not answers:
                yield ReviewedValue(note_id, name, source, "outdated")
            elif NOT_SURE in answers or not all(is_same(answer, answers[0], field) for answer in answers):
                yield ReviewedValue(note_id, name, source, "unsure")
            elif isinstance(answers[0], float):
                yield ReviewedValue(note_id, name, source, "sure", answers[0], str(answers[0]))
            else:
                yield ReviewedValue(note_id, name, source, "sure", None, answers[0] or field.default)


def is_same(one: Value, other: Value, field: ReportField) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return abs(one - other) <= SAME_NUMBER
    return (field.default if one is None else one) == (field.default if other is None else other)
