"""Reads a field's number that stands outside any report, as a model claims it or a reviewer types it."""

from notemart.core.errors import NotemartError
from notemart.extraction.conversion import converted
from notemart.extraction.lexicon import Item, Lexicon, Sense
from notemart.extraction.quantities import with_quantities
from notemart.extraction.report_types import ReportField


def items_of_value(value: str, name: str, field: ReportField, lexicon: Lexicon) -> list[Item]:
    # After its field's name, "IV" is read as a score.
    label = Item("name", -2, -2, name, senses=[Sense(name, field, frozenset(), None)])
    return with_quantities([label, *lexicon.items(value)])


def typed_number(typed: str, name: str, field: ReportField, lexicon: Lexicon) -> float:
    """In the field's unit. A range gives its midpoint and a bound its number, as in a report."""
    assert field.range
    lowest, highest = field.range
    wanted = f"Give one number from {lowest:g} to {highest:g} {field.unit}".strip()
    _, *items = items_of_value(typed, name, field, lexicon)
    if not items or items[0].kind != "number" or items[0].value.is_masked:
        raise NotemartError(f"“{typed}” is not a number. {wanted}.")
    if len(items) > 1:
        raise NotemartError(f"“{typed[items[1].start :]}” is not a unit of this field. {wanted}.")
    # The reviewer sees the field's unit, so a bare number that fits it is meant in it.
    mention = converted(items[0].value, name, field.model_copy(update={"needs_unit_between": None}), lexicon.units)
    if mention is None and items[0].value.unit:
        raise NotemartError(f"“{typed}” does not convert to this field's unit. {wanted}.")
    if mention is None or mention.value_number is None or not lowest <= mention.value_number <= highest:
        raise NotemartError(f"“{typed}” is outside the field's range. {wanted}.")
    return mention.value_number
