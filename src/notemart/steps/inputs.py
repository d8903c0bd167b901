"""One standard input, typed, from all of its sources."""

import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.core.errors import NotemartError
from notemart.inputs.columns import unmapped_headings
from notemart.inputs.contract import CONTRACTS
from notemart.inputs.files import find_file, holds_only_reports
from notemart.inputs.formats import format_not_read, relation_table
from notemart.inputs.mapping import source_table
from notemart.inputs.reading import read_rows
from notemart.inputs.settings import File, InputName, ReadingOptions, Source
from notemart.inputs.table import Table
from notemart.review.rounds import stored_rounds
from notemart.steps.build import Build
from notemart.study.tasks import STAGED_NAMES


def read_input(build: Build, name: InputName, model: DuckDBPyRelation | None = None) -> pa.Table:
    """`model` holds the rows of the user's own dbt model, if a var names one."""
    tables = _tables(build, name, model)
    rows = read_rows(name, tables, _reading_options(build))
    row_count = rows["text"].count() if name == "notes" else rows.height
    # Even a partial study must not take an export that failed for one that was left out.
    if tables and not row_count and name in build.plan.inputs_needed():
        files = " and ".join(table.file for _, table in tables)
        raise NotemartError(f"There are no {name} in {files}. Export them again, or take this input out of the study.")
    return rows.to_arrow()


def is_given(build: Build, name: InputName) -> bool:
    """Whether anything could give the input rows, or an error."""
    if name in build.given_as_models:
        return True
    try:
        return bool(_sources(build, name) or (name == "label_corrections" and _stored_rounds(build)))
    except NotemartError:
        return True


def _tables(build: Build, name: InputName, model: DuckDBPyRelation | None) -> list[tuple[Source, Table]]:
    without_mapping = Source.model_validate(name)
    tables = []
    if name not in build.given_as_models:
        for source in _sources(build, name):
            tables.append((source, source_table(source, build.data_folder, CONTRACTS[name].columns)))
    elif model is not None:
        options = build.study.files.get(name, File())
        table = relation_table(f"the model of notemart_{name}", model, options, keeps_lists=name == "codes")
        tables.append((without_mapping, table))
    if name == "label_corrections":
        tables += [(without_mapping, table) for table in _stored_rounds(build)]
    return tables


def _sources(build: Build, name: InputName) -> list[Source]:
    """Those that the study lists, or else the file of the input's name, or else a data folder of notes."""
    if name in build.study.inputs:
        return build.study.inputs[name]
    if name in build.study.files or find_file(build.data, name):
        return [Source.model_validate(name)]
    for unread in build.data.glob(f"{name}.*"):
        if unread.suffix.lower() != ".txt" or not holds_only_reports(build.data):
            raise format_not_read(unread)
    if name == "notes" and not build.study.inputs and not build.given_as_models and holds_only_reports(build.data):
        return [Source.model_validate(str(build.data))]
    return []


def _reading_options(build: Build) -> ReadingOptions:
    tasks = build.study.tasks
    return ReadingOptions(
        time_zone=build.study.time_zone,
        has_tasks=bool(tasks),
        continuous_tasks=[name for name, task in tasks.items() if task.kind == "continuous"],
        attributes=build.plan.attributes_named(),
        numeric_attributes=build.plan.numeric_attributes(),
        cases_name_patients=lambda: _cases_name_patients(build),
        has_predictions=any(task.purpose == "prediction" for task in tasks.values()),
        offsets=build.study.offsets.unit if build.study.offsets else None,
        staged_names=STAGED_NAMES if build.study.kdigo else (),
        report_fields={
            name: field.classes
            for reports in build.study.reports.values()
            for name, field in reports.type.columns.items()
        },
    )


def _cases_name_patients(build: Build) -> bool:
    options = _reading_options(build)
    return any(
        "patient_id" in source.columns or "patient_id" in unmapped_headings("cases", source, table, options)
        for source, table in _tables(build, "cases", None)
    )


def _stored_rounds(build: Build) -> list[Table]:
    tasks = build.study.tasks.items()
    class_names = {name: dict(zip(task.labels, task.classes, strict=True)) for name, task in tasks if task.classes}
    return stored_rounds(build.out, class_names)
