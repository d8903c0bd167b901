"""A quantity as a value of a field, in the field's unit."""

from notemart.extraction.mentions import UNREAD, Mention
from notemart.extraction.quantities import Quantity
from notemart.extraction.report_types import ReportField
from notemart.extraction.unit_sizes import COUNT, SAME, Conversion, Measure, Substance, Term, conversion
from notemart.extraction.units import Unit, Units


def converted(
    quantity: Quantity, name: str, field: ReportField, units: Units, needs_unit: bool = False
) -> Mention | None:
    """The likeliest reading that is in the field's range.

    If there is none, a number with a whole unit is still given, to be flagged as implausible. Any other is taken for
    a number of something else.
    """
    assert field.range
    lowest, highest = field.range
    if quantity.is_plural:
        quantity = _from_plural(quantity, field, units)
    whole = _from_whole_unit(quantity.unit, field, units) if quantity.unit else []
    if needs_unit and not whole:
        return None
    if not quantity.unit and _could_be_in_either_unit(quantity, field):
        return None
    conversions = whole or _from_usual_units(quantity.unit, field, units)
    if quantity.is_masked:
        return Mention(name, left_out=UNREAD) if conversions else None
    mentions = [
        _mention(name, reading, conversion, field.range) for reading in quantity.readings for conversion in conversions
    ]
    plausible = next((mention for mention in mentions if lowest <= (mention.value_number or 0) <= highest), None)
    if plausible and quantity.is_exact and not quantity.unit and _molar_conversions(field, units):
        return plausible._replace(may_be_molar=True, if_molar=_if_molar(quantity, field, units))
    return plausible or (mentions[0] if whole else None)


def in_the_reports_units(mentions: list[Mention]) -> list[Mention]:
    """Where a number without a unit is plausible in two, the rest of its report decides.

    "Bili 12" is in mg/dL, but beside "creat 88" it is in umol/L.
    """
    bare = [mention for mention in mentions if mention.may_be_molar]
    only_molar = sum(mention.if_molar == mention.value_number for mention in bare)
    never_molar = sum(mention.if_molar is None for mention in bare)
    if only_molar <= never_molar:
        return mentions
    return [mention._replace(value_number=mention.if_molar or mention.value_number) for mention in mentions]


def _from_plural(quantity: Quantity, field: ReportField, units: Units) -> Quantity:
    """The "80s" are seconds in a field of time, and otherwise 80 to 89. "200s" go to 299 if that is usual."""
    assert field.range
    seconds = Unit((Measure(1, Term("second")),))
    if units.named(field.unit).is_of_time:
        return Quantity(quantity.low, quantity.high, seconds)
    if quantity.high is None or quantity.low is None:
        return Quantity(quantity.low, quantity.high, quantity.unit)
    is_of_hundreds = quantity.high % 100 == 0 and quantity.high + 100 <= field.range[1] / 2
    return Quantity(quantity.low, quantity.high + (99 if is_of_hundreds else 9), quantity.unit)


def _could_be_in_either_unit(quantity: Quantity, field: ReportField) -> bool:
    if not field.needs_unit_between:
        return False
    low, high = field.needs_unit_between
    return low <= (quantity.low or quantity.high or 0) <= high


def _molar_conversions(field: ReportField, units: Units) -> list[Conversion]:
    if not field.molar_mass:
        return []
    return _to_field([measure for measure in units.usual_for(field)[1:] if measure.is_molar], field, units)


def _if_molar(quantity: Quantity, field: ReportField, units: Units) -> float | None:
    """The value if the number is in a molar unit of `also_in`, and is likely there.

    The upper half of a range holds only extremes, so that a glucose of 99 is not taken for 99 mmol/L.
    """
    assert field.range
    values = (conversion.of(abs(quantity.low or 0)) for conversion in _molar_conversions(field, units))
    return next((value for value in values if field.range[0] <= value <= field.range[1] / 2), None)


def is_convertible(written: Unit, field: ReportField, units: Units) -> bool:
    return bool(_from_whole_unit(written, field, units))


def is_at_least(quantity: Quantity, size: str, units: Units) -> bool:
    """Whether a quantity reaches a size such as "7 mm"."""
    least, unit = size.split()
    to_unit = quantity.unit and conversion(quantity.unit.meanings[0], units.named(unit), Substance())
    return bool(to_unit and not quantity.is_masked and to_unit.of(quantity.low or 0) >= float(least))


def _mention(name: str, quantity: Quantity, conversion: Conversion, plausible: tuple[float, float]) -> Mention:
    ends = [quantity.low, quantity.high]
    known_ends = [end for end in ends if end is not None]
    lowest, highest = plausible
    if highest < 0 < min(known_ends) or lowest >= 0 > max(known_ends):
        # Strain is written with or without its minus, and a dash after a label is no minus.
        ends = [end if end is None else -end for end in reversed(ends)]
        known_ends = [-end for end in known_ends]
    value = conversion.of(sum(known_ends) / len(known_ends))
    low, high = (None if quantity.is_exact or end is None else conversion.of(end) for end in ends)
    return Mention(name, value_number=value, range_low=low, range_high=high)


def _from_whole_unit(written: Unit, field: ReportField, units: Units) -> list[Conversion]:
    if not field.unit:
        return [SAME] if _is_a_concentration_or_rate(written.meanings[0]) else []
    meanings = list(written.meanings)
    for spelling, meant in field.read_as.items():
        if meanings[0].times(1 / meanings[0].scale) == units.named(spelling):
            meanings.insert(0, units.named(meant).times(meanings[0].scale))
            break
    return _to_field(meanings, field, units)


def _from_usual_units(written: Unit | None, field: ReportField, units: Units) -> list[Conversion]:
    """For a number with no unit, or with only the start of one: "Hb 132", "Hb 10.3 g", "platelets 245K"."""
    if not field.unit:
        if written is None or written.may_be_a_flag:
            return [SAME]
        return [Conversion(start.scale) for start in written.meanings if start.numerator == COUNT and not start.per]
    usual = units.usual_for(field)
    if written is None or written.may_be_a_flag:
        return _to_field(usual, field, units)
    completed = [_completed(start, whole) for whole in usual for start in written.meanings if _starts(start, whole)]
    # "25 g" is never 25 g/L in a field of g/dL. Only a count can be of either.
    is_a_count = bool(completed) and completed[0].numerator == COUNT
    return _to_field(completed if is_a_count else completed[:1], field, units)


def _to_field(measures: list[Measure], field: ReportField, units: Units) -> list[Conversion]:
    wanted, substance = units.named(field.unit), Substance(field.molar_mass, field.valence)
    return [found for measure in measures if (found := conversion(measure, wanted, substance))]


def _starts(start: Measure, whole: Measure) -> bool:
    return start.numerator == whole.numerator and start.per == whole.per[: len(start.per)]


def _completed(start: Measure, whole: Measure) -> Measure:
    """A count brings its own scale: "245K" is not 245,000 times 10^9."""
    return whole._replace(scale=start.scale) if start.numerator == COUNT else whole


def _is_a_concentration_or_rate(measure: Measure) -> bool:
    """A field that names no unit takes these as they are written, but no dose, size or duration."""
    return measure.is_per_volume or measure.per[:1] == (Term("minute"),)
