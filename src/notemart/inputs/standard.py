"""Gives an input's columns their standard types, whether they came from a file or from a dbt model."""

from collections.abc import Collection
from dataclasses import replace
from zoneinfo import ZoneInfo

import polars as pl

from notemart.core import limits
from notemart.inputs import dates
from notemart.inputs.codes import one_code_a_row
from notemart.inputs.columns import Columns
from notemart.inputs.contract import CONTRACTS, Contract, Kind
from notemart.inputs.findings import Findings, NeedsWholeTableError
from notemart.inputs.missing import DATABASE_NULLS, MISSING, NO_ANSWER, is_one_of, without
from notemart.inputs.note_parts import whole_notes
from notemart.inputs.offsets import ORIGIN, offset_times
from notemart.inputs.results import bounds, results
from notemart.inputs.settings import InputName, ReadingOptions
from notemart.inputs.table import Table
from notemart.inputs.values import Column

TYPES = {Kind.NUMBER: pl.Float64(), Kind.RESULT: pl.Float64(), Kind.TIME: pl.Datetime("us")}  # the rest are text
# The columns, of any input, in which a word such as `NA` cannot be a value.
NEVER_FREE_TEXT = {
    column
    for contract in CONTRACTS.values()
    for column, kind in contract.columns.items()
    if kind in (Kind.ID, Kind.NUMBER, Kind.TIME, Kind.NAME)
}


def schema_of(name: InputName) -> pl.Schema:
    """The input's columns, then what the SQL checks need to say where a row came from."""
    types = {column: TYPES.get(kind, pl.String()) for column, kind in CONTRACTS[name].columns.items()}
    if "measured_at" in types:
        types["measured_at_utc"] = pl.Datetime("us")
        types["_not_a_number"] = pl.String()
    return pl.Schema(types | {"_file": pl.String(), "_key_column": pl.String(), "_has_offset": pl.Boolean()})


def standard_rows(table: Table, columns: Columns, name: InputName, options: ReadingOptions) -> pl.DataFrame:
    contract = CONTRACTS[name]
    for required in contract.required:
        if required not in columns:
            raise table.missing_column(required)
    links = [link for link in contract.links if link in columns]
    if contract.links and not links:
        raise table.missing_column(contract.links[0])
    if name == "codes" and columns["code"].cells.dtype == pl.List(pl.String):
        columns = columns | {"code": replace(columns["code"], cells=columns["code"].cells.list.join(";"))}

    typed = _typed_columns(table, columns, contract, options)
    for required in contract.required:
        if required not in contract.may_be_empty:
            columns[required].refuse(typed[required].is_null(), "the cell is empty.")
    rows = pl.concat([pl.DataFrame(schema=schema_of(name)), pl.DataFrame(typed)], how="diagonal")
    if links:
        is_unlinked = rows.select(pl.all_horizontal(pl.col(links).is_null())).to_series()
        columns[links[0]].refuse(is_unlinked, f"the row has neither a {' nor a '.join(contract.links)}.")

    if name == "cases" and options.offsets and "index_at" not in columns:
        rows = rows.with_columns(index_at=pl.lit(ORIGIN), _has_offset=False)
    elif name == "notes":
        rows = _finished_notes(rows, columns, options)
    elif name == "codes":
        rows = one_code_a_row(rows, columns["code"])
    elif name == "labels" and "weight" in columns:
        is_labelled = rows["value"].is_not_null() & ~is_one_of(rows["value"], NO_ANSWER)
        problem = "a weight must be above 0. It is the number of cases that the labelled one stands for."
        columns["weight"].refuse(is_labelled & (rows["weight"] <= 0), problem)
    elif name == "measurements":
        rows = rows.with_columns(without(rows["unit"], MISSING))
        rows = _with_utc_times(rows, None if options.offsets else options.time_zone, table.findings)
    return rows.with_columns(_file=pl.lit(table.file), _key_column=pl.lit(columns[contract.key].shown_as))


def _typed_columns(table: Table, columns: Columns, contract: Contract, options: ReadingOptions) -> dict[str, pl.Series]:
    nulls = _words_for_null(table, columns)
    typed: dict[str, pl.Series] = {}
    for target, column in columns.items():
        match contract.columns.get(target):
            case Kind.ID:
                typed[target] = column.ids()
            case Kind.NUMBER:
                typed[target] = column.numbers()
            case Kind.TIME:
                times = _times(column, target, options)
                if "_has_offset" in typed:
                    times["_has_offset"] = _one_clock(column, times["_has_offset"], typed["_has_offset"], options)
                typed |= times
            case Kind.NAME:
                typed[target] = without(column.word(), MISSING)
            case Kind.WORD:
                typed[target] = without(column.word(), nulls)
            case Kind.VERBATIM:
                typed[target] = column.word()
            case Kind.PROSE:
                typed[target] = without(column.text(), nulls)
            case Kind.LABEL:
                typed[target] = _label_values(column, columns["task"].word(), options.continuous_tasks)
            case Kind.RESULT:
                typed[target], typed["_not_a_number"] = results(columns, options.staged_names)
            case None:
                typed[target] = without(_attribute(column, target in options.numeric_attributes), nulls)
    if contract.columns.get("value") == Kind.RESULT:
        typed["bound"] = bounds(columns)
    return typed


def _words_for_null(table: Table, columns: Columns) -> tuple[str, ...]:
    """In free text, `NA` is missing only if the file writes it where no such word could be a value."""
    words = set(DATABASE_NULLS)
    for target, column in columns.items():
        if target in NEVER_FREE_TEXT and column.cells.dtype == pl.String:
            distinct = column.cells.unique()
            words.update(distinct.filter(is_one_of(distinct, NO_ANSWER)).str.strip_chars().str.to_lowercase())
    return tuple(word for word in NO_ANSWER if word and table.findings.anywhere(("for null", word), word in words))


def _attribute(column: Column, may_be_numeric: bool) -> pl.Series:
    """Attributes are text, but numbers are first read in the file's own style."""
    if may_be_numeric and column.looks_numeric():
        return replace(column, cells=column.numbers()).text()
    return column.word()


def _times(column: Column, target: str, options: ReadingOptions) -> dict[str, pl.Series]:
    if options.offsets:
        local = offset_times(column, options.offsets)
        utc = local.clear(len(local))
    else:
        local, utc = column.times(options.time_zone)
    # Times that are given as offsets can all start from a program's day zero.
    if target != "index_at" or local.drop_nulls().n_unique() > 1:
        local = local.set(dates.is_stray_epoch(local.alias(target), column.table.findings), None)
    times = {target: local, "_has_offset": utc.is_not_null().set(local.is_null(), None)}
    if target == "measured_at":
        times["measured_at_utc"] = utc
    return times


def _one_clock(column: Column, has_offset: pl.Series, others_have: pl.Series, options: ReadingOptions) -> pl.Series:
    """Whether the times of each row have a UTC offset. Between rows, the check `one_clock` asks the same."""
    if not options.time_zone:
        column.refuse(
            (has_offset != others_have).fill_null(False),
            "some times of the row have a UTC offset and others do not. State the `time_zone` of those without, "
            "such as Europe/London.",
        )
    return others_have.fill_null(has_offset)


def _label_values(column: Column, tasks: pl.Series, continuous_tasks: Collection[str]) -> pl.Series:
    """Labels are text, but those of a continuous task are first read as numbers in the file's own style."""
    values = column.word()
    for task in continuous_tasks:
        is_of_task = tasks.str.to_lowercase() == task
        if is_of_task.any():
            task_cells = column.cells.set(~is_of_task.fill_null(False), None)
            numbers = replace(column, cells=task_cells).numbers()
            values = numbers.cast(pl.String).zip_with(is_of_task, values)
    return values


def _finished_notes(rows: pl.DataFrame, columns: Columns, options: ReadingOptions) -> pl.DataFrame:
    """A row for each note, whose text is null if it is blank."""
    if "line" in columns and columns["line"].table.is_a_piece:
        raise NeedsWholeTableError
    lengths = rows.select(pl.col("text").str.len_chars().sum().over("note_id")).to_series()
    too_long = f"over the limit of {limits.NOTE_CHARACTERS:,} characters a note. Split it."
    columns["text"].refuse(lengths > limits.NOTE_CHARACTERS, too_long)
    notes = whole_notes(rows, columns["line"], options.has_predictions) if "line" in columns else rows
    is_filled = pl.col("text").str.contains(r"\S")
    return notes.with_columns(text=pl.when(is_filled).then("text"), line=pl.lit(None, pl.String))


def _with_utc_times(rows: pl.DataFrame, zone: ZoneInfo | None, findings: Findings) -> pl.DataFrame:
    """Durations are measured in UTC. Of two readings at one time in the hour that repeats, the second is the later."""
    utc = rows["measured_at"]
    if zone:
        is_second = pl.repeat(False, rows.height, eager=True)
        is_repeated = utc.dt.replace_time_zone(zone.key, ambiguous="null", non_existent="null").is_null()
        repeated = (is_repeated & utc.is_not_null()).arg_true()
        readings = rows[repeated].select("case_id", "patient_id", "name", "source", "measured_at").to_struct()
        utc = dates.to_utc(utc, zone.key, is_second.scatter(repeated, findings.came_earlier(readings)))
    is_dated = pl.col("measured_at").is_not_null()
    return rows.with_columns(measured_at_utc=pl.when(is_dated).then(pl.col("measured_at_utc").fill_null(utc)))
