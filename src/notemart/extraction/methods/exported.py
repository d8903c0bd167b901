"""The method `exported`, which reads with a student that an earlier build exported."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from notemart.core.errors import NotemartError
from notemart.extraction.context import Context
from notemart.extraction.local_reader import LocalReader
from notemart.extraction.mentions import Reader
from notemart.extraction.method import METHODS, ExtractionMethod
from notemart.extraction.student_folder import MANIFEST, open_student
from notemart.extraction.teaching.teacher import GeneratedReport


@METHODS.register
class ExportedMethod(ExtractionMethod):
    kind = "exported"
    order = 4

    exported: str  # its name under OUT/models, or its folder

    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        """A student reads only the report type that it was trained on."""
        model = open_student(self._folder(context), self.exported, context.rules.report_type, context.cache)
        if model:
            yield context.extractor, LocalReader(model, context.rules)
        elif context.is_only_report:
            raise NotemartError(
                f"The exported student '{self.exported}' was trained on other fields than {context.report} has."
            )

    def _folder(self, context: Context) -> Path:
        for parent in (context.models_folder, context.data_folder.path):
            if (parent / self.exported / MANIFEST).is_file():
                return parent / self.exported
        raise NotemartError(
            f"The exported student '{self.exported}' is neither under {context.models_folder} nor a folder."
        )
