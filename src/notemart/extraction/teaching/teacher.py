"""The teacher's settings, and the reports that it writes from rows of values.

A teacher writes a report from each row of field values. A report is dropped unless it states just those values.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple, Self

import polars as pl
from pydantic import model_validator

from notemart.core.errors import NotemartError
from notemart.core.settings import Many, Name, Settings, fault
from notemart.extraction.context import Context
from notemart.extraction.local_model import LocalModel, Pair
from notemart.extraction.locating import Locator
from notemart.extraction.mentions import no_answer
from notemart.extraction.report_types import ReportType
from notemart.extraction.rules import Rules
from notemart.extraction.settling import settled
from notemart.extraction.teaching.templates import Layout, Row, sampled_row, written
from notemart.finetuning.settings import LoraSettings
from notemart.inputs.mapping import mapped_column, source_table
from notemart.inputs.settings import Source
from notemart.inputs.table import Table
from notemart.services.chat import Answer, NoAnswerError
from notemart.text.markup import plain_texts

REWRITE = (
    "Write one new report in the format and style of the example. State exactly the listed values, "
    "and no value of any other listed kind. Copy nothing about the example's patient."
)
ROWS_AT_ONCE = 32
MOST_TRIES = 3  # reports written for each one that is wanted, before giving up
FAIR_TRIES = 10  # a field that was in this many rows, and in no kept report, cannot be taught


class Teacher(Settings):
    """What writes the reports: the templates, an `llm` prompted with `examples`, or a model `tuned` on them."""

    llm: Name | None = None
    tuned: LoraSettings | None = None
    examples: str | None = None  # a file of reports to imitate
    rows: str | None = None  # a file of field values to write reports from; without one, values are sampled
    layouts: Many[Layout] = []
    phrasings: str | None = None  # a folder of marked sentences, for a reader

    @model_validator(mode="after")
    def _has_examples_to_follow(self) -> Self:
        uses_a_model = bool(self.llm or self.tuned)
        if (self.llm and self.tuned) or uses_a_model != bool(self.examples):
            raise fault("give `examples` with one of `llm` and `tuned`, or none of them for the templates.")
        return self


class Report(Answer):
    text: str


class GeneratedReport(NamedTuple):
    text: str
    answer: str  # `field=value` lines in the order of the text, each value as the text has it
    dropped_because: str | None


def generate_reports(
    context: Context, teacher: Teacher, count: int, needs_evidence: bool = True
) -> list[GeneratedReport]:
    """Writes reports until `count` are kept, and returns the dropped ones too.

    A smaller count gives the start of the same list. Without `needs_evidence`, a report is also kept if it has a
    value in words that the report type lacks.
    """
    rows, writer = endless_rows(context, teacher), _ReportWriter(context, teacher, needs_evidence)
    reports: list[GeneratedReport] = []
    tries_by_field = Counter[str]()
    kept_count = 0
    while kept_count < count:
        if len(reports) > MOST_TRIES * count + 10:
            reasons = Counter(report.dropped_because for report in reports if report.dropped_because)
            raise NotemartError(
                f"The teacher kept the values in only {kept_count} of {len(reports)} reports. "
                f"Most often, {reasons.most_common(1)[0][0]}. Mend that, or use a stronger teacher."
            )
        batch = [next(rows) for _ in range(min(count - kept_count, ROWS_AT_ONCE))]
        reports += writer.write(batch)
        kept_count = sum(not report.dropped_because for report in reports)
        tries_by_field.update(field for row in batch for field in row)
    taught = {line.partition("=")[0] for report in reports for line in report.answer.splitlines()}
    untaught = [field for field, tries in tries_by_field.items() if tries >= FAIR_TRIES and field not in taught]
    if untaught:
        raise NotemartError(
            f"Every generated report with {', '.join(untaught)} was dropped. Give the field a wording in `said` that "
            "its `names` or `signs` match."
        )
    return reports


def checked(row: Row, text: str, rules: Rules, needs_evidence: bool = True) -> GeneratedReport:
    """The report with the student's target answer if it states the row's values and no others, or else dropped."""
    locator, fields = Locator(rules, text), rules.report_type.columns
    by_rules = {}
    for mention, status in settled(locator.rule_mentions, fields):
        if status == "conflict":
            return GeneratedReport(text, "", "a value was contradicted")
        if status not in ("default", "unread"):
            by_rules[mention.field] = mention
    lines = []
    for field, value in row.items():
        located = locator.located(field, value)
        # The rules may miss a value that is in the text, but they must not read a different one.
        read = by_rules.get(field, located)
        if (read.value_number, read.value_text) != (located.value_number, located.value_text):
            return GeneratedReport(text, "", "a value was changed")
        if located.left_out and needs_evidence:
            return GeneratedReport(text, "", "a value was lost")
        evidence = value if located.left_out else " ".join(text[located.span_start : located.span_end].split())
        as_written = located.value_text or evidence
        lines.append((read.span_start or 0, f"{field}={as_written}"))
    for field, read in by_rules.items():
        differs_from_default = read.value_text != fields[field].default or read.value_number is not None
        if field not in row and differs_from_default:
            return GeneratedReport(text, "", "a value was added")
    return GeneratedReport(text, "\n".join(line for _, line in sorted(lines)), None)


def given_rows(context: Context, teacher: Teacher) -> list[Row]:
    return _rows_in(_table(context, teacher.rows), context.rules.report_type) if teacher.rows else []


def endless_rows(context: Context, teacher: Teacher) -> Iterator[Row]:
    """The user's rows, shuffled again each time round, or else sampled ones."""
    random = Random(context.seed)
    if rows := given_rows(context, teacher):
        while True:
            yield from random.sample(rows, len(rows))
    while True:
        yield sampled_row(context.rules.lexicon, random)


def _table(context: Context, file: str) -> Table:
    return source_table(Source.model_validate(file), context.data_folder, ["text", *context.rules.report_type.columns])


def _rows_in(table: Table, report_type: ReportType) -> list[Row]:
    """The values in a file with a column for each field."""
    values = {}
    for name, field in report_type.columns.items():
        if name not in table.rows.columns:
            continue
        column = mapped_column(table, name, name)
        if field.range:
            values[name] = column.numbers().cast(pl.String)
        else:
            values[name] = column.word().str.to_lowercase()
            is_unknown = ~values[name].is_in(field.classes).fill_null(True)
            column.refuse(is_unknown, f"not one of: {', '.join(field.classes)}.")
    if not values or table.rows.is_empty():
        raise NotemartError(f"{table.file} needs rows, and a column for each field of the report type that it gives.")
    return [{name: value for name, value in row.items() if value} for row in pl.DataFrame(values).to_dicts()]


def _examples_in(table: Table) -> list[str]:
    column = mapped_column(table, "text", "text")
    column.refuse(column.text().is_null(), "the cell is empty.")
    if not (examples := plain_texts(column.text()).to_list()):
        raise NotemartError(f"{table.file} has no example report.")
    return examples


class _ReportWriter:
    """Writes with the teacher's LLM, its tuned model or the templates."""

    def __init__(self, context: Context, teacher: Teacher, needs_evidence: bool) -> None:
        self.checked = partial(checked, rules=context.rules, needs_evidence=needs_evidence)
        self.rules, self.teacher, self.random = context.rules, teacher, Random(context.seed + 1)
        self.request_count = 0
        if teacher.examples:
            table = _table(context, teacher.examples)
            self.examples = _examples_in(table)
        if teacher.llm:
            self.chat = context.chat(teacher.llm)
        if teacher.tuned:
            rows = _rows_in(table, self.rules.report_type)
            pairs = [Pair(self._listed(row), text) for row, text in zip(rows, self.examples, strict=True)]
            self.model = LocalModel(context.cache, teacher.tuned, pairs, context.seed, "Tuning the teacher")

    def write(self, rows: list[Row]) -> list[GeneratedReport]:
        if self.teacher.llm:
            return self._prompted(rows)
        if self.teacher.tuned:
            texts = self.model.answers([self._listed(row) for row in rows], most_tokens=self.teacher.tuned.max_tokens)
        else:
            texts = [written(row, self.rules.lexicon, self.random, self.teacher.layouts) for row in rows]
        return [self.checked(row, text) for row, text in zip(rows, texts, strict=True)]

    def _prompted(self, rows: list[Row]) -> list[GeneratedReport]:
        prompts = [f"Example:\n{self.random.choice(self.examples)}\n\nValues:\n{self._listed(row)}" for row in rows]
        # Requests are numbered, so that a repeated prompt gets a new reply and not the cached one.
        first_request = self.request_count
        self.request_count += len(rows)

        def ask(index: int) -> tuple[int, GeneratedReport]:
            try:
                text = self.chat.ask(REWRITE, prompts[index], Report, replicate=first_request + index).text
            except NoAnswerError as error:
                return index, GeneratedReport("", "", no_answer(error.reason))
            return index, self.checked(rows[index], text)

        return [report for _, report in sorted(self.chat.client.concurrently(ask, range(len(rows))))]

    def _listed(self, row: Row) -> str:
        fields = self.rules.report_type.columns
        return "\n".join(f"{name}={value} {fields[name].unit}".strip() for name, value in row.items())
