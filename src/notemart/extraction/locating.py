"""Finds a claimed value in a report. What a model says counts only where the report bears it out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from notemart.extraction.grammar.forms import as_plain_text
from notemart.extraction.lexicon import Item, Lexicon
from notemart.extraction.mentions import EVIDENCE_LENGTH, Mention
from notemart.extraction.quantities import converted, with_quantities
from notemart.text.layout import Sentence, sentences


class Passage(NamedTuple):
    sentence: Sentence
    items: list[Item]
    fields: set[str]  # that its words could be about
    structures: set[str]


class Locator:
    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self.lexicon, self.text, self.columns = lexicon, text, lexicon.type.columns
        self.passages, plain = [], as_plain_text(text)
        for sentence in sentences(plain):
            items = with_quantities(lexicon.items(plain[sentence.start : sentence.end]))
            structures = {item.value for item in items if item.kind == "structure"}
            senses = [sense for item in items for sense in item.senses or ()]
            senses += [sense for name in structures for sense in lexicon.of_structures[name]]
            self.passages.append(Passage(sentence, items, {sense.name for sense in senses}, structures))

    def located(self, field: str, value: str, quote: str | None = None) -> Mention:
        """Where a value stands, within the quote if there is one. If it is not found, `left_out` says why."""
        claimed = self.parsed(field, value)
        if claimed is None:
            return Mention(field, left_out="not a value of the field")
        spans = [(0, len(self.text))]
        if quote is not None:
            words = r"\s+".join(map(re.escape, quote.split()))
            spans = [found.span() for found in re.finditer(words or "(?!)", self.text, re.IGNORECASE)]
        ranked = [
            candidate for span in spans for candidate in self._candidates(claimed, *span, is_quoted=quote is not None)
        ]
        return (
            max(ranked, key=lambda one: one[0])[1] if ranked else claimed._replace(left_out="not found in the report")
        )

    def parsed(self, field: str, value: str) -> Mention | None:
        if not (settings := self.columns.get(field)):
            return None
        if not settings.range:
            name = re.sub(r"[\s-]+", "_", value.strip().lower())
            return Mention(field, value_text=name) if name in settings.classes else None
        numbers = [item.value for item in with_quantities(self.lexicon.items(value)) if item.kind == "number"]
        return converted(numbers[0], field, settings, self.lexicon) if len(numbers) == 1 else None

    def _candidates(
        self, claimed: Mention, start: int, end: int, is_quoted: bool
    ) -> Iterator[tuple[tuple[int, ...], Mention]]:
        settings = self.columns[claimed.field]
        name = claimed.field.split("_", 1)[1] if settings.sided else claimed.field
        for sentence, items, fields, structures in self.passages:
            if sentence.end <= start or end <= sentence.start or not (name in fields or (is_quoted and settings.range)):
                continue
            own = [item for item in items if start < sentence.start + item.end and sentence.start + item.start < end]
            fit = (sentence.section_kind is None, settings.of in structures, not structures)
            if settings.range:
                for item in own:
                    found = (
                        converted(item.value, claimed.field, settings, self.lexicon) if item.kind == "number" else None
                    )
                    if found and abs((found.value_number or 0) - (claimed.value_number or 0)) < 1e-6:
                        yield (
                            fit,
                            found._replace(
                                span_start=sentence.start + item.start,
                                span_end=sentence.start + item.end,
                                section=sentence.section,
                            ),
                        )
            elif own:
                first = max(start, sentence.start)
                has_the_grade = any(item.value == claimed.value_text for item in own)
                span = {"span_start": first, "span_end": min(end, sentence.end, first + EVIDENCE_LENGTH)}
                yield (*fit, has_the_grade), claimed._replace(**span, section=sentence.section)  # type: ignore[arg-type]
