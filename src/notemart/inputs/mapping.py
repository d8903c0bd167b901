"""Applies a source's mapping: finds its files, and picks columns by name or computes them with the user's SQL."""

import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from notemart.core.errors import NotemartError
from notemart.inputs.files import find_file, holds_only_reports, read_table, scan_table
from notemart.inputs.findings import NeedsWholeTableError
from notemart.inputs.queries import Query
from notemart.inputs.scanning import in_one_piece, scanned
from notemart.inputs.selecting import Queried, queried, query_pieces
from notemart.inputs.settings import File, Source
from notemart.inputs.table import Table, column_name, run_together
from notemart.inputs.text_in_sql import with_nulls
from notemart.inputs.values import Column

OPERATORS = set("<>=!+*/%|&^~'\":")
POSITION = "_position"


@dataclass(frozen=True)
class DataFolder:
    """Where the user's files are, how to read each of them, and the zone of their clocks."""

    path: Path
    files: Mapping[str, File]
    time_zone: ZoneInfo | None
    already_read: Mapping[str, Table] = field(default_factory=dict)  # by the name that a source uses
    scratch: Path = field(default_factory=lambda: Path(tempfile.gettempdir()))  # where large tables wait


def source_table(source: Source, folder: DataFolder, standard_columns: Collection[str]) -> Table:
    """The file that a source names, or the result of its `select`, in one piece."""
    if source.from_:
        return with_listed_types(_whole_file(source.from_, folder, _expected(source, standard_columns)), folder)
    return in_one_piece(source_pieces(source, folder, standard_columns))


def source_pieces(source: Source, folder: DataFolder, standard_columns: Collection[str]) -> Iterator[Table]:
    """As `source_table`, in pieces if it is large. A file's pieces are yet to be given to `with_listed_types`."""
    expected = _expected(source, standard_columns)
    if source.from_:
        return _file_pieces(source.from_, folder, expected)
    assert source.select
    query = Query(source.select)
    if query.error:
        raise NotemartError(f"A `select` under `inputs` is not a valid query: {query.error}")
    inputs = {name: _for_query(name, query, folder, expected) for name in query.tables}
    files = " and ".join(table.file for table, _ in inputs.values()) or "the select"
    return query_pieces(query, inputs, files, folder.time_zone)


def is_passed_over(source: Source, folder: DataFolder) -> bool:
    """Whether it is optional, and its file is missing."""
    if not (source.optional and source.from_):
        return False
    return find_file(folder.path, folder.files.get(source.from_, File()).path or source.from_) is None


def with_listed_types(table: Table, folder: DataFolder) -> Table:
    """The table, with the columns that its file lists as `numbers` and `times` read as such."""
    options, anywhere = table.options, table.findings.anywhere
    typed = {}
    for heading in options.numbers:
        column = mapped_column(table, heading, heading)
        typed[column.shown_as] = column.numbers()
    for heading in options.times:
        column = mapped_column(table, heading, heading)
        local, utc = column.times(folder.time_zone)
        # Offsets are kept, so that durations stay right as the clocks change.
        some_have_offsets = anywhere((heading, "an offset"), utc.count() > 0, matters=local.count() == 0)
        some_have_none = anywhere((heading, "no offset"), utc.count() < local.count(), matters=some_have_offsets)
        typed[column.shown_as] = utc.dt.replace_time_zone("UTC") if some_have_offsets and not some_have_none else local
    return replace(table, rows=table.rows.with_columns(**typed))


def mapped_column(table: Table, name: str, expression: str, zone: ZoneInfo | None = None) -> Column:
    """The column that a mapping names, or else the value of its SQL expression."""
    if heading := named_column(table, expression):
        return Column(table, table.rows[heading], heading)
    is_a_name = re.fullmatch(r"\w+", expression) and not re.fullmatch(r"(?i)\d+|null|true|false", expression)
    if is_a_name or (column_name(expression) in table.repeated and not OPERATORS & set(expression)):
        raise table.missing_column(expression)
    # A window or a subquery gives its rows in an order of its own.
    query = Query(f"select ({expression}\n) as mapped from source order by {POSITION}")
    if table.is_a_piece and query.looks_across_rows:
        raise NeedsWholeTableError
    numbered = with_nulls(replace(table, rows=table.rows.with_row_index(POSITION)), query)
    [result] = query_pieces(query, {"source": Queried(numbered)}, f"{table.file}, for {name}", zone)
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


def _expected(source: Source, standard_columns: Collection[str]) -> set[str]:
    mentions = [source.select or "", *source.expressions]
    # A quoted value in the SQL is data, and must not make a row of data look like the header.
    words = {word for mention in mentions for word in (mention, *re.findall(r"'[^']*'|(\w+)", mention))}
    return {*standard_columns, *(column_name(word) for word in words if not word.isdigit())} - {""}


def _for_query(name: str, query: Query, folder: DataFolder, expected: set[str]) -> Queried:
    def prepared(pieces: Iterable[Table]) -> Queried:
        return queried((with_listed_types(piece, folder) for piece in pieces), query, folder.scratch)

    return scanned(partial(_file_pieces, name, folder, expected, query), prepared)


def _whole_file(name: str, folder: DataFolder, expected: set[str]) -> Table:
    if name in folder.already_read:
        return folder.already_read[name]
    path, options = _located(name, folder)
    return read_table(path, options, expected | _listed(options), is_data_folder=path == folder.path)


def _file_pieces(name: str, folder: DataFolder, expected: set[str], query: Query | None = None) -> Iterator[Table]:
    if name in folder.already_read:
        return iter([folder.already_read[name]])
    path, options = _located(name, folder)
    listed = set(map(run_together, _listed(options)))

    def is_needed(column: str) -> bool:
        return query is None or query.may_read(column) or run_together(column) in listed

    return scan_table(path, options, expected | _listed(options), path == folder.path, is_needed)


def _listed(options: File) -> set[str]:
    return set(map(column_name, options.numbers + options.times))


def _located(name: str, folder: DataFolder) -> tuple[Path, File]:
    options = folder.files.get(name) or File()
    path = find_file(folder.path, options.path or name)
    is_named_for_notes = (options.path or name).lower() in ("notes", folder.path.name.lower())
    if path is None and is_named_for_notes and holds_only_reports(folder.path):
        path = folder.path
    if path is None:
        raise NotemartError(f"The file '{options.path or name}' is not in the data folder {folder.path}.")
    if name not in folder.files:  # its options may stand under its name with the extension
        options = folder.files.get(path.name, options)
    return path, options
