"""The default method, which reads by the report type's words and the grammar. Its results are cached by text."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from notemart.core.cache import fingerprint, source_fingerprint
from notemart.core.text_store import cached_rows, text_hashes
from notemart.core.workers import spread
from notemart.extraction.context import Context
from notemart.extraction.mentions import Reader
from notemart.extraction.method import METHODS, ExtractionMethod, with_progress
from notemart.extraction.teaching.teacher import GeneratedReport
from notemart.extraction.values import ROWS, extracted_rows


@METHODS.register
class RulesMethod(ExtractionMethod):
    kind = "rules"

    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        yield context.extractor, context.rules

    def rows(self, context: Context, name: str, reader: Reader, texts: pl.Series) -> pl.DataFrame:
        report_type = context.rules.report_type

        def read(batches: list[list[str]]) -> Iterator[pl.DataFrame]:
            frames = spread(context.scheduler, partial(extracted_rows, reader, report_type.columns), batches)
            return with_progress(frames, len(batches), context.report, name)

        # As JSON text, the report type keeps the order of its fields, which decides between them.
        key = fingerprint(source_fingerprint("core", "text", "extraction"), report_type.model_dump_json())
        hashed = pl.DataFrame({"text": texts, "text_hash": text_hashes(texts)})
        return cached_rows(context.cache, "extractions", key, hashed, ROWS, read)
