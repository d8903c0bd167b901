"""Runs the user's SQL on their tables. A large table waits on disk for it, with only the columns that it reads."""

import glob
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import duckdb
import polars as pl
import pyarrow as pa

from notemart.core.errors import NotemartError
from notemart.core.runtime import sql_memory
from notemart.core.scratch import Spill, pieces_of
from notemart.inputs.queries import Query, column_node
from notemart.inputs.settings import File
from notemart.inputs.table import LINE, Table, column_name, stacked
from notemart.inputs.text_in_sql import compared_columns, refuse_wrong_comparisons, with_nulls

# These errors speak of the query. Any other may quote a cell.
QUERY_ERRORS = (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException, duckdb.PermissionException)
CHECKED_ROWS = 1000  # of each column in each piece


class Queried(NamedTuple):
    """A table that a query reads. If its rows are in `spill`, those of `table` are only a sample."""

    table: Table
    spill: Spill | None = None


def queried(pieces: Iterator[Table], query: Query, scratch: Path) -> Queried:
    spill, samples = Spill(scratch), []
    for piece in pieces:
        piece = with_nulls(piece, query)
        if not piece.is_a_piece:
            return Queried(replace(piece, rows=piece.rows.drop(LINE)))
        read = [name for name in piece.columns if query.may_read(name)] or piece.columns[:1]
        spill.add(piece.rows.select(read), on_disk=True)
        compared = piece.rows.select(
            pl.selectors.string() & pl.selectors.by_name(compared_columns(query), require_all=False)
        )
        sample = piece.rows[sorted({row for cells in compared for row in _telling_rows(cells)})]
        samples.append(replace(piece, rows=pl.DataFrame(sample.to_arrow())))  # a copy, so that the piece is freed
    whole = stacked(samples[0].file, samples)
    return Queried(replace(whole, rows=whole.rows.drop(LINE)), spill)


def _telling_rows(cells: pl.Series) -> list[int]:
    """One for each value of a column that has few. Of another, some values, and one of each shape, such as 99.9."""
    distinct = cells.is_first_distinct().arg_true()
    shapes = distinct.filter(cells[distinct].str.head(40).str.replace_all(r"\d", "9").is_first_distinct())
    return [row for rows in (distinct, shapes) for row in rows.gather_every(1 + len(rows) // CHECKED_ROWS)]


def query_pieces(query: Query, inputs: Mapping[str, Queried], where: str, zone: ZoneInfo | None) -> Iterator[Table]:
    """The query's result. It is in one piece unless a table that it reads was not."""
    tables = [table for table, _ in inputs.values()]
    for table in tables:
        for name in query.columns & table.repeated:
            raise table.missing_column(name)
    refuse_wrong_comparisons(query, tables, where)
    for rows in _run(query, inputs, where, zone):
        yield _result(query, tables, rows, where)


def _result(query: Query, tables: list[Table], rows: pl.DataFrame, where: str) -> Table:
    headings = {column_name(heading): heading for heading in rows.columns}
    number_cells = _number_cells(query, tables, headings)
    first = next(iter(tables), Table("", rows, File()))
    repeated = frozenset(name for table in tables for name in table.repeated if name not in headings)
    rows = rows.select(**headings)
    result = Table(where, rows, first.options, first.semicolons, headings, repeated, number_cells)
    given_durations = {name for table in tables for name in table.durations}
    durations = [name for name in headings if query.origins(column_node(headings[name])).columns & given_durations]
    return replace(result, durations=frozenset(durations), joined=tuple(table.options for table in tables))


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


def _run(query: Query, inputs: Mapping[str, Queried], where: str, zone: ZoneInfo | None) -> Iterator[pl.DataFrame]:
    with _connected(inputs, zone) as connection:
        try:
            relation = connection.sql(query.sql)
            if any(spill for _, spill in inputs.values()):
                yield from map(pl.DataFrame, pieces_of(relation.select("*")))  # which gives repeated names a number
            else:
                yield relation.pl()
            return
        except (*QUERY_ERRORS, duckdb.OutOfMemoryException, duckdb.IOException) as error:
            # Later lines list the file's headings, which are a patient's data if it has no header.
            cause = str(error).splitlines()[0]
        except (duckdb.Error, pa.ArrowException, OSError) as error:
            cause = f"a value does not fit the query ({type(error).__name__})."
    unknown = re.search(r'Referenced column "(\w+)" not found', cause)
    if unknown and len(inputs) == 1:
        raise next(iter(inputs.values())).table.missing_column(unknown[1])
    raise NotemartError(
        f"{where}: {cause}\nColumns are text unless they are listed as `numbers` or `times` under `files`."
    )


@contextmanager
def _connected(inputs: Mapping[str, Queried], zone: ZoneInfo | None) -> Iterator[duckdb.DuckDBPyConnection]:
    """The query can open no file but those of its own large tables."""
    folders = [str(spill.folder) for _, spill in inputs.values() if spill]
    config: dict[str, Any] = {"autoinstall_known_extensions": False}
    if folders:
        config |= {"memory_limit": sql_memory(), "temp_directory": str(Path(folders[0], "sql"))}
        config |= {"enable_external_file_cache": False}
    with duckdb.connect(config=config) as connection:
        connection.execute("set timezone = ?", [zone.key if zone else "UTC"])
        for name, (table, spill) in inputs.items():
            if spill:
                files = [glob.escape(str(file)) for file in spill.files]
                connection.read_parquet(files, union_by_name=True, hive_partitioning=False).create_view(name)
            else:
                connection.register(name, table.rows.to_arrow())
        connection.execute("set allowed_directories = ?::varchar[]", [folders])
        connection.execute("set enable_external_access = false")
        yield connection
