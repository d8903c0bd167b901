"""Readers that are trained when they are first needed, and then kept in the cache with what they have read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from notemart.core.cache import fingerprint, mark_used
from notemart.core.progress import say
from notemart.core.runtime import heavy_import
from notemart.extraction.context import Context, Reference
from notemart.extraction.locating import Locator
from notemart.extraction.mentions import Mention
from notemart.extraction.reader.examples import Values
from notemart.extraction.reader.folder import hash_of_report, open_reader, save_reader
from notemart.extraction.reader.reading import TrainedReader
from notemart.extraction.reader.settings import ReaderSettings
from notemart.extraction.teaching.course import Course
from notemart.extraction.teaching.teacher import GeneratedReport, Teacher
from notemart.pretrained.arithmetic import default_arithmetic
from notemart.pretrained.hub import resolve_model
from notemart.text.markup import plain_text

ALGORITHM_VERSION = 1
TRAINING = "notemart.extraction.reader.training"


class LazyReader:
    """A reader that is loaded or trained only if it has something to read. Its key stands for what it would read."""

    def __init__(self, key: str, load: Callable[[], TrainedReader]) -> None:
        self.key, self._load = fingerprint(key, default_arithmetic()), cache(load)

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        return self._load().read(texts)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent the trained reader, and never what it was trained on."""
        reader = self._load()
        return TrainedReader, (reader.network, reader.calibration, reader.rules)

    def unload(self) -> None:
        self._load.cache_clear()


@dataclass(frozen=True)
class OutOfFold:
    """Reads each reference with its fold's reader, and other reports with the one that learnt from all."""

    main: LazyReader
    by_text: Mapping[str, LazyReader]

    def shares(self, texts: Sequence[str]) -> dict[LazyReader, list[str]]:
        shares: dict[LazyReader, list[str]] = {}
        for text in texts:
            shares.setdefault(self.by_text.get(text, self.main), []).append(text)
        return shares

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        found: dict[str, list[Mention]] = {}
        for reader, its_texts in self.shares(texts).items():
            found.update(zip(its_texts, reader.read(its_texts), strict=True))
        return [found[text] for text in texts]


@dataclass(frozen=True)
class ReaderTrainer:
    """One extractor's readers for one report type: the teacher's, and those that go on to learn from references."""

    context: Context
    settings: ReaderSettings
    course: Course
    written: list[tuple[str, Values]]
    key: str  # of the teacher's reader

    @classmethod
    def of(
        cls, context: Context, settings: ReaderSettings, teacher: Teacher, generated: Sequence[GeneratedReport]
    ) -> "ReaderTrainer":
        course = Course(context, teacher)
        kept = [report for report in generated if not report.dropped_because]
        own_settings = settings.model_dump(include={"layer_share", "reports", "rate", "batch"})
        identity = resolve_model(settings.model, settings.revision).identity
        key = fingerprint(ALGORITHM_VERSION, identity, own_settings, course.key, kept, context.seed)
        mark_used(context.cache.root / "readers" / key)
        return cls(context, settings, course, [(report.text, _values_of(report, context)) for report in kept], key)

    def kept(self, references: Sequence[Reference]) -> LazyReader:
        key = self._key_after(references)
        mark_used(self.context.cache.root / "readers" / key)
        return LazyReader(key, lambda: open_reader(self.folder(references), self.context.rules))

    def for_one_use(self, references: Sequence[Reference], title: str) -> LazyReader:
        """Its weights are not stored, as a fold's are not worth their room."""
        return LazyReader(self._key_after(references), lambda: self._adapted(references, title))

    def folder(self, references: Sequence[Reference]) -> Path:
        """Where the reader that has learnt from these references is stored. It is trained now, unless it is there."""
        folder = self.context.cache.root / "readers" / self._key_after(references)
        if not folder.exists():
            title = f"Teaching {self.context.extractor} your {len(references):,} {self.context.report} reports"
            reader = self._adapted(references, title) if references else self._taught()
            save_reader(reader, {hash_of_report(reference.text) for reference in references}, folder)
        return folder

    def _key_after(self, references: Sequence[Reference]) -> str:
        if not references:
            return self.key
        return fingerprint(self.key, self.settings.passes, _valued_texts(references))

    def _taught(self) -> TrainedReader:
        context, settings = self.context, self.settings
        title = f"Training {context.extractor} on synthetic {context.report} reports"
        say(f"{title}. This is done once, and kept in the cache.")
        source = resolve_model(settings.model, settings.revision)
        return heavy_import(TRAINING).taught(source, settings, self.course, self.written, context.seed, title)

    def _adapted(self, references: Sequence[Reference], title: str) -> TrainedReader:
        reader = open_reader(self.folder(()), self.context.rules)
        heavy_import(TRAINING).adapt(
            reader, self.settings, self.course, _valued_texts(references), self.context.seed, title
        )
        return reader


def _valued_texts(references: Sequence[Reference]) -> list[tuple[str, Values]]:
    valued = [(plain_text(reference.text).text, reference.values) for reference in references]
    return sorted(valued, key=lambda pair: pair[0])


def _values_of(report: GeneratedReport, context: Context) -> Values:
    """From its answer's lines. It states no other value."""
    values: dict[str, str | float | None] = dict.fromkeys(context.rules.report_type.columns)
    locator = Locator(context.rules, report.text)
    for line in report.answer.splitlines():
        claim = locator.located(*line.split("=", 1))
        values[claim.field] = claim.value_text or claim.value_number
    return values
