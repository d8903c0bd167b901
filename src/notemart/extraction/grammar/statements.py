"""A report's sentences as items, with tables and labels put back together."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from notemart.extraction.grammar.clause import COPULAS, Clause, Topic
from notemart.extraction.grammar.forms import as_plain_text
from notemart.extraction.grammar.relevance import continues_the_passage
from notemart.extraction.grammar.sides import OPPOSITE
from notemart.extraction.grammar.tables import Table
from notemart.extraction.grammar.topics import update_heading
from notemart.extraction.lexicon import Item, Lexicon
from notemart.extraction.quantities import with_quantities
from notemart.text.assertion import Statement
from notemart.text.layout import sentences

FORMERLY = ("previously", "formerly", "prev")
LONGEST_LABEL_AND_VALUE = 150
SENTENCES_BEFORE_A_KEYWORD = 2  # a table may start with a row that has none


class Line(NamedTuple):
    statement: Statement
    items: list[Item]
    has_keyword: bool
    is_before_a_keyword: bool


def clauses(text: str, lexicon: Lexicon, topic: Topic) -> Iterator[tuple[Statement, Clause, int | None]]:
    """Each sentence on the subject, with the column of the current study's values if it is a row of such a table."""
    table = Table()
    for statement, items, has_keyword, is_before_a_keyword in _lines(as_plain_text(text), lexicon, topic):
        items = _disambiguated(table.rearranged(statement, items), topic, lexicon)
        clause = Clause(items, topic, lexicon, statement.text, has_keyword)
        update_heading(clause, statement.sentence)
        if continues_the_passage(clause, is_before_a_keyword):
            yield statement, clause, table.current_column


def _lines(text: str, lexicon: Lexicon, topic: Topic) -> Iterator[Line]:
    """Each sentence with its items. A label whose value stands alone on the next line is read with it."""

    def read(statement: Statement) -> list[Item]:
        return with_quantities(lexicon.items(statement.original))

    statements = [Statement(text, sentence, lexicon.cues) for sentence in sentences(text)]
    have_keywords = [lexicon.has_keyword(statement.text) for statement in statements]
    label: Line | None = None
    for index, statement in enumerate(statements):
        is_before_a_keyword = any(have_keywords[index : index + 1 + SENTENCES_BEFORE_A_KEYWORD])
        has_left_the_subject = topic.unknown_words is None and lexicon.type.keywords
        if has_left_the_subject and not is_before_a_keyword and not label:
            continue  # most of a letter need not be cut into items
        line = Line(statement, read(statement), have_keywords[index], is_before_a_keyword)
        if label:
            whole = label.statement.sentence._replace(end=statement.sentence.end)
            if _is_a_bare_value(statement, line.items) and whole.end - whole.start < LONGEST_LABEL_AND_VALUE:
                joined = Statement(text, whole, lexicon.cues)
                line = label._replace(statement=joined, items=read(joined))
            else:
                yield label
        label = line if _could_be_a_label(line.items) else None
        if not label:
            yield line
    if label:
        yield label


def _could_be_a_label(items: list[Item]) -> bool:
    if not 0 < len(items) < 8 or items[-1].text == ".":
        return False
    return not any(item.kind in ("number", "grade") for item in items)


def _is_a_bare_value(statement: Statement, items: list[Item]) -> bool:
    if not items or items[0].kind not in ("number", "grade"):
        return False
    is_a_list_number = re.fullmatch(r"\d+[.)]", statement.text)
    return not is_a_list_number and not any(item.kind in ("name", "structure", "colon") for item in items)


def _disambiguated(items: list[Item], topic: Topic, lexicon: Lexicon) -> list[Item]:
    """The items, with kinds that suit their neighbours, and with what the sentence leaves unsaid filled in."""
    for position, item in enumerate(items):
        if (item.kind == "grade" and item.value == "normal" and _precedes_a_range(items, position)) or (
            item.kind == "grade" and position and items[position - 1].text in FORMERLY
        ):
            item.kind = "word"
        elif item.text == "as" and _is_an_ellipsis(items, position):
            said = next(other for other in items[position::-1] if _is_a_description(other))
            item.kind, item.value, item.senses = said.kind, said.value, said.senses
            items[position + 1].text = ""
        elif item.kind == "side" and item.value == "same":
            item.value = topic.last_side or "both"
        elif item.kind == "side" and item.value == "opposite":
            item.value = OPPOSITE.get(topic.last_side or "", "both")
        elif item.text == "both" and _kinds(items[position + 1 : position + 3]) == ["structure", "join"]:
            item.kind = "link"  # "both central and peripheral" names no side
        elif item.kind == "structure" and item.senses and _is_an_adjective(items, position, topic):
            item.kind = "name"
        elif item.kind == "structure" and position and _is_part_of_something_else(items[position - 1], item, lexicon):
            item.kind = "word"
    kinds = {item.kind for item in items}
    if {"colon", "side"} <= kinds:
        items = list(_with_names_repeated(items))
    if {"name", "side", "structure", "join"} <= kinds:
        items = _with_the_last_sign_repeated(items)
    if topic.measured and {"side", "number"} <= kinds and kinds.isdisjoint({"name", "structure"}):
        # "The left measures 5 mm" goes on about what was measured before.
        return [Item("structure", items[0].start, items[0].start, "", topic.measured), *items]
    return items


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
