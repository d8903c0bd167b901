"""Finds the mentions of a rule's terms in one note, with what their sentences assert."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from notemart.rules.settings import EVIDENCE_LENGTH, Rule
from notemart.rules.term_patterns import Spellings, any_term
from notemart.text.assertion import Statement, folded
from notemart.text.cues import ASSERTIONS, Assertion, Cues, cues_with
from notemart.text.layout import Sentence, sentences


class TermMention(NamedTuple):
    span_start: int
    span_end: int
    evidence: str  # the words of the span
    section: str | None
    assertions: list[Assertion]
    cue: str | None  # the words or the heading that keep it from counting, or else that assert something of it
    counts: bool
    dropped_for: str | None  # the assertion that keeps it from counting, or `unless`
    context: str  # the words around it, within its sentence
    start_in_context: int
    end_in_context: int


class Note:
    """A text that is cut into sentences only as far as rules find terms in it, and once for all of them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = folded(text)
        self._sentences: list[Sentence] = []
        self._later_sentences = sentences(text)

    def sentences_with(self, pattern: re.Pattern[str]) -> Iterator[Sentence]:
        """The sentences in which a match starts."""
        position = 0
        while (match := pattern.search(self.folded, position)) and (sentence := self._sentence_at(match.start())):
            yield sentence
            position = sentence.end

    def _sentence_at(self, position: int) -> Sentence | None:
        """The first sentence that ends after a position."""
        index = bisect_right(self._sentences, position, key=lambda sentence: sentence.end)
        if index < len(self._sentences):
            return self._sentences[index]
        for sentence in self._later_sentences:
            self._sentences.append(sentence)
            if sentence.end > position:
                return sentence
        return None


class TermFinder:
    """Finds one rule's mentions."""

    def __init__(self, rule: Rule, spellings: Spellings) -> None:
        self.rule, self.spellings = rule, spellings

    def __reduce__(self) -> tuple[type, tuple[Rule, Spellings]]:
        """A worker compiles its own patterns."""
        return TermFinder, (self.rule, self.spellings)

    def mentions(self, note: Note) -> Iterator[TermMention]:
        for sentence in note.sentences_with(self._wanted):
            statement = Statement(note.text, sentence, self._cues)
            for match in self._wanted.finditer(statement.text):
                yield self._mention(statement, match)

    def _mention(self, statement: Statement, match: re.Match[str]) -> TermMention:
        start, end = match.span()
        cues = _cues_by_assertion(statement, match)
        objections = self._objections(statement, match, cues)
        context_start = max(0, start - EVIDENCE_LENGTH // 2)
        return TermMention(
            span_start=statement.sentence.start + start,
            span_end=statement.sentence.start + end,
            evidence=statement.original[start:end],
            section=statement.sentence.section,
            assertions=list(cues),
            cue=next(iter([*objections.values(), *cues.values()]), None),
            counts=not objections,
            dropped_for=next(iter(objections), None),
            context=statement.original[context_start : context_start + EVIDENCE_LENGTH],
            start_in_context=start - context_start,
            end_in_context=end - context_start,
        )

    def _objections(self, statement: Statement, match: re.Match[str], cues: dict[Assertion, str]) -> dict[str, str]:
        """Each reason for a mention not to count, with its words."""
        if exception := _overlapping(self._exceptions, statement, match):
            return {"unless": statement.original[exception.start() : exception.end()]}
        ignored = set(self.rule.ignoring)
        if _overlapping(self._implying, statement, match):
            # "No Fontan obstruction" denies the obstruction, and takes the Fontan for granted.
            ignored &= {"other_person"}
        return {assertion: cue for assertion, cue in cues.items() if assertion in ignored}

    # Patterns are compiled on first use, which never comes when every text is cached.
    @cached_property
    def _cues(self) -> Cues:
        return cues_with(self.rule.cues)

    @cached_property
    def _wanted(self) -> re.Pattern[str]:
        return any_term(self.rule.wanted_terms, self.spellings)

    @cached_property
    def _implying(self) -> re.Pattern[str]:
        return any_term(self.rule.implied_by, self.spellings)

    @cached_property
    def _exceptions(self) -> re.Pattern[str]:
        return any_term(self.rule.unless, {})


def _cues_by_assertion(statement: Statement, match: re.Match[str]) -> dict[Assertion, str]:
    starts = [match.start()]
    if match.lastindex:
        starts.append(match.end(match.lastindex))  # a cue may stand in a term's gap: "the heart is not enlarged"
    cues: dict[Assertion, str] = {}
    for assertion in ASSERTIONS:
        for start in starts:
            if (words := statement.deciding_words(assertion, start, match.end())) is not None:
                cues.setdefault(assertion, words)
    return cues


def _overlapping(pattern: re.Pattern[str], statement: Statement, match: re.Match[str]) -> re.Match[str] | None:
    for other in pattern.finditer(statement.text):
        if other.start() < match.end() and match.start() < other.end():
            return other
    return None
