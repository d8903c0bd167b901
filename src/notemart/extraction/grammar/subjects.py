"""Which structure a name is about."""

from collections.abc import Container

from notemart.extraction.grammar.clause import BRACKETS, VERBS, Clause
from notemart.extraction.lexicon import Sense

PLACES = frozenset(
    ["behind", "near", "above", "below", "beside", "adjacent", "down", "from", "level", "toward", "towards"]
)


def subjects(clause: Clause, place: int, sense: Sense) -> list[int | None]:
    """An entry for each of the sense's structures that the name is about: its place, if it is put with the name."""
    if not sense.structures or clause.kinds[place] == "structure":
        return [None]
    wholes, is_usual = clause.lexicon.type.wholes, not sense.structures.isdisjoint(clause.lexicon.type.usual)
    if named := named_structures(clause, place):
        own = [one for one in named if clause.items[one].value in sense.structures]
        if not own and sense.sign:
            own = [one for one in _after(clause, place) if clause.items[one].value in sense.structures]
        if not own and not sense.sign and is_usual and clause.kind(place - 1) == "open":
            return [None] * _is_implied(clause, place, sense, is_usual)  # "thick walls (IVS 13 mm)"
        # "Echogenic kidney" names only the organ, of which the structure is a part.
        if own or not sense.sign or any(clause.items[one].value not in wholes for one in named):
            return [*own]
        if is_usual:
            return [None]
    return [None] * _is_implied(clause, place, sense, is_usual)


def named_structures(clause: Clause, place: int) -> list[int]:
    """The structures that a name is put directly with: "mitral and aortic stenosis", "stenosis of the valve"."""
    if place not in clause.named:
        clause.named[place] = (_before(clause, place) or _after(clause, place)) if clause.structures else []
    return clause.named[place]


def modifiers(clause: Clause) -> set[int]:
    """Structures that only say whose a name is: "normal" in "normal mitral inflow" is not about the valve."""
    found: set[int] = set()
    for place in clause.only("name", range(len(clause.items))):
        named = named_structures(clause, place)
        is_adjective = clause.items[place].senses and named[:1] == [place + 1]
        found.update(() if is_adjective else named)
    return found


def _is_implied(clause: Clause, place: int, sense: Sense, is_usual: bool) -> bool:
    """Whether the nearest structure that could be meant, in this sentence or before it, is the sense's own."""
    kinds, topic, group_of = clause.lexicon.type, clause.topic, clause.lexicon.group_of
    groups, value = (
        {group_of[name] for name in sense.structures},
        {one: clause.items[one].value for one in clause.structures},
    )
    meant = {name for one, name in value.items() if not _is_a_place(clause, one)}
    if is_usual and meant and meant <= set(kinds.foreign):
        return False
    earlier = [
        one for one in reversed(clause.structures) if one < place and _is_a_subject(clause, one, place, is_usual)
    ]
    if earlier and _ends_a_list_with(clause, earlier[0], sense.structures):
        return True
    in_sentence = [value[one] for one in earlier]
    remembered = [*topic.heading, *([] if is_usual else reversed(topic.structures))]
    if not is_usual and not any(group_of[name] in groups for name in in_sentence + topic.heading):
        # "A prosthesis is well seated in the aortic position."
        later = [one for one in clause.structures if one > place and group_of[value[one]] in groups]
        later = [
            one for one in later if "name" not in clause.kinds[place + 1 : one + 2] and "of" in clause.kinds[place:one]
        ]
        remembered[:0] = sorted((value[one] for one in later), key=lambda name: name not in sense.structures)
    for rank, name in enumerate([*in_sentence, *remembered]):
        if name in sense.structures or (is_usual and name in kinds.wholes):
            return True
        is_nearest = rank == 0 and bool(earlier)
        if is_nearest and is_usual and name in kinds.foreign and meant.isdisjoint([*sense.structures, *kinds.wholes]):
            return False
        if group_of[name] in groups or (is_nearest and sense.sign and not is_usual and name not in kinds.wholes):
            is_the_only_one = (
                (is_nearest or name in topic.heading)
                and not sense.sign
                and sense.structures.isdisjoint(in_sentence + topic.heading)
            )
            has_the_name = any(name in other.structures for other in clause.items[place].senses or ())
            if is_the_only_one or has_the_name or name not in kinds.passing:
                return False
    return is_usual


def _before(clause: Clause, place: int) -> list[int]:
    found: list[int] = []
    for other in clause.walk(place, -1, ("structure", "join", "grade", "side", "link", "of", "break", *BRACKETS), 1):
        kind = clause.kinds[other]
        if kind == "structure":
            if found and (clause.kind(other + 1) != "join" or _is_dealt_with(clause, other, found[-1])):
                break
            found.append(other)
            continue
        # A list goes on past "no" only in "trivial mitral and no aortic regurgitation".
        is_graded_list = found and clause.text(other) == "no" and clause.kind(other - 3) == "grade"
        is_apart = not found and kind in ("join", "grade", "of")
        if is_apart or clause.text(other) in VERBS or (kind == "break" and not is_graded_list):
            break
    return found


def _is_dealt_with(clause: Clause, earlier: int, later: int) -> bool:
    """As the first valve is in "a normal aortic valve and mitral regurgitation"."""
    if clause.kind(earlier - 1) == "name" and clause.kind(earlier - 2) != "structure":
        return True
    grades = [clause.items[other].value for other in clause.walk(earlier, -1, ("grade",))]
    return "normal" in grades or (clause.text(earlier + 1) == "," and not grades and clause.kind(later - 1) == "grade")


def _after(clause: Clause, place: int) -> list[int]:
    found: list[int] = []
    over = (
        "structure",
        "of",
        "join",
        "name",
        "side",
        "grade",
        "link",
        *["colon"] * (clause.kind(place + 1) == "colon"),
    )
    for other in clause.walk(place, 1, over, 2):
        kind, follows_a_join = clause.kinds[other], clause.kind(other - 1) == "join"
        if kind == "structure":
            # In "stenosis and mitral regurgitation", the valve belongs to the name after it.
            has_own_name = clause.kind(other + 1) == "name" and "join" in clause.kinds[place:other]
            has_own_verb = clause.text(other + 1) in VERBS and clause.text(other - 1) == ","
            if has_own_name or has_own_verb or (follows_a_join and not found) or _is_a_place(clause, other):
                break
            found.append(other)
            continue
        ends_the_list = kind not in ("join", "of", "side") if found else kind in ("of", "side") and follows_a_join
        if ends_the_list or clause.text(other) in VERBS or (kind == "grade" and clause.kind(other + 1) != "name"):
            break
    return found


def _is_a_place(clause: Clause, structure: int) -> bool:
    """As in "behind the bladder"."""
    first = min([structure, *clause.walk(structure, -1, ("of", "side", "link"))])
    return clause.text(first - 1) in PLACES


def _is_a_subject(clause: Clause, structure: int, name: int, is_usual: bool) -> bool:
    """Not a place, nor the start of an earlier cell, as in "LA EF 31% GLS -15%"."""
    follows_a_number = clause.kind(name - 1 - (clause.text(name - 1) == ",")) in ("number", "close")
    is_measured = clause.kind(structure + 1) in ("name", "number") or clause.text(structure + 1) == "/"
    starts_a_cell = follows_a_number and is_measured
    return not (_is_a_place(clause, structure) or (is_usual and starts_a_cell))


def _ends_a_list_with(clause: Clause, place: int, structures: Container[str]) -> bool:
    """As in "the aortic and mitral valves are thickened"."""
    listed = clause.only("structure", clause.walk(place, -1, ("structure", "join", "of", "side")))
    return clause.kind(place - 1) != "structure" and any(clause.items[one].value in structures for one in listed)
