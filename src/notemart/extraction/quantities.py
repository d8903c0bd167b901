"""Numbers as reports write them: with a sign, a bound, a range, several dimensions and a unit."""

from dataclasses import replace
from typing import NamedTuple

from notemart.extraction.compounds import with_compounds
from notemart.extraction.initials import without_stray_initials
from notemart.extraction.lexicon import Item
from notemart.extraction.numerals import MASKED
from notemart.extraction.scores import with_scores
from notemart.extraction.unit_sizes import Substance, conversion
from notemart.extraction.units import Unit

AT_LEAST = {">", "greater", "more", "higher", "over", "above", "least", "exceeding", "excess"}
AT_MOST = {"<", "less", "lower", "under", "below"}
AFTER_A_BOUND = {"than", "=", "-", "minus", "negative", "or", "equal", "to", "at"}  # "greater than or equal to 5"
LONGEST_BOUND = 5  # words
TIMES = ("x", "×", "*", "by")
COMMON_FRACTIONS = {(1, 2), (1, 4), (3, 4)}
# After these a number is a date or a place in a sequence: "on 3/4", "day 2", "in 2019".
DATING = {"on", "dated", "since", "day", "days", "week", "month", "table", "figure", "fig"}
MOVES = {"up", "down", "lost", "gained", "losing", "gaining", "dropped", "fell", "fallen", "rose", "risen", "declined"}
POSSESSIVES = {"his", "her", "their", "my"}
YEARS = range(1900, 2200)


class Quantity(NamedTuple):
    low: float | None
    high: float | None
    unit: Unit | None
    alternative: float | None = None  # a less likely reading of its digits
    is_plural: bool = False  # "80s" is 80 to 89, or else 80 seconds. The field decides, so `high` is still 80

    @property
    def is_exact(self) -> bool:
        return self.low == self.high and not self.is_plural

    @property
    def is_masked(self) -> bool:
        return any(abs(end) == MASKED for end in (self.low, self.high) if end)

    @property
    def is_a_duration(self) -> bool:
        return self.unit is not None and self.unit.meanings[0].is_a_duration

    @property
    def readings(self) -> list["Quantity"]:
        """The likeliest first."""
        if self.alternative is None:
            return [self]
        low, high = (end if end is None else self.alternative for end in (self.low, self.high))
        return [self, Quantity(low, high, self.unit)]


def with_quantities(items: list[Item]) -> list[Item]:
    """The items, with each number's sign, bound, range and unit folded into it."""
    items = with_scores(items)
    if all(item.kind != "number" for item in items):
        return without_stray_initials(items)
    items = with_compounds(items)
    folded: list[Item] = []
    cursor = _Cursor(items)
    while cursor.position < len(items):
        item = items[cursor.position]
        cursor.position += 1
        if item.kind == "number":
            item = _label(item, folded, cursor) or _quantity(item, folded, cursor)
        elif item.text == "over" and folded and folded[-1].kind == "number" and cursor.kind() == "number":
            item = replace(item, kind="join", text="/")  # "120 over 80"
        folded.append(item)
    return without_stray_initials(folded)


class _Cursor:
    """The next item to read in a sentence."""

    def __init__(self, items: list[Item]) -> None:
        self.items, self.position = items, 0

    def take(self, kind: str | None = None, words: tuple[str, ...] = ()) -> Item | None:
        """Moves past the next item, if it is of this kind or one of these words."""
        if self.position < len(self.items):
            item = self.items[self.position]
            if item.kind == kind or item.text in words:
                self.position += 1
                return item
        return None

    def take_attached(self, mark: str, kind: str = "number") -> Item | None:
        """Moves past a mark and an item of this kind, if no space comes before either."""
        following = self.items[self.position : self.position + 2]
        if len(following) < 2 or (following[0].text, following[1].kind) != (mark, kind):
            return None
        if (self.last.end, following[0].end) != (following[0].start, following[1].start):
            return None
        self.position += 2
        return following[1]

    def kind(self) -> str | None:
        return self.items[self.position].kind if self.position < len(self.items) else None

    @property
    def last(self) -> Item:
        return self.items[self.position - 1]

    @property
    def attached(self) -> Item | None:
        """The next item, if no space comes before it."""
        is_attached = self.position < len(self.items) and self.items[self.position].start == self.last.end
        return self.items[self.position] if is_attached else None

    @property
    def is_at_next_cell(self) -> bool:
        return self.position < len(self.items) and self.items[self.position].start - self.last.end > 1


def _label(number: Item, before: list[Item], cursor: _Cursor) -> Item | None:
    """A number that measures nothing, as a link: part of a name (B12, 2D), a count of pluses, a time or a date."""
    previous = before[-1] if before else Item("word", -1, -1, "")
    value, attached = number.value.value, cursor.attached
    ends_a_word = previous.end == number.start and previous.kind in ("word", "link") and previous.text.isalpha()
    is_a_year = previous.text == "in" and value in YEARS
    is_a_place = previous.text in DATING and previous.kind != "unit" and number.text.isdecimal()
    if number.value.is_plural and _is_an_age(before):
        return Item("link", number.start, number.end, number.text)
    if (is_a_year or is_a_place) and cursor.kind() != "unit":
        cursor.take_attached("/")
    elif attached and (attached.text == "+" or (value < 10 and attached.text == "d")):
        cursor.position += 1
        if cursor.attached:
            cursor.take("number")  # "34+2 weeks" is neither 34 nor 2
    elif not (ends_a_word or (value <= 24 and len(number.text) <= 2 and cursor.take_attached(":"))):
        return None
    return Item("link", number.start, cursor.last.end, number.text)


def _is_an_age(before: list[Item]) -> bool:
    """As in "in her late 80s"."""
    words = [item.text for item in before[-4:] if item.text not in ("early", "mid", "late", "-")]
    return bool(words) and words[-1] in POSSESSIVES


def _quantity(number: Item, before: list[Item], cursor: _Cursor) -> Item:
    """Takes the sign and the bound off the end of `before`, and the rest from the cursor."""
    start, value, alternative = number.start, number.value.value, number.value.alternative
    if _ends_with_a_minus(before, number):
        start, value, alternative = before.pop().start, -value, alternative and -alternative
    value = _as_fraction(value, before, cursor)
    unit = _unit(cursor)
    quantity = Quantity(value, value, unit, alternative)
    is_plural = number.value.is_plural
    if (other_end := _other_end_of_range(value, before, cursor)) is not None:
        is_plural = cursor.last.value.is_plural
        last_unit = _unit(cursor) or unit
        ends = _in_unit(value, unit, last_unit), other_end
        quantity = Quantity(min(ends), max(ends), last_unit)
    else:
        quantity = _largest_dimension(quantity, cursor)
    if quantity.is_exact and (length := _bound_length(before)):
        bound = before[-length]
        del before[-length:]
        start = bound.start
        quantity = quantity._replace(high=None) if bound.text in AT_LEAST else quantity._replace(low=None)
    return Item("number", start, cursor.last.end, "", quantity._replace(is_plural=is_plural))


def _unit(cursor: _Cursor) -> Unit | None:
    """A flag may stand between a result and its unit: "9.1 L g/dL"."""
    unit = cursor.take_attached("-", "unit") or cursor.take("unit")  # as in "a 5-mm nodule"
    if unit and unit.value.may_be_a_flag:
        unit = cursor.take("unit") or unit
    return unit.value if unit else None


def _as_fraction(numerator: float, before: list[Item], cursor: _Cursor) -> float:
    """As in "1/2 cm". After "R/L" or "peak/mean" it is a pair, and the cursor does not move."""
    resume_at = cursor.position
    if (denominator := cursor.take_attached("/")) is None:
        return numerator
    is_a_pair = any(item.kind in ("side", "join") for item in before[-8:])
    if (numerator, denominator.value.value) in COMMON_FRACTIONS and cursor.kind() == "unit" and not is_a_pair:
        return numerator / denominator.value.value
    cursor.position = resume_at
    return numerator


def _largest_dimension(first: Quantity, cursor: _Cursor) -> Quantity:
    """Of a size such as "1.2 x 0.8 cm". The cursor moves only if there is one."""
    resume_at = end = cursor.position
    dimensions = [(first.low or 0, first.unit)]
    while cursor.take(words=TIMES) and (number := cursor.take("number")):
        dimensions.append((number.value.value, _unit(cursor)))
        end = cursor.position
    cursor.position = resume_at
    written_units = [unit for _, unit in dimensions if unit]
    if len(dimensions) == 1 or not all(unit.meanings[0].is_a_length for unit in written_units):
        return first
    cursor.position = end
    unit = written_units[-1] if written_units else None
    largest = max(_in_unit(value, own_unit or unit, unit) for value, own_unit in dimensions)
    return Quantity(largest, largest, unit)


def _in_unit(value: float, written: Unit | None, wanted: Unit | None) -> float:
    to_wanted = written and wanted and conversion(written.meanings[0], wanted.meanings[0], Substance())
    return to_wanted.of(value) if to_wanted else value


def _ends_with_a_minus(before: list[Item], number: Item) -> bool:
    if not before:
        return False
    sign = before[-1]
    if sign.text != "-":
        return sign.text in ("minus", "negative")
    if sign.end != number.start:
        return False
    if len(before) == 1:
        return True
    previous = before[-2]
    return previous.end < sign.start or previous.kind in ("open", "colon") or previous.text in ("<", ">", "=", "/")


def _other_end_of_range(value: float, before: list[Item], cursor: _Cursor) -> float | None:
    """As in "55-60" and "between 55 and 60". The cursor moves only if there is one."""
    words = [item.text for item in before[-3:]]
    is_a_change = words[-1:] in (["from"], ["by"]) and not any(word.startswith(("rang", "var")) for word in words)
    is_a_step = cursor.last.kind == "unit" and not MOVES.isdisjoint(words[-2:])  # "down 2 kg to 70 kg"
    if is_a_change or is_a_step or cursor.is_at_next_cell:
        return None
    resume_at = cursor.position
    if cursor.take(words=("-", "to", "and") if "between" in words else ("-", "to")):
        sign = -1 if cursor.take(words=("-",)) or value < 0 else 1
        second = cursor.take("number")
        starts_a_ratio = words[-1:] == ["/"] and cursor.attached and cursor.attached.text == "/"  # "90/60 to 120/80"
        if second and not starts_a_ratio and (value < 0 or second.value.value > value):
            return sign * second.value.value
    cursor.position = resume_at
    return None


def _bound_length(before: list[Item]) -> int:
    """How many of the last items make a bound, such as "less than". An arrow, "->", is none."""
    for length, item in enumerate(reversed(before[-LONGEST_BOUND:]), 1):
        if item.text in AFTER_A_BOUND:
            continue
        is_an_arrow = item.text == ">" and length < len(before) and _touches(before[-length - 1], "-", item)
        is_a_comparison = item.text not in ("higher", "lower") or before[-1].text == "than"  # not "lower at 9"
        return length if item.text in AT_LEAST | AT_MOST and is_a_comparison and not is_an_arrow else 0
    return 0


def _touches(item: Item, text: str, following: Item) -> bool:
    return item.text == text and item.end == following.start
