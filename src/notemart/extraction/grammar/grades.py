"""Which grades, such as mild or normal, go with a name or a bare structure. Both are called the target here."""

from typing import NamedTuple

from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, VERBS, Clause, remembered
from notemart.extraction.grammar.phrases import in_phrase
from notemart.extraction.grammar.subjects import is_a_predicate, named_structures


class Grades(NamedTuple):
    positions: list[int]
    are_own: bool  # there are some, and they are not shared from earlier in a list


NO_GRADES = Grades([], are_own=False)


@remembered
def grades_of(clause: Clause, target: int, subject: int | None) -> Grades:
    if "grade" not in clause.kinds:
        return NO_GRADES
    if subject is not None and has_own_grade(clause, target, subject):
        return Grades([subject - 1], are_own=True)
    if (answer := _final_answer(clause, target)) is not None:
        return Grades([answer], are_own=True)
    before = _grades_before(clause, target)
    if before.are_own and clause.text(target + 1) not in (":", "="):
        is_in_brackets = clause.kinds[target + 1 : target + 4] == ["open", "grade", "close"]
        goes_on = is_in_brackets or clause.text(target + 1) in VERBS
        return Grades(before.positions + (_grades_after(clause, target) if goes_on else []), are_own=True)
    after = _grades_after(clause, target)
    if not after:
        return Grades(before.positions, are_own=False)
    if subject is not None and any(item.text == "respectively" for item in clause.items):
        listed_grades = clause.of_kind("grade", clause.walk(after[0] - 1, FORWARD, ("grade", "join")))
        structures = sorted(named_structures(clause, target))
        if len(listed_grades) == len(structures) and subject in structures:
            after = [listed_grades[structures.index(subject)]]
    return Grades(after, are_own=True)


def has_own_grade(clause: Clause, target: int, subject: int | None) -> bool:
    """Whether the subject has a grade, as the first valve has in "mild aortic and moderate mitral regurgitation"."""
    if subject is None or subject >= target:
        return False
    return clause.kind(subject - 1) == "grade" and clause.kind(subject + 1) == "join"


def _final_answer(clause: Clause, target: int) -> int | None:
    """The "no" of "bladder abnormal: no", which overrules any grade in the question."""
    question = list(clause.walk(target, FORWARD, ("grade", "link", "side", "name", "structure", *BRACKETS)))
    colon = next((position for position in question if clause.text(position) == "="), target + len(question) + 1)
    is_denied = (
        clause.text(colon) in (":", "=") and clause.kind(colon + 1) == "grade" and clause.value(colon + 1) == "none"
    )
    return colon + 1 if is_denied else None


def _grades_before(clause: Clause, target: int) -> Grades:
    is_shared = False
    over = ("structure", "name", "join", "side", "link", "of", "grade", *BRACKETS)
    for position in in_phrase(clause, clause.walk(target, BACK, over, skipping_words=3)):
        kind = clause.kinds[position]
        if kind == "grade":
            ends_its_clause = clause.text(position + 1) == "," and clause.kinds[target] == "structure"
            is_of_an_aspect = is_shared and clause.text(position + 1) == "in" and clause.text(target + 1) in VERBS
            if ends_its_clause or is_of_an_aspect or _follows_its_name(clause, position):
                break
            earlier_grades = clause.of_kind("grade", clause.walk(position, BACK, ("grade", "link", *BRACKETS)))
            return Grades([position, *earlier_grades], are_own=not is_shared)
        closes_an_earlier_remark = kind == "close" and clause.kind(position + 1) == "join"
        if clause.text(position) in VERBS or (closes_an_earlier_remark and clause.kind(position - 1) == "grade"):
            break
        if kind == "join" and clause.text(position + 1) in ("a", "an", "the"):
            break  # an article starts a phrase of its own
        passes_a_listed_name = kind == "name" and "join" in clause.kinds[position:target]
        if passes_a_listed_name or (clause.text(position) == "and" and clause.kind(position - 1) == "grade"):
            is_shared = True
    return NO_GRADES


def _follows_its_name(clause: Clause, grade: int) -> bool:
    """As in "stenosis: mild" and "stenosis is mild, ...", where the grade is not for the name after it."""
    if clause.kind(grade + 1) in ("name", "structure") and clause.kind(grade - 1) != "colon":
        return False
    if not clause.has("name", clause.walk(grade, BACK, ("link", "colon", "grade", "name"))):
        return False
    next_names = list(clause.walk(grade, FORWARD, ("structure", "name")))
    return clause.kind(grade + 1) == "join" or _is_a_label(clause, next_names)


def _grades_after(clause: Clause, target: int) -> list[int]:
    if clause.kind(target + 1) == "join" and clause.kind(target + 2) == "word":
        return []
    is_a_name = clause.kinds[target] == "name"
    if is_a_name and clause.kind(target + 1) == "join":
        # In "is thick and opens normally" and "no stenosis, regurgitation mild", the grade is of what follows.
        start = min(clause.walk(target, BACK, ("structure",)), default=target)
        if clause.text(start - 1) == "no" or is_a_predicate(clause, target):
            return []
    is_listed = False
    over = ("link", "colon", "grade", "join", "name", "structure", "side", "of", "number", *BRACKETS)
    for position in in_phrase(clause, clause.walk(target, FORWARD, over, skipping_words=3)):
        kind = clause.kinds[position]
        if kind == "grade":
            is_another_answer = clause.text(position - 1) in (":", "=") and "," in clause.texts(range(target, position))
            if is_listed and (clause.kind(position - 1) == "join" or is_another_answer):
                break
            return _run_of_grades(clause, _current_grade(clause, position), is_a_name)
        if is_a_name and kind in ("name", "structure") and not _is_joined_on(clause, position):
            break
        if not is_a_name and kind == "name" and not any(sense.sign for sense in clause.items[position].senses or ()):
            break
        if kind in ("side", "number", "join") and _has_moved_on(clause, target, position):
            break
        if is_a_name and kind == "name":
            is_listed = True
    return []


def _has_moved_on(clause: Clause, target: int, position: int) -> bool:
    """Past a comma, to another side or a measure: "thinning on the left, none on the right"."""
    between = range(target, position)
    if clause.kinds[position] == "join":
        names_another_side = clause.has("side", range(position, min(position + 6, clause.size)))
        return clause.text(position) == "," and clause.has("side", between) and names_another_side
    is_a_measure_of_its_own = clause.kinds[position] == "number" and clause.kinds[target] == "name"
    return "," in clause.texts(between) and not is_a_measure_of_its_own


def _run_of_grades(clause: Clause, first: int, is_of_a_name: bool) -> list[int]:
    """The grades that start here, unless they belong to what follows them."""
    over = ["grade", *BRACKETS]
    if clause.value(first) == "present":
        over.append("link")  # as in "yes - mild"
    is_made_exact = clause.text(first + 1) == "," and clause.kind(first + 3) in (None, "link", "break")
    if is_made_exact and clause.value(first) in ("present", "abnormal", "increased"):
        over.append("join")  # as in "abnormal, grade 2"
    run = [first, *clause.of_kind("grade", clause.walk(first, FORWARD, over))]

    following = clause.walk(run[-1], FORWARD, ("name", "structure", "side"), skipping_words=1)
    next_names = [position for position in following if clause.kinds[position] != "side"]
    if next_names and not _is_a_label(clause, next_names):
        if is_of_a_name and clause.kind(first - 1) != "colon":
            return []
        if _is_another_aspect(clause, next_names):
            return []
    if not is_of_a_name and clause.text(run[-1] + 1) == "in":
        # A valve that is "normal in size" is not thereby normal.
        aspects = clause.of_kind("name", clause.walk(run[-1] + 1, FORWARD, ("name", "join")))
        if _is_another_aspect(clause, aspects):
            return []
    return run


def _is_a_label(clause: Clause, positions: list[int]) -> bool:
    return any(clause.kind(position + 1) == "colon" for position in positions)


def _is_joined_on(clause: Clause, position: int) -> bool:
    """Whether a name or structure continues the phrase before it, with no verb between."""
    previous = position - 1
    while clause.kind(previous) in ("link", "word") and clause.text(previous) not in VERBS:
        previous -= 1
    return clause.kind(previous) in ("join", "of", "name", "structure", "side")


def _current_grade(clause: Clause, grade: int) -> int:
    """In "was moderate, and is now mild" and "from severe to mild", the second."""
    updating_words = ("now", "to") if clause.text(grade - 1) == "from" else ("now",)
    following = clause.walk(grade, FORWARD, ("link", "join", "of", "grade", "break"), skipping_words=5)
    for later_grade in clause.of_kind("grade", following):
        if clause.text(later_grade - 1) in updating_words:
            return later_grade
    return grade


def _is_another_aspect(clause: Clause, names: list[int]) -> bool:
    """Whether there are names, and being normal gives none of them a class."""
    senses = (sense for name in names for sense in clause.items[name].senses or ())
    return bool(names) and not any(sense.sign and sense.sign.grades.get("normal") for sense in senses)
