"""Settles the words that their neighbours give another meaning, and fills in those that a sentence leaves unsaid."""

from dataclasses import replace
from itertools import pairwise

from notemart.extraction.grammar.answers import with_answers_as_grades
from notemart.extraction.grammar.cells import under_headers
from notemart.extraction.grammar.clause import COPULAS, SIDES, Topic
from notemart.extraction.grammar.sides import OPPOSITE
from notemart.extraction.lexicon import Item, Lexicon

SEPARATORS = (":", "=", "-", ",", ";", ".", "/", "|", "and")
AMBIGUOUS_WORDS = {"as", "both", "no", "n", "-", "+"}
FORMERLY = ("previously", "formerly", "prev")


def disambiguated(items: list[Item], topic: Topic, lexicon: Lexicon) -> list[Item]:
    """A new list. The items that it is given are shared, and stay as they are."""
    items = _without_glosses(items) if "open" in _kinds(items) else list(items)
    for position, item in enumerate(items):
        if item.kind in ("grade", "side", "structure") or item.text in AMBIGUOUS_WORDS:
            items[position] = _as_meant(items, position, topic, lexicon)
    if lexicon.has_defaults:
        items = with_answers_as_grades(items)
    kinds = {item.kind for item in items}
    if {"colon", "side"} <= kinds:
        items = _with_the_label_repeated(_with_a_side_for_each_answer(items))
    elif {"colon", "structure", "grade"} <= kinds:
        items = _with_the_name_repeated(items)
    if {"name", "side", "structure", "join"} <= kinds:
        items = _with_the_last_sign_repeated(items)
    if topic.measured and {"side", "number"} <= kinds and kinds.isdisjoint({"name", "structure"}):
        # "The left measures 5 mm" goes on about what was measured before.
        return [Item("structure", items[0].start, items[0].start, "", topic.measured), *items]
    return items


def _without_glosses(items: list[Item]) -> list[Item]:
    """Without the brackets that only abbreviate the words before them."""
    kept: list[Item] = []
    start = None
    for item in items:
        kept.append(item)
        if item.kind == "open":
            start = len(kept) - 1
        elif item.kind == "close" and start is not None:
            gloss = kept[start + 1 : -1]
            words = kept[max(start - len(gloss), 0) : start]
            if len(words) == len(gloss) > 0 and all(map(_means_the_same, words, gloss)):
                del kept[start:]
            start = None
    return kept


def _means_the_same(one: Item, other: Item) -> bool:
    if one.kind == other.kind == "name":
        return [sense.name for sense in one.senses or ()] == [sense.name for sense in other.senses or ()]
    return one.kind == other.kind == "structure" and one.value == other.value


def _as_meant(items: list[Item], position: int, topic: Topic, lexicon: Lexicon) -> Item:
    item = items[position]
    before = items[position - 1] if position else None
    if item.kind == "grade":
        is_a_norm = item.value == "normal" and _precedes_a_range(items, position)
        if is_a_norm:
            return replace(item, kind="word")
        if before and before.text in FORMERLY:
            items[position - 1] = replace(before, kind="link")
            return replace(item, kind="link")
    elif (item.text in ("no", "n") or _is_a_mark_on(before, item)) and _is_an_answer(items, position):
        return replace(item, kind="grade", value="present" if item.text == "+" else "none")
    elif item.kind == "structure":
        if item.senses and _is_an_adjective(items, position, topic):
            return replace(item, kind="name")
        if before and _is_part_of_something_else(before, item, lexicon):
            return replace(item, kind="word")
    elif item.text == "both" and _starts_a_pair(items[position + 1 : position + 3]):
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


def _is_a_mark_on(name: Item | None, mark: Item) -> bool:
    """As in "cysts+, thinning-"."""
    return mark.text in ("+", "-") and name is not None and name.kind == "name" and name.end == mark.start


def _is_an_answer(items: list[Item], position: int) -> bool:
    """As "no" is in "stenosis: no"."""
    before = items[max(position - 1, 0)]
    follows_a_label = before.text in (":", "=", "-") or (before.kind == "name" and not before.is_a_measure)
    return follows_a_label and all(item.text in (",", ".", ";", "|") for item in items[position + 1 : position + 2])


def _starts_a_pair(items: list[Item]) -> bool:
    return _kinds(items) == ["structure", "join"] and items[1].text != ","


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


def _with_a_side_for_each_answer(items: list[Item]) -> list[Item]:
    """As in "ureter (R/L): normal/dilated"."""
    colon = _kinds(items).index("colon")
    pair = next((item for item in items[:colon] if item.kind == "side" and "_" in item.value), None)
    slashes = [position for position in range(colon, len(items)) if items[position].text == "/"]
    if not pair or len(slashes) != 1 or not {"number", "side"}.isdisjoint(_kinds(items[colon:])):
        return items
    label = [item for item in items[:colon] if item.kind not in ("side", "open", "close")]
    cells = [items[colon + 1 : slashes[0]], items[slashes[0] + 1 :]]
    return under_headers([[replace(pair, value=side), *label] for side in pair.value.split("_")], cells)


def _with_the_label_repeated(items: list[Item]) -> list[Item]:
    """In "dilation: right absent; left present", the label holds for each side, as a table's header would."""
    colon = _kinds(items).index("colon")
    label, rest = [item for item in items[:colon] if item.value != "both"], items[colon + 1 :]
    starts = [position for position, item in enumerate(rest) if item.kind == "side"]
    is_a_pair = sorted(rest[start].value for start in starts) == list(SIDES)
    if not is_a_pair or set(_kinds(rest[: starts[0]])) - {"link"} or "side" in _kinds(label):
        return items
    cells = [_trimmed(rest[starts[0] + 1 : starts[1]]), _trimmed(rest[starts[1] + 1 :])]
    if {"name", "structure"}.isdisjoint(_kinds(label)) or "structure" in _kinds(rest) or any(cells) != all(cells):
        return items
    if not any(cells):
        cells = [[replace(rest[start], kind="grade", value="present")] for start in starts]  # both were ticked
    return under_headers([[rest[start], *label] for start in starts], cells)


def _with_the_name_repeated(items: list[Item]) -> list[Item]:
    """In "leak: aortic mild, mitral trace", the name holds for each structure."""
    colon = _kinds(items).index("colon")
    label, rest = items[:colon], items[colon + 1 :]
    starts = [position for position, item in enumerate(rest) if item.kind == "structure"]
    if _kinds(label) != ["name"] or starts[:1] != [0] or "name" in _kinds(rest):
        return items
    cells = [_trimmed(rest[start + 1 : end]) for start, end in pairwise([*starts, len(rest)])]
    return under_headers([[rest[start], *label] for start in starts], cells) if all(cells) else items


def _trimmed(cell: list[Item]) -> list[Item]:
    """Without the marks that part it from its side and from the next cell."""
    content = [position for position, item in enumerate(cell) if item.text not in SEPARATORS]
    return cell[content[0] : content[-1] + 1] if content else []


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
