"""What every extraction method finds in a report."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

from notemart.text.language import NOT_ENGLISH

EVIDENCE_LENGTH = 200
NOT_FOUND = "not found in the report"
UNREAD = "unread"  # the report has words or a number for the field, and no value could be made of them
NOTHING_FOUND = "nothing found"  # no mention, but a model's probability that the field has its default
UNLIKELY = "unlikely"  # a candidate whose probability is too low for it to count
NO_ANSWER = "the model gave no valid answer"
OTHER_TYPE = "the method reads another type of report"


class Stage(IntEnum):
    """Of a stay in hospital, in the order of time."""

    START = 1
    EXTREME = 2  # a peak or a nadir
    END = 3
    AFTERWARDS = 4


class Mention(NamedTuple):
    field: str
    span_start: int | None = None
    span_end: int | None = None
    value_number: float | None = None
    value_text: str | None = None
    range_low: float | None = None
    range_high: float | None = None
    section: str | None = None
    left_out: str | None = None  # why it does not count, such as `historical`
    # Said of one part, or of both sides at once, so a particular finding does not contradict it.
    is_general: bool = False
    # Where it falls among the field's values, if earlier than it is written: 1.0 in "2.3, up from 1.0".
    place: float | None = None
    stage: Stage | None = None
    # It has no unit, in a field that reports give by mass or in moles. Its value if in moles, where that is plausible.
    may_be_molar: bool = False
    if_molar: float | None = None
    probability: float | None = None  # that it is right, from a method that can say


class Reader(Protocol):
    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        """The mentions in each text."""


def is_unanswered(left_out: str | None) -> bool:
    """Whether this is a reason for which a whole report is left out."""
    return left_out is not None and left_out.startswith((NO_ANSWER, NOT_ENGLISH, OTHER_TYPE))


def no_answer(reason: str) -> str:
    """Why a whole report is left out."""
    return f"{NO_ANSWER}: {reason}"
