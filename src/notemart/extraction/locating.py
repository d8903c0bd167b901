"""Finds a claimed value in a report. What a model says counts only where the report bears it out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from notemart.extraction.conversion import converted
from notemart.extraction.grammar.clause import SIDES
from notemart.extraction.grammar.forms import as_plain_text
from notemart.extraction.grammar.headings import is_set_apart
from notemart.extraction.lexicon import Item
from notemart.extraction.lone_values import items_of_value
from notemart.extraction.mentions import EVIDENCE_LENGTH, NOT_FOUND, Mention
from notemart.extraction.quantities import with_quantities
from notemart.extraction.report_types import UNCERTAIN
from notemart.extraction.rules import Rules
from notemart.text.layout import Sentence, sentences

Span = tuple[int, int]


class Passage(NamedTuple):
    """A sentence, with what is known of it before any claim is looked at."""

    sentence: Sentence
    items: list[Item]
    fields: set[str]  # that its words could be about
    structures: set[str]
    rule_mentions: list[Mention]


class Candidate(NamedTuple):
    rank: tuple[bool, ...]  # the highest wins
    mention: Mention


class Locator:
    """The rules need not agree with a claim. They show where it stands, as they can follow headings and tables."""

    def __init__(self, rules: Rules, text: str) -> None:
        self.lexicon, self.text, self.fields = rules.lexicon, text, rules.report_type.columns
        plain_text = as_plain_text(text)
        self.passages = [self._passage(plain_text, sentence) for sentence in sentences(plain_text)]
        self.rule_mentions = rules.mentions(text)
        for mention in self.rule_mentions:
            if not mention.left_out:
                for passage in self._passages_within(mention.span_start or 0, mention.span_end or 0):
                    passage.rule_mentions.append(mention)

    def located(self, field: str, value: str, quote: str | None = None) -> Mention:
        """Where a value stands, within the quote if there is one. If it is not found, `left_out` says why."""
        if not (claims := self._parsed(field, value)):
            return Mention(field, left_out="not a value of the field")
        spans = [(0, len(self.text))] if quote is None else self._spans_of(quote)
        candidates = [
            candidate
            for claim in claims
            for span in spans
            for candidate in self._candidates(claim, span, quote is not None)
        ]
        if not candidates:
            return claims[0]._replace(left_out=NOT_FOUND)
        return max(candidates, key=lambda candidate: candidate.rank).mention

    def _passage(self, text: str, sentence: Sentence) -> Passage:
        items = with_quantities(self.lexicon.items(text[sentence.start : sentence.end]))
        structures = {item.value for item in items if item.kind == "structure"}
        senses = [sense for item in items for sense in item.senses or ()]
        senses += [sense for structure in structures for sense in self.lexicon.structure_senses[structure]]
        return Passage(sentence, items, {sense.name for sense in senses}, structures, [])

    def _parsed(self, name: str, value: str) -> list[Mention]:
        """What a claimed value says. A ratio, such as "120/80", could mean either of its numbers."""
        if not (field := self.fields.get(name)):
            return []
        if not field.range:
            class_name = re.sub(r"[\s-]+", "_", value.strip().lower())
            return [Mention(name, value_text=class_name)] if class_name in field.classes else []
        items = items_of_value(value, name, field, self.lexicon)
        numbers = [item.value for item in items if item.kind == "number"]
        if len(numbers) > 1 and len(numbers) != sum(item.text == "/" for item in items) + 1:
            return []
        return [claim for number in numbers if (claim := converted(number, name, field, self.lexicon.units))]

    def _spans_of(self, quote: str) -> list[Span]:
        """Where a quote stands, as whole words, in any letter case and spacing."""
        words = r"\s+".join(map(re.escape, quote.split())) or "(?!)"
        whole_words = rf"(?:(?<![a-z])|(?![a-z])){words}(?:(?![a-z])|(?<![a-z]))"
        return [match.span() for match in re.finditer(whole_words, self.text, re.IGNORECASE)]

    def _passages_within(self, start: int, end: int) -> list[Passage]:
        first = bisect_right(self.passages, start, key=lambda passage: passage.sentence.end)
        return self.passages[first : bisect_left(self.passages, end, key=lambda passage: passage.sentence.start)]

    def _candidates(self, claim: Mention, span: Span, is_quoted: bool) -> Iterator[Candidate]:
        field = self.fields[claim.field]
        unsided_name = claim.field.split("_", 1)[1] if field.sided else claim.field
        start, end = span
        passages = self._passages_within(start, end)
        # A quote may take in a heading, or call a structure's measure by a name that the report type lacks.
        quote_names_it = is_quoted and any(
            unsided_name in passage.fields or (field.range and field.of in passage.structures) for passage in passages
        )
        for passage in passages:
            offset = passage.sentence.start
            items = [item for item in passage.items if start < offset + item.end and offset + item.start < end]
            names_it = unsided_name in passage.fields or quote_names_it
            may_hold = names_it and not self._is_of_something_else(claim, passage)
            if field.range:
                yield from self._numbers(claim, passage, items, may_hold)
            else:
                yield from self._classes(claim, passage, items, may_hold, span)

    def _is_of_something_else(self, claim: Mention, passage: Passage) -> bool:
        """Under a heading such as the indication, or of another side or structure alone."""
        field, group_of = self.fields[claim.field], self.lexicon.group_of
        sides = {item.value for item in passage.items if item.kind == "side"}
        is_of_other_side = field.sided and sides == set(SIDES) - {claim.field.split("_")[0]}
        alike = {structure for structure in passage.structures if group_of[structure] == group_of.get(field.of or "")}
        is_of_other_structure = bool(alike) and field.of not in alike
        return is_set_apart(passage.sentence, self.lexicon.cues) or is_of_other_side or is_of_other_structure

    def _numbers(self, claim: Mention, passage: Passage, items: list[Item], may_hold: bool) -> Iterator[Candidate]:
        field, sentence = self.fields[claim.field], passage.sentence
        rule_mentions = [mention for mention in passage.rule_mentions if mention.field == claim.field]
        for number in [item for item in items if item.kind == "number"]:
            start, end = sentence.start + number.start, sentence.start + number.end
            as_written = converted(number.value, claim.field, field, self.lexicon.units)
            # The rules know a unit that stands in the row's label.
            on_this_number = (
                mention for mention in rule_mentions if mention.span_end == end or mention.span_start == start
            )
            by_rules = next(on_this_number, None)
            # Where the rules read both fields, as in "Na 140 Cl 100", neither has the other's number.
            is_of_another_field = bool(rule_mentions) and any(
                other.span_end == end and other.value_number is not None for other in passage.rule_mentions
            )
            mention = by_rules or (as_written if may_hold and not is_of_another_field else None)
            if mention and (_has_same_number(as_written, claim) or _has_same_number(by_rules, claim)):
                rank = (bool(by_rules), field.of in passage.structures, not passage.structures)
                located = mention._replace(span_start=start, span_end=end, section=sentence.section, is_general=False)
                yield Candidate(rank, located)

    def _classes(
        self, claim: Mention, passage: Passage, items: list[Item], may_hold: bool, span: Span
    ) -> Iterator[Candidate]:
        field, sentence = self.fields[claim.field], passage.sentence
        by_rules = [
            mention for mention in passage.rule_mentions if mention.field == claim.field and _overlaps(mention, *span)
        ]
        agreeing = next((mention for mention in by_rules if mention.value_text == claim.value_text), None)
        has_the_grade = any(item.value == claim.value_text for item in items)
        # Where a sentence gives one class and no other, the rules are not mistaken about it.
        classes = {mention.value_text for mention in passage.rule_mentions if mention.value_text}
        has_one_clear_class = len(classes) == 1 and classes.isdisjoint([*field.vague, UNCERTAIN])
        is_contradicted = bool(by_rules) and has_one_clear_class and not has_the_grade
        if not agreeing and (is_contradicted or not may_hold or not items):
            return
        start, end = max(span[0], sentence.start), min(span[1], sentence.end)
        if end - start > EVIDENCE_LENGTH:
            name_starts = (sentence.start + item.start for item in items if item.senses)
            middle = (agreeing and agreeing.span_start) or next(name_starts, start)
            start = max(start, middle - EVIDENCE_LENGTH // 2)
            end = min(end, start + EVIDENCE_LENGTH)
        rank = (bool(agreeing), field.of in passage.structures, not passage.structures, has_the_grade)
        yield Candidate(rank, claim._replace(span_start=start, span_end=end, section=sentence.section))


def _overlaps(mention: Mention, start: int, end: int) -> bool:
    return start < (mention.span_end or 0) and (mention.span_start or 0) < end


def _has_same_number(mention: Mention | None, claim: Mention) -> bool:
    return mention is not None and abs((mention.value_number or 0) - (claim.value_number or 0)) < 1e-6
