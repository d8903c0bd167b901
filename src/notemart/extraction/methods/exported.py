"""The method `exported`, which reads with a reader or a student that an earlier build exported."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import polars as pl

from notemart.core.errors import NotemartError
from notemart.extraction.context import Context
from notemart.extraction.local_reader import LocalReader
from notemart.extraction.mentions import Reader
from notemart.extraction.method import METHODS, ExtractionMethod, stored_rows
from notemart.extraction.reader.examples import labels_of
from notemart.extraction.reader.folder import MANIFEST as READER_MANIFEST
from notemart.extraction.reader.folder import hash_of_report, open_reader, read_manifest
from notemart.extraction.reader.stored import LazyReader
from notemart.extraction.student_folder import MANIFEST, open_student
from notemart.extraction.teaching.teacher import GeneratedReport
from notemart.pretrained.hub import resolve_model


@METHODS.register
class ExportedMethod(ExtractionMethod):
    kind = "exported"
    order = 4

    exported: str  # its name under OUT/models, or its folder

    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        """A model reads only the report type that it was trained on."""
        folder = self._folder(context)
        is_a_reader = (folder / READER_MANIFEST).is_file()
        if reader := self._reader(folder, context) if is_a_reader else self._student(folder, context):
            yield context.extractor, reader
        elif context.is_only_report:
            kind = "reader" if is_a_reader else "student"
            raise NotemartError(
                f"The exported {kind} '{self.exported}' was trained on other fields than {context.report} has."
            )

    def rows(self, context: Context, name: str, reader: Reader, texts: pl.Series) -> pl.DataFrame:
        if isinstance(reader, LazyReader):
            return stored_rows(context, name, reader, texts, reader.key)
        return super().rows(context, name, reader, texts)

    def _student(self, folder: Path, context: Context) -> Reader | None:
        model = open_student(folder, self.exported, context.rules.report_type, context.cache)
        return LocalReader(model, context.rules) if model else None

    def _reader(self, folder: Path, context: Context) -> Reader | None:
        manifest = read_manifest(folder)
        if set(manifest.labels) != set(labels_of(context.rules.report_type.columns)):
            return None
        if seen := {hash_of_report(reference.text) for reference in context.references} & set(manifest.trained_on):
            raise NotemartError(
                f"The exported reader '{self.exported}' learnt from {len(seen):,} of the reports that would score it "
                "here. Take them out of reference_values, or use the method `reader`, which is scored out of fold."
            )
        identity = resolve_model(str(folder), None).identity
        return LazyReader(identity, partial(open_reader, folder, context.rules))

    def _folder(self, context: Context) -> Path:
        for parent in (context.models_folder, context.data_folder.path):
            if any((parent / self.exported / manifest).is_file() for manifest in (MANIFEST, READER_MANIFEST)):
                return parent / self.exported
        raise NotemartError(
            f"The exported model '{self.exported}' is neither under {context.models_folder} nor a folder."
        )
