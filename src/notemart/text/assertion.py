"""What a sentence asserts of a mention in it. The cues are data, in the seed `cues`."""

import re
from functools import cache
from typing import Literal, NamedTuple, get_args

from notemart.project import seed_rows
from notemart.text.layout import Sentence

Assertion = Literal["negated", "uncertain", "planned", "historical", "other_person", "indication"]
ASSERTIONS: tuple[Assertion, ...] = get_args(Assertion)
Side = Literal["before", "after"]
# The roles that are looked for on each side of a mention. Where two cues start at one place, the earlier role wins.
ROLES = {"before": ("ignore", "settles", "stop", "before"), "after": ("ignore", "retracts", "after", "stop")}

_WORD = re.compile(r"\w+")
_SPACE = re.compile(r"\s")
_LIST_MARK = re.compile(r"[,;]|\b(?:and|then|with|for|before|pre|awaiting)\b")


class Cue(NamedTuple):
    start: int
    end: int
    role: str
    reach: int


@cache
def _cue_pattern(assertion: Assertion, side: Side) -> tuple[re.Pattern[str], list[dict[str, str]]]:
    rows = seed_rows("cues")
    cues = [
        cue for role in ROLES[side] for cue in rows if cue["role"] == role and cue["assertion"] in (assertion, "any")
    ]
    options = "|".join(f"({any_spacing(cue['pattern'])})" for cue in cues)
    return re.compile(rf"(?:(?<!\w)(?=\w)|(?=[^\w\s]))(?:{options})(?:(?!\w)|(?<!\w))"), cues


def any_spacing(pattern: str) -> str:
    """A space in a pattern stands for any number of them."""
    return re.sub(r"(?<!\[) ([?*]?)(?!\])", lambda space: " *" if space[1] else " +", pattern)


def folded(text: str) -> str:
    """Lower case with plain spaces, at the same length, so that spans hold."""
    return _SPACE.sub(" ", text.replace("İ", "i").lower())


class Statement:
    """One sentence. Spans count from its start."""

    def __init__(self, text: str, sentence: Sentence) -> None:
        self.sentence, self.original = sentence, text[sentence.start : sentence.end]
        self.text = folded(self.original)
        self._cues: dict[tuple[Assertion, Side], list[Cue]] = {}

    def assertions(self, start: int, end: int) -> set[Assertion]:
        return {assertion for assertion in ASSERTIONS if self.asserts(assertion, start, end)}

    def asserts(self, assertion: Assertion, start: int, end: int) -> bool:
        if self.cue_for(assertion, start, end):
            return True
        if self.sentence.section_kind != assertion:
            return False
        return not any(
            cue.role == "stop" and cue.start + 1 < cue.end <= start for cue in self.cues(assertion, "before")
        )

    def cue_for(self, assertion: Assertion, start: int, end: int) -> Cue | None:
        for cue in reversed([cue for cue in self.cues(assertion, "before") if cue.end <= start]):
            between = self.text[cue.end : start]
            # A cue in brackets stays in them.
            if between.count(")") > between.count("(") or cue.role == "ignore":
                continue
            if cue.role == "settles" and _reaches(cue, between) and not _LIST_MARK.search(between):
                return None
            if cue.role != "before":
                break
            if _reaches(cue, between):
                return cue
        is_open = True
        for cue in (cue for cue in self.cues(assertion, "after") if cue.start >= end):
            between = self.text[end : cue.start]
            is_open = is_open and cue.role != "stop" and "," not in between.rstrip(", ")
            is_aside = between.count("(") > between.count(")") and between.strip(" (")
            if (cue.role == "retracts" or (cue.role == "after" and is_open and not is_aside)) and _reaches(
                cue, between
            ):
                return cue
        return None

    def cues(self, assertion: Assertion, side: Side) -> list[Cue]:
        if (assertion, side) not in self._cues:
            pattern, rows = _cue_pattern(assertion, side)
            found = ((match, rows[(match.lastindex or 0) - 1]) for match in pattern.finditer(self.text))
            self._cues[assertion, side] = [
                Cue(*match.span(), row["role"], int(row["reach"] or 0)) for match, row in found
            ]
        return self._cues[assertion, side]


def _reaches(cue: Cue, between: str) -> bool:
    return len(_WORD.findall(between)) < cue.reach
