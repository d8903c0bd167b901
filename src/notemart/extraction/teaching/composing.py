"""Composes marked reports for a reader, from a bank of phrasings and from the templates."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from notemart.extraction.lexicon import Lexicon
from notemart.extraction.teaching.marked import Marked, Piece, joined
from notemart.extraction.teaching.phrasings import Phrasings
from notemart.extraction.teaching.variation import Variation

WHOLE_REPORT_SHARE = 0.3
TEMPLATE_SHARE = 0.04  # where the bank has every field
TEXTS_OF_A_FULL_BANK = 500  # a smaller bank leaves more to the templates
TITLES = ("Findings:", "FINDINGS", "Conclusion:", "IMPRESSION:", "Summary:", "Results", "This study:", "Today:")
# A line with these has its own sense of time, and cannot be passed off as an earlier study's.
_TIME_WORDS = "today now current this previous prior last from since compar still remain again repeat vs"
_PLACED_IN_TIME = re.compile(rf"(?i)\b(?:{'|'.join(_TIME_WORDS.split())})|[.;>] .")


class TaughtReport(NamedTuple):
    marked: Marked
    unknown: frozenset[str] = frozenset()  # fields that it may state without a mark


class Composer:
    def __init__(
        self, bank: Phrasings, asides: Sequence[str], lexicon: Lexicon, templated: Callable[[Random], Marked], seed: str
    ) -> None:
        """`asides` are sentences about other things, and `templated` writes a report from the templates."""
        self.bank, self.asides, self.templated, self.random = bank, asides, templated, Random(seed)
        fields = lexicon.type.columns
        self.variation = Variation(bank.wordings, lexicon, self.random)
        self.unknown = frozenset(fields) - bank.fields
        bank_share = min(1, len(list(bank)) / TEXTS_OF_A_FULL_BANK) ** 0.25 * (0.6 if self.unknown else 1)
        self.template_share = max(TEMPLATE_SHARE, 1 - bank_share)
        self.timeless_lines = [
            line
            for line in bank.lines
            if line.marks
            and not _PLACED_IN_TIME.search(line.text)
            and not any(fields[mark.label.field].keeps_every_value for mark in line.marks)
        ]

    def report(self) -> TaughtReport:
        random = self.random
        if random.random() < self.template_share:
            marked = self.variation.reworded(self._with_asides(self.templated(random), share=0.6))
            return TaughtReport(self.variation.retyped(marked))
        has_only_reports = not (self.bank.lines or self.bank.sections or self.bank.passages)
        if self.bank.reports and (has_only_reports or random.random() < WHOLE_REPORT_SHARE):
            marked = self.variation.reworded(random.choice(self.bank.reports))
        else:
            marked = self._recombined()
        return TaughtReport(self.variation.retyped(self._with_asides(marked, share=0.08)), self.unknown)

    def _with_asides(self, report: Marked, share: float) -> Marked:
        """They go between its lines."""
        if not self.asides or self.random.random() >= share:
            return report
        pieces = list(report.pieces)
        for aside in self.random.choices(self.asides, k=self.random.randint(1, 2)):
            gaps = [place for place, piece in enumerate(pieces) if piece.text.isspace() and "\n" in piece.text]
            place = self.random.choice([0, len(pieces), *gaps])
            pieces.insert(place, Piece(f"{aside}\n" if place == 0 else f"\n{aside}"))
        return Marked(tuple(pieces))

    def _recombined(self) -> Marked:
        bank, random = self.bank, self.random
        weights = {
            self._lines: len(bank.lines) / 3,
            self._section: sum(len(section.lines) for section in bank.sections) / 2,
            self._passage: len(bank.passages),
            self._earlier_study: len(self.timeless_lines) / 20 if bank.wordings.earlier else 0,
        }
        writers = random.choices(list(weights), list(weights.values()), k=random.randint(1, 5))
        parts: list[Marked] = []
        for position, write in enumerate(writers):
            # What follows a heading or an earlier study needs a title, to show that their reach has ended.
            is_in_reach = (
                position > 0 and writers[position - 1] != self._lines and write in (self._lines, self._passage)
            )
            title = random.choice(TITLES) if is_in_reach or (write == self._lines and random.random() < 0.2) else ""
            parts.append(joined([title, write()], random.choice(" \n")))
        return joined(parts, random.choice(["\n", "\n", "\n\n"]))

    def _lines(self) -> Marked:
        lines = self.random.choices(self.bank.lines, k=self.random.randint(1, 5))
        return self._listed([self.variation.reworded(line) for line in lines])

    def _section(self) -> Marked:
        random, sections = self.random, self.bank.sections
        (section,) = random.choices(sections, [len(section.lines) for section in sections])
        lines = self._listed(random.choices(section.lines, k=random.randint(1, 5)))
        heading = random.choice(section.headings)
        heading = heading.upper() if random.random() < 0.25 else heading
        after_heading = random.choice([": ", ": ", ": ", ":\n", ":\n", "\n", " - ", "    "])
        return self.variation.reworded(joined([heading, after_heading, lines]))

    def _passage(self) -> Marked:
        return self.variation.reworded(self.random.choice(self.bank.passages))

    def _earlier_study(self) -> Marked:
        opening, line = self.random.choice(self.bank.wordings.earlier), self.random.choice(self.timeless_lines)
        return self.variation.reworded(joined([opening, line], " ")).unmarked()

    def _listed(self, lines: list[Marked]) -> Marked:
        """As prose, or with a line for each."""
        if self.random.random() < 0.5:
            return joined((line if line.text[-1] in ".?!;" else joined([line, "."]) for line in lines), " ")
        bullet = self.random.choice(["", "", "", "- ", "* ", "{}. ", "{}) "])
        return joined((joined([bullet.format(number), line]) for number, line in enumerate(lines, 1)), "\n")
