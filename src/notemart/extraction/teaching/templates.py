"""Synthetic reports from structured rows, in many layouts, for any report type. They describe no real patient."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil, log10
from random import Random
from typing import Literal, get_args

from notemart.extraction.lexicon import Lexicon
from notemart.extraction.report_types import ITSELF, UNCERTAIN, ReportField, ReportType
from notemart.extraction.teaching.marked import Label, Marked, Piece, joined
from notemart.extraction.tokens import spellings

Row = dict[str, str]
Layout = Literal[
    "form", "table", "prose", "capitals", "bullets", "shorthand", "sections", "dotted", "numbered", "dictated"
]

OTHER_UNITS = {
    "cm": ("mm", 10),
    "mm": ("cm", 0.1),
    "m/s": ("cm/s", 100),
    "ms": ("msec", 1),
    "mmHg": ("mm Hg", 1),
    "%": ("percent", 1),
}
STATED_SHARE = 0.45
FEWEST_VALUES = 30
WITH_SECTIONS = ("sections", "form", "table", "shorthand", "capitals", "bullets")
TITLES = ("Findings:", "RESULTS:", "Report:", "Measurements:", "FINDINGS")
OPENINGS = ("Indication:", "Prior study:", "History:", "Comparison:", "Reason for study:")
CLOSINGS = ("Comparison: On the prior study", "Previous study:", "COMPARISON: Last year")


@dataclass(frozen=True)
class Fact:
    column: str
    label: str
    value: str
    field: ReportField
    class_name: str  # empty for a number


def sampled_row(lexicon: Lexicon, random: Random) -> Row:
    row = {}
    for name, field in lexicon.type.columns.items():
        if random.random() >= STATED_SHARE:
            continue
        if field.range:
            low, high = map(float, field.typical or field.range)
            row[name] = f"{random.uniform(low, high):.{_decimals(field)}f}"
            if _is_given_in_bands(field) and random.random() < 0.4:
                row[name] = str(float(row[name]) // 5 * 5 + 2.5)  # the middle of a range such as 55-60
        else:
            row[name] = random.choice(field.drawn or [value for value in field.classes if value != UNCERTAIN])
    return row


def _decimals(field: ReportField) -> int:
    """Those of its typical values, or else enough for some dozens of different ones. A score is whole."""
    assert field.range
    if field.typical:
        return len(field.typical[0].partition(".")[2])
    low, high = field.range
    is_whole = field.is_a_score and low.is_integer() and high.is_integer() and high > 1
    return 0 if is_whole or low == high else max(0, ceil(log10(FEWEST_VALUES / (high - low))))


def _is_given_in_bands(field: ReportField) -> bool:
    """A share that varies widely, as an ejection fraction does."""
    assert field.range
    low, high = map(float, field.typical or field.range)
    return field.unit == "%" and low > 0 and high - low >= 30


def written(row: Row, lexicon: Lexicon, random: Random, layouts: Sequence[Layout] = ()) -> str:
    """A report that states the row's values, in one of the layouts."""
    return marked_report(row, lexicon, random, layouts).text


def marked_report(row: Row, lexicon: Lexicon, random: Random, layouts: Sequence[Layout] = ()) -> Marked:
    """As `written`, with the span of each value."""
    report_type, layout = lexicon.type, random.choice(layouts or get_args(Layout))
    facts = _facts(row, report_type, random)
    if random.random() < 0.5:
        random.shuffle(facts)
    facts_in_sections = _facts_in_sections(facts, report_type, layout, random)
    write_line, separator = LAYOUTS[layout]
    lines = [_marked(write_line(fact, random), fact) for fact in facts if fact not in facts_in_sections]
    sections = _sections(facts_in_sections, report_type, random)

    distractor_count = min(len(report_type.distractors), random.randint(2, 5))
    for distractor in random.sample(report_type.distractors, distractor_count):
        if ":" in distractor:
            sections.insert(random.randint(0, len(sections)), joined([f"{distractor}."]))
        else:
            lines.insert(random.randint(0, len(lines)), joined([distractor, "." if separator == " " else ""]))

    line_mark = {"bullets": "- ", "numbered": "{}. "}.get(layout, "")
    body = joined((joined([line_mark.format(number), line]) for number, line in enumerate(lines, 1)), separator)
    parts: list[Marked | str] = [*_misleading_lines(OPENINGS, lexicon, random), random.choice(TITLES), body, *sections]
    parts += _misleading_lines(CLOSINGS, lexicon, random)[:1]
    report = joined(parts, random.choice(["\n", "\n\n"]))
    return report.rewritten(str.upper) if layout == "capitals" else report


def _marked(line: str, fact: Fact) -> Marked:
    """A class is given by its whole line, and a number by its digits."""
    labels = (Label(fact.column, fact.class_name),)
    if fact.class_name:
        return Marked((Piece(line, labels),))
    label_end = line.lower().find(fact.label.lower()) + len(fact.label)  # a name can hold digits too
    start = line.index(fact.value, label_end)
    end = start + len(fact.value)
    return Marked((Piece(line[:start]), Piece(line[start:end], labels), Piece(line[end:])))


def _facts_in_sections(facts: list[Fact], report_type: ReportType, layout: Layout, random: Random) -> list[Fact]:
    """Some layouts put the classes, and a share of the numbers, in a section for each structure."""
    share = 1 if layout == "sections" else random.choice([0, 0.4, 0.7])
    if not share or layout not in WITH_SECTIONS:
        return []
    with_a_heading = [fact for fact in facts if fact.field.of in report_type.headings]
    return [fact for fact in with_a_heading if fact.class_name or random.random() < share]


def _sections(facts: list[Fact], report_type: ReportType, random: Random) -> list[Marked]:
    in_capitals = random.choice([False, True])
    colon = random.choice([": ", ": ", ":\n"])
    sections = []
    for structure, headings in report_type.headings.items():
        if its_facts := [fact for fact in facts if fact.field.of == structure]:
            sentences = joined([_sentence_under_heading(fact, random) for fact in its_facts], " ")
            heading = random.choice(headings)
            sections.append(joined([heading.upper() if in_capitals else heading, colon, sentences]))
    return sections


def _sentence_under_heading(fact: Fact, random: Random) -> Marked:
    stock_sentences = fact.field.sentences.get(fact.class_name)
    if stock_sentences and random.random() < 0.8:
        return _marked(f"{random.choice(stock_sentences)}.", fact)
    fact = replace(fact, label=random.choice([*fact.field.said_under_heading * 2, fact.label]))
    return _marked(_sentence(fact, random), fact)


def _misleading_lines(headings: Sequence[str], lexicon: Lexicon, random: Random) -> list[str]:
    """An indication or an earlier study, whose values are not this report's."""
    facts = _facts(sampled_row(lexicon, random), lexicon.type, random)
    facts = [fact for fact in facts if not fact.field.keeps_every_value]  # for those, an earlier value counts
    chosen_headings = random.sample(headings, random.choice([0, 0, 1, 1, 2]))
    return [
        f"{heading} {_lowered(_sentence(fact, random))}"
        for heading, fact in zip(chosen_headings, random.sample(facts, len(facts)), strict=False)
    ]


def _facts(row: Row, report_type: ReportType, random: Random) -> list[Fact]:
    fields, facts = report_type.columns, []
    for name, value in row.items():
        field = fields[name]
        label = _label(name, field, random)
        if field.range:
            facts.append(Fact(name, label, _worded_number(float(value), field, random), field, ""))
        else:
            facts.append(Fact(name, label, _worded_class(value, field, random), field, value))
    return facts


def _label(name: str, field: ReportField, random: Random) -> str:
    side, _, unsided_name = name.partition("_") if field.sided else ("", "", name)
    names = [" ".join(next(spellings(phrase))).replace("*", "") for phrase in field.names if phrase != ITSELF]
    wording = random.choice(field.said or names or [unsided_name.replace("_", " ")])
    return f"{side} {wording}".strip()


def _worded_class(value: str, field: ReportField, random: Random) -> str:
    plainly = value.replace("mild_m", "mild to m").replace("moderate_s", "moderate to s").replace("_", " ")
    return random.choice(field.worded.get(value) or [plainly])


def _worded_number(value: float, field: ReportField, random: Random) -> str:
    unit, factor = field.unit, 1.0
    if random.random() < 0.25:
        unit, factor = OTHER_UNITS.get(unit, (unit, factor))
    number = f"{value * factor:.10g}"
    if _is_given_in_bands(field) and value % 5 == 2.5:  # people give a share as 55-60
        number = f"{value - 2.5:g}{random.choice(['-', ' to ', '% to '])}{value + 2.5:g}"
    space = " " if unit == "percent" else random.choice(["", " "])
    if unit[:1].isdecimal():  # a power of ten
        space = " x"
    return f"{number}{space}{unit}".strip()


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _lowered(label: str) -> str:
    return label[0].lower() + label[1:] if label[1:2].islower() and not label[2:3].isupper() else label


def _sentence(fact: Fact, random: Random) -> str:
    label, value = _lowered(fact.label), fact.value
    if fact.class_name in ("none", "no"):
        options = [f"No {label}", f"There is no {label}", f"No evidence of {label}"]
    elif fact.class_name == "yes":
        options = [f"There is {label}", f"{label} is present", f"{label} is seen"]
    elif fact.class_name and "none" in fact.field.classes:
        options = [f"{value} {label}", f"There is {value} {label}", f"{label} is {value}"]
    elif fact.class_name:
        options = [f"The {label} is {value}", f"{label} appears {value}"]
    else:
        options = [
            f"The {label} is {value}",
            f"{label} measures {value}",
            f"{label} {value}",
            f"{label} of {value}",
            f"The {label} is estimated at {value}",
        ]
    return _capital(random.choice(options)) + "."


def _with_norm(fact: Fact, random: Random) -> str:
    """The value, often with its normal range beside it."""
    if fact.field.typical and fact.value.endswith(fact.field.unit):
        low, high = fact.field.typical
        if not low.startswith("-") and random.random() < 0.6:
            return f"{fact.value:<14}({low}-{high})"
    return fact.value


def _dictated(fact: Fact, random: Random) -> str:
    return random.choice(["Next, ", "Also, ", "On this study, ", ""]) + _lowered(_sentence(fact, random))


# How each layout writes a fact, and what it puts between facts.
LAYOUTS: dict[Layout, tuple[Callable[[Fact, Random], str], str]] = {
    "form": (lambda fact, _: f"{_capital(fact.label)}: {_capital(fact.value)}", "\n"),
    "table": (lambda fact, random: f"{_capital(fact.label):<28}  {_with_norm(fact, random)}", "\n"),
    "dotted": (lambda fact, _: f"{_capital(fact.label)} .... {fact.value}", "\n"),
    "shorthand": (lambda fact, _: f"{fact.label} = {fact.value}", "; "),
    "prose": (_sentence, " "),
    "capitals": (_sentence, " "),
    "bullets": (_sentence, "\n"),
    "numbered": (_sentence, "\n"),
    "sections": (_sentence, "\n"),
    "dictated": (_dictated, " "),
}
