"""A report's sentences as items, with tables and labels put back together."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from notemart.extraction.grammar.clause import Clause, Topic
from notemart.extraction.grammar.forms import as_plain_text
from notemart.extraction.grammar.tables import Table
from notemart.extraction.lexicon import Item, Lexicon
from notemart.extraction.quantities import with_quantities
from notemart.text.assertion import Statement
from notemart.text.layout import sentences

LONGEST_LABEL_AND_VALUE = 150


def clauses(text: str, lexicon: Lexicon, topic: Topic) -> Iterator[tuple[Statement, Clause, int | None]]:
    """Each sentence, with the column that holds the current study's values if it is a row of such a table."""
    table = Table(lexicon)
    for statement, items in _statements(as_plain_text(text), lexicon):
        clause = Clause(_disambiguated(table.rearranged(statement, items), topic), topic, lexicon)
        clause.open_heading(statement.sentence)
        yield statement, clause, table.current_column


def _statements(text: str, lexicon: Lexicon) -> Iterator[tuple[Statement, list[Item]]]:
    """A label whose value stands alone on the next line is read with it."""

    def read(statement: Statement) -> tuple[Statement, list[Item]]:
        return statement, with_quantities(lexicon.items(statement.original))

    label: tuple[Statement, list[Item]] | None = None
    for sentence in sentences(text):
        statement, items = read(Statement(text, sentence))
        if label and _is_a_value(statement, items) and sentence.end - label[0].sentence.start < LONGEST_LABEL_AND_VALUE:
            statement, items = read(Statement(text, label[0].sentence._replace(end=sentence.end)))
        elif label:
            yield label
        is_label = (
            0 < len(items) < 8 and items[-1].text != "." and not any(item.kind in ("number", "grade") for item in items)
        )
        label = (statement, items) if is_label else None
        if not label:
            yield statement, items
    if label:
        yield label


def _is_a_value(statement: Statement, items: list[Item]) -> bool:
    is_bare = not any(item.kind in ("name", "structure", "colon") for item in items)
    return (
        bool(items)
        and items[0].kind in ("number", "grade")
        and is_bare
        and not re.fullmatch(r"\d+[.)]", statement.text)
    )


def _disambiguated(items: list[Item], topic: Topic) -> list[Item]:
    for place, item in enumerate(items):
        if item.kind == "grade" and item.value == "normal" and _precedes_a_range(items, place):
            item.kind = "word"
        elif item.kind == "side" and item.value == "opposite":
            item.value = {"left": "right", "right": "left"}.get(topic.last_side or "", "both")
        elif item.text == "both" and [other.kind for other in items[place + 1 : place + 3]] == ["structure", "join"]:
            item.kind = "link"  # "both central and peripheral" names no side
        elif item.kind == "structure" and item.senses and _is_an_adjective(items, place, topic):
            item.kind = "name"
    kinds = {item.kind for item in items}
    if {"colon", "side"} <= kinds:
        items = list(_with_names_repeated(items))
    if topic.measured and {"side", "number"} <= kinds and not kinds & {"name", "structure"}:
        # "The left measures 5 mm" goes on about what was measured before.
        return [Item("structure", items[0].start, items[0].start, "", topic.measured), *items]
    return items


def _with_names_repeated(items: list[Item]) -> Iterator[Item]:
    """In "dilation: right absent; left present", the name holds for the second side too."""
    kinds = [item.kind for item in items]
    label = [item for item in items[: kinds.index("colon")] if item.kind != "side"]
    for place, item in enumerate(items):
        is_bare = kinds[place : place + 2] == ["side", "grade"] and not {"name", "structure"} & set(kinds[place:])
        yield item
        if label and is_bare and items[place - 1].text in (";", ","):
            yield from (replace(one, start=item.end, end=item.end, cell=(item.start, inf)) for one in label)


def _precedes_a_range(items: list[Item], place: int) -> bool:
    """As in "normal 0.6-1.1"."""
    following = next((other for other in items[place + 1 : place + 3] if other.kind not in ("colon", "link")), None)
    return bool(following and following.kind == "number" and not following.value.is_exact)


def _is_an_adjective(items: list[Item], place: int, topic: Topic) -> bool:
    """The tricuspid is a valve, but said of the aortic valve the word is a sign."""
    earlier = [other.value for other in items[:place] if other.kind == "structure"] or topic.heading
    following = next((other for other in items[place + 1 :] if other.kind != "join" or other.text == ","), None)
    is_a_noun = following and (
        following.kind in ("structure", "colon") or (following.kind == "name" and following is items[place + 1])
    )
    is_of_its_structure = earlier and any(earlier[-1] in sense.structures for sense in items[place].senses or ())
    return bool(is_of_its_structure and not is_a_noun and place and items[place - 1].text != "and")
