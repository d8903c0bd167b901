"""CSV and its like. Cells stay text, exactly as they were saved.

polars parses the rows of a well-formed file. Any other file goes to the csv module, since neither polars nor DuckDB
can be trusted with it: polars pads a short row with nulls and cannot read a bare inch mark, and DuckDB drops an extra
empty cell and cannot read mixed line endings.
"""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import polars as pl

from notemart.core import limits
from notemart.core.errors import NotemartError, counted
from notemart.inputs.settings import File
from notemart.inputs.stray_quotes import refuse_swallowed_rows, shows_its_quoting
from notemart.inputs.table import HEADER_SEARCH_ROWS, LINE, Table, best_header, table_of

DELIMITERS = ",;\t|"
BATCH_ROWS = 20_000
LONGEST_ROW = 10 * limits.NOTE_CHARACTERS  # bytes, past which an open quote is taken to be a fault
# What sqlcmd and psql print around the rows.
DECORATION = re.compile(r"[\s=+-]*|\s*\(\d+ rows?( affected)?\)\s*")

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    title_lines: int  # above the header
    width: int  # the cells on the header's line
    strips_spaces: bool  # at the start of a cell
    has_quotes: bool


def read_delimited(text: str, file: str, options: File, expected: Collection[str]) -> Table:
    [table] = delimited_pieces([text], file, options, expected)
    return table


def delimited_pieces(blocks: Iterable[str], file: str, options: File, expected: Collection[str]) -> Iterator[Table]:
    """A table for each block of whole lines. A row that runs over the end of its block goes with the next."""
    holds_notes = "text" in expected
    encoded = map(str.encode, blocks)  # a StringIO would take four bytes a character
    raw, following = next(encoded, b""), next(encoded, None)
    dialect = _find_dialect(raw, file, options, expected, holds_notes)
    is_quoted = raw[:20].lstrip().startswith(b'"')
    body = raw[sum(len(line.encode()) for line in islice(_lines(raw), dialect.title_lines)) :]
    header: tuple[str, ...] = ()
    line = dialect.title_lines + 1
    while True:
        rows, size = _parse(body, line, len(header), file, dialect, following is not None and len(body) < LONGEST_ROW)
        lines_taken = _line_ends(body, size)
        may_span_lines = lines_taken > rows.height or following is None
        if rows.height and not header:
            header, rows = rows.drop(LINE).row(0), rows.slice(1)
            dialect = replace(dialect, width=len(header))
        if header:
            if options.quoted is None and may_span_lines:
                refuse_swallowed_rows(rows, file, dialect.delimiter, is_quoted)
            if following is not None and b'"' in body:
                is_quoted = is_quoted or shows_its_quoting(rows, dialect.delimiter)
            table = table_of(file, rows, header, options, keeps_blank_cells=holds_notes, is_last=following is None)
            yield replace(table, semicolons=dialect.delimiter == ";")
        if following is None:
            return
        rest, following = body[size:] + following, next(encoded, None)
        body = rest.lstrip(b"\r\n")  # polars cannot start at an empty line
        line += lines_taken + _line_ends(rest, len(rest) - len(body))


def _parse(
    body: bytes, line: int, width: int, file: str, dialect: Dialect, may_go_on: bool
) -> tuple[pl.DataFrame, int]:
    """Rows, each with the number of the line on which it starts, and the bytes that they take. `width` may be 0."""
    size = _well_formed_size(body, dialect)
    if size == len(body) or (may_go_on and size > len(body) / 2):
        return _parse_well_formed(body[:size], line, dialect), size
    return _parse_irregular(body, line, width, file, dialect, may_go_on)


def _line_ends(raw: bytes, size: int) -> int:
    lone_returns = raw.count(b"\r", 0, size) - raw.count(b"\r\n", 0, size) if b"\r" in raw else 0
    return raw.count(b"\n", 0, size) + lone_returns


def _lines(raw: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8", newline="")


def _find_dialect(raw: bytes, file: str, options: File, expected: Collection[str], holds_notes: bool) -> Dialect:
    """The delimiter is the one under which one of the first lines is most like a header."""
    top = list(islice(_lines(raw), HEADER_SEARCH_ROWS))
    rows = {delimiter: [next(csv.reader([line], delimiter=delimiter)) for line in top] for delimiter in DELIMITERS}
    headers = {delimiter: best_header(rows[delimiter], expected) for delimiter in DELIMITERS}
    delimiter = max(headers, key=lambda delimiter: headers[delimiter].fit)
    header = headers[delimiter]
    if not header.fit.filled_cells:
        raise NotemartError(f"{file} is empty.")
    first_rows = rows[delimiter][header.position : header.position + 2]
    is_padded = any(len(row) > 1 and all(cell.startswith(" ") for cell in row[1:]) for row in first_rows)
    return Dialect(
        delimiter=delimiter,
        title_lines=header.position,
        width=len(first_rows[0]),
        # A note that is split over rows needs the space at the start of a part.
        strips_spaces=is_padded or not holds_notes,
        has_quotes=options.quoted is not False,
    )


def _well_formed_size(body: bytes, dialect: Dialect) -> int:
    """How far the bytes follow RFC 4180: each row is as wide as the header, and quotes stand only around a cell."""
    delimiter = re.escape(dialect.delimiter)
    no_padding = "(?! )" if dialect.strips_spaces else ""
    if dialect.has_quotes:
        cell = rf'(?:"[^"]*+(?:""[^"]*+)*"|{no_padding}[^"{delimiter}\r\n]*+)'
    else:
        cell = rf"{no_padding}[^{delimiter}\r\n]*+"
    row = rf"{cell}(?:{delimiter}{cell}){{{dialect.width - 1}}}(?:\r?\n|\Z)"
    # A match holds memory for each of its rows, so the file is matched a hundred rows at a time.
    some_rows = re.compile(rf"(?:{row}|\r?\n){{1,100}}".encode())
    position = 0
    while position < len(body) and (match := some_rows.match(body, position)):
        position = match.end()
    return position


def _parse_well_formed(body: bytes, line: int, dialect: Dialect) -> pl.DataFrame:
    rows = pl.read_csv(
        body,
        has_header=False,
        schema=_text_schema(dialect.width),
        separator=dialect.delimiter,
        quote_char='"' if dialect.has_quotes else None,
        raise_if_empty=False,
    ).fill_null("")
    if body.endswith(b"\n") and _line_ends(body, len(body)) == rows.height:
        return rows.with_columns(pl.int_range(line, line + rows.height, dtype=pl.UInt32).alias(LINE))
    lines_taken = 1 + pl.sum_horizontal(pl.all().str.count_matches(r"\r\n?|\n"))
    first_line = line + lines_taken.cum_sum() - lines_taken
    return rows.with_columns(first_line.cast(pl.UInt32).alias(LINE))


def _parse_irregular(
    body: bytes, first_line: int, width: int, file: str, dialect: Dialect, may_go_on: bool
) -> tuple[pl.DataFrame, int]:
    """As `_parse`. It passes over decoration, and refuses other faults by their line."""
    reader = csv.reader(
        _lines(body),
        delimiter=dialect.delimiter,
        skipinitialspace=dialect.strips_spaces,
        quoting=csv.QUOTE_MINIMAL if dialect.has_quotes else csv.QUOTE_NONE,
        strict=True,
    )
    frames = []
    records: list[list[str | int]] = []
    line, size = first_line, len(body)
    ragged_widths = {}  # by line
    try:
        for cells in reader:
            width = width or len(cells)  # a heading may run over lines, so the header is counted again here
            if len(cells) == width:
                records.append([*cells, line])
            elif not DECORATION.fullmatch("".join(cells)):
                ragged_widths[line] = len(cells)
            if len(records) == BATCH_ROWS:
                frames.append(_frame(records, width))
                records = []
            line = first_line + reader.line_num
    except csv.Error as error:
        if may_go_on and "end of data" in str(error):
            size = sum(len(taken.encode()) for taken in islice(_lines(body), line - first_line))
        elif not ragged_widths:
            raise NotemartError(
                f"{file}, line {line}: a quote is not closed, or a quote inside a quoted cell is not doubled. "
                "If the export never quotes its cells, state `quoted: false` for this file under `files`."
            ) from None
    if ragged_widths:
        line = min(ragged_widths)
        raise NotemartError(
            f"{file}, line {line}: the row has {counted(ragged_widths[line], 'cell')} but the header has {width} "
            f"({counted(len(ragged_widths), 'such row')}). Quote cells that hold the delimiter, and remove other lines."
        )
    return pl.concat([*frames, _frame(records, width)]), size


def _frame(records: list[list[str | int]], width: int) -> pl.DataFrame:
    return pl.DataFrame(records, schema=_text_schema(width) | {LINE: pl.UInt32()}, orient="row")


def _text_schema(width: int) -> dict[str, pl.DataType]:
    return {str(position): pl.String() for position in range(width)}
