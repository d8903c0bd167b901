"""Which structure a name is about."""

from collections.abc import Container
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from notemart.extraction.grammar.clause import BACK, BRACKETS, COPULAS, FORWARD, VERBS, Clause, remembered
from notemart.extraction.grammar.phrases import in_phrase, phrase_ends
from notemart.extraction.grammar.relevance import is_said_of_something_else, takes_up_a_subject_again
from notemart.extraction.lexicon import Sense

LOCATING = {"behind", "near", "above", "below", "beside", "adjacent", "down", "from", "level", "toward", "towards"}


class Wanted(NamedTuple):
    """All of a sense that bears on its subject."""

    structures: frozenset[str]
    sign: bool  # whether it gives a class, and not a number


_wanted = cache(Wanted)  # there are few, and each is asked for very often


def subjects(clause: Clause, name: int, sense: Sense) -> list[int | None]:
    """An entry for each of the sense's structures that the name is about.

    The entry is the structure's position if it is put with the name, and None if it is only implied.
    """
    if clause.kinds[name] == "structure":
        return [None]
    if not _could_be_meant(clause, sense):
        return []
    return _subjects(clause, name, _wanted(sense.structures, bool(sense.sign)))


def _could_be_meant(clause: Clause, sense: Sense) -> bool:
    """Most senses of a name are of a structure that has not come up."""
    return not sense.structures or not sense.structures.isdisjoint(clause.known_structures)


@remembered
def _subjects(clause: Clause, name: int, sense: Wanted) -> list[int | None]:
    if not sense.structures:
        is_unmistakable = clause.is_a_keyword(name)
        return [None] if is_unmistakable or not is_said_of_something_else(clause, name) else []
    is_usual = _is_usual(clause, sense)
    named = named_structures(clause, name)
    if named and not _is_of_the_next_phrase(clause, name, named[0], sense):
        matching = [structure for structure in named if clause.value(structure) in sense.structures]
        if not matching and sense.sign:
            is_complete = clause.kind(name - 1) == "structure" and clause.text(name + 1) == ","
            after = [] if is_complete else _structures_after(clause, name)
            matching = [structure for structure in after if clause.value(structure) in sense.structures]
        if matching:
            return [*matching]
        if sense.sign:
            # "Echogenic kidney" names only the organ, of which the structure is a part.
            if any(structure not in clause.lexicon.type.wholes for structure in clause.values(named)):
                return []
            if is_usual:
                return [None]
        elif not (is_usual and clause.kind(name - 1) == "open"):  # as in "thick walls (IVS 13 mm)"
            return []
    if is_said_of_something_else(clause, name) or _describes_another_sign(clause, name, sense):
        return []
    return [None] if _is_implied(clause, name, sense) else []


def _describes_another_sign(clause: Clause, name: int, sense: Wanted) -> bool:
    """As "large" does in "a large cyst", which is never said of the sense's structure."""
    if not sense.sign or clause.kind(name + 1) != "name" or not (following := clause.items[name + 1].senses):
        return False
    return all(other.sign and other.structures.isdisjoint(sense.structures) for other in following)


@remembered
def named_structures(clause: Clause, name: int) -> list[int]:
    """The structures that a name is put directly with: "mitral and aortic stenosis", "stenosis of the valve"."""
    if not clause.structures:
        return []
    before = _structures_before(clause, name) if clause.structures[0] < name else []
    return before or _structures_after(clause, name)


def modifiers(clause: Clause) -> set[int]:
    """Structures that only say whose a name is: "normal" in "normal mitral inflow" is not about the valve."""
    modifying: set[int] = set()
    for name in clause.of_kind("name", range(clause.size)):
        named = named_structures(clause, name)
        is_an_adjective = clause.items[name].senses and named[:1] == [name + 1]
        if not is_an_adjective:
            modifying.update(named)
    return modifying


def _is_of_the_next_phrase(clause: Clause, name: int, structure: int, sense: Wanted) -> bool:
    """As the valve is in "dysfunction, thickened valve", being of a kind that the first name is never said of."""
    group_of = clause.lexicon.group_of
    is_of_another_kind = group_of[clause.value(structure)] not in {group_of[own] for own in sense.structures}
    is_complete = clause.is_a_keyword(name) or (clause.kind(name - 1) == "grade" and clause.text(name + 1) == ",")
    return is_of_another_kind and is_complete and clause.has("join", range(name, structure))


def _is_usual(clause: Clause, sense: Wanted) -> bool:
    """Whether the sense is of a structure that is meant when none of its group is named."""
    return not sense.structures.isdisjoint(clause.lexicon.type.usual)


def _is_implied(clause: Clause, name: int, sense: Wanted) -> bool:
    """Whether the nearest structure that could be meant, in this sentence or before it, is the sense's own."""
    report_type = clause.lexicon.type
    is_usual = _is_usual(clause, sense)
    earlier = [
        structure
        for structure in reversed(clause.structures)
        if structure < name and _can_be_the_subject(clause, structure, name, is_usual)
    ]
    if is_usual and _is_ruled_out(clause, name, sense, earlier):
        return False
    if earlier and _ends_a_list_with(clause, earlier[0], sense.structures):
        return True
    nearby = [*clause.values(earlier), *clause.topic.heading]
    is_of_a_part = sense.sign and not is_usual and sense.structures.isdisjoint(report_type.wholes)
    if is_of_a_part and earlier and nearby[0] in report_type.wholes:
        # "The kidney is enlarged" is not about a part that an earlier sentence named.
        parts = [structure for structure in nearby if structure not in report_type.wholes]
        return bool(parts) and parts[0] in sense.structures
    for rank, candidate in enumerate(nearby if is_usual else _candidates(clause, name, sense, earlier)):
        if candidate in sense.structures or (is_usual and candidate in report_type.wholes):
            return True
        if _is_a_rival(clause, name, sense, candidate, is_nearest=rank == 0 and bool(earlier), nearby=nearby):
            return False
    return is_usual


def _is_ruled_out(clause: Clause, name: int, sense: Wanted, earlier: list[int]) -> bool:
    """Whether a usual structure cannot be meant, because the sentence is about a foreign one."""
    report_type = clause.lexicon.type
    if set(report_type.foreign).isdisjoint(clause.values(clause.structures)):
        return False
    spoken_of = {clause.value(structure) for structure in clause.structures if not _is_a_location(clause, structure)}
    if spoken_of.isdisjoint(report_type.foreign) or clause.is_a_keyword(name):
        return False
    follows_a_foreign_one = bool(earlier) and clause.value(earlier[0]) in report_type.foreign
    speaks_of_it = not spoken_of.isdisjoint([*sense.structures, *report_type.wholes])
    return spoken_of <= set(report_type.foreign) or (follows_a_foreign_one and not speaks_of_it)


def _candidates(clause: Clause, name: int, sense: Wanted, earlier: list[int]) -> list[str]:
    """The structures that could be meant, the likeliest first."""
    topic, group_of = clause.topic, clause.lexicon.group_of
    groups = _groups(clause, sense)
    candidates = clause.values(earlier)
    if not any(group_of[candidate] in groups for candidate in [*candidates, *topic.heading]):
        candidates += _named_later(clause, name, sense, groups)
    candidates += [*topic.heading, *reversed(topic.structures)]
    left_behind = [structure for structure in topic.left_behind if group_of[structure] in groups]
    if not sense.sign and len(left_behind) == 1 and takes_up_a_subject_again(clause, name):
        candidates += left_behind
    return candidates


def _is_a_rival(clause: Clause, name: int, sense: Wanted, other: str, is_nearest: bool, nearby: list[str]) -> bool:
    """Whether another structure, which is nearer than the sense's own, takes the name."""
    report_type, is_usual = clause.lexicon.type, _is_usual(clause, sense)
    takes_any_sign = is_nearest and sense.sign and not is_usual and other not in report_type.wholes
    if clause.lexicon.group_of[other] not in _groups(clause, sense) and not takes_any_sign:
        return False
    has_the_name = any(other in its_sense.structures for its_sense in clause.items[name].senses or ())
    if has_the_name or other not in report_type.passing:
        return True
    # One that is only mentioned in passing is skipped, unless the number or the sign could be its own.
    is_close = is_nearest or other in clause.topic.heading
    is_unmistakable = (is_usual and clause.is_a_keyword(name)) or _names_its_kind(clause, name, sense)
    return is_close and (is_usual or not sense.sign) and sense.structures.isdisjoint(nearby) and not is_unmistakable


def _groups(clause: Clause, sense: Wanted) -> set[str]:
    return {clause.lexicon.group_of[structure] for structure in sense.structures}


def _names_its_kind(clause: Clause, name: int, sense: Wanted) -> bool:
    """Whether the name starts with a word of its structure's own name, as "valve area" does."""
    return any(clause.text(name) in clause.lexicon.words_of[structure] for structure in sense.structures)


def _named_later(clause: Clause, name: int, sense: Wanted, groups: set[str]) -> list[str]:
    """As in "a prosthesis is well seated in the aortic position". The sense's own structures come first."""
    is_first_to_be_named = clause.is_a_keyword(name) and not any(
        clause.lexicon.group_of[structure] in groups for structure in clause.topic.structures
    )
    later = [
        clause.value(structure)
        for structure in clause.structures
        if structure > name
        and clause.lexicon.group_of[clause.value(structure)] in groups
        and (is_first_to_be_named or _is_where_it_lies(clause, name, structure))
    ]
    return sorted(later, key=lambda structure: structure not in sense.structures)


def _is_where_it_lies(clause: Clause, name: int, structure: int) -> bool:
    return "of" in clause.kinds[name:structure] and "name" not in clause.kinds[name + 1 : structure + 2]


def _structures_before(clause: Clause, name: int) -> list[int]:
    structures: list[int] = []
    over = ("structure", "join", "grade", "side", "link", "of", "break", *BRACKETS)
    for position in in_phrase(clause, clause.walk(name, BACK, over, skipping_words=1)):
        kind = clause.kinds[position]
        if kind == "structure":
            if structures and (clause.kind(position + 1) != "join" or _is_dealt_with(clause, position, structures[-1])):
                break
            structures.append(position)
            continue
        # A list goes on past "no" only in "trivial mitral and no aortic regurgitation".
        is_a_graded_list = structures and clause.text(position) == "no" and clause.kind(position - 3) == "grade"
        is_apart = not structures and kind in ("join", "grade", "of")
        if is_apart or clause.text(position) in VERBS or (kind == "break" and not is_a_graded_list):
            break
    return structures


def _is_dealt_with(clause: Clause, earlier: int, later: int) -> bool:
    """As the first valve is in "a normal aortic valve and mitral regurgitation"."""
    if clause.kind(earlier - 1) == "name" and clause.kind(earlier - 2) != "structure":
        return True
    if its_grades := clause.values(clause.walk(earlier, BACK, ("grade",))):
        return "normal" in its_grades
    return clause.text(earlier + 1) == "," and clause.kind(later - 1) == "grade"


@remembered
def _structures_after(clause: Clause, name: int) -> list[int]:
    if clause.structures[-1] < name:
        return []
    structures: list[int] = []
    over = ["structure", "of", "join", "name", "side", "grade", "link"]
    if not clause.items[name].is_a_measure:
        over.append("number")
    if clause.kind(name + 1) == "colon":
        over.append("colon")
    if clause.kind(name + 1) == "open":
        inside = list(clause.walk(name + 1, FORWARD, ("structure", "join")))
        if inside and clause.kind(inside[-1] + 1) == "close":
            return clause.of_kind("structure", inside)  # as in "dilated (central and peripheral)"
    if is_a_predicate(clause, name) and clause.kind(name + 1) not in ("structure", "of"):
        return []
    for position in in_phrase(clause, clause.walk(name, FORWARD, over, skipping_words=2, past_brackets=True)):
        kind, follows_a_join = clause.kinds[position], clause.kind(position - 1) == "join"
        if kind == "structure":
            # In "stenosis and mitral regurgitation", the valve belongs to the name after it.
            has_own_name = clause.kind(position + 1) == "name" and "join" in clause.kinds[name:position]
            has_own_verb = clause.text(position + 1) in VERBS and clause.text(position - 1) == ","
            is_apart = follows_a_join and not structures
            is_apart = is_apart or (clause.text(position - 1) == "," and clause.kind(position - 2) == "number")
            if has_own_name or has_own_verb or is_apart or _is_a_location(clause, position):
                break
            structures.append(position)
            continue
        if follows_a_join and clause.text(position) in ("a", "an"):
            break  # a phrase of its own
        is_its_size = "number" in (kind, clause.kind(position + 1)) and kind in ("number", "link")
        goes_on = kind in ("join", "of", "side") or (kind == "link" and follows_a_join) or is_its_size
        ends_the_list = (structures or kind == "number") and not (structures and goes_on)
        is_apart = not structures and follows_a_join and kind in ("of", "side")
        is_a_final_grade = kind == "grade" and clause.kind(position + 1) != "name"
        if ends_the_list or is_apart or is_a_final_grade or clause.text(position) in VERBS:
            break
    return structures


def is_a_predicate(clause: Clause, name: int) -> bool:
    """As both names are in "the ureter is dilated and tortuous", which are about what came before."""
    before = in_phrase(clause, clause.walk(name, BACK, ("link", "grade", "join", "name")))
    copula = next((position for position in before if clause.text(position) in COPULAS), None)
    if copula is None or clause.text(copula - 1) == "there" or not clause.has("structure", range(copula)):
        return False
    return {"a", "an", ","}.isdisjoint(clause.texts(range(copula, name)))


def _is_a_location(clause: Clause, structure: int) -> bool:
    """As in "behind the bladder"."""
    phrase_start = min(clause.walk(structure, BACK, ("of", "side", "link")), default=structure)
    return clause.text(phrase_start - 1) in LOCATING


def _can_be_the_subject(clause: Clause, structure: int, name: int, is_usual: bool) -> bool:
    """A location cannot, and nor can the start of an earlier cell, as in "LA EF 31% GLS -15%"."""
    before_the_name = name - 2 if clause.text(name - 1) == "," else name - 1
    name_follows_a_number = clause.kind(before_the_name) in ("number", "close")
    is_measured = clause.kind(structure + 1) in ("name", "number") or clause.text(structure + 1) == "/"
    if is_usual and name_follows_a_number and is_measured:
        return False
    return not _is_a_location(clause, structure) and not (is_usual and _is_done_with(clause, structure, name))


def _is_done_with(clause: Clause, structure: int, name: int) -> bool:
    """As the atrium is in "dilated left atrium, septum 13 mm". A structure that could have the name is less easily."""
    report_type, between = clause.lexicon.type, range(structure, name)
    if clause.value(structure) in (*report_type.usual, *report_type.wholes, *clause.topic.heading):
        return False
    has_ended = ";" in clause.texts(between) or not phrase_ends(clause).isdisjoint(between)
    if clause.is_a_keyword(name):
        return (has_ended or "," in clause.texts(between)) and "its" not in clause.texts(between)
    return has_ended and clause.value(structure) in set(report_type.passing) - set(report_type.foreign)


def _ends_a_list_with(clause: Clause, last: int, wanted: Container[str]) -> bool:
    """As in "the aortic and mitral valves are thickened"."""
    before = in_phrase(clause, clause.walk(last, BACK, ("structure", "join", "of", "side", "link"), past_brackets=True))
    listed = clause.of_kind("structure", takewhile(lambda position: clause.text(position) not in VERBS, before))
    return clause.kind(last - 1) != "structure" and any(structure in wanted for structure in clause.values(listed))
