"""Whether a finding is of the study that a text is about, or of another time, another person or a plan."""

import re
from enum import Enum, auto
from typing import NamedTuple

from notemart.extraction.grammar.clause import Clause
from notemart.extraction.grammar.headings import is_under_norms
from notemart.text.assertion import Statement
from notemart.text.cues import Assertion

NOT_OF_THIS_STUDY: tuple[Assertion, ...] = ("planned", "hypothetical", "other_person", "indication", "historical")

# A date says when a study was done, but not that there is a later one.
_RECENT = re.compile(
    r"\b(?:days?|weeks?|wks?|yesterday|last month)\b"
    r"|\b(?:of|from) (?!(?:19|20)\d\d$)\w"  # "the scan of 4 May"
)
# These often come before a later study, but a letter may have none.
_OPENING = re.compile(
    r"\b(?:before|first|initial|newborn|birth|admission|presentation|baseline|pre[ -]?op\w*)\b|\w[ -]old\b"
)
_SUPERSEDED = re.compile(r"\b(?:previous|prior|prev|earlier|compar\w+|versus|outside|see)\b")
_REPORTS = re.compile(r"\b(?:show(?:s|ed)|reveal(?:s|ed)|demonstrate[sd]|found|reported|results?|reads)\b")


class StandIn(Enum):
    """When a finding that was left out counts after all."""

    NEVER = auto()
    IF_FIRST = auto()  # no other study comes before it; what follows may go on about the same one
    IF_ALONE = auto()  # the rest of the text does not amount to a study


class Exclusion(NamedTuple):
    reason: str | None
    stand_in: StandIn = StandIn.NEVER


NOT_EXCLUDED = Exclusion(None)


def exclusion(clause: Clause, position: int, statement: Statement) -> Exclusion:
    if is_under_norms(statement.sentence):
        return Exclusion("reference")
    if statement.possible_assertions.isdisjoint(NOT_OF_THIS_STUDY):
        return NOT_EXCLUDED
    item = clause.items[position]
    for assertion in NOT_OF_THIS_STUDY:
        if (words := statement.deciding_words(assertion, item.start, item.end)) is not None:
            may_be_the_only_study = assertion in ("indication", "historical") and bool(clause.lexicon.type.keywords)
            return Exclusion(assertion, _stand_in(clause, statement, words) if may_be_the_only_study else StandIn.NEVER)
    return NOT_EXCLUDED


def note_reported_results(clause: Clause, statement: Statement) -> None:
    """Remembers a heading, such as "Reason", under which a sentence has begun to say what a study showed."""
    if statement.sentence.heading and _REPORTS.search(statement.text) and statement.heading_asserts:
        clause.topic.heading_with_results = statement.sentence.heading


def _stand_in(clause: Clause, statement: Statement, deciding_words: str) -> StandIn:
    heading = (statement.sentence.heading or "").lower()
    if _SUPERSEDED.search(f"{heading} {statement.text}"):
        return StandIn.NEVER
    words = heading if statement.heading_asserts else deciding_words.lower()
    has_results = statement.heading_asserts and statement.sentence.heading == clause.topic.heading_with_results
    if has_results or _OPENING.search(words):
        return StandIn.IF_ALONE
    return StandIn.IF_FIRST if _RECENT.search(words) else StandIn.NEVER
