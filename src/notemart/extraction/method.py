"""What every extraction method has, and their registry. To add a method, add a file to `methods`."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

import polars as pl

from notemart.core.cache import fingerprint, source_fingerprint
from notemart.core.progress import progress
from notemart.core.registry import Registry
from notemart.core.settings import Settings
from notemart.core.text_store import RowStore, runs_of_texts, text_hashes
from notemart.core.workers import spread
from notemart.extraction.context import Context
from notemart.extraction.mentions import Reader
from notemart.extraction.teaching.teacher import GeneratedReport
from notemart.extraction.values import ROWS, extracted_rows

Mapper = Callable[..., Iterator[pl.DataFrame]]  # as `map` is


class Request(NamedTuple):
    service: str
    text: str
    most_tokens: int


class Member(NamedTuple):
    """A method that another joins, with the `ROWS` that it gave."""

    name: str
    kind: str
    rows: pl.DataFrame
    learns_references: bool = False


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
        batches = _read_in_batches(context, name, reader, texts, map)
        return pl.concat([pl.DataFrame(schema=ROWS), *(rows for _, rows in batches)])


METHODS: Registry[type[ExtractionMethod]] = Registry("notemart.extraction.methods")


def stored_rows(
    context: Context, name: str, reader: Reader, texts: pl.Series, *identity: str, locally: Mapper = map
) -> pl.DataFrame:
    """As a method's `rows`, but cached by text, and on the cluster if there is one.

    `identity` tells this reader from others of the report type. `locally` applies it to batches on this machine.
    """
    # As JSON text, the report type keeps the order of its fields, which decides between them.
    report_type = context.rules.report_type.model_dump_json()
    key = fingerprint(source_fingerprint("core", "text", "extraction"), report_type, *identity)
    hashes = text_hashes(texts)
    store = RowStore(context.cache, "extractions", key, ROWS, hashes)
    missing = hashes.is_in(store.missing.implode())
    hashes, apply = hashes.filter(missing), partial(spread, context.scheduler, locally=locally)
    for run, rows in _read_in_batches(context, name, reader, texts.filter(missing), apply):
        store.add(hashes[run], rows)
    return store.rows()


def _read_in_batches(
    context: Context, method: str, reader: Reader, texts: pl.Series, apply: Mapper
) -> Iterator[tuple[slice, pl.DataFrame]]:
    runs, read = runs_of_texts(texts), partial(extracted_rows, reader, context.rules.report_type.columns)
    with progress(f"Reading {context.report} reports with {method}", len(texts), "reports") as bar:
        for rows, run in zip(apply(read, (texts[run].to_list() for run in runs)), runs, strict=True):
            yield run, rows
            bar.update(run.stop - run.start)
