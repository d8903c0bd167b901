"""The rules: they read a report sentence by sentence, following the structure and the side under discussion."""

import re
from collections.abc import Iterator, Sequence

from notemart.extraction.conversion import in_the_reports_units
from notemart.extraction.findings import Finding, as_uncertain, as_unread, copied_from_the_other_side, for_each_side
from notemart.extraction.grammar.classes import classes_in
from notemart.extraction.grammar.clause import Clause, Topic
from notemart.extraction.grammar.numbers import numbers_in
from notemart.extraction.grammar.relevance import is_doubtful
from notemart.extraction.grammar.series import in_time
from notemart.extraction.grammar.statements import clauses
from notemart.extraction.grammar.studies import StandIn, exclusion, note_reported_results
from notemart.extraction.grammar.topics import update_subject
from notemart.extraction.grammar.unread import unread_in
from notemart.extraction.lexicon import Item, Lexicon
from notemart.extraction.mentions import EVIDENCE_LENGTH, UNREAD, Mention
from notemart.extraction.report_types import ReportType
from notemart.extraction.weighing import weighed
from notemart.text.assertion import Statement
from notemart.text.language import NOT_ENGLISH


class Rules:
    def __init__(self, report_type: ReportType) -> None:
        self.report_type = report_type
        self.lexicon = Lexicon(report_type)
        self.has_sides = any(field.sided for field in report_type.fields.values())
        self.organ_parts = re.compile(rf"\b(?:{'|'.join(map(re.escape, report_type.parts)) or '(?!)'})\b")

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        return [
            self.mentions(text) if self.report_type.is_in_its_language(text) else [Mention("", left_out=NOT_ENGLISH)]
            for text in texts
        ]

    def mentions(self, text: str) -> list[Mention]:
        findings: list[Finding] = []
        for statement, clause, current_column in clauses(text, self.lexicon, Topic()):
            note_reported_results(clause, statement)
            numbers: list[Finding] = []
            if clause.structures or "name" in clause.kinds:
                if "number" in clause.kinds:
                    numbers = list(self._numbers(statement, clause, current_column))
                read = [*numbers, *self._classes(statement, clause)]
                findings += [*read, *self._unread(statement, clause, read)]
            if self.has_sides:
                findings += copied_from_the_other_side(clause, statement.sentence.start, findings)
            measured = [number.sense.field.of for number in numbers if not number.mention.left_out]
            update_subject(clause, measured[-1] if measured else None)
        return in_the_reports_units(weighed(findings, text))

    def _numbers(self, statement: Statement, clause: Clause, current_column: int | None) -> Iterator[Finding]:
        for name, number, sense, mention in numbers_in(clause, current_column):
            reason, stand_in = exclusion(clause, number, statement)
            if exclusion(clause, name, statement).reason == "other_person":  # as in "his mother's hemoglobin"
                reason, stand_in = "other_person", StandIn.NEVER
            if mention.left_out or sense.field.keeps_every_value:
                stand_in = StandIn.NEVER
            is_weak = sense.structures and not clause.value(number).unit and is_doubtful(clause, name)
            if is_weak and not mention.left_out:
                mention = as_unread(mention)
            if reason and mention.left_out == UNREAD:
                continue
            if reason and not mention.left_out:
                mention = mention._replace(left_out=reason)
            mention = in_time(mention, sense, statement.sentence)
            yield from self._placed(statement, clause, Finding(sense, mention, [number, name], stand_in=stand_in))

    def _classes(self, statement: Statement, clause: Clause) -> Iterator[Finding]:
        for sense, value, positions in classes_in(statement, clause):
            name = clause.items[positions[0]]
            reason, stand_in = exclusion(clause, positions[0], statement)
            mention = Mention(sense.name, value_text=value, left_out=reason)
            is_denial = value in (sense.sign and sense.sign.absent, sense.field.default)
            if not is_denial and statement.asserts("uncertain", name.start, name.end):
                mention, stand_in = as_uncertain(mention, sense), StandIn.NEVER
            if sense.structures and not mention.left_out and is_doubtful(clause, positions[0]):
                if is_denial or not clause.topic.structures:
                    continue
                mention = as_unread(mention)
            yield from self._placed(statement, clause, Finding(sense, mention, positions, stand_in=stand_in))

    def _unread(self, statement: Statement, clause: Clause, read: list[Finding]) -> Iterator[Finding]:
        used = {position for finding in read for position in finding.positions}
        for sense, positions in unread_in(statement, clause, used):
            if not exclusion(clause, positions[0], statement).reason:
                yield from self._placed(statement, clause, Finding(sense, as_unread(Mention(sense.name)), positions))

    def _placed(self, statement: Statement, clause: Clause, finding: Finding) -> list[Finding]:
        """The finding with its span and section, once for each side that it is about."""
        sense, sentence = finding.sense, statement.sentence
        start, end = _span([clause.items[position] for position in finding.positions])
        classes_can_conflict = not sense.field.first_applies or bool(sense.sign and sense.sign.contradicts)
        mention = finding.mention._replace(
            span_start=sentence.start + start,
            span_end=sentence.start + end,
            section=sentence.section,
            is_general=not classes_can_conflict or bool(self.organ_parts.search(statement.text)),
        )
        finding = Finding(sense, mention, finding.positions, stand_in=finding.stand_in)
        return for_each_side(finding, clause) if sense.field.sided else [finding]


def _span(items: list[Item]) -> tuple[int, int]:
    """The span of all the items, or of the first alone if they lie far apart."""
    start, end = min([item.start for item in items]), max([item.end for item in items])
    if end - start > EVIDENCE_LENGTH:
        return items[0].start, min(items[0].end, items[0].start + EVIDENCE_LENGTH)
    return start, end
