"""Words and numbers that are about a field, but that gave it no value."""

from collections.abc import Container, Iterator

from notemart.extraction.conversion import is_convertible
from notemart.extraction.grammar.classes import senses_in
from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, VERBS, Clause, remembered
from notemart.extraction.grammar.grades import grades_of
from notemart.extraction.grammar.left_out import is_a_dose, is_a_norm
from notemart.extraction.grammar.relevance import PERSONS, is_said_of_something_else
from notemart.extraction.grammar.subjects import subjects
from notemart.extraction.lexicon import Sense
from notemart.text.assertion import Statement

# With one of these grades, it is right that there is no value, or that the default stands.
QUIET_GRADES = {"normal", "none", "absent", "not_seen", "not_assessed"}
DENIALS = {"no", "not", "neither", "nothing", "cannot", "sparing"}
MOST_WORDS_BEFORE_A_NUMBER = 8
MOST_WORDS_OF_AN_ANSWER = 2
MOST_WORDS_OF_A_DESCRIPTION = 5


def unread_in(statement: Statement, clause: Clause, used: Container[int]) -> Iterator[tuple[Sense, list[int]]]:
    """Each sense with the positions that were not understood, the name's first. `used` have given a value."""
    if clause.lexicon.type.keywords and not (clause.has_keyword or clause.topic.structures):
        return  # nothing has shown that the text is on the subject
    if "?" in clause.texts([clause.size - 2, clause.size - 1]) and "number" not in clause.kinds:
        return
    for name, sense in senses_in(clause):
        if name in used or (sense.sign and (sense.sign.at_least or sense.sign.unless)):
            continue
        if clause.kinds[name] == "structure" and clause.value(name) in clause.lexicon.type.wholes:
            continue  # what is said of a whole organ, such as its size, is seldom about one field
        if sense.sign:
            is_described = sense.sign.grades or clause.kind(name + 1) == "colon"
            positions = _description(clause, name, sense, used) if is_described else []
            positions = positions or _loose_sign(statement, clause, name, sense, used)
        else:
            positions = _number(clause, name, sense, used) or _answer_in_words(clause, name, sense)
        item = clause.items[name]
        if positions and _may_be_about(clause, name, sense) and not statement.asserts("negated", item.start, item.end):
            yield sense, [name, *positions]


def _may_be_about(clause: Clause, name: int, sense: Sense) -> bool:
    """Whether the name is about the sense's structure, or is a measure whose structure the text has not named."""
    if subjects(clause, name, sense):
        return True
    if sense.sign or sense.needs_unit or not clause.is_a_keyword(name) or is_said_of_something_else(clause, name):
        return False
    group_of = clause.lexicon.group_of
    named = [*clause.values(clause.structures), *clause.topic.structures]
    return {group_of[structure] for structure in sense.structures}.isdisjoint(map(group_of.get, named))


def _number(clause: Clause, name: int, sense: Sense, used: Container[int]) -> list[int]:
    """The next number, if nothing took it."""
    over = ["link", "colon", "of", "number", "unit", "grade", "side", "word", "join", "break", *BRACKETS]
    if clause.kinds[name] == "name":
        over.append("structure")
    words = 0
    for position in clause.walk(name, FORWARD, over):
        kind = clause.kinds[position]
        if kind == "number":
            is_taken = position in used or is_a_norm(clause, position)
            return [position] if not is_taken and _could_be_its_number(clause, position, sense, words) else []
        words += kind in ("word", "join", "break", "structure")
        is_not_given = kind == "grade" and clause.value(position) in ("not_assessed", "not_seen")
        if words > MOST_WORDS_BEFORE_A_NUMBER or clause.text(position) == ";" or is_not_given:
            break
    return []


def _could_be_its_number(clause: Clause, number: int, sense: Sense, words_between: int) -> bool:
    """Further from the name, or after a loose one, only a number with a unit of the field's kind could."""
    written = clause.value(number).unit
    if written and is_convertible(written, sense.field, clause.lexicon.units):
        return True
    is_near = words_between <= (1 if not written or written.is_compound else 0)
    return is_near and not sense.needs_unit and not is_a_dose(clause, number, sense)


def _answer_in_words(clause: Clause, name: int, sense: Sense) -> list[int]:
    """As in "the fraction is much reduced", where a number could have stood."""
    if sense.needs_unit or clause.kinds[name] != "name" or clause.text(name + 1) not in (":", *VERBS):
        return []
    predicate = list(clause.walk(name, FORWARD, ("link", "colon", "grade", "word")))
    answer = _unexplained(clause, predicate)
    ends_the_clause = clause.kind(name + len(predicate) + 1) in (None, "join", "break")
    is_alone = ends_the_clause and "number" not in clause.kinds[name:]
    return answer if is_alone and len(answer) <= MOST_WORDS_OF_AN_ANSWER else []


def _description(clause: Clause, name: int, sense: Sense, used: Container[int]) -> list[int]:
    """The grades or unknown words that describe a name, as in "the outline is scalloped" and "scalloped outline"."""
    if clause.kinds[name] == "structure" and not _is_spoken_of(clause, name):
        return []
    if _is_called_normal(clause, name):
        return []
    last = clause.list_around(name)[-1]  # "the ureter and the bladder are baggy" is said of both
    predicate = list(clause.walk(last, FORWARD, ("link", "colon", "side", "grade", "word")))
    following = last + len(predicate) + 1
    is_run_on = clause.kind(following) in ("name", "structure") or following in used  # the words describe that
    if clause.kind(following) == "number":
        is_a_count = clause.kinds[name] == "name" and sense.sign and sense.sign.present  # as in "cysts: three"
        if is_a_count or (clause.value(following).is_masked and not clause.value(following).unit):
            return [following]
    if not is_run_on and (described_by := _unexplained(clause, predicate)):
        return described_by if len(described_by) <= MOST_WORDS_OF_A_DESCRIPTION else []
    attribute = next(clause.walk(name, BACK, ("side",)), name) - 1
    is_an_attribute = clause.kind(attribute) == "word" and clause.kind(attribute - 1) != "word"
    return _unexplained(clause, [attribute]) if is_an_attribute else []


@remembered
def _is_called_normal(clause: Clause, target: int) -> bool:
    """Whether anything that is said of it, up to the next structure, is normal or is a denial."""
    over = ("link", "colon", "side", "grade", "word", "join", "break", "of", "name", "number", *BRACKETS)
    said = list(clause.walk(clause.list_around(target)[-1], FORWARD, over))
    if next_sign := next((position for position in said if clause.items[position].senses), None):
        # The phrase of the next sign is about that: "is odd, but is not narrowed".
        marks = [position for position in said if position < next_sign and clause.kinds[position] in ("join", "break")]
        said = [position for position in said if not marks or position < marks[0]]
    grades = [*grades_of(clause, target, None).positions, *clause.of_kind("grade", said)]
    is_denied = not DENIALS.isdisjoint(clause.texts([target - 1, *said]))
    return is_denied or not QUIET_GRADES.isdisjoint(clause.values(grades))


def _is_spoken_of(clause: Clause, structure: int) -> bool:
    """Whether a structure starts its phrase, and is no place or object: "into the ureter", "followed the ureter"."""
    start = structure
    while clause.kind(start - 1) == "side" or clause.text(start - 1) == "the":
        start -= 1
    is_an_object = clause.kind(start - 1) == "word" and clause.text(start) == "the"
    is_a_place = clause.kind(start - 1) in ("of", "name") or clause.text(start - 1) in ("to", "by", "at")
    return not (is_an_object or is_a_place or clause.kind(structure + 1) == "name")


def _loose_sign(statement: Statement, clause: Clause, structure: int, sense: Sense, used: Container[int]) -> list[int]:
    """A sign that a bare structure could have, and that stands in its sentence without having been tied to any."""
    if clause.kinds[structure] != "structure" or clause.kind(structure + 1) == "structure":
        return []
    if "name" not in clause.kinds or _is_called_normal(clause, structure):
        return []
    for name in clause.of_kind("name", range(clause.size)):
        item = clause.items[name]
        could_be_its_own = any(
            other.name == sense.name
            and other.sign
            and other.sign.present
            and clause.value(structure) in other.structures
            for other in item.senses or ()
        )
        is_loose = could_be_its_own and name not in used and not _is_called_normal(clause, name)
        if is_loose and not statement.asserts("negated", item.start, item.end):
            return [name]
    return []


def _unexplained(clause: Clause, positions: list[int]) -> list[int]:
    """The unknown words and the grades among these, unless a grade says that there is nothing to read."""
    grades = clause.of_kind("grade", positions)
    if not QUIET_GRADES.isdisjoint(clause.values(grades)):
        return []
    words = [
        word
        for word in clause.of_kind("word", positions)
        if len(clause.text(word)) > 2 and clause.text(word) not in PERSONS
    ]
    return sorted([*grades, *words])
