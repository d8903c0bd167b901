"""What every extraction method has, and their registry. To add a method, add a file to `methods`."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

import polars as pl

from notemart.core.cache import fingerprint, source_fingerprint
from notemart.core.progress import progress
from notemart.core.registry import Registry
from notemart.core.settings import Settings
from notemart.core.text_store import cached_rows, in_batches, text_hashes
from notemart.core.workers import spread
from notemart.extraction.context import Context
from notemart.extraction.mentions import Reader
from notemart.extraction.teaching.teacher import GeneratedReport
from notemart.extraction.values import ROWS, extracted_rows


class Request(NamedTuple):
    service: str
    text: str
    most_tokens: int


class Member(NamedTuple):
    """A method that another joins, with the `ROWS` that it gave."""

    name: str
    kind: str
    rows: pl.DataFrame


class ExtractionMethod(Settings):
    """A method's fields are the keys that an extractor can have in a study file."""

    kind: ClassVar[str]  # also the key that chooses it, but for the rules, which need none
    order: ClassVar[int] = 100  # in messages that list the methods

    @abstractmethod
    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        """Each name of `names_in_marts`, with what reads the reports under that name."""

    def names_in_marts(self, extractor: str) -> dict[str, int | None]:
        """Each with its training size."""
        return {extractor: None}

    @property
    def learns_references(self) -> bool:
        return False

    @property
    def llms(self) -> list[str]:
        """The study's LLMs that it asks."""
        return []

    @property
    def members(self) -> list[str]:
        """The extractors whose rows it joins, in place of reading reports."""
        return []

    def joined(self, context: Context, members: Sequence[Member]) -> pl.DataFrame:
        """Its own rows, from those of its `members` that ran."""
        raise NotImplementedError

    def training_reports(self, context: Context) -> list[GeneratedReport]:
        """The reports that it generates to learn from, with those that were dropped."""
        return []

    def unsent_requests(self, context: Context, texts: Iterable[str]) -> Iterator[Request]:
        """What reading these texts would send to a service now."""
        return iter(())

    def rows(self, context: Context, name: str, reader: Reader, texts: pl.Series) -> pl.DataFrame:
        """The mentions and values that one of its readers finds in distinct texts."""
        batches, fields = in_batches(texts), context.rules.report_type.columns
        frames = (extracted_rows(reader, fields, batch) for batch in batches)
        return pl.concat([pl.DataFrame(schema=ROWS), *with_progress(frames, len(batches), context.report, name)])


METHODS: Registry[type[ExtractionMethod]] = Registry("notemart.extraction.methods")


def stored_rows(
    context: Context, name: str, reader: Reader, texts: pl.Series, *identity: str, scheduler: str | None = None
) -> pl.DataFrame:
    """As a method's `rows`, but cached by text. `identity` tells this reader from others of the report type."""
    report_type = context.rules.report_type

    def read(batches: list[list[str]]) -> Iterator[pl.DataFrame]:
        frames = spread(scheduler, partial(extracted_rows, reader, report_type.columns), batches)
        return with_progress(frames, len(batches), context.report, name)

    # As JSON text, the report type keeps the order of its fields, which decides between them.
    key = fingerprint(source_fingerprint("core", "text", "extraction"), report_type.model_dump_json(), *identity)
    hashed = pl.DataFrame({"text": texts, "text_hash": text_hashes(texts)})
    return cached_rows(context.cache, "extractions", key, hashed, ROWS, read)


def with_progress(frames: Iterable[pl.DataFrame], count: int, report: str, method: str) -> Iterator[pl.DataFrame]:
    with progress(f"Reading {report} reports with {method}", count, "batches") as bar:
        for frame in frames:
            yield frame
            bar.update()
