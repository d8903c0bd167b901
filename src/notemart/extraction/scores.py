"""Numbers as they are written after the name of a score: "class IV", "grade 3", "4A" and "3+4=7"."""

import re

from notemart.extraction.lexicon import Item
from notemart.extraction.numerals import Numeral

RANKS = {"grade", "class", "stage", "type", "category", "score", "scale", "sum", "of"}
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_ROMAN_WITH_SUFFIX = re.compile(rf"({'|'.join(ROMAN)})[a-d]?")
_GRADE = re.compile(r"grade_(\d)")


def with_scores(items: list[Item]) -> list[Item]:
    """The items, with one number in place of each score's value."""
    if not any(item.senses and _is_a_score(item) for item in items):
        return items
    read: list[Item] = []
    position, expects_a_score = 0, False
    while position < len(items):
        item = items[position]
        precedes_a_score = item.kind != "number" and position + 1 < len(items) and _is_a_score(items[position + 1])
        may_be_a_score = expects_a_score or (precedes_a_score and _follows_a_rank(items, position))
        if may_be_a_score and (value := _value(items, position)) is not None:
            if item.kind == "word" and read and read[-1].kind == "number":  # the hyphen of "II-III" is no token
                read.append(Item("link", read[-1].end, item.start, "-"))
            value, last = _total(items, position, value)
            item = Item("number", item.start, items[last].end, item.text, Numeral(items[last].end, value))
            position = last
        elif expects_a_score and item.kind == "word" and item.text in RANKS:
            item.kind = "link"
        expects_a_score = _is_a_score(item) or (expects_a_score and _leads_to_a_value(item))
        read.append(item)
        position += 1
    return read


def _is_a_score(item: Item) -> bool:
    return item.kind == "name" and any(sense.field.is_a_score for sense in item.senses or ())


def _follows_a_rank(items: list[Item], position: int) -> bool:
    return items[position].kind == "grade" or (position > 0 and items[position - 1].text in RANKS)


def _leads_to_a_value(item: Item) -> bool:
    return item.kind in ("link", "colon", "open", "close", "number") or item.text in RANKS


def _value(items: list[Item], position: int) -> float | None:
    item = items[position]
    if item.kind == "number":
        return item.value.value if item.value.alternative is None and not item.value.is_plural else None
    if item.kind == "grade":
        grade = _GRADE.fullmatch(item.value)
        return int(grade[1]) if grade else None
    roman = _ROMAN_WITH_SUFFIX.fullmatch(item.text)
    following = items[position + 1].kind if position + 1 < len(items) else None
    # Alone, "I" can be the writer, and "x" can mean times.
    is_ordinary = item.text in ("i", "x") and following in ("word", "link", "number") and not _is_last(items, position)
    if roman and (not is_ordinary or _follows_a_rank(items, position)):
        return ROMAN.index(roman[1]) + 1
    return None


def _is_last(items: list[Item], position: int) -> bool:
    return items[position + 1].text in (".", "-", "|")


def _total(items: list[Item], position: int, value: float) -> tuple[float, int]:
    """The score, and the position of its last item: past the terms of a sum, its stated total, or a suffix."""

    def number_after(mark: str) -> float | None:
        following = items[position + 1 : position + 3]
        is_marked = len(following) == 2 and following[0].text == mark and following[1].kind == "number"
        return following[1].value.value if is_marked else None

    is_a_sum = False
    while (term := number_after("+")) is not None:
        value, position, is_a_sum = value + term, position + 2, True
    if is_a_sum and (stated_total := number_after("=")) is not None:
        return stated_total, position + 2
    suffix = items[position + 1] if position + 1 < len(items) else None
    has_a_suffix = suffix and suffix.start == items[position].end and suffix.text in ("a", "b", "c", "d")
    return value, position + 1 if has_a_suffix else position
