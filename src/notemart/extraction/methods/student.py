"""The method `student`, which tunes a small causal model on the reports that a teacher writes."""

from collections.abc import Iterator, Sequence

from pydantic import NonNegativeInt

from notemart.core.files import private_folder
from notemart.core.progress import say
from notemart.core.settings import Some
from notemart.extraction.context import Context
from notemart.extraction.local_model import LocalModel, Pair
from notemart.extraction.local_reader import LocalReader
from notemart.extraction.mentions import Reader
from notemart.extraction.method import METHODS, ExtractionMethod
from notemart.extraction.student_folder import export_student
from notemart.extraction.teaching.teacher import GeneratedReport, Teacher, generate_reports
from notemart.finetuning.settings import LoraSettings


@METHODS.register
class StudentMethod(ExtractionMethod):
    kind = "student"
    order = 3

    student: LoraSettings
    teacher: Teacher = Teacher()
    sizes: Some[NonNegativeInt] = [500]
    export: bool = False

    @property
    def llms(self) -> list[str]:
        return [self.teacher.llm] if self.teacher.llm else []

    def names_in_marts(self, extractor: str) -> dict[str, int | None]:
        """The largest student has the extractor's name, and the others have their size after it."""
        largest, *smaller = sorted(set(self.sizes), reverse=True)
        return {extractor: largest, **{f"{extractor}_{size}": size for size in smaller}}

    def training_reports(self, context: Context) -> list[GeneratedReport]:
        return generate_reports(context, self.teacher, max(self.sizes))

    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        pairs = [Pair(report.text, report.answer) for report in training_reports if not report.dropped_because]
        for name, size in self.names_in_marts(context.extractor).items():
            model = LocalModel(context.cache, self.student, pairs[:size], context.seed, f"Student {name}")
            if self.export and name == context.extractor:
                folder = private_folder(context.models_folder) / f"{name}-{model.key[:8]}"
                export_student(model, context.rules.report_type, folder)
                say(f"The student {name} is in {folder}")
            yield name, LocalReader(model, context.rules)
