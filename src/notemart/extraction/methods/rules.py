"""The default method, which reads by the report type's words and the grammar. Its results are cached by text."""

from collections.abc import Iterator, Sequence

import polars as pl

from notemart.core.workers import in_processes
from notemart.extraction.context import Context
from notemart.extraction.mentions import Reader
from notemart.extraction.method import METHODS, ExtractionMethod, stored_rows
from notemart.extraction.teaching.teacher import GeneratedReport


@METHODS.register
class RulesMethod(ExtractionMethod):
    kind = "rules"

    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        yield context.extractor, context.rules

    def rows(self, context: Context, name: str, reader: Reader, texts: pl.Series) -> pl.DataFrame:
        return stored_rows(context, name, reader, texts, locally=in_processes)
