"""Answers on forms that hold no grade: a code, a side, or a list of the structures that have the finding."""

from dataclasses import replace
from itertools import pairwise

from notemart.extraction.grammar.cells import kinds_in, under_headers
from notemart.extraction.lexicon import Item

CODES = {0: "none", 1: "present"}


def with_answers_as_grades(items: list[Item]) -> list[Item]:
    colon = next((position for position, item in enumerate(items) if item.text in (":", "=")), 0)
    if not colon or not _asks_yes_or_no(label := items[:colon]):
        return items
    answer = [item for item in items[colon + 1 :] if item.text not in (".", "only")]
    kinds = kinds_in(answer) - {"of", "join"}
    if len(answer) == 1 and (grade := _coded_grade(answer[0])):
        return [*items[: colon + 1], replace(answer[0], kind="grade", value=grade)]
    if "side" in kinds_in(label):
        return items
    if kinds == {"side"} or (kinds == {"side", "structure"} and "structure" in kinds_in(label) and len(answer) == 2):
        sides = [item for item in answer if item.kind == "side"]
        grades = [
            [replace(side, kind="grade", value="none" if side.text == "neither" else "present")] for side in sides
        ]
        return under_headers([[side, *label] for side in sides], grades)
    if len(label) == 1 and "structure" in kinds and kinds.isdisjoint({"name", "grade", "break", "word", "colon"}):
        return _with_the_sign_in_each_entry(label[0], answer)
    return items


def _coded_grade(answer: Item) -> str | None:
    is_a_plain_number = answer.kind == "number" and answer.value.is_exact and not answer.value.unit
    return CODES.get(answer.value.low) if is_a_plain_number else None


def _asks_yes_or_no(label: list[Item]) -> bool:
    """Whether it ends with "abnormal", or names a sign of a field that has a default."""
    if label[-1].kind == "grade":
        return label[-1].value == "abnormal"
    senses = [sense for item in label if item.kind == "name" for sense in item.senses or ()]
    return any(sense.sign and sense.sign.present and sense.field.default for sense in senses)


def _with_the_sign_in_each_entry(sign: Item, entries: list[Item]) -> list[Item]:
    """As in "dilated: left pelvis, left ureter"."""
    commas = [position for position, item in enumerate(entries) if item.text == ","]
    items = []
    for start, end in pairwise([-1, *commas, len(entries)]):
        if entry := entries[start + 1 : end]:
            first, last = entry[0].start, entry[-1].end
            items += [replace(sign, start=first, end=first), *entry, Item("break", last, last, ";")]
    return items
