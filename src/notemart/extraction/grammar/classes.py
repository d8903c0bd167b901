"""The class that a name gives a field: by being there, by its grade, or by being denied."""

from collections.abc import Iterator
from typing import NamedTuple

from notemart.extraction.conversion import is_at_least
from notemart.extraction.grammar.clause import BACK, FORWARD, VERBS, Clause, remembered
from notemart.extraction.grammar.grades import NO_GRADES, Grades, grades_of, has_own_grade
from notemart.extraction.grammar.phrases import phrase_ends
from notemart.extraction.grammar.subjects import modifiers, subjects
from notemart.extraction.lexicon import Sense
from notemart.extraction.report_types import ReportField, Sign
from notemart.text.assertion import Statement


class Reading(NamedTuple):
    class_name: str | None
    positions: list[int]  # of the words that gave it


class Denial(NamedTuple):
    positions: list[int]  # of the cue
    follows_the_name: bool
    is_through_a_list: bool


NO_CLASS = Reading(None, [])


def classes_in(statement: Statement, clause: Clause) -> Iterator[tuple[Sense, str, list[int]]]:
    """Each sense with its class and the positions that gave it, the name's first."""
    if clause.text(clause.size - 1) in (":", "?"):
        return  # a label with nothing filled in, or a question
    for name, sense in senses_in(clause):
        if not sense.sign or ("grade" not in clause.kinds and _needs_a_grade(clause, name, sense.sign)):
            continue
        for subject in subjects(clause, name, sense):
            if sense.sign.at_least:
                reading = _by_size(clause, name, sense.sign.at_least, sense.sign.present)
            else:
                reading = _by_words(statement, clause, name, subject, sense.sign, sense.field)
            if reading.class_name:
                subject_positions = [] if subject is None else [subject]
                yield sense, reading.class_name, [name, *reading.positions, *subject_positions]


@remembered
def senses_in(clause: Clause) -> list[tuple[int, Sense]]:
    """The senses of each name, and of each structure that stands for itself."""
    structure_senses = clause.lexicon.structure_senses
    bare_structures = {structure for structure in clause.structures if structure_senses[clause.value(structure)]}
    if bare_structures:
        bare_structures -= modifiers(clause)
    senses = []
    for position, item in enumerate(clause.items):
        if position in bare_structures:
            senses += [(position, sense) for sense in structure_senses[item.value]]
        elif item.kind == "name" and item.senses:
            senses += [(position, sense) for sense in item.senses]
    return senses


def _needs_a_grade(clause: Clause, name: int, sign: Sign) -> bool:
    """Whether a name gives no class by being there or by being denied, as "thickness" gives none."""
    return not sign.present and not (sign.absent and clause.kinds[name] == "name")


def _by_words(
    statement: Statement, clause: Clause, name: int, subject: int | None, sign: Sign, field: ReportField
) -> Reading:
    grades = grades_of(clause, name, subject)
    if sign.present and _is_of_another_phrase(clause, name, grades):
        grades = NO_GRADES
    grade_names = _grade_names(clause, grades)
    if "not_assessed" in grade_names:
        return NO_CLASS
    denying_grades = [grade for grade in grade_names if grade in ("none", "absent")]
    if grades.are_own and denying_grades:
        return Reading(sign.grades.get(denying_grades[0], sign.absent), grades.positions)

    graded_class = _graded_class(grade_names, sign, field)
    is_a_name = clause.kinds[name] == "name"  # and not a bare structure
    can_be_absent = sign.absent and (is_a_name or grades.positions)
    if not (graded_class or sign.present or can_be_absent):
        return NO_CLASS

    is_not_seen = "not_seen" in grade_names
    if denial := _denial(statement, clause, name, subject, grades):
        if graded_class and is_not_seen:
            return Reading(graded_class, grades.positions)
        if graded_class and grades.are_own and not denial.is_through_a_list and grade_names != ["present"]:
            return Reading(_denied_class(graded_class, sign), [*grades.positions, *denial.positions])
        is_absent = is_a_name or (denial.follows_the_name and not is_not_seen)
        return Reading(sign.absent, denial.positions) if is_absent else NO_CLASS

    if graded_class:
        return Reading(graded_class, grades.positions)
    is_normal = "normal" in grade_names
    if grades.are_own and sign.absent and (is_normal or is_not_seen) and abs(grades.positions[0] - name) <= 3:
        return Reading(sign.absent, grades.positions) if is_normal and sign.present else NO_CLASS
    # Neither "stenosis: ..." nor "AI pressure half-time" states a finding.
    following = clause.kind(name + 1)
    is_a_label = following == "colon" or (following == "name" and sign.present in field.vague)
    if is_a_label and not grade_names:
        return NO_CLASS
    return Reading(sign.present, grades.positions if grades.are_own else [])


def _is_of_another_phrase(clause: Clause, name: int, grades: Grades) -> bool:
    """As in "calyces dilated, cortex normal" and "normal size, thickened valve"."""
    if not grades.positions or clause.kinds[name] != "name":
        return False
    grade = grades.positions[0]
    first, last = sorted((name, grade))
    joins = clause.texts(clause.of_kind("join", range(first, last)))
    has_its_own_subject = not {"name", "structure"}.isdisjoint(clause.kinds[first + 1 : last])
    if not joins or not has_its_own_subject:
        return False
    if joins[-1] == "," and grade < name and _is_a_short_predicate(clause, name):
        return True
    is_unseen = clause.value(grade) in ("not_seen", "not_assessed")
    return clause.value(grade) == "normal" or (is_unseen and joins[-1] == ",")


def _is_a_short_predicate(clause: Clause, name: int) -> bool:
    """As in "ureter dilated", which is a statement though it has no verb."""
    return clause.kind(name - 1) == "structure" and clause.text(name).endswith("ed")


def _grade_names(clause: Clause, grades: Grades) -> list[str]:
    if not grades.positions:
        return []
    names = clause.values(grades.positions)
    if clause.text(grades.positions[0] - 1) == "from" and names[0].startswith(("mild_", "moderate_")):
        names[0] = names[0].partition("_")[2]  # "from mild to moderate" is a change, and not a range
    return names


def _graded_class(grade_names: list[str], sign: Sign, field: ReportField) -> str | None:
    """By the sign's own table, or else the class that is spelt like a grade. A sign like "bicuspid" has none."""
    if not grade_names:
        return None
    if listed_class := next((class_name for grade, class_name in sign.grades.items() if grade in grade_names), None):
        return listed_class
    if field.first_applies or sign.present not in (None, *field.vague, "yes", "present"):
        return None
    classes = [grade for grade in grade_names if grade in field.classes]
    precise_classes = [class_name for class_name in classes if class_name not in field.vague]
    return next(iter(precise_classes or classes), None)


def _denied_class(graded_class: str, sign: Sign) -> str | None:
    """The denial in "no increased echogenicity" is a plain no, but "no severe stenosis" leaves the rest open."""
    if sign.absent == sign.grades.get("abnormal"):
        return sign.absent  # what ought to be there is not, however it is graded
    if graded_class == "yes":
        return "no"
    return graded_class if graded_class == sign.absent else None


def _by_size(clause: Clause, name: int, at_least: str, class_name: str | None) -> Reading:
    """As in "an 11 mm ureter" and "the ureter, which is 13 mm"."""
    before = clause.walk(name, BACK, ("number",))
    after = clause.walk(name, FORWARD, ("link", "colon", "join", "open", "number"), skipping_words=1)
    number = clause.first("number", [*before, *after])
    if number is not None and is_at_least(clause.value(number), at_least, clause.lexicon.units):
        return Reading(class_name, [number])
    return NO_CLASS


def _denial(statement: Statement, clause: Clause, name: int, subject: int | None, grades: Grades) -> Denial | None:
    """The cue that negates a name, unless the name starts a new statement after it."""
    if statement.possible_assertions.isdisjoint(("negated", "resolved")) or has_own_grade(clause, name, subject):
        return None
    # In "nothing abnormal in the bladder", the cue is on the grade.
    is_graded_first = clause.kinds[name] == "structure" and grades.are_own and grades.positions[0] < name
    item = clause.items[grades.positions[0] if is_graded_first else name]
    cue = statement.cue_for("negated", item.start, item.end) or statement.cue_for("resolved", item.start, item.end)
    cell_start, cell_end = item.cell
    if not cue or not cell_start <= cue.start < cell_end:
        return None
    positions = [
        position for position, other in enumerate(clause.items) if other.start < cue.end and cue.start < other.end
    ]
    if positions and cue.role == "after" and _has_another_subject(clause, range(name, positions[0])):
        return None
    between = range(positions[-1] + 1, name) if positions and cue.role == "before" else range(0)
    is_through_a_list = clause.has("join", between)
    if is_through_a_list and _starts_a_new_statement(clause, name, between, grades):
        return None
    return Denial(positions, cue.role == "after", is_through_a_list)


def _has_another_subject(clause: Clause, until_the_cue: range) -> bool:
    """As the cue has in "thin cortex with the ureter not seen"."""
    if not phrase_ends(clause).isdisjoint(until_the_cue):
        return True
    marks = [position for position in until_the_cue if clause.text(position) == "with"]
    return bool(marks) and clause.has("structure", range(marks[0], until_the_cue.stop))


def _starts_a_new_statement(clause: Clause, name: int, since_the_cue: range, grades: Grades) -> bool:
    """As "regurgitation" does in "no stenosis and mild regurgitation", but not in "no stenosis or regurgitation"."""
    joins = clause.texts(clause.of_kind("join", since_the_cue))
    later_joins = clause.texts(clause.of_kind("join", range(name, clause.size)))
    has_a_verb = not VERBS.isdisjoint(clause.texts(since_the_cue))
    is_in_a_list = joins[-1] in ("or", "nor", "/") or (joins[-1] == "," and not {"or", "nor"}.isdisjoint(later_joins))
    ends_a_list = joins[-1] == "and" and "," in joins and not has_a_verb and not clause.has("side", since_the_cue)
    is_a_predicate = _is_a_short_predicate(clause, name)
    last_join = clause.of_kind("join", since_the_cue)[-1]
    has_its_own_side = clause.kind(last_join + 1) == "side"
    is_an_attribute = clause.kind(name + 1) in ("structure", "side")
    is_qualified = clause.kind(last_join + 1) == "link" and clause.value(last_join + 1)
    stands_alone = is_qualified or grades.are_own or has_a_verb or is_an_attribute or is_a_predicate or has_its_own_side
    return bool(stands_alone) and not (is_in_a_list or ends_a_list)
