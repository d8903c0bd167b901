"""A file's rows under their headings, whatever format they came in."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import islice
from statistics import median
from typing import NamedTuple

import polars as pl

from notemart.core.errors import NotemartError
from notemart.inputs.findings import Findings, FindingsSoFar
from notemart.inputs.settings import File

HEADER_SEARCH_ROWS = 30
LINE = "_line"
TOTALS = ("total", "totals", "grand_total", "sum")


@dataclass(frozen=True)
class Table:
    """The extra column `_line` says where each row starts. The result of a query has none."""

    file: str
    rows: pl.DataFrame
    options: File
    semicolons: bool = False
    headings: dict[str, str] = field(default_factory=dict)  # each column's heading, as it was written
    repeated: frozenset[str] = frozenset()  # headings over several columns, which are left out of `rows`
    number_cells: dict[str, pl.Series] = field(default_factory=dict)  # in each column, the cells saved as numbers
    parts: tuple[tuple[int, str], ...] = ()  # a folder's files, each with the number of lines before it
    durations: frozenset[str] = frozenset()  # columns that were saved as durations, and are now seconds
    joined: tuple[File, ...] = ()  # the options of each file that a query read
    findings: Findings = field(default_factory=Findings)

    @property
    def columns(self) -> list[str]:
        return [name for name in self.rows.columns if name != LINE]

    @property
    def is_a_piece(self) -> bool:
        """Whether it is one of several, of a table that is too large to hold."""
        return isinstance(self.findings, FindingsSoFar)

    def place(self, line: int) -> str:
        for lines_before, part in reversed(self.parts):
            if line > lines_before:
                return f"line {line - lines_before} of {part}"
        return f"line {line}"

    def missing_column(self, name: str) -> NotemartError:
        if column_name(name) in self.repeated:
            return NotemartError(f"{self.file}: several columns are named '{name}'. Rename all but one.")
        # In a file without a header, the headings are a patient's data: offer only a near miss that is no id.
        words = [column for column in self.columns if not re.search(r"\d", column)]
        close = get_close_matches(column_name(name), words, n=1, cutoff=0.8)
        hint = f"The nearest valid choice is '{close[0]}'." if close else "Check its header row."
        size = "" if self.is_a_piece else f" ({self.rows.height:,} rows)"
        return NotemartError(
            f"{self.file}{size} has no column '{name}'. {hint} Columns with other names are mapped under `inputs`."
        )


class HeaderFit(NamedTuple):
    """How like a header a row is. The greater fit is the better."""

    known_names: int
    filled_cells: int


class Header(NamedTuple):
    fit: HeaderFit
    position: int


def column_name(heading: str) -> str:
    """`Case ID`, `case-id` and `CASE_ID` are all `case_id`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", heading).lower()).strip("_")


def run_together(heading: str) -> str:
    """`CaseID` and `case_id` are both `caseid`."""
    return column_name(heading).replace("_", "")


def shape_of(cell: str) -> str:
    """A pattern that ids of one kind share: `N-17` and `N-204` are both `x-9`."""
    without_numbers = re.sub(r"\b[a-f]+(?=\d)|\d[\da-f]*", "9", cell.strip().lower())  # hexadecimal ones too
    return re.sub(r"[^\W\d]", "x", without_numbers).replace("99", "9")


def best_header(rows: Iterable[Sequence[str | None]], expected: Collection[str]) -> Header:
    """The row, among the first, that is most like a header with the expected names."""
    known = set(map(run_together, expected))
    fits = []
    for row in islice(rows, HEADER_SEARCH_ROWS):
        names = [run_together(cell[:200]) for cell in row if cell and cell.strip()]
        fits.append(HeaderFit(len(known.intersection(names)), len(names)))
    best = max(fits, default=HeaderFit(0, 0))
    # Among rows with equally many known names, the first is the header, unless it is a lone title.
    for position, fit in enumerate(fits):
        if fit.known_names == best.known_names and fit.filled_cells >= min(2, best.filled_cells):
            return Header(fit, position)
    return Header(best, 0)


def table_of(
    file: str,
    cells: pl.DataFrame,
    header: Sequence[str | None],
    options: File,
    keeps_blank_cells: bool = False,
    is_last: bool = True,
) -> Table:
    """Names the columns, and drops what is not data. A blank cell, of only spaces, becomes null unless it is kept."""
    names = [column_name(heading or "") for heading in header]
    columns: dict[str, pl.Series] = {}
    repeated = set()
    cells = _rows_of_data(file, cells, header)
    for position, (name, column) in enumerate(zip(names, cells.drop(LINE).iter_columns(), strict=True)):
        if column.dtype == pl.String:
            kept = column if keeps_blank_cells and name else column.str.strip_chars_start()
            column = column.set((kept == "").fill_null(False), None)
        if name in columns and not column.equals(columns[name]):
            repeated.add(name)
        elif name:
            columns[name] = column.alias(name)
        elif column.count() and any(names[:position]) and not any(names[position:]):
            line = cells[LINE].filter(column.is_not_null())[0]
            raise NotemartError(f"{file}, line {line}: column {position + 1} has a value but no heading.")
    rows = pl.DataFrame([cells[LINE], *columns.values()]).drop(repeated)
    headings = {name: heading or "" for name, heading in zip(names, header, strict=True) if name in rows.columns}
    if is_last:
        _refuse_totals_row(file, rows)
    return Table(file, rows, options, headings=headings, repeated=frozenset(repeated))


def stacked(file: str, parts: Sequence[Table]) -> Table:
    """The files of a folder as one table."""
    parts = _with_one_header(file, parts)
    frames, starts, lines = [], [], 0
    for part in parts:
        frames.append(part.rows.with_columns(pl.col(LINE) + lines))
        starts.append((lines, part.file))
        lines += part.rows[LINE][-1] if part.rows.height else 0
    try:
        rows = pl.concat(frames, how="diagonal_relaxed")
    except pl.exceptions.PolarsError:
        raise NotemartError(f"In {file}, a column has different types in different files. Export them alike.") from None
    number_cells = {}
    for name in rows.select(pl.selectors.string()).columns:
        cells = [part.number_cells[name] for part in parts if name in part.number_cells]
        cells += [part.rows[name] for part in parts if part.rows.schema.get(name, pl.String()).is_numeric()]
        if cells:
            number_cells[name] = pl.concat([part_cells.cast(pl.String) for part_cells in cells])
    repeated = frozenset(name for part in parts for name in part.repeated)
    return replace(
        parts[0],
        file=file,
        rows=rows.drop(repeated, strict=False),
        headings={name: heading for part in parts for name, heading in part.headings.items() if name not in repeated},
        repeated=repeated,
        number_cells=number_cells,
        parts=tuple(starts),
    )


def _with_one_header(folder: str, parts: Sequence[Table]) -> list[Table]:
    """A part may spell a heading differently, or lack some columns. Another column in their place is refused."""
    widest = max(parts, key=lambda part: len(part.columns))
    spellings = {run_together(name): name for name in widest.columns}
    renamed = []
    for part in parts:
        if not set(map(run_together, part.columns)) <= spellings.keys():
            raise NotemartError(
                f"In {folder}, {part.file} and {widest.file} have different headers. Make them alike, or list each "
                "file under `inputs` with a mapping of its own."
            )
        names = {name: spellings[run_together(name)] for name in part.columns if name not in widest.columns}
        number_cells = {names.get(name, name): cells for name, cells in part.number_cells.items()}
        renamed.append(replace(part, rows=part.rows.rename(names), number_cells=number_cells))
    return renamed


def refuse_without_header(table: Table, expected: Collection[str]) -> None:
    """Otherwise a patient's cells would pass for headings, which messages and study files quote."""
    headings = {run_together(name) for name in (*table.columns, *table.repeated)}
    if any(run_together(name) in headings for name in expected):
        return
    for name, heading in table.headings.items():
        if _is_like_its_cells(heading, table.rows[name].drop_nulls().head(100).to_list()):
            raise NotemartError(f"{table.file} has no header row. Add a first row that names its columns.")


def _is_like_its_cells(heading: str, cells: list[str]) -> bool:
    """Whether it is one of them, an id of their shape, or a sentence about as long as they are."""
    same_shape = sum(shape_of(cell[:100]) == shape_of(heading[:100]) for cell in cells)
    is_an_id = bool(cells and re.search(r"\d", heading)) and same_shape >= len(cells) / 2
    words = len(heading.split())
    usual_words = median([len(cell.split()) for cell in cells] or [0])
    is_a_sentence = usual_words >= 4 and words >= min(12, max(5, usual_words / 2)) and "?" not in heading
    return heading in cells or is_an_id or is_a_sentence


def _rows_of_data(file: str, cells: pl.DataFrame, header: Sequence[str | None]) -> pl.DataFrame:
    """Without empty rows, rules of dashes, and repeats of the header."""
    empty = cells
    for name, dtype in cells.drop(LINE).schema.items():
        is_filled = pl.col(name).str.contains(r"[^\s=+-]") if dtype == pl.String else pl.col(name).is_not_null()
        empty = empty.filter(~is_filled.fill_null(False))
    cells = _without_lines(cells, empty[LINE].to_list())
    names = [run_together(heading or "") for heading in header]
    if set(cells.drop(LINE).dtypes) != {pl.String} or not any(names):
        return cells
    # Only rows whose first named cell is a heading are looked at one by one.
    first = cells.drop(LINE).to_series(next(position for position, name in enumerate(names) if name))
    if any(map(str.isdigit, filter(None, names))) or first.str.contains(r"\pL").any():
        could_be_header = first.str.head(200).str.to_lowercase().str.replace_all(r"[\W_]", "").is_in(names)
    else:  # a column of numbers, which is the usual case and a quick one
        could_be_header = first.str.strip_chars() == ""
    repeats = []
    for line, *row in cells.filter(could_be_header).select(LINE, pl.exclude(LINE)).iter_rows():
        written = [run_together((cell or "")[:200]) for cell in row]
        if written == names:
            repeats.append(line)
        elif sorted(written) == sorted(names):
            raise NotemartError(
                f"{file}, line {line}: a second header has the columns in another order. Split the file."
            )
    return _without_lines(cells, repeats)


def _without_lines(cells: pl.DataFrame, lines: list[int]) -> pl.DataFrame:
    return cells.filter(~pl.col(LINE).is_in(lines)) if lines else cells


def _refuse_totals_row(file: str, rows: pl.DataFrame) -> None:
    first_cell = rows.row(-1)[1] if rows.height and rows.width > 1 else None
    if isinstance(first_cell, str) and column_name(first_cell[:20]) in TOTALS:
        raise NotemartError(f"{file}, line {rows[LINE][-1]}: this is a row of totals. Remove it.")
