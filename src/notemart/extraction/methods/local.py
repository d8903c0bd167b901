"""The method `local`, which prompts a causal model on this machine, as it is."""

from collections.abc import Iterator, Sequence

from notemart.extraction.context import Context
from notemart.extraction.local_model import LocalModel
from notemart.extraction.local_reader import LocalReader
from notemart.extraction.mentions import Reader
from notemart.extraction.method import METHODS, ExtractionMethod
from notemart.extraction.prompts import Shots, example_reports
from notemart.extraction.teaching.teacher import GeneratedReport
from notemart.finetuning.settings import LoraSettings


@METHODS.register
class LocalMethod(ExtractionMethod):
    kind = "local"
    order = 2

    local: LoraSettings
    shots: Shots = 0

    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        model = LocalModel(context.cache, self.local, [], context.seed, context.extractor)
        yield context.extractor, LocalReader(model, context.rules, example_reports(context, self.shots))
