"""What a sentence asserts of a mention in it. The cues are data, in the seed `cues`."""

import re
from functools import cache
from typing import Literal, NamedTuple, get_args

from notemart.project import seed_rows
from notemart.text.layout import Sentence

Assertion = Literal["negated", "uncertain", "planned", "historical", "other_person"]
ASSERTIONS: tuple[Assertion, ...] = get_args(Assertion)
# Where two cues start at one place, the earlier role wins.
ROLES = ("ignore", "after", "before", "stop")

_WORD = re.compile(r"\w+")
_SPACE = re.compile(r"\s")


class Cue(NamedTuple):
    start: int
    end: int
    role: str
    reach: int


@cache
def _cue_pattern(assertion: Assertion) -> tuple[re.Pattern[str], list[dict[str, str]]]:
    cues = [
        cue
        for role in ROLES
        for cue in seed_rows("cues")
        if cue["role"] == role and cue["assertion"] in (assertion, "any")
    ]
    options = "|".join(
        f"({cue['pattern'].replace(' ', ' +').replace(' +*', ' *').replace(' +?', ' *').replace('[ +', '[ ')})"
        for cue in cues
    )
    return re.compile(rf"(?:(?<!\w)(?=\w)|(?=[^\w\s]))(?:{options})(?:(?!\w)|(?<!\w))"), cues


def folded(text: str) -> str:
    """Lower case with plain spaces, at the same length, so that spans hold."""
    return _SPACE.sub(" ", text.replace("İ", "i").lower())


class Statement:
    """One sentence. Spans count from its start."""

    def __init__(self, text: str, sentence: Sentence) -> None:
        self.sentence, self.text = sentence, folded(text[sentence.start : sentence.end])
        self._cues: dict[Assertion, list[Cue]] = {}

    def assertions(self, start: int, end: int) -> set[Assertion]:
        return {assertion for assertion in ASSERTIONS if self.asserts(assertion, start, end)}

    def asserts(self, assertion: Assertion, start: int, end: int) -> bool:
        if self.cue_for(assertion, start, end):
            return True
        is_stopped = any(cue.role == "stop" and cue.end <= start for cue in self.cues(assertion))
        return self.sentence.section_kind == assertion and not is_stopped

    def cue_for(self, assertion: Assertion, start: int, end: int) -> Cue | None:
        cues = self.cues(assertion)
        sides = {
            "before": [cue for cue in reversed(cues) if cue.end <= start],
            "after": [cue for cue in cues if cue.start >= end],
        }
        for role, outward in sides.items():
            for cue in outward:
                if cue.role == "stop":
                    break
                between = self.text[cue.end : start] if role == "before" else self.text[end : cue.start]
                if cue.role == role and self._reaches(cue, between):
                    return cue
        return None

    def cues(self, assertion: Assertion) -> list[Cue]:
        if assertion not in self._cues:
            pattern, rows = _cue_pattern(assertion)
            found = ((match, rows[(match.lastindex or 0) - 1]) for match in pattern.finditer(self.text))
            self._cues[assertion] = [Cue(*match.span(), row["role"], int(row["reach"] or 0)) for match, row in found]
        return self._cues[assertion]

    @staticmethod
    def _reaches(cue: Cue, between: str) -> bool:
        # A cue in brackets stays in them, and one that follows its mention does not look back past a comma.
        if between.count(")") > between.count("(") and cue.role == "before":
            return False
        if cue.role == "after" and (
            between.count("(") > between.count(")") + (not between.strip(" (")) or "," in between.rstrip(", ")
        ):
            return False
        return len(_WORD.findall(between)) < cue.reach
