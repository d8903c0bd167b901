"""The number at a place that the reader points at, in its field's unit."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property

from notemart.extraction.conversion import converted, is_convertible
from notemart.extraction.grammar.forms import as_plain_text
from notemart.extraction.lexicon import Item, Lexicon
from notemart.extraction.mentions import Mention
from notemart.extraction.quantities import with_quantities
from notemart.extraction.report_types import ReportField
from notemart.extraction.units import Unit
from notemart.text.layout import Sentence, sentences

UNIT_REACH = 6  # items between a number and the unit in its label or after its pair
PAIRING = ("/", "and", "&")
BETWEEN_VALUES = ("join", "link", "of", "side", "colon", "open", "close")
LONGEST_QUANTITY = 40  # characters


class ReportText:
    """A report's sentences and quantities. A sentence is parsed only when it is asked about."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self.lexicon = as_plain_text(text), lexicon
        self._items = cache(self._items_within)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return list(sentences(self.text)) or [Sentence(0, len(self.text), None, None, True, True)]

    def sentence_at(self, position: int) -> Sentence:
        return self.sentences[max(0, bisect_right(self.sentences, position, key=lambda found: found.start) - 1)]

    def number_at(self, position: int, name: str, field: ReportField) -> Mention | None:
        """None if no number of the field stands there."""
        sentence = self.sentence_at(position)
        # Read on its own, a number need not be taken for part of a name that the report type lacks: "FEVG55".
        for start, end in ((sentence.start, sentence.end), (position, position + LONGEST_QUANTITY)):
            items = self._items(start, end)
            for index, item in enumerate(items):
                if item.kind == "number" and start + item.start <= position < start + item.end:
                    return self._mention(items, index, start, name, field)
        return None

    def numbers(self, name: str, field: ReportField) -> Iterator[Mention]:
        """Every number that could be the field's."""
        for sentence in self.sentences:
            items = self._items(sentence.start, sentence.end)
            for index, item in enumerate(items):
                if item.kind == "number" and (mention := self._mention(items, index, sentence.start, name, field)):
                    yield mention

    def _items_within(self, start: int, end: int) -> list[Item]:
        return with_quantities(self.lexicon.items(self.text[start:end]))

    def _mention(self, items: list[Item], index: int, offset: int, name: str, field: ReportField) -> Mention | None:
        number, units = items[index], self.lexicon.units
        quantity = number.value
        mention = converted(quantity, name, field, units)
        implied = (unit for unit in _nearby_units(items, index) if is_convertible(unit, field, units))
        if quantity.unit is None and (unit := next(implied, None)):
            in_that_unit = converted(quantity._replace(unit=unit), name, field, units)
            if in_that_unit and _is_plausible(in_that_unit, field):
                mention = in_that_unit
        return mention and mention._replace(span_start=offset + number.start, span_end=offset + number.end)


def _nearby_units(items: list[Item], index: int) -> Iterator[Unit]:
    """That of the next cell, or of the pair in "6/8 mm" and "6 and 8 mm"; then that of the label in "IVSd (mm) 11"."""
    is_joined = False
    for item in items[index + 1 : index + UNIT_REACH]:
        if item.kind == "unit":
            yield item.value
        elif item.kind == "number" and is_joined and item.value.unit:
            yield item.value.unit
        is_joined = is_joined or item.text in PAIRING
        if item.kind not in BETWEEN_VALUES:
            break
    has_own_label = False
    for item in reversed(items[max(0, index - UNIT_REACH) : index]):
        if item.kind == "number" and has_own_label:
            break  # any unit beyond it is another measure's
        if item.kind == "unit" and not item.value.may_be_a_flag:
            yield item.value
        has_own_label = has_own_label or item.kind not in (*BETWEEN_VALUES, "number")


def _is_plausible(mention: Mention, field: ReportField) -> bool:
    assert field.range
    return mention.value_number is not None and field.range[0] <= mention.value_number <= field.range[1]
