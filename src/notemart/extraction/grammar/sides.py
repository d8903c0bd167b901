"""Which side a name or a number is about. Both are called the target here."""

from notemart.extraction.grammar.clause import BACK, BRACKETS, FORWARD, SIDES, Clause, remembered

SAME_FINDINGS = "same_findings"  # a group of `qualifiers`
OPPOSITE = {"left": "right", "right": "left"}


@remembered
def side_of(clause: Clause, target: int) -> tuple[str | None, bool]:
    """The side, and whether this sentence or its heading says so."""
    topic = clause.topic
    if clause.kinds[target] == "number" and (side_name := _side_of_number(clause, target)):
        return side_name, True
    side = _side_in_sentence(clause, target)
    if side is not None and not (clause.value(side) == "both" and topic.heading_side):
        return clause.value(side), True
    return topic.heading_side or topic.side, bool(topic.heading_side)


def side_like_the_other(clause: Clause) -> tuple[str, int] | None:
    """The side that is said to be as the other is, with the position of words such as "the same findings"."""
    same = next((position for position, item in enumerate(clause.items) if item.value == SAME_FINDINGS), None)
    if same is None:
        return None
    sides = [side for side in clause.of_kind("side", range(clause.size)) if clause.value(side) in SIDES]
    if clause.text(same + 1) in ("as", "to"):
        compared = clause.first("side", clause.walk(same, FORWARD, ("link", "of", "side"), skipping_words=1))
        return (OPPOSITE[clause.value(compared)], same) if compared in sides else None
    side = clause.value(sides[-1]) if sides else clause.topic.heading_side or clause.topic.side
    return (side, same) if side in SIDES else None


def is_only_compared(clause: Clause, side: int) -> bool:
    """As the left is in "smaller than the left" and "compared with the left"."""
    start = min(clause.walk(side, BACK, ("of", "grade", "link")), default=side)
    return not {"than", "compared", "unlike"}.isdisjoint(clause.texts([start - 2, start - 1]))


def side_order(clause: Clause) -> list[str] | None:
    """The sides of a pair of numbers, after "right and left" or "R/L"."""
    sides = [*(item.value for item in clause.items if item.kind == "side"), clause.topic.side or ""]
    return next((side.split("_") for side in sides if "_" in side), None)


def _side_of_number(clause: Clause, number: int) -> str | None:
    """By its place in a pair, or as in "5 mm on the left"."""
    pair = clause.list_around(number)
    if len(pair) == 2 and (order := side_order(clause)):
        return order[pair.index(number)]
    side = _side_after(clause, number, skipping_words=1)
    if side is not None and not _is_a_label(clause, side):
        return clause.value(side)
    return None


def _side_in_sentence(clause: Clause, target: int) -> int | None:
    """A side just before the target, or else one after it, or else any in the sentence."""
    over = ("side", "structure", "grade", "of", "link", "colon", "name", *BRACKETS)
    side = clause.first("side", clause.walk(target, BACK, over, skipping_words=3))
    if side is not None and clause.value(side) in SIDES and not _is_closed_off(clause, side, target):
        return side
    if clause.kinds[target] != "number" and (side := _side_after(clause, target, skipping_words=5)) is not None:
        return side
    for side in clause.of_kind("side", reversed(range(target))):
        if not _is_closed_off(clause, side, target) and not is_only_compared(clause, side):
            return side
    if clause.topic.heading_side or clause.topic.side:
        return None
    return clause.first("side", range(target, clause.size))


def _is_closed_off(clause: Clause, side: int, target: int) -> bool:
    """Whether a side stays in its brackets. One that is alone in them, as in "kidney (left)", does not."""
    is_alone = (clause.kind(side - 1), clause.kind(side + 1)) == BRACKETS and clause.kind(side - 2) != "number"
    return clause.closes_a_bracket(side, target) and not is_alone


def _side_after(clause: Clause, target: int, skipping_words: int) -> int | None:
    if clause.kinds[target + 1 : target + 4] == ["open", "side", "close"]:
        return target + 2
    if clause.kinds[max(target - 1, 0) : target + 3] == ["structure", "name", "side", "structure"]:
        return None  # "ureter dilated right kidney ...", where a full stop was left out
    has_passed_a_join = False
    over = ("side", "structure", "of", "link", "name", "grade", "join", "number", "close")
    for position in clause.walk(target, FORWARD, over, skipping_words):
        kind = clause.kinds[position]
        if kind == "side":
            return position if not has_passed_a_join or _is_of_the_whole_list(clause, position) else None
        if clause.kinds[target] == "number" and kind in ("join", "number"):
            break
        # A comma ends the search, but for a list of names and for "agenesis, right."
        goes_on = clause.kind(position + 1) == "name" or clause.text(position + 2) in (".", ")")
        if clause.text(position) == "," and not goes_on:
            break
        if kind == "join":
            has_passed_a_join = True
    return None


def _is_of_the_whole_list(clause: Clause, side: int) -> bool:
    """As in "dilation and thinning on the left"."""
    if clause.text(side + 1) in (".", ")", "with"):
        return True
    is_trailing = clause.kind(side - 1) == "of" or clause.kind(side + 1) in (None, "close", "link", "join")
    return is_trailing and "join" not in clause.kinds[side - 2 : side]


def _is_a_label(clause: Clause, side: int) -> bool:
    """In "right 5 mm left 7 mm", a side belongs to the number after it."""
    following = clause.walk(side, FORWARD, ("colon", "link", "number", "name", "structure"))
    return clause.kind(side - 1) != "of" and clause.has("number", following)
