"""A report's sentences as items, with tables and labels put back together."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from notemart.extraction.grammar.ambiguities import disambiguated
from notemart.extraction.grammar.clause import Clause, Topic
from notemart.extraction.grammar.forms import as_plain_text
from notemart.extraction.grammar.homonyms import without_homonyms
from notemart.extraction.grammar.relevance import continues_the_passage
from notemart.extraction.grammar.series import with_names_repeated
from notemart.extraction.grammar.tables import Table
from notemart.extraction.grammar.topics import update_heading
from notemart.extraction.lexicon import Item, Lexicon
from notemart.extraction.quantities import with_quantities
from notemart.text.assertion import Statement
from notemart.text.layout import sentences

LONGEST_LABEL_AND_VALUE = 150
SENTENCES_BEFORE_A_KEYWORD = 2  # a table may start with a row that has none


class Line(NamedTuple):
    statement: Statement
    items: list[Item]
    has_keyword: bool
    is_before_a_keyword: bool


def clauses(text: str, lexicon: Lexicon, topic: Topic) -> Iterator[tuple[Statement, Clause, int | None]]:
    """Each sentence on the subject, with the column of the current study's values if it is a row of such a table."""
    text = as_plain_text(text)
    table = Table(text)
    sentence_before: list[Item] = []
    for statement, items, has_keyword, is_before_a_keyword in _lines(text, lexicon, topic):
        items = without_homonyms(items, has_keyword, topic, lexicon)
        items = disambiguated(table.rearranged(statement, items), topic, lexicon)
        items = sentence_before = with_names_repeated(items, sentence_before)
        clause = Clause(items, topic, lexicon, statement.text, has_keyword)
        update_heading(clause, statement.sentence)
        if continues_the_passage(clause, is_before_a_keyword):
            yield statement, clause, table.current_column


def _lines(text: str, lexicon: Lexicon, topic: Topic) -> Iterator[Line]:
    """Each sentence with its items. A label whose value stands alone on the next line is read with it."""
    statements = [Statement(text, sentence, lexicon.cues) for sentence in sentences(text)]
    if lexicon.names_another_study(text.lower()):
        statements = list(_outside_other_studies(statements, lexicon))
    have_keywords = [lexicon.has_keyword(statement.text) for statement in statements]
    label: Line | None = None
    for index, statement in enumerate(statements):
        is_before_a_keyword = any(have_keywords[index : index + 1 + SENTENCES_BEFORE_A_KEYWORD])
        has_left_the_subject = topic.unknown_words is None and lexicon.type.keywords
        if has_left_the_subject and not is_before_a_keyword and not label:
            continue  # most of a letter need not be cut into items
        line = Line(statement, _items_in(statement.original, lexicon), have_keywords[index], is_before_a_keyword)
        if label:
            whole = label.statement.sentence._replace(end=statement.sentence.end)
            if _is_a_bare_value(statement, line.items) and whole.end - whole.start < LONGEST_LABEL_AND_VALUE:
                joined = Statement(text, whole, lexicon.cues)
                line = label._replace(statement=joined, items=_items_in(joined.original, lexicon))
            else:
                yield label
        label = line if _could_be_a_label(line.items) else None
        if not label:
            yield line
    if label:
        yield label


def _outside_other_studies(statements: list[Statement], lexicon: Lexicon) -> Iterator[Statement]:
    """One of the type's `other_studies` goes on until a sentence has more of the subject than a measure's name."""
    is_inside = False
    for statement in statements:
        is_inside = is_inside or lexicon.names_another_study(statement.text)
        if is_inside:
            is_inside = not any(
                _is_only_of_the_subject(item, lexicon) for item in _items_in(statement.original, lexicon)
            )
        if not is_inside:
            yield statement


def _is_only_of_the_subject(item: Item, lexicon: Lexicon) -> bool:
    if item.kind == "structure":
        return item.value not in lexicon.type.foreign
    return item.kind == "word" and lexicon.has_keyword(item.text)


@lru_cache(maxsize=4096)  # reports repeat their sentences
def _items_in(sentence: str, lexicon: Lexicon) -> list[Item]:
    return with_quantities(lexicon.items(sentence))


def _could_be_a_label(items: list[Item]) -> bool:
    if not 0 < len(items) < 8 or items[-1].text == ".":
        return False
    is_a_header = any(left.senses and right.senses and right.start - left.end > 1 for left, right in pairwise(items))
    return not is_a_header and not any(item.kind in ("number", "grade") for item in items)


def _is_a_bare_value(statement: Statement, items: list[Item]) -> bool:
    if not items or items[0].kind not in ("number", "grade"):
        return False
    is_no_value = re.fullmatch(r"\d+[.)]|(?:19|20)\d\d(?:  |\t| ?\|).*", statement.text)  # of a list, or a header
    return not is_no_value and not any(item.kind in ("name", "structure", "colon") for item in items)
