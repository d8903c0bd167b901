"""Which side a name or a number is about."""

from notemart.extraction.grammar.clause import BRACKETS, SIDES, Clause


def side_of(clause: Clause, place: int) -> tuple[str | None, bool]:
    """The side, and whether this sentence or its heading says so."""
    items, topic, is_number = clause.items, clause.topic, clause.kinds[place] == "number"
    if is_number and len(pair := clause.listed(place)) == 2 and (order := side_order(clause)):
        return order[pair.index(place)], True
    if is_number and (after := _after(clause, place, 1)) is not None and not _is_a_label(clause, after):
        return items[after].value, True
    near = clause.walk(place, -1, ("side", "structure", "grade", "of", "link", "colon", "name", *BRACKETS), 3)
    for before in clause.only("side", near)[:1]:
        if items[before].value in SIDES and not _is_closed_off(clause, before, place):
            return items[before].value, True
    found = None if is_number else _after(clause, place, 5)
    if found is None:
        earlier = clause.only("side", range(place - 1, -1, -1))
        found = next((one for one in earlier if not _is_closed_off(clause, one, place)), None)
    if found is None and not (topic.heading_side or topic.side):
        found = next(iter(clause.only("side", range(place, len(items)))), None)
    if found is not None and not (items[found].value == "both" and topic.heading_side):
        return items[found].value, True
    return topic.heading_side or topic.side, bool(topic.heading_side)


def side_order(clause: Clause) -> list[str] | None:
    """The sides of a pair of numbers, after "right and left" or "R/L"."""
    sides = [*(item.value for item in clause.items if item.kind == "side"), clause.topic.side or ""]
    return next((side.split("_") for side in sides if "_" in side), None)


def _is_closed_off(clause: Clause, side: int, place: int) -> bool:
    between = clause.kinds[side:place]
    is_alone = (clause.kind(side - 1), clause.kind(side + 1)) == BRACKETS and clause.kind(side - 2) != "number"
    return between.count("close") > between.count("open") and not is_alone


def _after(clause: Clause, place: int, most_words: int) -> int | None:
    if clause.kinds[place + 1 : place + 4] == ["open", "side", "close"]:
        return place + 2
    has_joined = False
    for other in clause.walk(
        place, 1, ("side", "structure", "of", "link", "name", "grade", "join", "number", "close"), most_words
    ):
        kind = clause.kinds[other]
        if kind == "side":
            is_trailing = clause.kind(other - 1) == "of" or clause.kind(other + 1) in (None, "close", "link", "join")
            is_of_the_list = is_trailing and "join" not in clause.kinds[other - 2 : other]
            return other if not has_joined or is_of_the_list or clause.text(other + 1) in (".", ")") else None
        if clause.kinds[place] == "number" and kind in ("join", "number"):
            break
        # A comma ends it, but for a list of names and for "agenesis, right."
        if clause.text(other) == "," and clause.kind(other + 1) != "name" and clause.text(other + 2) not in (".", ")"):
            break
        has_joined |= kind == "join"
    return None


def _is_a_label(clause: Clause, side: int) -> bool:
    """In "right 5 mm left 7 mm", a side belongs to the number after it."""
    following = clause.walk(side, 1, ("colon", "link", "number", "name", "structure"))
    return clause.kind(side - 1) != "of" and bool(clause.only("number", following))
