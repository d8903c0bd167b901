"""Quantities in two units, such as "7 lb 8 oz", and the marks that stand for units, as in 5'10" and 180#."""

from dataclasses import replace

from notemart.extraction.lexicon import Item
from notemart.extraction.numerals import Numeral
from notemart.extraction.unit_sizes import Measure, Term
from notemart.extraction.units import Unit

# Each unit that is written with a smaller one, and how many of those it holds.
PARTS = {
    "foot": ("inch", 12),
    "meter": ("centimeter", 100),
    "stone": ("pound", 14),
    "pound": ("ounce", 16),
    "kilogram": ("gram", 1000),
    "year": ("month", 12),
    "week": ("day", 7),
    "day": ("hour", 24),
    "hour": ("minute", 60),
    "minute": ("second", 60),
}
LEAVE_THE_PART_UNSAID = ("foot", "stone", "meter")  # "5 foot 10". Any other must touch it, as in "2h30"
JOINS = (",", "and", "&", "-", ".", "+")

# These are units only straight after a number.
MARKS = {"'": "foot", "’": "foot", "′": "foot", '"': "inch", "”": "inch", "″": "inch", "#": "pound"}
WORDS = {"foot": "foot", "in": "inch", "st": "stone", "stone": "stone"}
HYPHENATED = ("foot", "ft", "inch", "pound", "lb", "ounce", "oz")
QUOTES = ("'", '"', "‘", "“")


def with_compounds(items: list[Item]) -> list[Item]:
    """The items, with one number and its larger unit in place of each compound quantity."""
    items = _with_loose_units(items)
    read: list[Item] = []
    position = 0
    while position < len(items):
        item = items[position]
        if item.kind == "number" and (compound := _compound(items[position : position + 5])):
            value, length = compound
            unit, end = items[position + 1], items[position + length - 1].end
            read += [
                replace(item, value=Numeral(item.end, value)),
                replace(unit, end=end, value=Unit(unit.value.meanings[:1])),
            ]
            position += length
        else:
            read.append(item)
            position += 1
    return read


def _compound(items: list[Item]) -> tuple[float, int] | None:
    """The value in the larger unit, and how many of the items it takes."""
    if len(items) < 3 or (larger := _unit_name(items[1])) not in PARTS or items[0].value.value % 1:
        return None
    smaller, parts_in_one = PARTS[larger]
    at = 3 if items[2].text in JOINS else 2
    if at == len(items) or items[at].kind != "number" or items[at].value.value >= parts_in_one:
        return None
    value = items[0].value.value + items[at].value.value / parts_in_one
    following = items[at + 1] if at + 1 < len(items) else None
    if following and following.kind == "unit":
        return (value, at + 2) if _unit_name(following) == smaller else None
    gap = items[at].start - items[1].end
    is_a_part = gap == 0 or (gap == 1 and larger in LEAVE_THE_PART_UNSAID)
    return (value, at + 1) if is_a_part and (at == 2 or larger == "foot") else None


def _unit_name(item: Item) -> str:
    if item.kind != "unit" or item.value.is_compound or item.value.meanings[0].numerator.exponent != 1:
        return ""
    is_a_flag = item.value.may_be_a_flag and item.text in ("h", "l")
    return "" if is_a_flag else item.value.meanings[0].numerator.name


def _with_loose_units(items: list[Item]) -> list[Item]:
    """Like a flag, such a unit is passed over by a field that it does not suit."""
    read: list[Item] = []
    is_quoted = False
    for position, item in enumerate(items):
        previous = read[-1] if read else Item("word", -1, -1, "")
        following = items[position + 1 : position + 3]
        is_attached = previous.end == item.start
        if previous.kind == "number" and item.text == "-" and following and following[0].text in HYPHENATED:
            continue  # as in "7-pound 8-ounce"
        if is_attached and previous.kind == "unit" and previous.text == item.text in MARKS:
            read[-1] = _as_unit(replace(previous, end=item.end), "inch")  # two apostrophes
        elif previous.kind == "number" and is_attached and item.text in MARKS and item.kind != "unit" and not is_quoted:
            read.append(_as_unit(item, MARKS[item.text]))
        elif previous.kind == "number" and item.text in WORDS and _is_a_unit_here(previous, item, following):
            read.append(_as_unit(item, WORDS[item.text]))
        else:
            if item.text in (*QUOTES, "”", "’") and (is_quoted or not is_attached):
                is_quoted = not is_quoted
            read.append(item)
    return read


def _is_a_unit_here(number: Item, word: Item, following: list[Item]) -> bool:
    """Not in "11 in diastole" or "21st"."""
    if word.end - word.start > len(word.text) or word.kind not in ("word", "of"):
        return False  # it starts a phrase of the report type
    kinds = [item.kind for item in following]
    if word.text == "in":
        precedes_a_label = kinds in (["name", "number"], ["name", "colon"], ["word", "colon"])
        return not following or following[0].text in (".", ",", ";", "(", ")", "|", "tall") or precedes_a_label
    is_an_ordinal = word.text == "st" and number.text.endswith("1") and not number.text.endswith("11")
    return not is_an_ordinal or kinds[:1] == ["number"]


def _as_unit(item: Item, name: str) -> Item:
    return Item("unit", item.start, item.end, item.text, Unit((Measure(1, Term(name)),), may_be_a_flag=True))
