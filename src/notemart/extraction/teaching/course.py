"""All that a teacher has for one report type: the shipped bank of phrasings, the user's own, and the templates."""

import hashlib
from functools import cached_property
from itertools import cycle, islice
from random import Random

from notemart.core.cache import fingerprint
from notemart.core.errors import NotemartError
from notemart.core.project import PHRASINGS_DIR
from notemart.extraction.context import Context
from notemart.extraction.teaching.composing import Composer, TaughtReport
from notemart.extraction.teaching.marked import Marked
from notemart.extraction.teaching.phrasings import WORDINGS, Phrasings, plain_lines, read_phrasings, text_files
from notemart.extraction.teaching.teacher import Teacher, endless_rows, given_rows
from notemart.extraction.teaching.templates import marked_report

HELD_OUT_EVERY = 16  # one text in so many is kept for calibration
SHIPPED_TURNS = 2  # reports from the shipped bank, for each from the user's
REPORTS_WITH_A_BANK, REPORTS_WITHOUT = 14_000, 3_000


class Course:
    def __init__(self, context: Context, teacher: Teacher) -> None:
        self.context, self.teacher, self.lexicon = context, teacher, context.rules.lexicon
        based_on = self.lexicon.type.based_on
        self.shipped = PHRASINGS_DIR / based_on if based_on and (PHRASINGS_DIR / based_on).is_dir() else None
        self.own = context.data_folder.path / teacher.phrasings if teacher.phrasings else None
        if self.own and not text_files(self.own):
            raise NotemartError(f"The teacher's `phrasings` must be a folder with .txt files, and {self.own} is not.")
        self.usual_length = REPORTS_WITH_A_BANK if self.shipped else REPORTS_WITHOUT

    @property
    def key(self) -> str:
        """It leaves out the words that only the rules use, so that changing those trains nothing again."""
        folders = [folder for folder in (self.shipped, self.own) if folder]
        files = [path for folder in folders for path in (*text_files(folder), folder / WORDINGS) if path.is_file()]
        digests = [hashlib.sha256(path.read_bytes()).hexdigest() for path in files]
        rows = given_rows(self.context, self.teacher)
        for_templates = self.lexicon.type.model_dump_json(
            include={"fields", "headings", "distractors", "sides"}, exclude={"fields": {"__all__": {"signs"}}}
        )
        return fingerprint(digests, self._other_banks_lines(), rows, for_templates, self.teacher.layouts)

    @property
    def has_every_field(self) -> bool:
        """Whether a shipped bank covers the report type."""
        return bool(self.shipped) and self._banks[0][0].fields == set(self.lexicon.type.columns)

    def reports(self, count: int, seed: int) -> list[TaughtReport]:
        return self._composed([taught for taught, _ in self._banks], count, seed)

    def held_out_reports(self, count: int, seed: int) -> list[TaughtReport]:
        """From the texts of each bank that `reports` never uses."""
        return self._composed([held_out for _, held_out in self._banks], count, seed + 1)

    @cached_property
    def _banks(self) -> list[tuple[Phrasings, Phrasings]]:
        fields, banks = self.lexicon.type.columns, []
        if self.shipped:  # a type that is based on a shipped one may have changed its fields
            banks += SHIPPED_TURNS * [read_phrasings(self.shipped, fields, skips_misfits=True).split(HELD_OUT_EVERY)]
        if self.own:
            banks.append((read_phrasings(self.own, fields), Phrasings()))
        return banks or [(Phrasings(), Phrasings())]

    @cached_property
    def _asides(self) -> list[str]:
        """Sentences of the other shipped banks, unless they name something that this report type is about."""
        return [line for line in self._other_banks_lines() if not any(item.senses for item in self.lexicon.items(line))]

    def _other_banks_lines(self) -> list[str]:
        others = [folder for folder in sorted(PHRASINGS_DIR.iterdir()) if folder.is_dir() and folder != self.shipped]
        return [line for folder in others for line in plain_lines(folder)]

    def _composed(self, banks: list[Phrasings], count: int, seed: int) -> list[TaughtReport]:
        rows = endless_rows(self.context, self.teacher)

        def templated(random: Random) -> Marked:
            return marked_report(next(rows), self.lexicon, random, self.teacher.layouts)

        composers = [
            Composer(bank, self._asides, self.lexicon, templated, f"{seed} {turn}") for turn, bank in enumerate(banks)
        ]
        return [composer.report() for composer in islice(cycle(composers), count)]
