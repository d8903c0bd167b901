"""Reads one file of rows: CSV, TSV, JSON Lines, xlsx or Parquet."""

import gzip
import io
import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from typing import BinaryIO, cast

import fastexcel
import polars as pl
from duckdb import DuckDBPyRelation

from notemart.core import limits, scratch
from notemart.core.decoding import decoded, decoded_blocks
from notemart.core.errors import NotemartError, nearest
from notemart.core.progress import progress
from notemart.inputs.delimited import delimited_pieces, read_delimited
from notemart.inputs.settings import File
from notemart.inputs.table import LINE, Table, best_header, column_name, refuse_without_header, table_of

TEXT_EXTENSIONS = (".csv", ".tsv", ".jsonl", ".ndjson")
EXTENSIONS = (*TEXT_EXTENSIONS, *(f"{extension}.gz" for extension in TEXT_EXTENSIONS), ".parquet", ".xlsx")
NOT_READ = (".xls", ".ods", ".zip", ".json")
# DuckDB's types that polars does not read as text, number or time.
CAST_TO_TEXT = ("uuid", "interval", "struct", "map", "union", "blob", "bit", "time with time zone")
DAMAGE = (OSError, EOFError, zlib.error, pl.exceptions.PolarsError, fastexcel.FastExcelError)
SAMPLED_ROWS = 1000
EXACT_DIGITS = 15  # a double, and so a spreadsheet's cell, can lose any digit beyond these


def read_file(path: Path, options: File, expected: Collection[str]) -> Table:
    """`expected` holds likely column names, by which the header row and the delimiter are found."""
    require_within_limit(path.name, path.stat().st_size)
    kind = _kind_of(path)
    with _faults_named(path):
        if kind == ".parquet":
            return _typed_table(path.name, pl.read_parquet(path, glob=False, hive_partitioning=False), options)
        if kind in (".jsonl", ".ndjson"):
            return _read_json_lines(_decoded_text(path, options), path.name, options)
        if kind == ".xlsx":
            table = _read_xlsx(path, options, expected)
        else:
            table = read_delimited(_decoded_text(path, options), path.name, options, expected)
    refuse_without_header(table, expected)
    return table


def scan_file(
    path: Path, options: File, expected: Collection[str], is_needed: Callable[[str], bool]
) -> Iterator[Table]:
    """As `read_file`, in pieces if it is a large CSV or Parquet file. These may lack columns that are not needed."""
    kind = _kind_of(path)
    if kind in (".jsonl", ".ndjson", ".xlsx"):
        yield read_file(path, options, expected)
        return
    with _faults_named(path):
        if kind == ".parquet":
            yield from _parquet_pieces(path, options, is_needed)
            return
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            blocks = decoded_blocks(cast(BinaryIO, stream), path.name, options.encoding, scratch.PIECE_BYTES)
            pieces = delimited_pieces(_with_progress(blocks, path), path.name, options, expected)
            refuse_without_header(first := next(pieces), expected)
            yield from chain([first], pieces)


def _kind_of(path: Path) -> str:
    kind = Path(path.name.lower().removesuffix(".gz")).suffix
    if kind in NOT_READ:
        raise format_not_read(path)
    return kind


@contextmanager
def _faults_named(path: Path) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        cause = "it may not be opened" if isinstance(error, PermissionError) else "it is damaged or of another format"
        raise NotemartError(f"{path.name} cannot be read: {cause}.") from None


def _with_progress(blocks: Iterable[str], path: Path) -> Iterator[str]:
    size = None if path.suffix.lower() == ".gz" else path.stat().st_size // 10**6
    with progress(f"Reading {path.name}", size, "MB") as bar:
        for block in blocks:
            yield block
            bar.update(len(block) // 10**6)


def _parquet_pieces(path: Path, options: File, is_needed: Callable[[str], bool]) -> Iterator[Table]:
    rows = pl.scan_parquet(path, glob=False, hive_partitioning=False)
    height = rows.select(pl.len()).collect().item()
    sample = rows.head(SAMPLED_ROWS).collect()
    # Each cell takes 16 bytes beside its text.
    step = max(1, scratch.PIECE_BYTES // (16 * sample.width + int(sample.estimated_size()) // max(1, sample.height)))
    needed = [name for position, name in enumerate(sample.columns) if position == 0 or is_needed(column_name(name))]
    if height > step and len(needed) < sample.width:
        # The first column shows a row of totals. One that stands for the rest keeps a row from being taken for empty.
        rows = rows.select(pl.selectors.by_name(needed), columns_not_read=True)
    for start in range(0, max(1, height), step):
        yield _typed_table(path.name, rows.slice(start, step).collect(), options, start, start + step >= height)


def format_not_read(path: Path) -> NotemartError:
    return NotemartError(f"{path.name} is in a format that is not read. Save it as CSV, JSON Lines, xlsx or Parquet.")


def require_within_limit(file: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise NotemartError(
            f"{file} is over the limit of {limits.FILE_BYTES // 10**9} GB for a table that is held in memory. "
            "Keep only the rows that the study needs, with a `select` under `inputs`."
        )


def _typed_table(file: str, rows: pl.DataFrame, options: File, rows_before: int = 0, is_last: bool = True) -> Table:
    """Rows whose columns have types, from Parquet or from a dbt model."""
    plain = rows.with_columns(
        (pl.selectors.categorical() | pl.selectors.enum()).cast(pl.String), pl.selectors.duration().dt.total_seconds()
    )
    plain.columns = [str(position) for position in range(rows.width)]
    numbered = plain.with_row_index(LINE, 1 + rows_before)
    table = table_of(file, numbered, rows.columns, options, keeps_blank_cells=True, is_last=is_last)
    return replace(table, durations=frozenset(map(column_name, rows.select(pl.selectors.duration()).columns)))


def relation_pieces(file: str, relation: DuckDBPyRelation, options: File, keeps_lists: bool) -> Iterator[Table]:
    """The rows of a dbt model, which have no line numbers."""
    cast_types = CAST_TO_TEXT if keeps_lists else (*CAST_TO_TEXT, "list", "array")
    columns = []
    for heading, column_type in zip(relation.columns, relation.types, strict=True):
        quoted = '"' + heading.replace('"', '""') + '"'
        columns.append(f"{quoted}::varchar as {quoted}" if column_type.id in cast_types else quoted)
    pieces = map(pl.DataFrame, scratch.pieces_of(relation.select(", ".join(columns))))
    for rows, following in pairwise(chain(pieces, [None])):
        assert rows is not None
        table = _typed_table(file, rows, options, is_last=following is None)
        yield replace(table, rows=table.rows.drop(LINE))


def _decoded_text(path: Path, options: File) -> str:
    if path.suffix.lower() != ".gz":
        return decoded(path.read_bytes(), path.name, options.encoding)
    with gzip.open(path) as packed:
        require_within_limit(path.name, packed.seek(limits.FILE_BYTES + 1))
    return decoded(gzip.decompress(path.read_bytes()), path.name, options.encoding)


def _read_xlsx(path: Path, options: File, expected: Collection[str]) -> Table:
    book = fastexcel.read_excel(path)
    if options.sheet and options.sheet not in book.sheet_names:
        raise NotemartError(f"{path.name} has no sheet '{options.sheet}'. {nearest(options.sheet, book.sheet_names)}")
    sheets = {
        name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
        for name in ([options.sheet] if options.sheet else book.sheet_names)
    }
    headers = {name: best_header(cells.iter_rows(), expected) for name, cells in sheets.items()}
    best, *others = sorted(headers, key=lambda name: headers[name].fit, reverse=True)
    fit, position = headers[best]
    if not fit.filled_cells:
        raise NotemartError(f"{path.name} is empty.")
    for rival in others[:1]:
        if headers[rival].fit.filled_cells and headers[rival].fit.known_names == fit.known_names:
            raise NotemartError(f"{path.name}: sheets '{best}' and '{rival}' both fit. Give its `sheet` under `files`.")
    cells, header = sheets[best], sheets[best].row(position)
    # Read as booleans, numbers give true or false, and text and dates give null.
    is_number = book.load_sheet(best, header_row=None, skip_rows=0, dtypes="boolean").to_polars()
    number_cells = {
        column_name(heading or ""): column.filter(flags.is_not_null() & ~column.is_in(["true", "false"])).unique()
        for heading, column, flags in zip(header, cells.iter_columns(), is_number.iter_columns(), strict=True)
    }
    rows = cells.with_row_index(LINE, 1).slice(position + 1)
    table = table_of(path.name, rows, header, options, keeps_blank_cells="text" in expected)
    return replace(table, number_cells=number_cells)


class _Number(str):
    """A JSON number, as it was written."""


def _read_json_lines(text: str, file: str, options: File) -> Table:
    """polars and DuckDB would both turn the number 345.10 into 345.1, which is another code."""
    records: list[dict[str, str | None]] = []
    lines, numbers = [], defaultdict(set)
    for number, line in enumerate(io.StringIO(text, newline="\n"), 1):
        if not line.strip():
            continue
        try:
            values = json.loads(line, parse_int=_Number, parse_float=_Number, parse_constant=str, strict=False).items()
        except (ValueError, AttributeError, RecursionError):
            raise NotemartError(f"{file}, line {number}: not a JSON object. Give one object on each line.") from None
        lines.append(number)
        records.append({key: _json_cell(value) for key, value in values})
        for key, value in values:
            if isinstance(value, _Number) and not (value.isdigit() and len(value) > EXACT_DIGITS):
                numbers[key].add(str(value))
    keys = list(dict.fromkeys(key for record in records for key in record))
    if not keys:
        raise NotemartError(f"{file} is empty.")
    cells = pl.DataFrame(
        pl.Series(str(position), [record.get(key) for record in records], pl.String)
        for position, key in enumerate(keys)
    )
    table = table_of(file, cells.with_columns(pl.Series(LINE, lines, pl.UInt32)), keys, options, keeps_blank_cells=True)
    number_cells = {column_name(key): pl.Series(list(written)) for key, written in numbers.items()}
    return replace(table, number_cells=number_cells)


def _json_cell(value: object) -> str | None:
    if value is None:
        return None
    text = str(value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.encode(errors="replace").decode()  # JSON can hold half of a surrogate pair
