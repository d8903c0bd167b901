"""Reads one standard input from all of its sources."""

from collections.abc import Iterable

import polars as pl

from notemart.core import limits
from notemart.core.errors import NotemartError
from notemart.inputs.columns import source_columns
from notemart.inputs.references import with_field_columns, with_gaps_settled
from notemart.inputs.settings import InputName, ReadingOptions, Source
from notemart.inputs.standard import schema_of, standard_rows
from notemart.inputs.table import Table


def read_rows(name: InputName, tables: Iterable[tuple[Source, Table]], options: ReadingOptions) -> pl.DataFrame:
    """The rows of each source's table, under the input's standard columns and types."""
    frames = [pl.DataFrame(schema=schema_of(name))]
    for source, table in tables:
        if name == "cases" and table.rows.height > limits.CASES:
            raise NotemartError(
                f"{table.file} has {table.rows.height:,} cases, and the limit is {limits.CASES:,} a study."
            )
        if name == "reference_values":
            rows = _source_rows(name, with_field_columns(source, table, options), table, options)
            frames.append(with_gaps_settled(rows, source, table, options))
        else:
            frames.append(_source_rows(name, source, table, options))
    return pl.concat(frames, how="diagonal")


def _source_rows(name: InputName, source: Source, table: Table, options: ReadingOptions) -> pl.DataFrame:
    column_sets = source_columns(name, source, table, options)
    return pl.concat([standard_rows(table, columns, name, options) for columns in column_sets], how="diagonal")
