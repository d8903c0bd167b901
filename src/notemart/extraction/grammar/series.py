"""A measure that is given several times: "rose from 1.0 to 2.3", "7 on admission and 9 at discharge"."""

from dataclasses import replace
from math import inf

from notemart.extraction.grammar.clause import BACK, FORWARD, Clause
from notemart.extraction.grammar.left_out import FORMER, NORMS
from notemart.extraction.grammar.stages import own_stage, stage_of_heading
from notemart.extraction.lexicon import Item, Sense
from notemart.extraction.mentions import Mention, Stage
from notemart.text.layout import Sentence

TRENDS = ("trend", "increased", "decreased")  # the group of `qualifiers` with "rose" and "nadir", and two grades
ARROWS = ("→", ">", "⇒")
LEADS_ON = {"and", ",", "but", "then", "to", *FORMER, *ARROWS}
LONG_BEFORE = {"baseline", "previously", "previous", "prior"}
WORDS_OF_TIME = {"after", "before", "following", "during", "despite", "when", "while", "upon", "respectively"}
EXTREMES = {"peak", "nadir", "max", "maximum", "min", "minimum"}
REPEATS = {"repeat", "repeated", "recheck", "rechecked", "redraw", "redrawn", "rpt"}
LONGEST_REPEAT = 6  # items
FIRST_OF_ALL = -inf


def with_names_repeated(items: list[Item], sentence_before: list[Item]) -> list[Item]:
    """The items, with the last measure's name put into each phrase such as "repeat 4.2", which leaves it unsaid."""
    if not any(item.text in REPEATS for item in items):
        return items
    name = next((item for item in reversed(sentence_before) if item.kind == "name"), None)
    named: list[Item] = []
    for position, item in enumerate(items):
        named.append(item)
        if item.kind == "name":
            name = item
        elif item.text in REPEATS and name and any(sense.field.keeps_every_value for sense in name.senses or ()):
            following = items[position + 1 : position + LONGEST_REPEAT]
            named += [replace(name, start=item.start, end=item.end)] if _starts_with_a_value(following) else []
    return named


def _starts_with_a_value(items: list[Item]) -> bool:
    for position, item in enumerate(items):
        if item.kind == "number" and not item.value.is_a_duration:
            following = items[position + 1 : position + 2]
            return all(word.kind not in ("word", "name") or word.text in WORDS_OF_TIME for word in following)
        if item.kind not in ("link", "of", "colon", "number", "grade"):
            break
    return False


def continues_a_series(clause: Clause, earlier: int, number: int, is_a_table_of_times: bool) -> bool:
    """Whether a number is one more value of the measure that an earlier number is of."""
    quantity = clause.value(number)
    lead = list(clause.walk(number, BACK, ("link", "of", "grade", "colon", "join", "break"), skipping_words=2))
    words = set(clause.texts([*range(min(lead, default=number), number), number - 1]))
    is_a_trend = any(_is_a_trend_word(clause, position) for position in lead) or not FORMER.isdisjoint(words)
    if is_a_trend and clause.text(number - 1) not in NORMS:
        return bool(quantity.unit) or not _counts_something(clause, number)
    if quantity.is_exact and own_stage(clause, number) and not _is_called_normal(clause, number):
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
        return _place_of_afterthought(clause, number)
    return clause.items[owner].start - (number if runs_backwards else 0)


def in_time(mention: Mention, sense: Sense, sentence: Sentence) -> Mention:
    """The mention with its place in the whole report. In a field that keeps every value, the history counts too."""
    if not sense.field.keeps_every_value:
        return mention
    if mention.left_out in ("historical", "indication"):
        return mention._replace(left_out=None, place=FIRST_OF_ALL, stage=None)
    if mention.place == FIRST_OF_ALL:
        return mention._replace(stage=None)
    place = None if mention.place is None else sentence.start + mention.place
    return mention._replace(place=place, stage=mention.stage or stage_of_heading(sentence.heading))


def _place_of_afterthought(clause: Clause, number: int) -> int | None:
    """Just before the number that it is added to, as the 3.4 is in "1.1 (peak 3.4)" and "1.1, peak 3.4"."""
    stage = own_stage(clause, number)
    if stage not in (Stage.START, Stage.EXTREME):
        return None
    start = min(clause.walk(number, BACK, ("link", "of", "colon", "word", "name")), default=number)
    is_a_noun = stage is Stage.EXTREME and clause.text(start) in EXTREMES
    if clause.text(start) == "from" and clause.kind(start - 1) == "number":
        return clause.items[start - 1].start
    is_added = clause.kind(start - 1) == "open" or (clause.text(start - 1) == "," and is_a_noun)
    return clause.items[start - 2].start if is_added and clause.kind(start - 2) == "number" else None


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
