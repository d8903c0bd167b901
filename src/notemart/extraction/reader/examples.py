"""What the reader is to point at in a report: from the teacher's marks, or from values whose spans are unknown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from notemart.extraction.mentions import Mention
from notemart.extraction.reader.numbers import ReportText
from notemart.extraction.reader.tokens import Tokens
from notemart.extraction.report_types import ReportField
from notemart.extraction.teaching.composing import TaughtReport
from notemart.extraction.teaching.marked import Label

NEAR = 4  # tokens beside a class's mark, at which the same class is neither right nor wrong
LONGEST_EXAMPLE = 1000  # tokens; a longer report is taught in parts
ROUNDING = 0.0051  # half of the second decimal
EVERYWHERE = slice(None)

Values = Mapping[str, str | float | None]


def labels_of(fields: Mapping[str, ReportField]) -> list[Label]:
    """The reader's outputs: one for a number, and one for each class. A default is what is left when none is found."""
    return [
        Label(name, class_name)
        for name, report_field in fields.items()
        for class_name in report_field.classes or [""]
        if class_name != report_field.default
    ]


@dataclass(frozen=True)
class Example:
    """Every pair of token and label is wrong unless it is listed."""

    tokens: Tokens
    right: list[tuple[Label, np.ndarray]] = field(default_factory=list)  # each mention's tokens, of which any will do
    unknown: list[tuple[Label, slice]] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.tokens)

    def judge(self, label: Label, token: int) -> bool | None:
        """Whether pointing at this token gives a right value, if that is known. A class is right from any token."""
        if any(own == label and (label.class_name or token in places) for own, places in self.right):
            return True
        is_unknown = any(own == label and token in range(len(self))[tokens] for own, tokens in self.unknown)
        return None if is_unknown else False


def marked_example(report: TaughtReport, tokens: Tokens, labels: list[Label]) -> Example:
    example = Example(tokens, unknown=[(label, EVERYWHERE) for label in labels if label.field in report.unknown])
    for label, start, end in report.marked.marks:
        if label in labels and (positions := tokens.within(start, end)):
            near = NEAR if label.class_name else 0
            example.right.append((label, np.array(positions if label.class_name else positions[:1])))
            example.unknown.append((label, slice(max(0, positions.start - near), positions.stop + near)))
    return example


def valued_examples(
    report: ReportText, tokens: Tokens, values: Values, likeliest_tokens: Mapping[Label, int]
) -> Iterator[Example]:
    """A number is right wherever it stands, and a class anywhere. Training settles on the words that reports share.

    A long report gives an example for each part. There a class belongs to the part with its likeliest token.
    """
    fields = report.lexicon.type.columns
    whole = Example(tokens)
    for label in labels_of(fields):
        value = values.get(label.field)
        if label.field not in values:
            whole.unknown.append((label, EVERYWHERE))
        elif isinstance(value, float):
            _add_number(whole, label, value, report, fields[label.field])
        elif value == label.class_name:
            part = likeliest_tokens.get(label, 0) // LONGEST_EXAMPLE
            whole.right.append((label, np.arange(len(tokens))[part * LONGEST_EXAMPLE :][:LONGEST_EXAMPLE]))
            whole.unknown.append((label, EVERYWHERE))
        elif value and _may_stand_beside(label.class_name, str(value), fields[label.field]):
            whole.unknown.append((label, EVERYWHERE))
    for start in range(0, len(tokens), LONGEST_EXAMPLE):
        yield _part(whole, start, min(start + LONGEST_EXAMPLE, len(tokens)))


def _add_number(example: Example, label: Label, value: float, report: ReportText, report_field: ReportField) -> None:
    """A number that is not in the text, as from a database that rounds it otherwise, teaches nothing."""
    found = [mention for mention in report.numbers(label.field, report_field) if _has_number(mention, value)]
    spans = [example.tokens.within(mention.span_start or 0, mention.span_end or 0) for mention in found]
    if not (positions := [position for span in spans for position in span]):
        example.unknown.append((label, EVERYWHERE))
        return
    example.right.append((label, np.array(positions)))
    if report_field.keeps_every_value:  # the report can have other values of it
        example.unknown.append((label, EVERYWHERE))


def _has_number(mention: Mention, value: float) -> bool:
    readings = (number for number in (mention.value_number, mention.if_molar) if number is not None)
    return any(abs(number - value) <= min(ROUNDING, abs(value) / 20) for number in readings)


def _may_stand_beside(class_name: str, value: str, report_field: ReportField) -> bool:
    """Whether a report whose value is `value` may mention this class too."""
    if report_field.first_applies:
        return report_field.classes.index(class_name) > report_field.classes.index(value)
    return class_name in report_field.vague and value != report_field.classes[0]


def _part(whole: Example, start: int, stop: int) -> Example:
    part = Example(whole.tokens[start:stop])
    for label, positions in whole.right:
        if len(inside := positions[(start <= positions) & (positions < stop)]):
            part.right.append((label, inside - start))
    for label, tokens in whole.unknown:
        first, last, _ = tokens.indices(len(whole))
        part.unknown.append((label, slice(max(0, first - start), max(0, last - start))))
    return part
