"""Settles the words that their neighbours give another meaning, and fills in those that a sentence leaves unsaid."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from notemart.extraction.grammar.clause import COPULAS, Topic
from notemart.extraction.grammar.sides import OPPOSITE
from notemart.extraction.lexicon import Item, Lexicon

FORMERLY = ("previously", "formerly", "prev")


def disambiguated(items: list[Item], topic: Topic, lexicon: Lexicon) -> list[Item]:
    """A new list. The items that it is given are shared, and stay as they are."""
    items = list(items)
    for position, item in enumerate(items):
        if item.kind in ("grade", "side", "structure") or item.text in ("as", "both"):
            items[position] = _as_meant(items, position, topic, lexicon)
    kinds = {item.kind for item in items}
    if {"colon", "side"} <= kinds:
        items = list(_with_names_repeated(items))
    if {"name", "side", "structure", "join"} <= kinds:
        items = _with_the_last_sign_repeated(items)
    if topic.measured and {"side", "number"} <= kinds and kinds.isdisjoint({"name", "structure"}):
        # "The left measures 5 mm" goes on about what was measured before.
        return [Item("structure", items[0].start, items[0].start, "", topic.measured), *items]
    return items


def _as_meant(items: list[Item], position: int, topic: Topic, lexicon: Lexicon) -> Item:
    item = items[position]
    before = items[position - 1] if position else None
    if item.kind == "grade":
        is_a_norm = item.value == "normal" and _precedes_a_range(items, position)
        if is_a_norm or (before and before.text in FORMERLY):
            return replace(item, kind="word")
    elif item.kind == "structure":
        if item.senses and _is_an_adjective(items, position, topic):
            return replace(item, kind="name")
        if before and _is_part_of_something_else(before, item, lexicon):
            return replace(item, kind="word")
    elif item.text == "both" and _kinds(items[position + 1 : position + 3]) == ["structure", "join"]:
        return replace(item, kind="link")  # "both central and peripheral" names no side
    elif item.kind == "side" and item.value == "same":
        return replace(item, value=topic.last_side or "both")
    elif item.kind == "side" and item.value == "opposite":
        return replace(item, value=OPPOSITE.get(topic.last_side or "", "both"))
    elif item.text == "as" and _is_an_ellipsis(items, position):
        said = next(other for other in items[position::-1] if _is_a_description(other))
        verb = items[position + 1]
        items[position + 1] = replace(verb, text="")  # or it would part the words from their subject
        return replace(said, start=item.start, end=verb.end)
    return item


def _is_an_ellipsis(items: list[Item], position: int) -> bool:
    """As in "the ureter is normal, as is the bladder", where "as is" stands for what was said."""
    has_a_verb = position + 1 < len(items) and items[position + 1].text in COPULAS
    return has_a_verb and any(map(_is_a_description, items[:position]))


def _is_a_description(item: Item) -> bool:
    return item.kind == "grade" or (item.kind == "name" and not item.is_a_measure)


def _is_part_of_something_else(before: Item, structure: Item, lexicon: Lexicon) -> bool:
    """As the walls are in "stomach walls"."""
    if not lexicon.type.keywords or before.kind not in ("word", "structure"):
        return False
    return lexicon.is_elsewhere(before.text) and not lexicon.has_keyword(structure.text)


def _kinds(items: list[Item]) -> list[str]:
    return [item.kind for item in items]


def _with_names_repeated(items: list[Item]) -> Iterator[Item]:
    """In "dilation: right absent; left present", the name holds for the second side too."""
    kinds = _kinds(items)
    label = [item for item in items[: kinds.index("colon")] if item.kind != "side"]
    for position, item in enumerate(items):
        yield item
        is_another_side = kinds[position : position + 2] == ["side", "grade"] and items[position - 1].text in (";", ",")
        if is_another_side and {"name", "structure"}.isdisjoint(kinds[position:]):
            yield from (replace(word, start=item.end, end=item.end, cell=(item.start, inf)) for word in label)


def _with_the_last_sign_repeated(items: list[Item]) -> list[Item]:
    """In "central dilation on both sides, peripheral on the left", the last structure is dilated too."""
    commas = [position for position, item in enumerate(items) if item.text in (",", ";")]
    if not commas:
        return items
    before, rest = items[: commas[-1] + 1], items[commas[-1] + 1 :]
    kinds = [kind for kind in _kinds(rest) if kind != "link"]
    sign = next((item for item in reversed(before) if item.kind == "name" and not item.is_a_measure), None)
    if not sign or kinds not in (["structure", "of", "side"], ["structure", "of", "of", "side"]):
        return items
    structure = _kinds(rest).index("structure")
    end = rest[structure].end
    return [*before, *rest[: structure + 1], replace(sign, start=end, end=end), *rest[structure + 1 :]]


def _precedes_a_range(items: list[Item], position: int) -> bool:
    """As in "normal 0.6-1.1"."""
    for item in items[position + 1 : position + 3]:
        if item.kind not in ("colon", "link"):
            return item.kind == "number" and not item.value.is_exact
    return False


def _is_an_adjective(items: list[Item], position: int, topic: Topic) -> bool:
    """The tricuspid is a valve, but said of the aortic valve the word is a sign."""
    if position == 0 or items[position - 1].text == "and":
        return False
    following = next((item for item in items[position + 1 :] if item.kind != "join" or item.text == ","), None)
    if following and following.kind in ("structure", "colon"):
        return False
    if _kinds(items[position + 1 : position + 2]) == ["name"]:
        return False
    earlier = [item.value for item in items[:position] if item.kind == "structure"] or topic.heading
    return bool(earlier) and any(earlier[-1] in sense.structures for sense in items[position].senses or ())
