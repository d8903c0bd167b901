"""What a sentence asserts of a span in it, by the cues around the span and the section that it is in.

A cue's role says what it does to a mention within its reach:

    before, after   asserts something of a mention that it stands before or after
    retracts        asserts it from later in the sentence, even past a stop: "... was entered in error"
    stop            ends the reach of the cues beyond it: "but"
    ignore          only looks like a cue: "no change in"
    settles         comes before the mention, and cancels earlier cues
    fulfils         comes after the mention, and cancels every cue: "... and was carried out in June"
"""

import re
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple, get_args

import re2

from notemart.text.cues import CueDefinition, shipped_cues
from notemart.text.layout import Sentence, sentences

Assertion = Literal[
    "negated", "uncertain", "planned", "hypothetical", "other_person", "historical", "resolved", "indication"
]
ASSERTIONS: tuple[Assertion, ...] = get_args(Assertion)
Side = Literal["before", "after"]
# The roles that are looked for on each side of a mention. Where two cues start at one place, the earlier role wins.
ROLES = {"before": ("ignore", "settles", "stop", "before"), "after": ("ignore", "fulfils", "retracts", "after", "stop")}
ASSERTING_ROLES = ("before", "after", "retracts")

_ATOM = r"\[[^\]]*\]|[^()\[]"
_LOOKAROUND = re.compile(rf"\(\?<?[=!](?:{_ATOM}|\((?:{_ATOM}|\((?:{_ATOM})*\))*\))*\)")  # RE2 has none
_WORD = re.compile(r"\w+")
_SPACE = re.compile(r"\s")
_LIST_MARK = re.compile(r"[,;]|\b(?:and|then|with|for|before|pre|awaiting)\b")


class Cue(NamedTuple):
    """A cue where it stands in a sentence."""

    start: int
    end: int
    role: str
    reach: int

    def reaches_over(self, between: str) -> bool:
        return len(_WORD.findall(between)) < self.reach


def assertions_on(text: str, start: int, end: int) -> set[Assertion]:
    """The assertions on a span of a whole text, by the sentence in which the span starts."""
    for sentence in sentences(text):
        if sentence.start < end and start < sentence.end:
            return Statement(text, sentence).assertions(max(start - sentence.start, 0), end - sentence.start)
    return set()


def folded(text: str) -> str:
    """The text in lower case with plain spaces, at the same length, so that spans hold."""
    return _SPACE.sub(" ", text.replace("İ", "i").lower())


class Statement:
    """One sentence with its cues. Spans count from its start."""

    def __init__(self, text: str, sentence: Sentence) -> None:
        self.sentence = sentence
        self.original = text[sentence.start : sentence.end]
        self.text = folded(self.original)

    @cached_property
    def possible(self) -> set[Assertion]:
        """The assertions that the sentence might have a cue for."""
        return {ASSERTIONS[index] for index in _screen().Match(self.text) or ()}

    def assertions(self, start: int, end: int) -> set[Assertion]:
        return {assertion for assertion in ASSERTIONS if self.asserts(assertion, start, end)}

    def asserts(self, assertion: Assertion, start: int, end: int) -> bool:
        return self.deciding_words(assertion, start, end) is not None

    def deciding_words(self, assertion: Assertion, start: int, end: int) -> str | None:
        """The cue or the section's heading that asserts this of a span, or None if nothing does."""
        if cue := self.cue_for(assertion, start, end):
            return self.original[cue.start : cue.end]
        if self.sentence.section_kind != assertion:
            return None
        for cue in self.cues(assertion, "before"):
            is_a_word = cue.end - cue.start > 1  # a semicolon does not end what a heading asserts
            if cue.role == "stop" and is_a_word and cue.end <= start:
                return None
        return self.sentence.section or ""

    def cue_for(self, assertion: Assertion, start: int, end: int) -> Cue | None:
        if assertion not in self.possible:
            return None
        later_cues = [cue for cue in self.cues(assertion, "after") if cue.start >= end]
        if any(cue.role == "fulfils" and cue.reaches_over(self.text[end : cue.start]) for cue in later_cues):
            return None
        if earlier_cue := self._cue_before(assertion, start):
            return None if earlier_cue.role == "settles" else earlier_cue
        return self._cue_after(later_cues, end)

    def cues(self, assertion: Assertion, side: Side) -> list[Cue]:
        return _cues_in(self.text, assertion, side)

    def _cue_before(self, assertion: Assertion, start: int) -> Cue | None:
        """The nearest earlier cue that asserts or settles, unless a stop comes first."""
        for cue in reversed(self.cues(assertion, "before")):
            if cue.end > start or cue.role == "ignore":
                continue
            between = self.text[cue.end : start]
            if between.count(")") > between.count("("):
                continue  # a cue in brackets stays in them
            if cue.role == "settles" and cue.reaches_over(between) and not _LIST_MARK.search(between):
                return cue
            if cue.role != "before":
                return None
            if cue.reaches_over(between):
                return cue
        return None

    def _cue_after(self, later_cues: list[Cue], end: int) -> Cue | None:
        is_same_clause = True
        for cue in later_cues:
            between = self.text[end : cue.start]
            if cue.role == "stop" or "," in between.rstrip(", "):
                is_same_clause = False
            is_in_an_aside = between.count("(") > between.count(")") and between.strip(" (")
            applies = cue.role == "retracts" or (cue.role == "after" and is_same_clause and not is_in_an_aside)
            if applies and cue.reaches_over(between):
                return cue
        return None


class _CueFinder:
    """One pattern finds cues and another tells which was found, since groups make a search several times slower."""

    def __init__(self, definitions: list[CueDefinition]) -> None:
        self.definitions = definitions
        patterns = [_with_any_spacing(definition.pattern) for definition in definitions]
        self.any_cue = _as_whole_words("|".join(patterns))
        self.which_cue = _as_whole_words("|".join(f"({pattern})" for pattern in patterns))

    def cues_in(self, text: str) -> list[Cue]:
        cues = []
        for match in self.any_cue.finditer(text):
            if grouped := self.which_cue.match(text, match.start()):
                definition = self.definitions[(grouped.lastindex or 0) - 1]
                cues.append(Cue(match.start(), match.end(), definition.role, definition.reach))
        return cues


@lru_cache(maxsize=4096)  # reports repeat their sentences
def _cues_in(text: str, assertion: Assertion, side: Side) -> list[Cue]:
    return _cue_finder(assertion, side).cues_in(text)


@cache
def _cue_finder(assertion: Assertion, side: Side) -> _CueFinder:
    relevant = [cue for cue in shipped_cues() if cue.assertion in (assertion, "any")]
    return _CueFinder([cue for role in ROLES[side] for cue in relevant if cue.role == role])


@cache
def _screen() -> re2.Set:
    """For each assertion, a looser form of its cues. One fast pass rules most of them out for a sentence."""
    screen = re2.Set.SearchSet()
    for assertion in ASSERTIONS:
        cues = [cue for cue in shipped_cues() if cue.assertion == assertion and cue.role in ASSERTING_ROLES]
        loose = "|".join(_with_any_spacing(_LOOKAROUND.sub("", cue.pattern)) for cue in cues)
        screen.Add(rf"(?:^|\W|\b)(?:{loose})(?:$|\W|\b)".replace(r"\w", r"[\w[:^ascii:]]"))
    screen.Compile()
    return screen


def _as_whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:\b(?=\w)|(?=[^\w\s]))(?:{pattern})(?:(?!\w)|(?<!\w))")


def _with_any_spacing(pattern: str) -> str:
    """A space in a cue's pattern stands for any number of them."""
    return re.sub(r"(?<!\[) ([?*]?)(?!\])", lambda space: " *" if space[1] else " +", pattern)
