"""Extraction through the library, with a study that asks a loopback service."""

import polars as pl
from support import build_of

from benchmarks.simulations._warehouse import Warehouse, blank
from notemart.steps.extractions import extract, generated_reports

NO_ANSWER = "the model gave no valid answer"


def values(build, texts):
    notes = (
        pl.DataFrame({"text": texts})
        .with_row_index("note_id")
        .with_columns(pl.col("note_id").cast(str), report=pl.lit(next(iter(build.study.reports))))
    )
    return pl.DataFrame(extract(build, notes, pl.DataFrame(generated_reports(build))))


def warehouse_of(folder, study, given=None, **files):
    """The package's models on a study and its files, without dbt. `given` stands in for models."""
    row = pl.DataFrame(build_of(folder, study, **files).to_row())
    inputs = ("cases", "notes", "codes", "labels", "measurements", "reference_values", "label_corrections")
    tables = {f"own_{name}": pl.DataFrame({"unused": [1]}) for name in inputs}
    tables |= {name: blank(name) for name in ("lessons", "outgoing_texts", "report_cases")}
    return Warehouse(study=row, checked_inputs=row, checked_study=row, **tables | (given or {}))


def service_study(url, extractor, provider="openai"):
    return f"""privacy: {{allowed_hosts: 127.0.0.1}}\nservices: {{api: {{url: "{url}", provider: {provider}}}}}
llms: {{m: {{service: api, model: m}}}}
extractors: {{llm: {extractor}}}\n"""
