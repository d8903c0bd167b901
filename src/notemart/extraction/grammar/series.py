"""A measure that is given several times: "rose from 1.0 to 2.3", "7 on admission and 9 at discharge"."""

from math import inf

from notemart.extraction.grammar.clause import BACK, FORWARD, Clause
from notemart.extraction.grammar.left_out import FORMER, NORMS
from notemart.extraction.lexicon import Sense
from notemart.extraction.mentions import Mention

TRENDS = ("trend", "increased", "decreased")  # the group of `qualifiers` with "rose" and "nadir", and two grades
ARROWS = ("→", ">", "⇒")
LEADS_ON = {"and", ",", "but", "then", "to", *FORMER, *ARROWS}
LONG_BEFORE = {"baseline", "previously", "previous", "prior"}
WORDS_OF_TIME = {"after", "before", "following", "during", "despite", "when", "while", "upon", "respectively"}
FIRST_OF_ALL = -inf


def continues_a_series(clause: Clause, earlier: int, number: int, is_a_table_of_times: bool) -> bool:
    """Whether a number is one more value of the measure that an earlier number is of."""
    quantity = clause.value(number)
    lead = list(clause.walk(number, BACK, ("link", "of", "grade", "colon", "join", "break"), skipping_words=2))
    words = set(clause.texts([*range(min(lead, default=number), number), number - 1]))
    is_a_trend = any(_is_a_trend_word(clause, position) for position in lead) or not FORMER.isdisjoint(words)
    if is_a_trend and clause.text(number - 1) not in NORMS:
        return bool(quantity.unit) or not _counts_something(clause, number)
    if not quantity.is_exact or _is_an_aside_to(clause, earlier, number) or _is_called_normal(clause, number):
        return False
    if not LEADS_ON.isdisjoint(words):
        return bool(quantity.unit) or not _counts_something(clause, number)
    return is_a_table_of_times and all(clause.kinds[position] == "link" for position in lead)


def place_in_time(
    clause: Clause, owner: int, number: int, is_called_earlier: bool, runs_backwards: bool
) -> float | None:
    """Where in its sentence a value belongs, if not where it is written: 1.0 comes first in "2.3, up from 1.0"."""
    around = [owner - 1, owner - 2, *clause.walk(number, BACK, ("link", "of", "colon", "word"))]
    # "Prior to discharge" is not long ago.
    is_long_before = any(clause.text(word) in LONG_BEFORE and clause.text(word + 1) != "to" for word in around)
    if is_long_before and clause.text(number - 1) != "to":
        return FIRST_OF_ALL
    if not is_called_earlier:
        return None
    return clause.items[owner].start - (number if runs_backwards else 0)


def in_time(mention: Mention, sense: Sense, sentence_start: int) -> Mention:
    """The mention with its place in the whole report. In a field that keeps every value, the history counts too."""
    if sense.field.keeps_every_value and mention.left_out in ("historical", "indication"):
        return mention._replace(left_out=None, place=FIRST_OF_ALL)
    return mention if mention.place is None else mention._replace(place=sentence_start + mention.place)


def _is_a_trend_word(clause: Clause, position: int) -> bool:
    return clause.kinds[position] in ("link", "grade") and clause.value(position) in TRENDS


def _counts_something(clause: Clause, number: int) -> bool:
    """As the 2 does in "and 2 transfusions"."""
    return clause.kind(number + 1) in ("word", "name") and clause.text(number + 1) not in WORDS_OF_TIME | LEADS_ON


def _is_an_aside_to(clause: Clause, earlier: int, number: int) -> bool:
    """A bracket after a value holds that value in another unit, or its norm."""
    bracket = clause.first("open", clause.walk(earlier, FORWARD, ("open", "link")))
    return bracket is not None and not clause.closes_a_bracket(bracket + 1, number)


def _is_called_normal(clause: Clause, number: int) -> bool:
    label = clause.walk(number, BACK, ("link", "colon", "grade", "word", "of", "join"))
    return clause.text(number - 1) != "at" and not NORMS.isdisjoint(clause.texts(label)[:4])
