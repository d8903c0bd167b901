"""What a sentence asserts of a span in it, by the cues around the span and the heading above it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

from notemart.text.cues import ASSERTING_ROLES, ASSERTIONS, Assertion, Cue, Cues, shipped_cues
from notemart.text.layout import Sentence, sentences
from notemart.text.phrases import Match, Words
from notemart.text.scope import reach_after, reach_before
from notemart.text.syntax import VERBS, Syntax

_SPACE = re.compile(r"[^\S\t]")
_ANY_ENTRY = "entry"  # stands for whatever is listed under a heading


class FoundCue(NamedTuple):
    start: int
    end: int
    role: str


def assertions_on(text: str, start: int, end: int) -> set[Assertion]:
    """The assertions on a span of a whole text, by the sentence in which the span starts."""
    for sentence in sentences(text):
        if sentence.start < end and start < sentence.end:
            return Statement(text, sentence).assertions(max(start - sentence.start, 0), end - sentence.start)
    return set()


def folded(text: str) -> str:
    """The text in lower case with plain spaces, at the same length, so that spans hold."""
    lowered = text.replace("İ", "i").lower()
    return lowered if lowered.isprintable() else _SPACE.sub(" ", lowered)


class Statement:
    """One sentence with its cues. Spans count from its start."""

    def __init__(self, text: str, sentence: Sentence, cues: Cues | None = None) -> None:
        self.sentence = sentence
        self.original = text[sentence.start : sentence.end]
        self.text = folded(self.original)
        self._note = text
        self._cues = cues or shipped_cues()

    @cached_property
    def heading_asserts(self) -> set[Assertion]:
        """What its heading, or the rest of the note, asserts of it as a whole."""
        return {cue.assertion for _, cue in self._from_outside}

    @cached_property
    def possible_assertions(self) -> set[Assertion]:
        """Those that it has a cue or a heading for. Most sentences have none."""
        return self._reading.cued.union(cue.assertion for _, cue in self._from_outside)

    def assertions(self, start: int, end: int) -> set[Assertion]:
        return {assertion for assertion in self.possible_assertions if self.asserts(assertion, start, end)}

    def asserts(self, assertion: Assertion, start: int, end: int) -> bool:
        return assertion in self.possible_assertions and self.deciding_words(assertion, start, end) is not None

    def deciding_words(self, assertion: Assertion, start: int, end: int) -> str | None:
        """The cue, the heading or the words elsewhere in the note that assert this of a span, if any do."""
        if found := self.cue_for(assertion, start, end):
            return self.original[found.start : found.end]
        for words, cue in self._from_outside:
            if cue.assertion == assertion and self._reading.yields_to(cue, start, end):
                return words
        return None

    def cue_for(self, assertion: Assertion, start: int, end: int) -> FoundCue | None:
        match = self._reading.nearest_cue(assertion, start, end) if assertion in self._reading.cued else None
        return FoundCue(*self._reading.span_of(match), match.meaning.role) if match else None

    @cached_property
    def _from_outside(self) -> list[tuple[str, Cue]]:
        """The cues that bear on the sentence from its heading or from the rest of the note, each with its words."""
        found = []
        if heading := self.sentence.heading:
            found += [(heading, cue) for cue in _cues_of_heading(heading, self._cues)]
            found += [(heading, cue) for cue in _cues_of_lead_in(heading, self._cues) if self._reading.is_an_entry]
        if self._cues.reads_whole_notes:
            lead_in, entry = _completed(heading or "", self._cues)
            in_note = _cues_of_note(self._note, self._cues)
            found += [(words, cue) for words, cue in in_note if lead_in.yields_to(cue, *entry)]
        return found

    @cached_property
    def _reading(self) -> "_Reading":
        return _reading_of(self.text, self._cues)


class _Reading:
    """The cues of a sentence, wherever it occurs. Scopes are worked out only for the cues that are asked about."""

    def __init__(self, text: str, cues: Cues) -> None:
        self.words = Words(text)
        self.matches = cues.found_in(self.words)
        self.by_assertion: dict[Assertion, list[Match[Cue]]] = defaultdict(list)
        for match in self.matches:
            self.by_assertion[match.meaning.assertion].append(match)
        self.cued = {match.meaning.assertion for match in self.matches if match.meaning.role in ("before", "after")}
        self._scopes: dict[int, frozenset[int]] = {}

    @cached_property
    def syntax(self) -> Syntax:
        return Syntax(self.words)

    @property
    def is_an_entry(self) -> bool:
        """Whether it reads as one entry of a list: it has a bullet or no verb, or speaks to the patient."""
        labels = self.words.labels
        return not labels or self.syntax.is_in(0, "<bullet>", "you", "your") or set(VERBS).isdisjoint(self.syntax.kinds)

    def nearest_cue(self, assertion: Assertion, start: int, end: int) -> Match[Cue] | None:
        """The nearest cue that reaches a span."""
        candidates = self._with_roles(assertion, "before", "after")
        if not candidates:
            return None
        mention = self._positions(start, end)
        candidates.sort(key=lambda match: max(match.first - mention.stop, mention.start - match.after))
        for match in candidates:
            if self._reaches(match, mention) and self.is_real(match, mention):
                # "Her" excepts the asthma from "no admissions for her asthma", but not "her HIV test was negative".
                since = min(match.after, mention.stop)
                if not self._is_excepted(match.meaning, mention, since):
                    return match
        return None

    def span_of(self, match: Match[Cue]) -> tuple[int, int]:
        return self.words.starts[match.first], self.words.ends[match.after - 1]

    def yields_to(self, cue: Cue, start: int, end: int) -> bool:
        """Whether a cue from outside the sentence holds for a span."""
        mention = self._positions(start, end)
        stops = [match for match in self._with_roles(cue.assertion, "stop") if self._is_in_place(match)]
        # A semicolon ends a cue's reach, but not a heading's.
        is_stopped = any(match.after <= mention.start and ";" not in self.words.labels[match.first] for match in stops)
        return not is_stopped and not self._is_excepted(cue, mention, since=0)

    def is_real(self, match: Match[Cue], mention: range) -> bool:
        """Whether it is neither part of a longer cue, as "not" is of "not excluded", nor of a pseudo-cue."""
        for other in self.matches:
            if other.after <= match.first or match.after <= other.first or _overlaps(other, mention):
                continue
            if other.meaning.role == "pseudo":
                hides = other.meaning.assertion == match.meaning.assertion and not _extends(match, other)
            else:
                hides = _replaces(other, match)
            if hides and self._is_in_place(other):
                return False
        return self._is_in_place(match)

    def _with_roles(self, assertion: Assertion, *roles: str) -> list[Match[Cue]]:
        return [match for match in self.by_assertion.get(assertion, ()) if match.meaning.role in roles]

    def _positions(self, start: int, end: int) -> range:
        return range(bisect_right(self.words.ends, start), bisect_left(self.words.starts, end))

    def _is_excepted(self, cue: Cue, mention: range, since: int) -> bool:
        """Whether an exception to a cue, which ends past a position, reaches the mention."""
        for match in self._with_roles(cue.assertion, "unless_before", "unless_after"):
            listed_in = match.meaning.settings
            applies = match.after > since and (listed_in is cue.settings or not listed_in.has_cues)
            if applies and self._reaches(match, mention) and self._is_in_place(match):
                return True
        return False

    def _is_in_place(self, match: Match[Cue]) -> bool:
        settings = match.meaning.settings
        if settings.only_after:
            openers = self._with_roles(match.meaning.assertion, "only_after")
            if not any(opener.meaning.settings is settings and opener.after <= match.first for opener in openers):
                return False
        if settings.starts_phrase and not self.syntax.starts_phrase(match.first):
            return False
        return not settings.ends_phrase or self.syntax.ends_phrase(match.after)

    def _reaches(self, match: Match[Cue], mention: range) -> bool:
        if not mention or _overlaps(match, mention):
            return False
        of_conditions = match.meaning.settings.of_conditions
        if of_conditions is not None and of_conditions != ("<condition>" in self.words.labels[mention[-1]]):
            return False
        comes_first = match.meaning.role in ("before", "unless_before")
        if comes_first != (match.after <= mention.start):
            return False
        if id(match) not in self._scopes:
            self._scopes[id(match)] = self._scope(match, comes_first)
        return not self._scopes[id(match)].isdisjoint(mention)

    def _scope(self, match: Match[Cue], comes_first: bool) -> frozenset[int]:
        own_stops = [stop for stop in self._with_roles(match.meaning.assertion, "stop") if self._is_in_place(stop)]
        stops = {position for stop in own_stops for position in range(stop.first, stop.after)}
        reach = reach_after if comes_first else reach_before
        return frozenset(reach(self.syntax, range(match.first, match.after), match.meaning.settings.scope, stops))


_reading_of = lru_cache(maxsize=4096)(_Reading)  # reports repeat their sentences


def asserted_by_heading(heading: str, cues: Cues) -> set[Assertion]:
    return {cue.assertion for cue in _cues_of_heading(heading, cues)}


@lru_cache(maxsize=4096)
def _cues_of_heading(heading: str, cues: Cues) -> list[Cue]:
    """Those by which a heading such as "Family history" asserts something of its section."""
    reading = _reading_of(folded(heading), cues)
    names = [match for match in reading.matches if match.meaning.role == "headings"]
    return [match.meaning for match in names if reading.is_real(match, range(0))]


@lru_cache(maxsize=4096)
def _cues_of_lead_in(lead_in: str, cues: Cues) -> list[Cue]:
    """Those of a line such as "Return if you have:" that reach the entries below it."""
    reading, entry = _completed(lead_in, cues)
    return [match.meaning for assertion in ASSERTIONS if (match := reading.nearest_cue(assertion, *entry))]


def _completed(lead_in: str, cues: Cues) -> tuple[_Reading, tuple[int, int]]:
    """A heading with an entry after it, and that entry's span."""
    text = f"{folded(lead_in)}: {_ANY_ENTRY}"
    return _reading_of(text, cues), (len(text) - len(_ANY_ENTRY), len(text))


@lru_cache(maxsize=1)  # a note's sentences are read in turn
def _cues_of_note(text: str, cues: Cues) -> list[tuple[str, Cue]]:
    """The first match of each list of `in_note` cues, with its words."""
    first_matches: dict[int, tuple[str, Cue]] = {}
    for sentence in sentences(text):
        written = text[sentence.start : sentence.end]
        reading = _reading_of(folded(written), cues)
        for match in reading.matches:
            if match.meaning.role == "in_note":
                words = written[slice(*reading.span_of(match))]
                first_matches.setdefault(id(match.meaning.settings), (words, match.meaning))
    return list(first_matches.values())


def _overlaps(match: Match[Cue], positions: range) -> bool:
    return match.first < positions.stop and positions.start < match.after


def _replaces(longer: Match[Cue], shorter: Match[Cue]) -> bool:
    """Whether a cue goes on from another, or takes it in and reads its words in another way."""
    cue, other = longer.meaning, shorter.meaning
    if cue.role not in ASSERTING_ROLES or (cue.role == "headings") != (other.role == "headings"):
        return False
    reads_otherwise = (cue.assertion, cue.role) != (other.assertion, other.role)
    return _extends(longer, shorter) or (reads_otherwise and _is_inside(shorter, longer))


def _extends(longer: Match[Cue], shorter: Match[Cue]) -> bool:
    return longer.first == shorter.first and longer.after > shorter.after


def _is_inside(shorter: Match[Cue], longer: Match[Cue]) -> bool:
    is_within = longer.first <= shorter.first and shorter.after <= longer.after
    return is_within and shorter.after - shorter.first < longer.after - longer.first
