"""Applies a source's mapping: picks columns by name, and runs the user's SQL over their files."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import duckdb
import polars as pl

from notemart.core.errors import NotemartError
from notemart.inputs.files import find_file, holds_only_reports, read_table
from notemart.inputs.queries import Query, column_node
from notemart.inputs.settings import File, Source
from notemart.inputs.table import LINE, Table, column_name, run_together
from notemart.inputs.text_in_sql import refuse_wrong_comparisons, with_nulls
from notemart.inputs.values import Column

# These errors speak of the query. Any other may quote a cell.
QUERY_ERRORS = (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException, duckdb.PermissionException)
OPERATORS = set("<>=!+*/%|&^~'\":")
POSITION = "_position"


@dataclass(frozen=True)
class DataFolder:
    """Where the user's files are, how to read each of them, and the zone of their clocks."""

    path: Path
    files: Mapping[str, File]
    time_zone: ZoneInfo | None
    already_read: Mapping[str, Table] = field(default_factory=dict)  # by the name that a source uses


def source_table(source: Source, folder: DataFolder, standard_columns: Collection[str]) -> Table:
    """The file that a source names, or the result of its `select`."""
    mentions = [source.select or "", *source.expressions]
    # A quoted value in the SQL is data, and must not make a row of data look like the header.
    words = {word for mention in mentions for word in (mention, *re.findall(r"'[^']*'|(\w+)", mention))}
    expected = {*standard_columns, *(column_name(word) for word in words if not word.isdigit())} - {""}
    if source.from_:
        return _load(source.from_, folder, expected)
    assert source.select
    query = Query(source.select)
    if query.error:
        raise NotemartError(f"A `select` under `inputs` is not a valid query: {query.error}")
    tables = {name: _load(name, folder, expected) for name in query.tables}
    files = " and ".join(table.file for table in tables.values()) or "the select"
    without_lines = {name: replace(table, rows=table.rows.drop(LINE)) for name, table in tables.items()}
    return _query_table(query, without_lines, files, folder.time_zone)


def mapped_column(table: Table, name: str, expression: str, zone: ZoneInfo | None = None) -> Column:
    """The column that a mapping names, or else the value of its SQL expression."""
    if heading := named_column(table, expression):
        return Column(table, table.rows[heading], heading)
    is_a_name = re.fullmatch(r"\w+", expression) and not re.fullmatch(r"(?i)\d+|null|true|false", expression)
    if is_a_name or (column_name(expression) in table.repeated and not OPERATORS & set(expression)):
        raise table.missing_column(expression)
    # A window or a subquery gives its rows in an order of its own.
    query = Query(f"select ({expression}\n) as mapped from source order by {POSITION}")
    numbered = replace(table, rows=table.rows.with_row_index(POSITION))
    result = _query_table(query, {"source": numbered}, f"{table.file}, for {name}", zone)
    if result.rows.height != table.rows.height:
        raise NotemartError(f"{table.file}: the expression for {name} must give one value a row.")
    mapped_table = replace(table, number_cells=result.number_cells, durations=result.durations)
    return Column(mapped_table, result.rows["mapped"], name)


def named_column(table: Table, text: str) -> str | None:
    """The column whose heading this is. `grade > 2` is never the heading `grade_2`."""
    name = column_name(text)
    if name not in table.columns:
        alike = [column for column in table.columns if run_together(column) == run_together(text)]
        if len(alike) == 1 and re.fullmatch(r"[\w ]+", text) and not _is_sql(text, table):
            return alike[0]
        return None
    heading = table.headings.get(name, name)
    if text.strip().lower() in (name, heading.strip().lower()):
        return name
    has_other_operators = bool((OPERATORS & set(text)) - set(heading))
    return None if has_other_operators or _is_sql(text, table) else name


def _is_sql(text: str, table: Table) -> bool:
    """Whether text such as `a - b` or `not dead` is SQL over this table's columns."""
    query = Query(f"select ({text}\n)")
    return not query.error and query.columns <= set(table.columns)


def _read(name: str, folder: DataFolder, expected: set[str]) -> Table:
    options = folder.files.get(name) or File()
    path = find_file(folder.path, options.path or name)
    is_named_for_notes = (options.path or name).lower() in ("notes", folder.path.name.lower())
    if path is None and is_named_for_notes and holds_only_reports(folder.path):
        path = folder.path
    if path is None:
        raise NotemartError(f"The file '{options.path or name}' is not in the data folder {folder.path}.")
    if name not in folder.files:  # its options may stand under its name with the extension
        options = folder.files.get(path.name, options)
    typed_names = set(map(column_name, options.numbers + options.times))
    return read_table(path, options, expected | typed_names, is_data_folder=path == folder.path)


def _load(name: str, folder: DataFolder, expected: set[str]) -> Table:
    table = folder.already_read.get(name) or _read(name, folder, expected)
    options = table.options
    typed = {}
    for heading in options.numbers:
        column = mapped_column(table, heading, heading)
        typed[column.shown_as] = column.numbers()
    for heading in options.times:
        column = mapped_column(table, heading, heading)
        local, utc = column.times(folder.time_zone)
        # Offsets are kept, so that durations stay right as the clocks change.
        all_have_offsets = utc.count() > 0 and utc.count() == local.count()
        typed[column.shown_as] = utc.dt.replace_time_zone("UTC") if all_have_offsets else local
    return replace(table, rows=table.rows.with_columns(**typed))


def _query_table(query: Query, tables: dict[str, Table], where: str, zone: ZoneInfo | None) -> Table:
    for table in tables.values():
        for name in query.columns & table.repeated:
            raise table.missing_column(name)
    tables = {name: with_nulls(table, query) for name, table in tables.items()}
    refuse_wrong_comparisons(query, tables.values(), where)
    rows = _run(query, tables, where, zone)
    headings = {column_name(heading): heading for heading in rows.columns}
    number_cells = _number_cells(query, list(tables.values()), headings)
    first = next(iter(tables.values()), Table("", rows, File()))
    repeated = frozenset(name for table in tables.values() for name in table.repeated if name not in headings)
    rows = rows.select(**headings)
    result = Table(where, rows, first.options, first.semicolons, headings, repeated, number_cells)
    given_durations = {name for table in tables.values() for name in table.durations}
    durations = [name for name in headings if query.origins(column_node(headings[name])).columns & given_durations]
    return replace(result, durations=frozenset(durations), joined=tuple(table.options for table in tables.values()))


def _number_cells(query: Query, tables: list[Table], headings: dict[str, str]) -> dict[str, pl.Series]:
    """For each column of a query's result, the values that may have been numbers in a sheet."""
    origins = {name: query.origins(column_node(heading)).columns for name, heading in headings.items()}
    every_column = {name for table in tables for name in table.number_cells}
    untraced = every_column.difference(*origins.values()) if query.stacks_columns else set()
    number_cells = {}
    for name in headings:
        sources = origins[name] | untraced
        if found := [cells for table in tables for column, cells in table.number_cells.items() if column in sources]:
            cells = pl.concat(found)
            without_points = [cells.str.replace(".", "", literal=True)] if "." in query.strings else []
            number_cells[name] = pl.concat([cells, *without_points])
    return number_cells


def _run(query: Query, tables: dict[str, Table], where: str, zone: ZoneInfo | None) -> pl.DataFrame:
    config: dict[str, Any] = {"enable_external_access": False, "autoinstall_known_extensions": False}
    with duckdb.connect(config=config) as connection:
        connection.execute("set timezone = ?", [zone.key if zone else "UTC"])
        for name, table in tables.items():
            connection.register(name, table.rows.to_arrow())
        try:
            return connection.sql(query.sql).pl()
        except QUERY_ERRORS as error:
            # Later lines list the file's headings, which are a patient's data if it has no header.
            cause = str(error).splitlines()[0]
        except duckdb.Error as error:
            cause = f"a value does not fit the query ({type(error).__name__})."
    unknown = re.search(r'Referenced column "(\w+)" not found', cause)
    if unknown and len(tables) == 1:
        raise next(iter(tables.values())).missing_column(unknown[1])
    raise NotemartError(
        f"{where}: {cause}\nColumns are text unless they are listed as `numbers` or `times` under `files`."
    )
