"""Reads CSV, xlsx and Parquet files. Cells of the first two stay text, exactly as they were saved."""

import csv
import gzip
import io
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import fastexcel
import polars as pl

from notemart import limits
from notemart.errors import NotemartError, counted, nearest
from notemart.inputs.decoding import decoded
from notemart.study.sources import File

EXTENSIONS = (".csv", ".csv.gz", ".tsv", ".tsv.gz", ".parquet", ".xlsx")
BESIDE_REPORTS = ("labels", "reference_values", "label_corrections")
DELIMITERS = ",;\t|"
HEADER_SEARCH_ROWS = 30
BATCH_ROWS = 20_000
LINE = "_line"

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Table:
    """A file's rows. The extra column `_line` says where each one starts."""

    file: str
    rows: pl.DataFrame
    options: File
    semicolons: bool = False


def column_name(heading: str) -> str:
    """`Case ID`, `case-id` and `CASE_ID` are all `case_id`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", heading).lower()).strip("_")


def find_file(folder: Path, name: str) -> Path | None:
    """The file of that name, in any letter case, with or without its extension."""
    wanted = folder / name
    spellings = {wanted.name.lower() + extension for extension in ("", *EXTENSIONS)}
    found = sorted(
        path
        for path in wanted.parent.glob("*")
        if path.name.lower() in spellings and (path.is_file() or _text_files(path))
    )
    if len(found) > 1:
        raise NotemartError(
            f"Both {found[0].name} and {found[1].name} could be '{name}'. Remove one, or give a `path` under `files`."
        )
    return found[0] if found else None


def read_table(path: Path, options: File, expected: Collection[str]) -> Table:
    """`expected` holds likely column names, by which the header row and the delimiter are found."""
    readers = {".parquet": _read_parquet, ".xlsx": _read_xlsx}
    _require_within_limit(
        path.name, sum(one.stat().st_size for one in (_text_files(path) if path.is_dir() else [path]))
    )
    if path.is_dir():
        return _read_folder(path, options)
    if path.suffix.lower() in (".xls", ".ods", ".zip", ".json"):
        raise NotemartError(f"{path.name} is in a format that is not read. Save it as CSV, xlsx or Parquet.")
    try:
        table = readers.get(path.suffix.lower(), _read_delimited)(path, options, expected)
    except (OSError, EOFError, zlib.error, pl.exceptions.PolarsError, fastexcel.FastExcelError) as error:
        cause = "it may not be opened" if isinstance(error, PermissionError) else "it is damaged or of another format"
        raise NotemartError(f"{path.name} cannot be read: {cause}.") from None
    _refuse_totals_row(table)
    return table


def _require_within_limit(file: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise NotemartError(
            f"{file} is over the limit of {limits.FILE_BYTES // 10**9} GB a file. "
            "Keep only the rows that the study needs, or split it and list the parts under `inputs`."
        )


def _text_files(folder: Path) -> list[Path]:
    found = (path for path in folder.glob("*") if path.suffix.lower() == ".txt" and path.is_file())
    return sorted(path for path in found if not path.name.startswith("."))


def holds_only_reports(folder: Path) -> bool:
    """Whether a folder has .txt files, and no table that could hold the notes or cases instead."""
    tables = (path.name.lower() for path in folder.glob("*") if path.name.lower().endswith(EXTENSIONS))
    has_tables = any(name.partition(".")[0] not in BESIDE_REPORTS for name in tables)
    return not has_tables and any(path.suffix.lower() == ".txt" for path in folder.glob("*"))


def _read_folder(folder: Path, options: File) -> Table:
    """Each .txt file is a note, whose id is its name without the extension."""
    rows = [
        (line, path.stem, decoded(path.read_bytes(), path.name, options.encoding))
        for line, path in enumerate(_text_files(folder), 1)
    ]
    notes = pl.DataFrame(rows, {LINE: pl.UInt32, "note_id": pl.String, "text": pl.String}, orient="row")
    return Table(f"the folder {folder.name}", _named(notes, ["note_id", "text"], folder.name), options)


def _read_parquet(path: Path, options: File, expected: Collection[str]) -> Table:
    rows = pl.read_parquet(path, glob=False).with_columns(
        (pl.selectors.categorical() | pl.selectors.enum()).cast(pl.String), pl.selectors.duration().dt.total_seconds()
    )
    return Table(path.name, _named(rows.with_row_index(LINE, 1), rows.columns, path.name), options)


def _read_xlsx(path: Path, options: File, expected: Collection[str]) -> Table:
    book = fastexcel.read_excel(path)
    if options.sheet and options.sheet not in book.sheet_names:
        raise NotemartError(f"{path.name} has no sheet '{options.sheet}'. {nearest(options.sheet, book.sheet_names)}")
    sheets = {
        name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
        for name in ([options.sheet] if options.sheet else book.sheet_names)
    }
    headers = {name: _best_header(cells.iter_rows(), expected) for name, cells in sheets.items()}
    best, *others = sorted(headers, key=lambda name: headers[name][0], reverse=True)
    (matches, width), position = headers[best]
    if not width:
        raise NotemartError(f"{path.name} is empty.")
    if others and headers[others[0]][0][1] and headers[others[0]][0][0] == matches:
        raise NotemartError(f"{path.name}: sheets '{best}' and '{others[0]}' both fit. Give its `sheet` under `files`.")
    rows = sheets[best].with_row_index(LINE, 1).slice(position + 1)
    return Table(path.name, _named(rows, sheets[best].row(position), path.name), options)


def _read_delimited(path: Path, options: File, expected: Collection[str]) -> Table:
    if path.suffix.lower() == ".gz":
        with gzip.open(path) as packed:
            _require_within_limit(path.name, packed.seek(limits.FILE_BYTES + 1))
    raw = gzip.decompress(path.read_bytes()) if path.suffix.lower() == ".gz" else path.read_bytes()
    raw = decoded(raw, path.name, options.encoding).encode()

    def lines() -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8", newline="")

    top = list(islice(lines(), HEADER_SEARCH_ROWS))
    headers = {
        delimiter: _best_header((next(csv.reader([line], delimiter=delimiter)) for line in top), expected)
        for delimiter in DELIMITERS
    }
    delimiter = max(headers, key=lambda delimiter: headers[delimiter][0])
    (_, width), position = headers[delimiter]
    if not width:
        raise NotemartError(f"{path.name} is empty.")
    records = _records(islice(lines(), position, None), delimiter, position, path.name)
    *heading, _ = next(records)
    schema = {str(column): pl.String for column in range(len(heading))} | {LINE: pl.UInt32}
    batches = [pl.DataFrame(schema=schema)]
    while batch := list(islice(records, BATCH_ROWS)):
        batches.append(pl.DataFrame(batch, schema=schema, orient="row"))
    return Table(path.name, _named(pl.concat(batches), heading, path.name), options, semicolons=delimiter == ";")


def _records(lines: Iterable[str], delimiter: str, lines_above: int, file: str) -> Iterator[list]:
    """The header, then each row, with its first line's number as an extra cell."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    width, line, ragged = 0, lines_above + 1, []
    try:
        for cells in reader:
            width = width or len(cells)
            if len(cells) == width:
                yield [*cells, line]
            elif "".join(cells).strip():
                ragged.append((line, len(cells)))
            line = lines_above + reader.line_num + 1
    except csv.Error:
        if not ragged:
            raise NotemartError(
                f"{file}, line {line}: a quote is not closed, or a quote inside a quoted cell is not doubled."
            ) from None
    if ragged:
        raise NotemartError(
            f"{file}, line {ragged[0][0]}: the row has {counted(ragged[0][1], 'cell')} but the header has {width} "
            f"({counted(len(ragged), 'such row')}). Quote cells that hold the delimiter, and remove other lines."
        )


def _best_header(rows: Iterable[Sequence[str | None]], expected: Collection[str]) -> tuple[tuple[int, int], int]:
    """How well the likeliest header fits (known names, then filled cells), and its position."""
    fits = [
        (len(set(names) & set(expected)), len(names))
        for row in islice(rows, HEADER_SEARCH_ROWS)
        for names in [[column_name(cell[:200]) for cell in row if cell and cell.strip()]]
    ]
    most = max(fits, default=(0, 0))
    # Among rows with equally many known names, the first is the header, unless it is a lone title.
    position = next((n for n, fit in enumerate(fits) if fit[0] == most[0] and fit[1] >= min(2, most[1])), 0)
    return (fits[position] if fits else most), position


def _named(rows: pl.DataFrame, heading: Sequence[str | None], file: str) -> pl.DataFrame:
    """Name the columns, turn blank cells into nulls, and drop what is wholly empty."""
    names = [column_name(cell or "") for cell in heading]
    for name, count in Counter(names).items():
        if name and count > 1:
            raise NotemartError(f"{file}: {count} columns are named '{name}'. Rename all but one.")
    columns = [rows[LINE]]
    for position, (name, cells) in enumerate(zip(names, rows.drop(LINE).iter_columns(), strict=True)):
        if cells.dtype == pl.String:
            cells = cells.set(~cells.str.contains(r"\S").fill_null(True), None)
        if name:
            columns.append(cells.alias(name))
        elif cells.count() and any(names[:position]) and not any(names[position:]):
            line = rows[LINE].filter(cells.is_not_null())[0]
            raise NotemartError(f"{file}, line {line}: column {position + 1} has a value but no heading.")
    return pl.DataFrame(columns).filter(pl.any_horizontal(pl.exclude(LINE).is_not_null(), pl.lit(False)))


def _refuse_totals_row(table: Table) -> None:
    first_cell = table.rows.row(-1)[1] if table.rows.height else None
    if isinstance(first_cell, str) and column_name(first_cell[:20]) in ("total", "totals", "grand_total", "sum"):
        raise NotemartError(f"{table.file}, line {table.rows[LINE][-1]}: this is a row of totals. Remove it.")
