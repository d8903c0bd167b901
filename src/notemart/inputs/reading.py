"""One standard input, typed, from all of its sources."""

from dataclasses import replace

import polars as pl
import pyarrow as pa

from notemart import limits
from notemart.errors import NotemartError
from notemart.inputs.contract import CONTRACTS, NUMBERS, TIMES, Contract
from notemart.inputs.files import LINE, Table, column_name, find_file, holds_only_reports
from notemart.inputs.mapping import mapped_column, missing_column, source_table
from notemart.inputs.values import MISSING, Column
from notemart.labels.review import rounds_folder
from notemart.study.build import Build
from notemart.study.schema import Study
from notemart.study.sources import InputName, Source

BOUND = r"^\s*(<=|>=|<|>|≤|≥)"


def read_input(build: Build, name: InputName) -> pa.Table:
    contract = CONTRACTS[name]
    frames = [pl.DataFrame(schema=_schema(name))]
    rounds = sorted(rounds_folder(build.out).glob("round-*.csv")) if name == "label_corrections" else []
    for source in [*_sources(build, name), *(Source.model_validate(str(path)) for path in rounds)]:
        table = source_table(source, build.study, build.data, contract.columns)
        if name == "cases" and table.rows.height > limits.CASES:
            raise NotemartError(
                f"{table.file} has {table.rows.height:,} cases, and the limit is {limits.CASES:,} a study."
            )
        for columns in _layouts(table, source, name):
            frames.append(_typed(table, columns, name, build.study))
    return pl.concat(frames, how="diagonal").to_arrow()


def _sources(build: Build, name: InputName) -> list[Source]:
    if name in build.given_as_models:
        return []
    if name in build.study.inputs:
        return build.study.inputs[name]
    if name in build.study.files or find_file(build.data, name):
        return [Source.model_validate(name)]
    if name == "notes" and not build.study.inputs and not build.given_as_models and holds_only_reports(build.data):
        return [Source.model_validate(str(build.data))]
    for unread in build.data.glob(f"{name}.*"):
        raise NotemartError(f"{unread.name} is in a format that is not read. Save it as CSV, xlsx or Parquet.")
    return []


def _schema(name: InputName) -> pl.Schema:
    types = {
        column: pl.Float64() if column in NUMBERS else pl.Datetime("us") if column in TIMES else pl.String()
        for column in CONTRACTS[name].columns
    }
    if name == "measurements":
        types |= {"value": pl.Float64(), "bound": pl.String()}
    return pl.Schema(types | {"_file": pl.String(), "_key_column": pl.String(), "_has_offset": pl.Boolean()})


def _layouts(table: Table, source: Source, name: InputName) -> list[dict[str, Column]]:
    """The source's columns under their standard names: one set, or one for each column of a wide file."""
    contract = CONTRACTS[name]
    columns = {
        heading: Column(table, table.rows[heading], heading)
        for heading in table.rows.columns
        if heading != LINE and (name == "cases" or heading in contract.columns)
    }
    for target, expression in source.columns.items():
        if name != "cases" and target not in contract.columns:
            raise NotemartError(f"inputs.{name} has no column '{target}'. It has: {', '.join(contract.columns)}.")
        columns[column_name(target)] = mapped_column(table, target, expression)
    layouts = []
    for heading, expression in source.wide.items():
        headings = Column(table, pl.repeat(heading, table.rows.height, eager=True), heading)
        layout = columns | dict(zip(contract.wide, (headings, mapped_column(table, heading, expression)), strict=True))
        if name == "notes":
            owner = next((layout[key] for key in ("note_id", "case_id", "patient_id") if key in layout), None)
            if owner is None:
                raise missing_column(table, "case_id")
            layout["note_id"] = replace(owner, cells=owner.word() + f":{heading}")
        layouts.append(layout)
    return layouts or [columns]


def _typed(table: Table, columns: dict[str, Column], name: InputName, study: Study) -> pl.DataFrame:
    contract = CONTRACTS[name]
    _require_columns(table, columns, contract)
    typed: dict[str, pl.Series] = {}
    for target, column in columns.items():
        if target in contract.columns and target in NUMBERS:
            typed[target] = column.numbers()
        elif target in contract.columns and target in TIMES:
            typed[target], typed["_has_offset"] = column.times(study.time_zone)
        elif target == "text":
            typed[target] = column.text()
            too_long = typed[target].str.len_chars() > limits.NOTE_CHARACTERS
            column.refuse(too_long, f"over the limit of {limits.NOTE_CHARACTERS:,} characters a note. Split it.")
        elif name == "measurements" and target == "value":
            typed["bound"] = column.text().str.extract(BOUND).str.replace_many(["≤", "≥", "="], ["<", ">", ""])
            bare = column.cells.str.replace(BOUND, "") if column.cells.dtype == pl.String else column.cells
            typed[target] = replace(column, cells=bare).numbers()
        elif name in ("labels", "label_corrections") and target == "value":
            typed[target] = _label_values(column, columns["task"].word(), study)
        elif name == "cases" and target in study.numeric_attributes() and column.looks_numeric():
            typed[target] = replace(column, cells=column.numbers()).text()
        elif target == "patient_id":
            # R and SQL exports spell out a missing id, and it would make one patient of many.
            ids = column.word()
            typed[target] = ids.set(ids.str.to_lowercase().is_in(MISSING).fill_null(False), None)
        else:
            typed[target] = column.word()
        if target in contract.required and target not in contract.may_be_empty:
            column.refuse(typed[target].is_null(), "the cell is empty.")
    rows = pl.DataFrame(typed)
    if links := [link for link in contract.links if link in columns]:
        unlinked = rows.select(pl.all_horizontal(pl.col(links).is_null())).to_series()
        columns[links[0]].refuse(unlinked, "the row has neither a case_id nor a patient_id.")
    key = columns[contract.required[0]]
    return rows.with_columns(_file=pl.lit(table.file), _key_column=pl.lit(key.shown_as))


def _require_columns(table: Table, columns: dict[str, Column], contract: Contract) -> None:
    for required in contract.required:
        if required not in columns:
            raise missing_column(table, required)
    if contract.links and not set(contract.links) & set(columns):
        raise missing_column(table, contract.links[0])


def _label_values(column: Column, tasks: pl.Series, study: Study) -> pl.Series:
    """Labels are text, but those of a continuous task are first read as numbers in the file's own style."""
    values = column.word()
    for name, task in study.tasks.items():
        if task.kind == "continuous" and (own := tasks.str.to_lowercase() == name).any():
            numbers = replace(column, cells=column.cells.set(~own, None)).numbers()
            values = numbers.cast(pl.String).zip_with(own, values)
    return values
