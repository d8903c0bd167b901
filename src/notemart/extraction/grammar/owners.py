"""Which name a number could belong to. A bare structure can own a number too: "aortic root 3.1 cm"."""

from collections.abc import Iterator

from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, VERBS, Clause
from notemart.extraction.grammar.left_out import CURRENT, FORMER
from notemart.extraction.grammar.number_lists import ratio_around, shared_unit
from notemart.extraction.grammar.relevance import is_elsewhere
from notemart.extraction.grammar.sides import side_order
from notemart.extraction.grammar.subjects import named_structures
from notemart.extraction.lexicon import Sense

# Unknown words between a name and its number.
MOST_WORDS_WITH_A_UNIT = 7
MOST_WORDS_WITHOUT_A_UNIT = 2
SIZES = ("diameter", "dimension", "diam", "size")
CONJUNCTIONS = (",", "and", "but", "with", "while", "whereas")


def senses_of(clause: Clause, position: int) -> list[Sense]:
    item = clause.items[position]
    if item.kind == "structure":
        return clause.lexicon.structure_senses[item.value]
    return item.senses or []


def possible_owners(clause: Clause, number: int, last_owner: int | None) -> Iterator[int]:
    """What a number could belong to, the likeliest first."""
    unit = clause.value(number).unit or shared_unit(clause, number)
    if unit or not _is_in_a_label(clause, number):
        yield from _owners_after(clause, ratio_around(clause, number)[-1], has_unit=bool(unit))
        if _is_in_a_list_of_counts(clause, number):
            yield number + 1
        yield from _owners_before(clause, number, has_unit=bool(unit))
        if unit and last_owner is not None and _is_of_the_other_side(clause, number):
            yield last_owner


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
        if item.kind == "word" and item.text not in FORMER:
            words_left -= 1
        if words_left < 0 or _starts_another_label(clause, position, number):
            return
        if item.kind == "structure" and nearest_structure is None:
            nearest_structure = position
            is_too_far = clause.lexicon.type.keywords and any(
                is_elsewhere(clause, word) for word in range(position, number)
            )
            if senses_of(clause, position) and not (is_too_far or _locates_a_measure(clause, position)):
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
    if _is_sized_like_its_fellow(clause, structure, name):
        return False
    if structure in named_structures(clause, name):
        return True
    is_foreign = clause.value(structure) in clause.lexicon.type.foreign
    return clause.kind(structure - 1) in ("of", "side", "open") and not is_foreign


def _is_sized_like_its_fellow(clause: Clause, structure: int, name: int) -> bool:
    """As the second organ is in "right kidney 5 cm, diameter 3 mm, left kidney 6 cm"."""
    if clause.value(structure) not in clause.lexicon.type.wholes:
        return False
    since_the_name = range(name, structure)
    starts_a_phrase = clause.kind(structure - 1) == "side" and clause.kind(structure - 2) in ("join", "break")
    if starts_a_phrase and clause.has("number", since_the_name) and not clause.has("structure", since_the_name):
        return True
    fellows = [other for other in clause.structures if other < name and clause.value(other) == clause.value(structure)]
    return any(clause.has("number", clause.walk(fellow, FORWARD, ("link", "colon", "number"))) for fellow in fellows)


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
    is_a_stop = clause.text(position) == ";" and (clause.kind(position - 1), position + 1) != ("name", number)
    if is_a_stop or _starts_another_phrase(clause, position, number):
        return not is_a_further_value(clause, number)
    return False


def _starts_another_phrase(clause: Clause, position: int, number: int) -> bool:
    """As "ferritin" does in "hemoglobin was low and the ferritin 12", where it is an unknown word."""
    word = clause.text(position)
    if clause.kinds[position] != "word" or len(word) == 1 or (not word.isalpha() and clause.text(position - 1) != ","):
        return False
    if any(text in CONJUNCTIONS for text in clause.texts(range(position, number))):
        return False
    lead = list(clause.walk(position, BACK, ("link", "grade", "of", "number")))
    conjunction = clause.text(min(lead, default=position) - 1)
    if any(not clause.value(earlier).is_a_duration for earlier in clause.of_kind("number", lead)):
        return False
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


def is_a_further_value(clause: Clause, number: int) -> bool:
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
