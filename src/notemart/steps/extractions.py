"""Runs every extractor on every report, and lists what they learn from and what they would send."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.core.text_store import text_hashes
from notemart.extraction.context import Context, Reference
from notemart.extraction.mentions import OTHER_TYPE
from notemart.extraction.method import ExtractionMethod, Member
from notemart.extraction.rules import Rules
from notemart.extraction.teaching.teacher import GeneratedReport
from notemart.extraction.values import ROWS
from notemart.services.client import OUTGOING
from notemart.steps.build import Build
from notemart.text.markup import plain_texts

EXTRACTIONS = {
    **dict.fromkeys(("note_id", "report", "method"), pl.String()),
    **{name: dtype for name, dtype in ROWS.items() if name != "text_hash"},
    "given_by": pl.String(),
}
GENERATED = {"report": pl.String, "method": pl.String, "number": pl.Int32} | dict.fromkeys(
    GeneratedReport._fields, pl.String
)


def generated_reports(build: Build) -> pa.Table:
    rows = [
        (context.report, context.extractor, number, *report)
        for method, context in methods_at_work(build)
        for number, report in enumerate(method.training_reports(context), 1)
    ]
    return pl.DataFrame(rows, GENERATED, orient="row").to_arrow()


def extract(
    build: Build,
    notes: pl.DataFrame,
    generated: pl.DataFrame,
    truth: pl.DataFrame | None = None,
    patients: pl.DataFrame | None = None,
) -> pa.Table:
    """Every mention, and every value with its status.

    `notes` has a row for each note and kind of report that it is, `truth` has the rows of `teaching_values`, and
    `patients` has each note's patient.
    """
    tables = [pl.DataFrame(schema=EXTRACTIONS)]
    read: dict[tuple[str, str], Member] = {}
    notes = notes.with_columns(text_hashes(notes["text"]))
    # Those that join others come last.
    for method, context in sorted(methods_at_work(build), key=lambda at_work: bool(at_work[0].members)):
        reports = notes.filter(report=context.report)
        if reports.is_empty():
            continue
        if truth is not None and patients is not None and truth.height:
            context = replace(context, references=_references(reports, truth.filter(report=context.report), patients))
        if method.members:
            members = [read[context.report, name] for name in method.members if (context.report, name) in read]
            found = {context.extractor: method.joined(context, members)}
        else:
            texts = reports["text"].filter(reports["text_hash"].is_first_distinct()).sort()
            found = _rows_by_name(method, context, texts, generated)
        for name, rows in found.items():
            read[context.report, name] = Member(name, method.kind, rows, method.learns_references)
            of_notes = reports.select("note_id", "report", "text_hash").join(
                rows, on="text_hash", maintain_order="right"
            )
            tables.append(of_notes.with_columns(method=pl.lit(name)).drop("text_hash"))
    return pl.concat(tables, how="diagonal").to_arrow()


def _rows_by_name(
    method: ExtractionMethod, context: Context, texts: pl.Series, generated: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    its_generated = generated.filter(report=context.report, method=context.extractor).sort("number")
    training_reports = [GeneratedReport(*row) for row in its_generated.select(GeneratedReport._fields).rows()]
    readers = method.readers(context, training_reports)
    if found := {name: method.rows(context, name, reader, texts) for name, reader in readers}:
        return found
    # Without these rows it would seem to have read the reports, and to have found nothing.
    passed_over = text_hashes(texts).to_frame().with_columns(left_out=pl.lit(OTHER_TYPE))
    return {context.extractor: pl.concat([pl.DataFrame(schema=ROWS), passed_over], how="diagonal")}


def _references(reports: pl.DataFrame, truth: pl.DataFrame, patients: pl.DataFrame) -> list[Reference]:
    texts = reports.select("note_id", "text")
    listed = texts.join(truth.select("note_id", "patient_id").unique(), on="note_id")
    unlisted = (
        texts.join(listed, on="note_id", how="anti")
        .join(patients, on="note_id")
        .join(listed, on="patient_id", how="semi")
    )
    others = dict(unlisted.sort("note_id").group_by("patient_id").agg("text").rows())
    references = {
        note: Reference(text, patient, {}, tuple(others.pop(patient, ())))  # once for each patient
        for note, text, patient in listed.sort("note_id").rows()
    }
    values = truth.sort("field").select("note_id", "field", "value_number", "value_text")
    for note, field, number, label in values.rows():
        references[note].values[field] = label if number is None else number
    return list(references.values())


def outgoing_reports(build: Build, notes: DuckDBPyRelation) -> pa.Table:
    """Exactly what `extract` would send to services now."""
    rows = []
    for method, context in methods_at_work(build):
        if method.llms:
            texts = plain_texts(notes.pl().filter(report=context.report)["text"])
            for request in method.unsent_requests(context, texts):
                rows.append((request.service, context.extractor, request.text, request.most_tokens))
    return pl.DataFrame(rows, OUTGOING, orient="row").to_arrow()


def methods_at_work(build: Build) -> Iterator[tuple[ExtractionMethod, Context]]:
    """The method of each extractor that is switched on, with its context for each report type."""
    for report, settings in build.study.reports.items():
        rules = Rules(settings.type)
        for name, extractor in build.plan.extractors_run():
            context = Context(
                extractor=name,
                report=report,
                is_only_report=len(build.study.reports) == 1,
                rules=rules,
                cache=build.cache,
                seed=build.study.seed,
                data_folder=build.data_folder,
                models_folder=build.out / "models",
                chat=build.chat,
                scheduler=build.scheduler,
            )
            yield extractor.method, context
