"""Which name each number in a sentence belongs to. A bare structure can own a number too: "aortic root 3.1 cm"."""

from collections.abc import Iterator
from typing import NamedTuple

from notemart.extraction.conversion import converted, is_convertible
from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, VERBS, Clause
from notemart.extraction.grammar.left_out import CURRENT, FORMER, is_a_norm, why_left_out
from notemart.extraction.grammar.number_lists import names_in_parallel_list, ratio_around, shared_unit
from notemart.extraction.grammar.series import continues_a_series, place_in_time
from notemart.extraction.grammar.sides import side_order
from notemart.extraction.grammar.subjects import named_structures, subjects
from notemart.extraction.grammar.tables import FIRST_COLUMN
from notemart.extraction.lexicon import Sense
from notemart.extraction.mentions import UNREAD, Mention
from notemart.extraction.units import Unit

# Unknown words between a name and its number.
MOST_WORDS_WITH_A_UNIT = 7
MOST_WORDS_WITHOUT_A_UNIT = 2
SIZES = ("diameter", "dimension", "diam", "size")
CONJUNCTIONS = (",", "and", "but", "with", "while", "whereas")

Latest = dict[tuple[int, str], int]  # the number that each owner last gave to each field


class Reading(NamedTuple):
    sense: Sense
    mention: Mention


def numbers_in(clause: Clause, current_column: int | None) -> Iterator[tuple[int, int, Sense, Mention]]:
    """The positions of each owner and its number, with what they state."""
    latest: Latest = {}
    for number in clause.of_kind("number", range(clause.size)):
        if is_a_norm(clause, number):
            continue
        listed_names = names_in_parallel_list(clause, number)
        is_listed = listed_names is not None
        for owner in _possible_owners(clause, number, latest) if listed_names is None else listed_names:
            earlier = max((taken for (name, _), taken in latest.items() if name == owner), default=None)
            if not (reading := _reading(clause, owner, number, earlier, is_listed)):
                continue
            sense, mention = reading
            is_first = (owner, sense.name) not in latest and (earlier is None or _is_distinct(clause, number))
            if earlier is None or is_first or _is_another_value(clause, sense, earlier, number, current_column):
                mention = _counted_or_left_out(clause, owner, number, reading, current_column)
                if not mention.left_out or (mention.left_out == UNREAD and clause.value(number).unit):
                    latest[owner, sense.name] = number
                yield owner, number, sense, mention
                break


def _is_distinct(clause: Clause, number: int) -> bool:
    """Whether its unit or its place in a ratio can give it to another field of the same name."""
    return bool(clause.value(number).unit) or clause.text(number - 1) == "/"


def _is_another_value(clause: Clause, sense: Sense, earlier: int, number: int, current_column: int | None) -> bool:
    if _is_a_further_value(clause, number):
        return True
    if not sense.field.keeps_every_value:
        return False
    first_of_ratio = ratio_around(clause, number)[0]
    if earlier >= first_of_ratio:
        return True  # the first of the ratio was another value
    return continues_a_series(clause, earlier, first_of_ratio, is_a_table_of_times=current_column is not None)


def _counted_or_left_out(
    clause: Clause, owner: int, number: int, reading: Reading, current_column: int | None
) -> Mention:
    """An earlier value is left out, unless the field keeps every value."""
    sense, mention = reading
    if _is_a_dose(clause, number, sense):
        return mention._replace(left_out="a dose")
    if clause.text(number - 1) == "/" and not side_order(clause):
        number = ratio_around(clause, number)[0]
    left_out = why_left_out(clause, number, current_column)
    if mention.left_out:
        return mention._replace(left_out=left_out or mention.left_out)
    if not sense.field.keeps_every_value or left_out not in (None, "historical"):
        return mention._replace(left_out=left_out)
    place = place_in_time(clause, owner, number, bool(left_out), runs_backwards=current_column == FIRST_COLUMN)
    return mention._replace(place=place)


def _is_a_dose(clause: Clause, number: int, sense: Sense) -> bool:
    """As in "potassium 8 mEq daily". Without such a word, "mEq" would stand for mEq/L."""
    unit = clause.value(number).unit
    is_an_amount = unit and not unit.may_be_a_flag and not is_convertible(unit, sense.field, clause.lexicon.units)
    return bool(is_an_amount) and not set(clause.lexicon.type.doses).isdisjoint(clause.texts(range(clause.size)))


def _reading(clause: Clause, owner: int, number: int, earlier: int | None, is_listed: bool) -> Reading | None:
    """The first of the owner's senses that the number fits."""
    senses = [sense for sense in _senses(clause, owner) if not sense.sign and subjects(clause, owner, sense)]
    quantity = clause.value(number)
    for sense in _for_place_in_ratio(clause, senses, number, is_listed):
        unit = quantity.unit or _implied_unit(clause, owner, number, earlier, sense, is_listed)
        units = clause.lexicon.units
        if mention := converted(quantity._replace(unit=unit), sense.name, sense.field, units, sense.needs_unit):
            return Reading(sense, mention)
    return None


def _for_place_in_ratio(clause: Clause, senses: list[Sense], number: int, is_listed: bool) -> list[Sense]:
    """Fields that share a name and a unit take the numbers of a ratio in turn, as in "BP 120/80"."""
    place = ratio_around(clause, number).index(number)
    alike: dict[tuple[str, frozenset[str]], dict[str, Sense]] = {}
    for sense in senses:
        alike.setdefault((sense.field.unit, sense.structures), {}).setdefault(sense.name, sense)
    chosen = []
    for senses_by_field in alike.values():
        in_turn = list(senses_by_field.values())
        # Each number of a pair can also have its own name, side or unit.
        is_a_pair = len(in_turn) == 1 and (is_listed or side_order(clause) or len(alike) > 1)
        chosen += in_turn if is_a_pair else in_turn[place : place + 1]
    return chosen


def _senses(clause: Clause, position: int) -> list[Sense]:
    item = clause.items[position]
    if item.kind == "structure":
        return clause.lexicon.structure_senses[item.value]
    return item.senses or []


def _possible_owners(clause: Clause, number: int, latest: Latest) -> Iterator[int]:
    """What a number could belong to, the likeliest first."""
    unit = clause.value(number).unit or shared_unit(clause, number)
    if unit or not _is_in_a_label(clause, number):
        yield from _owners_after(clause, ratio_around(clause, number)[-1], has_unit=bool(unit))
        if _is_in_a_list_of_counts(clause, number):
            yield number + 1
        yield from _owners_before(clause, number, has_unit=bool(unit))
        if unit and latest and _is_of_the_other_side(clause, number):
            yield max(latest, key=latest.__getitem__)[0]


def _is_of_the_other_side(clause: Clause, number: int) -> bool:
    """As in "; on the left it measures 5 mm" and "and 5 mm for the left", which leave the measure unsaid."""
    before = list(clause.walk(number, BACK, ("link", "of", "side")))
    starts_a_phrase = clause.kind(min(before, default=number) - 1) in ("join", "break")
    after = list(clause.walk(number, FORWARD, ("of", "side")))
    ends_the_phrase = clause.kind(max(after, default=number) + 1) in (None, "join", "break", "link")
    return starts_a_phrase and ends_the_phrase and clause.has("side", [*before, *after])


def _owners_before(clause: Clause, number: int, has_unit: bool) -> Iterator[int]:
    """The nearest structure, and then the nearest measure."""
    words_left = MOST_WORDS_WITH_A_UNIT if has_unit else MOST_WORDS_WITHOUT_A_UNIT
    nearest_structure = None
    for position in reversed(range(number)):
        item = clause.items[position]
        if item.kind == "word":
            words_left -= 1
        if words_left < 0 or _starts_another_label(clause, position, number):
            return
        if item.kind == "structure" and nearest_structure is None:
            nearest_structure = position
            if _senses(clause, position) and not _locates_a_measure(clause, position):
                yield position
        elif item.is_a_measure and not _only_qualifies(clause, position):
            if not item.senses and clause.closes_a_bracket(position, number):
                continue  # as in "EF (BP) 62%"
            if nearest_structure is None or _is_in_the_phrase_of(clause, nearest_structure, position):
                yield position
            is_loose = any(sense.needs_unit for sense in item.senses or ())
            if not (is_loose and _continues_a_label(clause, position)):
                return


def _continues_a_label(clause: Clause, name: int) -> bool:
    """As "peak" does in "strain, endo peak", where the number may be for the name before it."""
    before = list(clause.walk(name, BACK, ("link", "name", "structure"), skipping_words=1))
    return clause.has("name", before) and VERBS.isdisjoint(clause.texts(before))


def _is_in_a_list_of_counts(clause: Clause, number: int) -> bool:
    """As in "38 segs 3 bands", where each number comes before its name."""
    if clause.kind(number + 1) != "name" or clause.kind(number - 1) == "word":
        return False
    position = number
    while clause.kind(position) == "number" and clause.kind(position + 1) == "name":
        position += 2
    is_labelled = clause.kind(number - 1) == "name" and clause.kind(number - 2) != "number"
    return not is_labelled and clause.kind(position) in (None, "join", "close", "break") and position > number + 2


def _owners_after(clause: Clause, number: int, has_unit: bool) -> Iterator[int]:
    """As in "a 45 mmHg mean gradient", "12 mm in AP diameter", "35 (mean)" and "1.1 m/s in the LVOT"."""
    items = clause.items
    if number + 1 == clause.size or items[number + 1].start - items[number].end > 2:
        return  # what follows is the next cell of a table
    for position in clause.walk(number, FORWARD, ("of", "structure", "side", "name", "open")):
        item, is_adjacent = items[position], position == number + 1
        if item.kind == "structure":
            is_an_attribute = clause.kind(number - 1) in ("link", "break", "join", None) and (
                is_adjacent or clause.kind(number + 1) == "name"
            )
            says_where = clause.kind(number + 1) == "of" or is_an_attribute
            if says_where and clause.kind(position + 1) not in ("name", "number"):
                yield position
        elif item.is_a_measure and item.senses:
            is_bracketed = (clause.kind(position - 1), clause.kind(position + 1)) == BRACKETS
            end = position + 1 + (clause.kind(position + 1) == "unit")  # as in "53,000 platelets/mm3"
            ends_the_phrase = clause.text(end) in (",", ".", ";", "and") or end == clause.size
            is_free = has_unit and not _labels_a_later_number(clause, position, number)
            if is_bracketed or (is_adjacent and ends_the_phrase) or is_free:
                yield position
            return


def _labels_a_later_number(clause: Clause, name: int, number: int) -> bool:
    if clause.text(name + 1) == "," and clause.kind(name + 2) == "number" and clause.kind(name + 3) != "name":
        return True  # as in "sodium, 136; potassium, 3.8"
    following = clause.walk(name, FORWARD, ("link", "colon", "number", "of", "unit", *BRACKETS))
    kinds = {clause.kinds[position] for position in following}
    number_has_a_label = clause.kind(number - 1) in ("structure", "name")
    return "number" in kinds or "colon" in kinds or ("open" in kinds and number_has_a_label)


def _is_in_the_phrase_of(clause: Clause, structure: int, name: int) -> bool:
    """Whether a structure between a name and a number goes with the name: "gradient across the valve is 12"."""
    if structure in named_structures(clause, name):
        return True
    is_foreign = clause.value(structure) in clause.lexicon.type.foreign
    return clause.kind(structure - 1) in ("of", "side", "open") and not is_foreign


def _locates_a_measure(clause: Clause, structure: int) -> bool:
    """Whether a structure only says where a measure was taken: "the gradient across the valve"."""
    if clause.kind(structure - 1) not in ("of", "side"):
        return False
    before = clause.walk(structure, BACK, ("of", "side", "name"))
    return any(clause.items[position].is_a_measure and not _only_qualifies(clause, position) for position in before)


def _starts_another_label(clause: Clause, position: int, number: int) -> bool:
    """Words that the lexicon lacks may name a measure of their own."""
    if clause.kinds[position] == "colon":
        extends_a_known_label = clause.kind(position - 2) in ("name", "link", "open", "of", "structure")
        return clause.kind(position - 1) == "word" and not extends_a_known_label
    if clause.text(position) == ";" or _starts_another_phrase(clause, position, number):
        return not _is_a_further_value(clause, number)
    return False


def _starts_another_phrase(clause: Clause, position: int, number: int) -> bool:
    """As "ferritin" does in "hemoglobin was low and the ferritin 12", where it is an unknown word."""
    word = clause.text(position)
    if clause.kinds[position] != "word" or len(word) == 1 or (not word.isalpha() and clause.text(position - 1) != ","):
        return False
    if any(text in CONJUNCTIONS for text in clause.texts(range(position, number))):
        return False
    lead = list(clause.walk(position, BACK, ("link", "grade", "of")))
    conjunction = clause.text(min(lead, default=position) - 1)
    unit = clause.value(number).unit
    is_a_part = conjunction == "with" and unit and unit.meanings[0].is_a_length  # "a wall with a bulge of 16 mm"
    if conjunction not in CONJUNCTIONS or is_a_part:
        return False
    is_a_verb_or_adverb = word.endswith(("ed", "ing", "ly")) and clause.kind(position + 1) != "word"
    return not (is_a_verb_or_adverb or word in FORMER)


def _is_in_a_label(clause: Clause, number: int) -> bool:
    """As in "EF (5/6 method) 63%"."""
    ratio = ratio_around(clause, number)
    return clause.kind(ratio[0] - 1) == "open" and clause.kind(ratio[-1] + 1) in ("word", "link")


def _only_qualifies(clause: Clause, name: int) -> bool:
    """In "pelvic diameter" and "septal dimension", the second word only says that the first is measured."""
    if clause.items[name].senses:
        return False
    return clause.text(name) in SIZES and clause.kind(name - 1) in ("structure", "name", "of", "open")


def _is_a_further_value(clause: Clause, number: int) -> bool:
    """Whether a number is marked as one more of the same measure: corrected, of a side, today's or by a method."""
    if "correction" in clause.texts([number - 1, number - 2]):
        return True
    before = list(clause.walk(number, BACK, ("link", "colon", "side", "of", "open", "structure"), skipping_words=1))
    after = clause.walk(number, FORWARD, ("of", "side", "open"))
    if clause.has("side", [*before, *after]):
        return True
    is_later_in_a_list = clause.list_around(number)[0] < number
    if is_later_in_a_list and side_order(clause):
        return True
    # "35% by M-mode and 45% by Simpson's" are two values, and both must be seen.
    return not CURRENT.isdisjoint(clause.texts(before)) or clause.text(number + 1) == "by"


def _implied_unit(
    clause: Clause, owner: int, number: int, earlier: int | None, sense: Sense, is_listed: bool
) -> Unit | None:
    """From the label, as in "IVSd (mm) 11", from the next cell, or from another number of the same measure."""
    after = max(owner, number)
    nearby = [*reversed(range(owner, number)), *clause.walk(after, FORWARD, ("unit", "link", "close"))]
    labelled = [unit for unit in clause.values(clause.of_kind("unit", nearby)) if not unit.may_be_a_flag]
    if labelled and not is_listed:
        return labelled[0]
    unit = next(iter(labelled), None) or shared_unit(clause, number)
    if is_listed:  # the list's last unit need not be that of every name in it
        return unit if unit and is_convertible(unit, sense.field, clause.lexicon.units) else None
    if unit is None and earlier is not None:
        return clause.value(earlier).unit or shared_unit(clause, earlier)
    return unit or (clause.topic.unit if clause.kinds[owner] == "structure" else None)
