"""Words and numbers that are about a field, but that gave it no value."""

from collections.abc import Container, Iterator

from notemart.extraction.conversion import is_convertible
from notemart.extraction.grammar.classes import senses_in
from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, VERBS, Clause
from notemart.extraction.grammar.grades import grades_of
from notemart.extraction.grammar.left_out import is_a_norm
from notemart.extraction.grammar.subjects import subjects
from notemart.extraction.lexicon import Sense
from notemart.text.assertion import Statement

# With one of these grades, it is right that there is no value, or that the default stands.
QUIET_GRADES = {"normal", "none", "absent", "not_seen", "not_assessed"}
MOST_WORDS_BEFORE_A_NUMBER = 8
MOST_WORDS_OF_AN_ANSWER = 2
MOST_WORDS_OF_A_DESCRIPTION = 5


def unread_in(statement: Statement, clause: Clause, used: Container[int]) -> Iterator[tuple[Sense, list[int]]]:
    """Each sense with the positions that were not understood, the name's first. `used` have given a value."""
    if clause.lexicon.type.keywords and not (clause.has_keyword or clause.topic.structures):
        return  # nothing has shown that the text is on the subject
    for name, sense in senses_in(clause):
        if name in used or (sense.sign and (sense.sign.at_least or sense.sign.unless)):
            continue
        if sense.sign:
            positions = _description(clause, name, used) if sense.sign.grades else []
        else:
            positions = _number_or_mask(clause, name, sense, used) or _answer_in_words(clause, name, sense)
        item = clause.items[name]
        if positions and subjects(clause, name, sense) and not statement.asserts("negated", item.start, item.end):
            yield sense, [name, *positions]


def _number_or_mask(clause: Clause, name: int, sense: Sense, used: Container[int]) -> list[int]:
    """The next number, if nothing took it, or a mask in its place."""
    over = ["link", "colon", "of", "number", "unit", "grade", "side", "word", "join", "break", *BRACKETS]
    if clause.kinds[name] == "name":
        over.append("structure")
    words = 0
    for position in clause.walk(name, FORWARD, over):
        kind = clause.kinds[position]
        if kind == "number":
            is_taken = position in used or is_a_norm(clause, position)
            return [position] if not is_taken and _could_be_its_number(clause, position, sense, words) else []
        if words <= 1 and (mask := _mask_at(clause, position)):
            return [] if sense.needs_unit and clause.kind(mask[-1] + 1) != "unit" else mask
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
    return words_between <= 1 and not sense.needs_unit and (not written or written.is_compound)


def _mask_at(clause: Clause, start: int) -> list[int]:
    """As in "___", "**" and "XXXX", which stand where a value was removed or never typed."""
    text = clause.text(start)
    if text.startswith("xx"):
        return [start]
    if text not in ("_", "*", "#", "?"):
        return []
    end = start
    while clause.text(end + 1) == text:
        end += 1
    return [start, end] if end > start else []


def _answer_in_words(clause: Clause, name: int, sense: Sense) -> list[int]:
    """As in "the fraction is much reduced", where a number could have stood."""
    if sense.needs_unit or clause.kinds[name] != "name" or clause.text(name + 1) not in (":", *VERBS):
        return []
    predicate = list(clause.walk(name, FORWARD, ("link", "colon", "grade", "word")))
    answer = _unexplained(clause, predicate)
    ends_the_clause = clause.kind(name + len(predicate) + 1) in (None, "join", "break")
    is_alone = ends_the_clause and "number" not in clause.kinds[name:]
    return answer if is_alone and len(answer) <= MOST_WORDS_OF_AN_ANSWER else []


def _description(clause: Clause, name: int, used: Container[int]) -> list[int]:
    """The grades or unknown words that describe a name, as in "the outline is scalloped" and "scalloped outline"."""
    if not QUIET_GRADES.isdisjoint(clause.values(grades_of(clause, name, None).positions)):
        return []
    if clause.kinds[name] == "structure":
        # What is said of a whole organ, such as its size, is seldom about one field.
        is_an_object = clause.kind(name - 1) in ("of", "name") or clause.kind(name + 1) == "name"
        if clause.value(name) in clause.lexicon.type.wholes or is_an_object:
            return []
    predicate = list(clause.walk(name, FORWARD, ("link", "colon", "side", "grade", "word")))
    following = name + len(predicate) + 1
    if clause.kind(following) in ("name", "structure") or following in used:
        return []  # the words describe that
    if described_by := _unexplained(clause, predicate):
        return described_by if len(described_by) <= MOST_WORDS_OF_A_DESCRIPTION else []
    attribute = next(clause.walk(name, BACK, ("side",)), name) - 1
    starts_the_phrase = clause.kind(attribute - 1) in (None, "link", "join", "break", "colon", "grade")
    return _unexplained(clause, [attribute]) if attribute >= 0 and starts_the_phrase and not predicate[1:] else []


def _unexplained(clause: Clause, positions: list[int]) -> list[int]:
    """The unknown words and the grades among these, unless a grade says that there is nothing to read."""
    grades = clause.of_kind("grade", positions)
    if not QUIET_GRADES.isdisjoint(clause.values(grades)):
        return []
    words = [word for word in clause.of_kind("word", positions) if len(clause.text(word)) > 2 or _mask_at(clause, word)]
    return sorted([*grades, *words])
