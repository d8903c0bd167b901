"""Synthetic reports from structured rows, in many layouts, for any report type. They describe no real patient."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import get_args

from notemart.extraction.lexicon import Lexicon
from notemart.study.report_types import UNCERTAIN, ReportField
from notemart.study.reports import Layout

Row = dict[str, str]

OTHER_UNITS = {
    "cm": ("mm", 10),
    "mm": ("cm", 0.1),
    "m/s": ("cm/s", 100),
    "ms": ("msec", 1),
    "mmHg": ("mm Hg", 1),
    "%": ("percent", 1),
}
STATED_SHARE = 0.42


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    field: ReportField
    word: str  # the class, or the empty text for a number


def sampled_row(lexicon: Lexicon, random: Random) -> Row:
    row = {}
    for name, field in lexicon.type.columns.items():
        if random.random() < STATED_SHARE:
            if field.range:
                low, high = field.typical or tuple(f"{end:g}" for end in field.range)
                row[name] = f"{random.uniform(float(low), float(high)):.{len(low.partition('.')[2])}f}"
            else:
                row[name] = random.choice(field.drawn or [one for one in field.classes if one != UNCERTAIN])
    return row


def written(row: Row, lexicon: Lexicon, random: Random, layouts: Sequence[Layout] = ()) -> str:
    layout = random.choice(layouts or get_args(Layout))
    columns = lexicon.type.columns
    facts = [_fact(name, value, columns[name], random) for name, value in row.items()]
    if random.random() < 0.5:
        random.shuffle(facts)
    say, separator = LAYOUTS[layout]
    lines = [say(fact, random) for fact in facts]
    for distractor in random.sample(lexicon.type.distractors, min(len(lexicon.type.distractors), random.randint(1, 3))):
        lines.insert(random.randint(0, len(lines)), distractor + "." * (separator == " "))
    marks = {"bullets": "- ", "numbered": "{}. "}
    body = separator.join(marks.get(layout, "").format(number) + line for number, line in enumerate(lines, 1))
    text = "\n".join(
        filter(None, [*_misleading_opening(lexicon, random), random.choice(["Findings:", "RESULTS:", "Report:"]), body])
    )
    return text.upper() if layout == "capitals" else text


def _misleading_opening(lexicon: Lexicon, random: Random) -> list[str]:
    """An indication or an earlier study, whose values are not this report's."""
    columns = lexicon.type.columns
    others = [_fact(name, value, columns[name], random) for name, value in sampled_row(lexicon, random).items()]
    headings = random.sample(["Indication", "Prior study", "History", "Comparison"], random.randint(0, 2))
    return [
        f"{heading}: {_sentence(fact, random)}"
        for heading, fact in zip(headings, random.sample(others, len(others)), strict=False)
    ]


def _fact(name: str, value: str, field: ReportField, random: Random) -> Fact:
    side, _, bare = name.partition("_") if field.sided else ("", "", name)
    label = f"{side} {random.choice(field.said or [bare.replace('_', ' ')])}".strip()
    if not field.range:
        wordings = field.worded.get(value) or [
            value.replace("mild_m", "mild to m").replace("moderate_s", "moderate to s").replace("_", " ")
        ]
        return Fact(label, random.choice(wordings), field, value)
    unit, factor = OTHER_UNITS.get(field.unit, (field.unit, 1)) if random.random() < 0.25 else (field.unit, 1)
    return Fact(
        label,
        f"{float(value) * factor:g}{random.choice(['', ' ']) if unit != 'percent' else ' '}{unit}".strip(),
        field,
        "",
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _lowered(label: str) -> str:
    return label[0].lower() + label[1:] if label[1:2].islower() and not label[2:3].isupper() else label


def _sentence(fact: Fact, random: Random) -> str:
    label, value = _lowered(fact.label), fact.value
    if fact.word in ("none", "no"):
        options = [f"No {label}", f"There is no {label}", f"No evidence of {label}"]
    elif fact.word == "yes":
        options = [f"There is {label}", f"{label} is present", f"{label} is seen"]
    elif fact.word and "none" in fact.field.classes:
        options = [f"{value} {label}", f"There is {value} {label}", f"{label} is {value}"]
    elif fact.word:
        options = [f"The {label} is {value}", f"{label} appears {value}"]
    else:
        options = [f"The {label} is {value}", f"{label} measures {value}", f"{label} {value}", f"{label} of {value}"]
    return _capital(random.choice(options)) + "."


def _with_norm(fact: Fact, random: Random) -> str:
    typical = fact.field.typical
    is_plain = typical and fact.value.endswith(fact.field.unit) and not typical[0].startswith("-")
    return (
        f"{fact.value:<14}({typical[0]}-{typical[1]})" if typical and is_plain and random.random() < 0.6 else fact.value
    )


LAYOUTS: dict[Layout, tuple[Callable[[Fact, Random], str], str]] = {
    "form": (lambda fact, _: f"{_capital(fact.label)}: {_capital(fact.value)}", "\n"),
    "table": (lambda fact, random: f"{_capital(fact.label):<28}  {_with_norm(fact, random)}", "\n"),
    "dotted": (lambda fact, _: f"{_capital(fact.label)} .... {fact.value}", "\n"),
    "shorthand": (lambda fact, _: f"{fact.label} = {fact.value}", "; "),
    "prose": (_sentence, " "),
    "capitals": (_sentence, " "),
    "bullets": (_sentence, "\n"),
    "numbered": (_sentence, "\n"),
    "sections": (lambda fact, random: _sentence(fact, random) + random.choice(["", "\n"]), "\n"),
    "dictated": (
        lambda fact, random: (
            random.choice(["Next, ", "Also, ", "On this study, ", ""]) + _lowered(_sentence(fact, random))
        ),
        " ",
    ),
}
