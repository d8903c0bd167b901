"""Which grades, such as mild or normal, go with a name or a structure."""

from notemart.extraction.grammar.clause import BRACKETS, VERBS, Clause
from notemart.extraction.grammar.subjects import named_structures


def grades_of(clause: Clause, place: int, subject: int | None) -> tuple[list[int], bool]:
    """Their places, and whether they are its own or shared from earlier in a list."""
    if "grade" not in clause.kinds:
        return [], False
    if has_own_grade(clause, place, subject):
        return [(subject or 0) - 1], True
    before, is_shared = _before(clause, place)
    if before and not is_shared and clause.kind(place + 1) != "colon":
        return before + _after(clause, place) * (clause.text(place + 1) in VERBS), True
    after = _after(clause, place)
    if after and subject is not None and any(item.text == "respectively" for item in clause.items):
        listed, named = (
            clause.only("grade", clause.walk(after[0] - 1, 1, ("grade", "join"))),
            sorted(named_structures(clause, place)),
        )
        after = [listed[named.index(subject)]] if len(listed) == len(named) and subject in named else after
    return (after, True) if after else (before, False)


def has_own_grade(clause: Clause, place: int, subject: int | None) -> bool:
    """As the first valve has in "mild aortic and moderate mitral regurgitation"."""
    return (
        subject is not None
        and subject < place
        and (clause.kind(subject - 1), clause.kind(subject + 1)) == ("grade", "join")
    )


def _before(clause: Clause, place: int) -> tuple[list[int], bool]:
    is_shared = False
    for other in clause.walk(place, -1, ("structure", "name", "join", "side", "link", "of", "grade", *BRACKETS), 3):
        kind = clause.kinds[other]
        if kind == "grade":
            ends_its_clause = clause.text(other + 1) == "," and clause.kinds[place] == "structure"
            is_of_an_aspect = is_shared and clause.text(other + 1) == "in" and clause.text(place + 1) in VERBS
            if ends_its_clause or is_of_an_aspect or _follows_its_name(clause, other):
                break
            return [other, *clause.only("grade", clause.walk(other, -1, ("grade", "link", *BRACKETS)))], is_shared
        if clause.text(other) in VERBS:
            break
        is_shared |= kind == "name" and "join" in clause.kinds[other:place]
        is_shared |= clause.text(other) == "and" and clause.kind(other - 1) == "grade"
    return [], False


def _follows_its_name(clause: Clause, grade: int) -> bool:
    """As in "stenosis: mild" and "stenosis is mild, ...", where the grade is not for the name after it."""
    if clause.kind(grade + 1) in ("name", "structure") and clause.kind(grade - 1) != "colon":
        return False
    is_label_next = any(clause.kind(one + 1) == "colon" for one in clause.walk(grade, 1, ("structure", "name")))
    has_a_name = clause.only("name", clause.walk(grade, -1, ("link", "colon", "grade", "name")))
    return bool(has_a_name) and (clause.kind(grade + 1) == "join" or is_label_next)


def _after(clause: Clause, place: int) -> list[int]:
    if (clause.kind(place + 1), clause.kind(place + 2)) == ("join", "word"):
        return []
    is_a_name, is_listed = clause.kinds[place] == "name", False
    for other in clause.walk(
        place, 1, ("link", "colon", "grade", "join", "name", "structure", "side", "of", "number", *BRACKETS), 3
    ):
        kind = clause.kinds[other]
        if kind == "grade":
            return (
                []
                if is_listed and clause.kind(other - 1) == "join"
                else _run(clause, _latest(clause, other), is_a_name)
            )
        if is_a_name and kind in ("name", "structure") and not _is_joined_on(clause, other):
            break
        if not is_a_name and kind == "name" and not clause.items[other].senses:
            break
        is_listed |= is_a_name and kind == "name"
    return []


def _run(clause: Clause, first: int, is_of_a_name: bool) -> list[int]:
    """The grades that start here, unless they belong to what follows them."""
    over = ("grade", *BRACKETS, *["link"] * (clause.items[first].value == "present"))  # as in "yes - mild"
    run = [first, *clause.only("grade", clause.walk(first, 1, over))]
    ahead = [one for one in clause.walk(run[-1], 1, ("name", "structure", "side"), 1) if clause.kinds[one] != "side"]
    precedes_a_name = ahead and not any(clause.kind(one + 1) == "colon" for one in ahead)
    if precedes_a_name and ((is_of_a_name and clause.kind(first - 1) != "colon") or _is_another_aspect(clause, ahead)):
        return []
    # A valve that is "normal in size" is not thereby normal.
    aspects = (
        clause.only("name", clause.walk(run[-1] + 1, 1, ("name", "join"))) if clause.text(run[-1] + 1) == "in" else []
    )
    return [] if not is_of_a_name and _is_another_aspect(clause, aspects) else run


def _is_joined_on(clause: Clause, place: int) -> bool:
    while clause.kind(place := place - 1) in ("link", "word") and clause.text(place) not in VERBS:
        pass
    return clause.kind(place) in ("join", "of", "name", "structure", "side")


def _latest(clause: Clause, place: int) -> int:
    """In "was moderate, and is now mild" and "from severe to mild", the second."""
    updating = ("now", "to") if clause.text(place - 1) == "from" else ("now",)
    later = clause.only("grade", clause.walk(place, 1, ("link", "join", "of", "grade", "break"), 5))
    return next((one for one in later if clause.text(one - 1) in updating), place)


def _is_another_aspect(clause: Clause, places: list[int]) -> bool:
    senses = (sense for one in places for sense in clause.items[one].senses or ())
    return bool(places) and not any(sense.sign and sense.sign.grades.get("normal") for sense in senses)
