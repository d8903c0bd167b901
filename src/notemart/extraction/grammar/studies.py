"""Whether a finding is of the study that a text is about, or of another time, another person or a plan."""

import re
from typing import NamedTuple

from notemart.extraction.grammar.clause import Clause, remembered
from notemart.extraction.grammar.headings import is_under_norms
from notemart.text.assertion import Statement
from notemart.text.cues import Assertion

NOT_OF_THIS_STUDY: tuple[Assertion, ...] = ("planned", "hypothetical", "other_person", "indication", "historical")

# A date says when a study was done, but not that there is a later one.
_RECENT = re.compile(
    r"\b(?:days?|weeks?|wks?|yesterday|last month|first|initial|newborn|birth|admission|presentation|baseline)\b"
    r"|\b(?:of|from) (?!(?:19|20)\d\d$)\w"  # "the scan of 4 May"
)
_SUPERSEDED = re.compile(r"\b(?:previous|prior|prev|earlier|compar\w+|versus|outside|see)\b")
_REPORTS = re.compile(r"\b(?:show(?:s|ed)|reveal(?:s|ed)|demonstrate[sd]|found|reported)\b")


class Exclusion(NamedTuple):
    reason: str | None
    can_stand_in: bool = False  # it counts after all, if the text tells of no other study


@remembered
def exclusion(clause: Clause, position: int, statement: Statement) -> Exclusion:
    if is_under_norms(statement.sentence):
        return Exclusion("reference")
    item = clause.items[position]
    for assertion in NOT_OF_THIS_STUDY:
        if (words := statement.deciding_words(assertion, item.start, item.end)) is not None:
            may_be_the_only_study = assertion in ("indication", "historical") and bool(clause.lexicon.type.keywords)
            return Exclusion(assertion, may_be_the_only_study and _tells_of_a_recent_study(clause, statement, words))
    return Exclusion(None)


def note_reported_results(clause: Clause, statement: Statement) -> None:
    """Remembers a heading, such as "Reason", under which a sentence has begun to say what a study showed."""
    if statement.heading_asserts and _REPORTS.search(statement.text):
        clause.topic.heading_with_results = statement.sentence.heading


def _tells_of_a_recent_study(clause: Clause, statement: Statement, deciding_words: str) -> bool:
    heading = statement.sentence.heading
    if _SUPERSEDED.search(f"{heading or ''} {statement.text}".lower()):
        return False
    if statement.heading_asserts and not _RECENT.search((heading or "").lower()):
        return heading == clause.topic.heading_with_results
    return bool(_RECENT.search(deciding_words.lower()))
