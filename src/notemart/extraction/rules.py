"""The rules: they read a report sentence by sentence, following the structure and the side under discussion."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notemart.extraction.grammar.classes import classes_in
from notemart.extraction.grammar.clause import SIDES, Clause, Topic
from notemart.extraction.grammar.headings import is_under_norms
from notemart.extraction.grammar.numbers import numbers_in
from notemart.extraction.grammar.relevance import is_doubtful
from notemart.extraction.grammar.sides import OPPOSITE, side_like_the_other, side_of
from notemart.extraction.grammar.statements import clauses
from notemart.extraction.grammar.topics import update_subject
from notemart.extraction.grammar.unread import unread_in
from notemart.extraction.lexicon import Item, Lexicon, Sense
from notemart.extraction.mentions import EVIDENCE_LENGTH, UNREAD, Mention
from notemart.extraction.report_types import UNCERTAIN, ReportType
from notemart.text.assertion import Statement
from notemart.text.cues import Assertion
from notemart.text.language import NOT_ENGLISH, is_english

NOT_OF_THIS_STUDY: tuple[Assertion, ...] = ("indication", "historical", "planned", "hypothetical", "other_person")
MOST_FINDINGS_COPIED = 100
_DENIAL = re.compile(r"\b(?:no|not|nor|without) (?:\w+ ){0,2}$")


class Finding(NamedTuple):
    sense: Sense  # of the name that gave the mention
    mention: Mention
    positions: list[int]  # of its words in their sentence


class Rules:
    def __init__(self, report_type: ReportType) -> None:
        self.report_type = report_type
        self.lexicon = Lexicon(report_type)
        self.has_sides = any(field.sided for field in report_type.fields.values())
        self.organ_parts = re.compile(rf"\b(?:{'|'.join(map(re.escape, report_type.parts)) or '(?!)'})\b")

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        return [self.mentions(text) if self._can_read(text) else [Mention("", left_out=NOT_ENGLISH)] for text in texts]

    def _can_read(self, text: str) -> bool:
        return self.report_type.any_language or is_english(text)

    def mentions(self, text: str) -> list[Mention]:
        findings: list[Finding] = []
        for statement, clause, current_column in clauses(text, self.lexicon, Topic()):
            numbers: list[Finding] = []
            if clause.structures or "name" in clause.kinds:
                if "number" in clause.kinds:
                    numbers = list(self._numbers(statement, clause, current_column))
                read = [*numbers, *self._classes(statement, clause)]
                findings += [*read, *self._unread(statement, clause, read)]
            if self.has_sides:
                findings += _copied_from_the_other_side(statement, clause, findings)
            update_subject(clause, has_a_measure=any(not number.mention.left_out for number in numbers))
        return _without_overruled(findings, text)

    def _numbers(self, statement: Statement, clause: Clause, current_column: int | None) -> Iterator[Finding]:
        for name, number, sense, mention in numbers_in(clause, current_column):
            left_out = mention.left_out or _why_not_of_this_study(statement, clause.items[number])
            yield from self._findings(statement, clause, sense, mention._replace(left_out=left_out), [number, name])

    def _classes(self, statement: Statement, clause: Clause) -> Iterator[Finding]:
        for sense, value, positions in classes_in(statement, clause):
            name = clause.items[positions[0]]
            mention = Mention(sense.name, value_text=value, left_out=_why_not_of_this_study(statement, name))
            is_denial = value in (sense.sign and sense.sign.absent, sense.field.default)
            if not is_denial and statement.asserts("uncertain", name.start, name.end):
                mention = _as_uncertain(mention, sense)
            if sense.structures and not mention.left_out and is_doubtful(clause, positions[0]):
                if is_denial or not clause.topic.structures:
                    continue
                mention = Mention(sense.name, left_out=UNREAD)
            yield from self._findings(statement, clause, sense, mention, positions)

    def _unread(self, statement: Statement, clause: Clause, read: list[Finding]) -> Iterator[Finding]:
        used = {position for finding in read for position in finding.positions}
        for sense, positions in unread_in(statement, clause, used):
            if not _why_not_of_this_study(statement, clause.items[positions[0]]):
                yield from self._findings(statement, clause, sense, Mention(sense.name, left_out=UNREAD), positions)

    def _findings(
        self, statement: Statement, clause: Clause, sense: Sense, mention: Mention, positions: list[int]
    ) -> Iterator[Finding]:
        """The mention with its span and section, once for each side that it is about."""
        sentence = statement.sentence
        start, end = _span([clause.items[position] for position in positions])
        mention = mention._replace(
            span_start=sentence.start + start, span_end=sentence.start + end, section=sentence.section
        )
        classes_can_conflict = not sense.field.first_applies or bool(sense.sign and sense.sign.contradicts)
        can_conflict = classes_can_conflict and not self.organ_parts.search(statement.text)
        if not sense.field.sided:
            yield Finding(sense, mention._replace(is_general=not can_conflict), positions)
            return
        side, is_stated = side_of(clause, positions[0])
        mention = mention._replace(is_general=not (can_conflict and is_stated and side in SIDES))
        for sided_mention in _for_each_side(mention, sense, side, clause.topic):
            yield Finding(sense, sided_mention, positions)


def _copied_from_the_other_side(statement: Statement, clause: Clause, earlier: list[Finding]) -> list[Finding]:
    """As in "the same changes on the left". A sentence that names a structure copies only what is said of that."""
    if not (likeness := side_like_the_other(clause)):
        return []
    side, position = likeness
    words, offset = clause.items[position], statement.sentence.start
    named = set(clause.values(structure for structure in clause.structures if structure < position))
    named -= set(clause.lexicon.type.wholes)
    copies = {}
    for sense, mention, _ in earlier[-MOST_FINDINGS_COPIED:]:
        is_of_other_side = mention.field == f"{OPPOSITE[side]}_{sense.name}"
        if is_of_other_side and sense.sign and not mention.left_out and (not named or named & sense.structures):
            copy = mention._replace(
                field=f"{side}_{sense.name}",
                span_start=offset + words.start,
                span_end=offset + words.end,
                is_general=True,
            )
            copies[copy] = Finding(sense, copy, [position])
    return list(copies.values())


def _span(items: list[Item]) -> tuple[int, int]:
    """The span of all the items, or of the first alone if they lie far apart."""
    start, end = min(item.start for item in items), max(item.end for item in items)
    if end - start > EVIDENCE_LENGTH:
        return items[0].start, min(items[0].end, items[0].start + EVIDENCE_LENGTH)
    return start, end


def _for_each_side(mention: Mention, sense: Sense, side: str | None, topic: Topic) -> list[Mention]:
    """Where no side is given, a normal finding holds for both, and any other for the side last spoken of."""
    if sense.sign and mention.value_text == sense.field.default:
        side = side or "both"
    elif side := side or topic.affected_side or topic.last_side:
        if sense.sign and not mention.left_out:
            topic.affected_side = side
    elif sense.sign:
        side, mention = "both", _as_uncertain(mention, sense)  # it could be on either
    elif mention.left_out in (None, UNREAD):
        side, mention = "both", _as_unread(mention)
    else:
        return []
    sides = [side] if side in SIDES else SIDES
    return [mention._replace(field=f"{prefix}_{mention.field}") for prefix in sides]


def _as_uncertain(mention: Mention, sense: Sense) -> Mention:
    if mention.left_out == UNREAD:
        return mention
    if UNCERTAIN in sense.field.classes:
        return mention._replace(value_text=UNCERTAIN)
    if sense.field.default and not mention.left_out:
        return _as_unread(mention)  # a doubt must not become the default
    return mention._replace(left_out=mention.left_out or UNCERTAIN)


def _as_unread(mention: Mention) -> Mention:
    return Mention(mention.field, mention.span_start, mention.span_end, section=mention.section, left_out=UNREAD)


def _why_not_of_this_study(statement: Statement, item: Item) -> str | None:
    if is_under_norms(statement.sentence):
        return "reference"
    for assertion in NOT_OF_THIS_STUDY:
        if statement.asserts(assertion, item.start, item.end):
            return assertion
    return None


def _is_said(phrase: str, lowered_text: str) -> bool:
    """Whether a phrase occurs other than just after a denial."""
    matches = re.finditer(re.escape(phrase), lowered_text)
    return any(not _DENIAL.search(lowered_text, max(match.start() - 30, 0), match.start()) for match in matches)


def _without_overruled(findings: list[Finding], text: str) -> list[Mention]:
    """Drops what a sign gives only for want of detail (`unless`), or for want of certain words (`except_with`)."""
    detailed_fields = {
        mention.field
        for sense, mention, _ in findings
        if not mention.left_out and not (sense.sign and sense.sign.unless)
    }
    lowered = text.lower()
    exceptions = {phrase for sense, *_ in findings if sense.sign for phrase in sense.sign.except_with}
    exceptions_in_text = {phrase for phrase in exceptions if _is_said(phrase, lowered)}

    def is_overruled(sense: Sense, mention: Mention) -> bool:
        if not sense.sign:
            return False
        side_prefix = mention.field.removesuffix(sense.name)
        has_detail = any(side_prefix + field in detailed_fields for field in sense.sign.unless)
        return has_detail or not exceptions_in_text.isdisjoint(sense.sign.except_with)

    return list(dict.fromkeys(mention for sense, mention, _ in findings if not is_overruled(sense, mention)))
