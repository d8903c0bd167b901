"""Whether letters that can spell a unit are one where they stand. "Mg" is also magnesium, and "day" a word."""

from collections.abc import Collection

from notemart.extraction.unit_sizes import COUNT
from notemart.extraction.units import LABELS_A_NUMBER, Unit, Units

SYMBOL_LENGTHS = (2, 3, 4)  # a longer spelling is a word, such as "degree", and one letter can be anything


def unit_among_words(
    units: Units, text: str, start: int, phrase_end: int, phrase_kinds: Collection[str], follows_a_number: bool
) -> tuple[int, Unit] | None:
    """The unit at `start`, with its end. The report type may have a phrase there too, which ends at `phrase_end`."""
    if not (found := units.at(text, start)):
        return None
    end, unit = found
    meaning = unit.meanings[0]
    if follows_a_number and "grade" in phrase_kinds:
        return found  # "25 g IV" is no grade 4
    if phrase_kinds and (phrase_end > end or meaning.is_of_unknown_things or "aside" in phrase_kinds):
        return None
    is_also_a_phrase = bool(phrase_kinds) and (phrase_end == end or not meaning.is_per_volume)
    if follows_a_number:
        is_unit = not (is_also_a_phrase and _is_rather_the_phrase(text, start, end, phrase_kinds))
    elif is_also_a_phrase:
        is_unit = "abbreviation" in phrase_kinds and _is_in_lower_case_by_choice(text, start, end)  # ms, beside MS
    else:
        is_unit = _stands_alone(text, start, end, unit)
    return found if is_unit else None


def _is_rather_the_phrase(text: str, start: int, end: int, phrase_kinds: Collection[str]) -> bool:
    """As "K" is in "Na 140 K 4.1", and "L" in "5 R, 7 L"."""
    if "side" in phrase_kinds:
        return True
    if text[start - 1].isdigit() or _is_in_lower_case_by_choice(text, start, end):
        return False
    return "abbreviation" not in phrase_kinds and bool(LABELS_A_NUMBER.match(text, end))


def _is_in_lower_case_by_choice(text: str, start: int, end: int) -> bool:
    return text[start:end].islower() and not text.islower()


def _stands_alone(text: str, start: int, end: int, unit: Unit) -> bool:
    """Whether it is a unit in a label or a cell, as in "IVSd (mm)" and "PSA | ng/mL | 12.4"."""
    written, meaning = text[start:end], unit.meanings[0]
    if meaning.is_per_volume:
        return True
    if meaning.is_of_unknown_things or any(term.is_unknown for term in meaning.per):
        return False  # as "d/s" and "K/Cl" are not
    if text[start - 1 : start] in ("(", "[") and text[end : end + 1] in (")", "]"):
        return True
    if unit.is_compound:
        return meaning.scale > 1 or meaning.numerator != COUNT  # "/MG" ends a label, and "per day" is prose
    is_a_symbol = len(written) in SYMBOL_LENGTHS or not written.isalpha()
    return is_a_symbol and not meaning.is_a_duration and meaning.numerator != COUNT  # "Hb day 3" has no unit
