"""The method `reader`, which trains a small encoder to point at values: on a teacher's reports, then on the user's."""

import shutil
from collections.abc import Iterator, Sequence

import polars as pl

from notemart.core.files import folder_written_whole, private_folder
from notemart.core.progress import say
from notemart.core.runtime import heavy_import
from notemart.extraction.context import Context, Reference
from notemart.extraction.mentions import Reader
from notemart.extraction.method import METHODS, ExtractionMethod, stored_rows
from notemart.extraction.reader.settings import ReaderSettings
from notemart.extraction.reader.stored import LazyReader, OutOfFold, ReaderTrainer
from notemart.extraction.teaching.teacher import GeneratedReport, Teacher, generate_reports
from notemart.extraction.values import ROWS


@METHODS.register
class ReaderMethod(ExtractionMethod):
    kind = "reader"
    order = 0

    reader: ReaderSettings
    teacher: Teacher = Teacher()
    export: bool = False

    @property
    def learns_references(self) -> bool:
        return self.reader.passes > 0

    @property
    def llms(self) -> list[str]:
        return [self.teacher.llm] if self.teacher.llm else []

    def training_reports(self, context: Context) -> list[GeneratedReport]:
        """Those of a language model. The rest are composed when they are needed."""
        if not (self.teacher.llm or self.teacher.tuned):
            return []
        return generate_reports(context, self.teacher, self.reader.llm_reports, needs_evidence=False)

    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        trainer = ReaderTrainer.of(context, self.reader, self.teacher, training_reports)
        references = context.references if self.learns_references else ()
        if self.export:
            self._export(context, trainer, references)
        deal = heavy_import("notemart.extraction.reader.folds").reference_folds
        folds = deal(references, self.reader.folds, context.seed)
        by_text: dict[str, LazyReader] = {}
        for number, fold in enumerate(folds, 1):
            others = [reference for other in folds if other is not fold for reference in other]
            title = f"Teaching {context.extractor} your {context.report} reports, fold {number} of {len(folds)}"
            reader = trainer.for_one_use(others, title)
            by_text = dict.fromkeys([text for reference in fold for text in reference.other_texts], reader) | by_text
            by_text |= dict.fromkeys([reference.text for reference in fold], reader)
        yield context.extractor, OutOfFold(trainer.kept(references), by_text)

    def rows(self, context: Context, name: str, reader: Reader, texts: pl.Series) -> pl.DataFrame:
        assert isinstance(reader, OutOfFold)
        frames = [pl.DataFrame(schema=ROWS)]
        for its_reader, its_texts in reader.shares(texts.to_list()).items():
            frames.append(stored_rows(context, name, its_reader, pl.Series(its_texts), its_reader.key))
            its_reader.unload()
        return pl.concat(frames)

    def _export(self, context: Context, trainer: ReaderTrainer, references: Sequence[Reference]) -> None:
        stored = trainer.folder(references)
        folder = private_folder(context.models_folder) / f"{context.extractor}-{context.report}-{stored.name[:8]}"
        if not folder.exists():
            with folder_written_whole(folder) as staged:
                shutil.copytree(stored, staged, dirs_exist_ok=True)
        has_own_text = references or self.teacher.examples or self.teacher.phrasings
        caution = " It has learnt from your own text, so treat it as patient data." if has_own_text else ""
        say(f"The model of `{context.extractor}` is in {folder}.{caution}")
