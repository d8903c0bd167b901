"""Applies a source's mapping: picks columns by name, and runs the user's SQL over their files."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from notemart.errors import NotemartError, nearest
from notemart.inputs.files import LINE, Table, column_name, find_file, read_table
from notemart.inputs.values import Column
from notemart.study.schema import Study
from notemart.study.sources import File, Source

# These errors speak of the query. Any other may quote a cell.
QUERY_ERRORS = (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException, duckdb.PermissionException)


def source_table(source: Source, study: Study, folder: Path, standard_columns: Collection[str]) -> Table:
    mentions = [source.select or "", *source.columns.values(), *source.wide.values()]
    # A quoted value in the SQL is data, and must not make a row of data look like the header.
    words = {word for mention in mentions for word in (mention, *re.findall(r"'[^']*'|(\w+)", mention))}
    expected = {*standard_columns, *map(column_name, words)}
    if source.from_:
        return _load(source.from_, study, folder, expected)
    assert source.select
    tables = {name: _load(name, study, folder, expected) for name in _table_names(source.select)}
    files = " and ".join(table.file for table in tables.values()) or "the select"
    rows = _run(source.select, {name: table.rows.drop(LINE) for name, table in tables.items()}, files)
    first = next(iter(tables.values()), Table("", rows, File()))
    return replace(first, file=files, rows=rows.rename(column_name))


def mapped_column(table: Table, name: str, expression: str) -> Column:
    """The column that a mapping names, or else the value of its SQL expression."""
    heading = column_name(expression)
    if heading in table.rows.columns and not re.match(r"\s*['(+-]", expression):
        return Column(table, table.rows[heading], heading)
    if re.fullmatch(r"\w+", expression) and not re.fullmatch(r"(?i)\d+|null|true|false", expression):
        raise missing_column(table, expression)
    cells = _run(
        f"select ({expression}\n) from source", {"source": table.rows}, f"{table.file}, for {name}"
    ).to_series()
    if len(cells) != table.rows.height:
        raise NotemartError(f"{table.file}: the expression for {name} must give one value a row.")
    return Column(table, cells, name)


def missing_column(table: Table, name: str) -> NotemartError:
    # In a file without a header, the headings are a patient's data: offer only one that is nearly right.
    close = [column for column in table.rows.columns if len(set(column) & set(name)) * 2 > len(column)]
    hint = nearest(name, close) if close else "Check its header row."
    return NotemartError(
        f"{table.file} ({table.rows.height:,} rows) has no column '{name}'. {hint} "
        "Columns with other names are mapped under `inputs`."
    )


def _load(name: str, study: Study, folder: Path, expected: set[str]) -> Table:
    options = study.files.get(name) or File()
    path = find_file(folder, options.path or name)
    if path is None:
        raise NotemartError(f"The file '{options.path or name}' is not in the data folder {folder}.")
    options = options if name in study.files else study.files.get(path.name, options)
    table = read_table(path, options, expected | set(map(column_name, options.numbers + options.times)))
    typed = {column_name(name): mapped_column(table, name, name).numbers() for name in options.numbers}
    typed |= {column_name(name): mapped_column(table, name, name).times(study.time_zone)[0] for name in options.times}
    return replace(table, rows=table.rows.with_columns(**typed))


def _table_names(select: str) -> list[str]:
    with duckdb.connect() as connection:
        tree = json.loads(connection.execute("select json_serialize_sql(?)", [select]).fetchall()[0][0])
    if tree["error"]:
        raise NotemartError(f"A `select` under `inputs` is not a valid query: {tree['error_message']}")
    nodes = list(_nodes(tree))
    steps = {step["key"].lower() for node in nodes if "cte_map" in node for step in node["cte_map"]["map"]}
    names = [node["table_name"] for node in nodes if node.get("type") == "BASE_TABLE"]
    return [name for name in dict.fromkeys(names) if name.lower() not in steps]


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _nodes(child)


def _run(query: str, tables: dict[str, pl.DataFrame], where: str) -> pl.DataFrame:
    config: dict[str, Any] = {"enable_external_access": False, "autoinstall_known_extensions": False}
    with duckdb.connect(config=config) as connection:
        connection.execute("set timezone = 'UTC'")
        for name, rows in tables.items():
            connection.register(name, rows.to_arrow())
        try:
            return connection.sql(query).pl()
        except QUERY_ERRORS as error:
            cause = str(error).split("\n\nLINE")[0]
        except duckdb.Error as error:
            cause = f"a value does not fit the query ({type(error).__name__})."
    raise NotemartError(
        f"{where}: {cause}\nColumns are text unless they are listed as `numbers` or `times` under `files`."
    )
