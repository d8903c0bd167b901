"""Which name each number in a sentence belongs to. A bare structure can own a number too: "aortic root 3.1 cm"."""

from collections.abc import Iterator

from notemart.extraction.conversion import converted
from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, VERBS, Clause
from notemart.extraction.grammar.left_out import CURRENT, is_a_norm, why_left_out
from notemart.extraction.grammar.sides import side_order
from notemart.extraction.grammar.subjects import named_structures, subjects
from notemart.extraction.lexicon import Sense
from notemart.extraction.mentions import Mention
from notemart.extraction.units import Unit

# Unknown words between a name and its number.
MOST_WORDS_WITH_A_UNIT = 7
MOST_WORDS_WITHOUT_A_UNIT = 2

Owned = dict[int, int]  # each owner that already has a number, with that number


def numbers_in(clause: Clause, current_column: int | None) -> Iterator[tuple[int, int, Sense, Mention]]:
    """The positions of each owner and its number, with what they state."""
    owned: Owned = {}
    given: set[tuple[int, str]] = set()
    for number in clause.of_kind("number", range(clause.size)):
        if is_a_norm(clause, number):
            continue
        for owner in _possible_owners(clause, number, owned):
            reading = _reading(clause, owner, number)
            is_of_no_field = clause.kinds[owner] == "name" and not clause.items[owner].senses
            if not (reading or is_of_no_field):
                continue
            is_repeated = reading and (owner, reading[0].name) in given
            if is_repeated and not _is_a_further_value(clause, number):
                continue
            left_out = why_left_out(clause, number, current_column)
            if not left_out:
                owned[owner] = number
            if reading:
                sense, mention = reading
                if not left_out:
                    given.add((owner, sense.name))
                yield owner, number, sense, mention._replace(left_out=left_out)
                break


def _reading(clause: Clause, owner: int, number: int) -> tuple[Sense, Mention] | None:
    """The first of the owner's senses that the number fits."""
    quantity = clause.value(number)
    quantity = quantity._replace(unit=quantity.unit or _implied_unit(clause, owner, number))
    for sense in _senses(clause, owner):
        if sense.sign or not subjects(clause, owner, sense):
            continue
        if mention := converted(quantity, sense.name, sense.field, clause.lexicon.units, sense.needs_unit):
            return sense, mention
    return None


def _senses(clause: Clause, position: int) -> list[Sense]:
    item = clause.items[position]
    if item.kind == "structure":
        return clause.lexicon.structure_senses[item.value]
    return item.senses or []


def _possible_owners(clause: Clause, number: int, owned: Owned) -> Iterator[int]:
    """What a number could belong to, the likeliest first."""
    unit = clause.value(number).unit or _shared_unit(clause, number)
    if (name := _name_in_parallel_list(clause, number)) is not None:
        yield name
    elif unit or not _is_in_a_label(clause, number):
        yield from _owners_after(clause, number, has_unit=bool(unit))
        yield from _owners_before(clause, number, unit, owned)
        if unit and owned and _is_of_the_other_side(clause, number):
            yield next(reversed(owned))


def _is_of_the_other_side(clause: Clause, number: int) -> bool:
    """As in "; on the left it measures 5 mm" and "and 5 mm for the left", which leave the measure unsaid."""
    before = list(clause.walk(number, BACK, ("link", "of", "side")))
    starts_a_phrase = clause.kind(min(before, default=number) - 1) in ("join", "break")
    after = list(clause.walk(number, FORWARD, ("of", "side")))
    ends_the_phrase = clause.kind(max(after, default=number) + 1) in (None, "join", "break", "link")
    return starts_a_phrase and ends_the_phrase and clause.has("side", [*before, *after])


def _owners_before(clause: Clause, number: int, unit: Unit | None, owned: Owned) -> Iterator[int]:
    """The nearest structure, and then the nearest measure."""
    words_left = MOST_WORDS_WITH_A_UNIT if unit else MOST_WORDS_WITHOUT_A_UNIT
    nearest_structure = None
    for position in reversed(range(number)):
        item = clause.items[position]
        if item.kind == "word":
            words_left -= 1
        if words_left < 0 or _starts_another_label(clause, position, number):
            return
        if item.kind == "structure" and nearest_structure is None:
            nearest_structure = position
            takes_numbers = _senses(clause, position) and not _locates_a_measure(clause, position)
            if takes_numbers and (position not in owned or _is_a_further_value(clause, number)):
                yield position
        elif item.is_a_measure and not _only_qualifies(clause, position):
            if not item.senses and clause.closes_a_bracket(position, number):
                continue  # as in "EF (BP) 62%"
            # The same name can go on to a second number: in another unit, on another side, or for today.
            is_free = (
                position not in owned
                or _is_of_another_dimension(unit, clause.value(owned[position]).unit)
                or _is_a_further_value(clause, number)
            )
            if is_free and (nearest_structure is None or _is_in_the_phrase_of(clause, nearest_structure, position)):
                yield position
            if not (item.senses and _continues_a_label(clause, position)):
                return


def _continues_a_label(clause: Clause, name: int) -> bool:
    """As "peak" does in "strain, endo peak", where the number may be for the name before it."""
    before = list(clause.walk(name, BACK, ("link", "name"), skipping_words=1))
    return clause.has("name", before) and VERBS.isdisjoint(clause.texts(before))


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
            ends_the_phrase = clause.text(position + 1) in (",", ".", ";", "and") or position + 1 == clause.size
            is_free = has_unit and not _labels_a_later_number(clause, position, number)
            if is_bracketed or (is_adjacent and ends_the_phrase) or is_free:
                yield position
            return


def _labels_a_later_number(clause: Clause, name: int, number: int) -> bool:
    following = clause.walk(name, FORWARD, ("link", "colon", "number", "of", "unit", *BRACKETS))
    kinds = {clause.kinds[position] for position in following}
    number_has_a_label = clause.kind(number - 1) in ("structure", "name")
    return "number" in kinds or "colon" in kinds or ("open" in kinds and number_has_a_label)


def _is_of_another_dimension(unit: Unit | None, earlier_unit: Unit | None) -> bool:
    return unit is not None and earlier_unit is not None and unit != earlier_unit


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
    is_unknown_word_after_last_comma = (
        clause.kinds[position] == "word"
        and len(clause.text(position)) > 1
        and clause.text(position - 1) == ","
        and "," not in clause.texts(range(position, number))
    )
    if is_unknown_word_after_last_comma or clause.text(position) == ";":
        return not _is_a_further_value(clause, number)
    return False


def _is_in_a_label(clause: Clause, number: int) -> bool:
    """As in "EF (5/6 method) 63%"."""
    if "/" in clause.texts([number - 1, number + 1]):
        return clause.kind(number + 2) != "link" and len(clause.list_around(number)) > 1 and not side_order(clause)
    return clause.kind(number + 1) == "word" and clause.kind(number - 1) == "open"


def _only_qualifies(clause: Clause, name: int) -> bool:
    """In "pelvic diameter" and "septal dimension", the second word only says that the first is measured."""
    if clause.items[name].senses:
        return False
    is_about_size = clause.text(name) in ("diameter", "dimension", "diam", "size")
    return is_about_size and clause.kind(name - 1) in ("structure", "name", "of", "open")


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


def _name_in_parallel_list(clause: Clause, number: int) -> int | None:
    """In "peak/mean gradient 40/22", the name with the same place in its list."""
    numbers = clause.list_around(number)
    if len(numbers) == 1:
        return None
    over = ("name", "link", "of", "colon", "unit", "structure", *BRACKETS)
    before = clause.walk(numbers[0], BACK, over, skipping_words=2)
    after = clause.walk(numbers[-1], FORWARD, ("name", "open"))
    for name in clause.of_kind("name", [*before, *after]):
        names = clause.list_around(name)
        if len(names) == len(numbers):
            return names[numbers.index(number)]
    return None


def _shared_unit(clause: Clause, number: int) -> Unit | None:
    """The unit of the next number, as in "40/22 mmHg"."""
    is_listed = clause.text(number + 1) in ("/", "and", "x") and clause.kind(number + 2) == "number"
    return clause.value(number + 2).unit if is_listed else None


def _implied_unit(clause: Clause, owner: int, number: int) -> Unit | None:
    """From the label, as in "IVSd (mm) 11", from the next cell, or from the next number of a list."""
    unit = clause.first("unit", [*reversed(range(owner, number)), *clause.walk(number, FORWARD, ("unit", "link"))])
    if unit is not None:
        return clause.value(unit)
    return _shared_unit(clause, number) or (clause.topic.unit if clause.kinds[owner] == "structure" else None)
