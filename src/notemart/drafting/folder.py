"""Finds the tables of a data folder, and reads them as a build would."""

import gzip
import os
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import fastexcel

from notemart.core.decoding import decoded
from notemart.core.errors import NotemartError
from notemart.drafting.profiles import DataTable
from notemart.inputs.contract import CONTRACTS
from notemart.inputs.delimited import read_delimited
from notemart.inputs.files import (
    LITTER,
    LITTER_PREFIXES,
    MARKS_OF_A_PROGRAM,
    NOTE_EXTENSIONS,
    holds_only_reports,
    read_table,
)
from notemart.inputs.formats import EXTENSIONS, NOT_READ, format_not_read
from notemart.inputs.settings import File
from notemart.inputs.table import Table, column_name

PROFILED_BYTES = 50_000_000  # of a larger CSV file, only this much is read
DELIMITED = (".csv", ".tsv", ".csv.gz", ".tsv.gz")
# By these a header is told from the title rows above it.
LIKELY_HEADINGS = ("id", "text", "label", "age", "sex", "gender", "mrn", "case_id", "note_id", "patient_id")


@dataclass
class Folder:
    path: Path
    tables: list[DataTable] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)  # each file, with the reason


def read_folder(path: Path) -> Folder:
    if not path.is_dir():
        raise NotemartError(f"The data folder {path} does not exist.")
    folder = Folder(path)
    for found in _table_paths(path):
        relative = found.relative_to(path).as_posix()
        try:
            for stem, table, is_cut_short in _tables_at(found, is_data_folder=found == path):
                name = _free_name(stem, relative, {table.name for table in folder.tables})
                if not table.rows.height:
                    raise NotemartError(f"{table.file} has no rows.")
                folder.tables.append(DataTable(name, relative, table, is_cut_short))
        except NotemartError as error:
            folder.unreadable[relative] = str(error)
    if not folder.tables:
        raise NotemartError(
            "\n".join(folder.unreadable.values()) or f"{path} holds no CSV, xlsx, Parquet or .txt file."
        )
    return folder


def stem_of(path: Path | str) -> str:
    """A file's name without its extensions."""
    name = Path(path).name
    return next((name[: -len(ending)] for ending in EXTENSIONS if name.lower().endswith(ending)), name)


def _table_paths(data: Path) -> Iterator[Path]:
    """Each file that is a table, and each folder that is one: of notes, or of a table's parts."""
    if holds_only_reports(data) and not any(_is_table(path) for path in data.glob("*/*")):
        notes = data / "notes"
        yield notes if notes.is_dir() else data
        yield from sorted(filter(_is_table, data.iterdir()))
        return
    for parent, folders, names in os.walk(data, followlinks=True):
        here = Path(parent)
        folders[:] = sorted(name for name in folders if not _is_passed_over(here / name))
        files = [here / name for name in sorted(names) if not _is_passed_over(here / name)]
        if here != data and (_holds_notes(here) or _holds_parts(here, files, folders)):
            folders.clear()
            yield here
        else:
            yield from (file for file in files if _is_table(file) or file.suffix.lower() in (".xls", ".ods"))


def _is_table(path: Path) -> bool:
    return path.name.lower().endswith(EXTENSIONS) and not _is_passed_over(path)


def _is_passed_over(path: Path) -> bool:
    is_litter = path.name.lower() in LITTER or path.name.startswith(LITTER_PREFIXES)
    return is_litter or any((path / mark).exists() for mark in MARKS_OF_A_PROGRAM)


def _holds_notes(folder: Path) -> bool:
    files = [path for path in folder.rglob("*") if path.is_file()]
    return not any(map(_is_table, files)) and any(file.suffix.lower() in NOTE_EXTENSIONS for file in files)


def _holds_parts(folder: Path, files: list[Path], subfolders: list[str]) -> bool:
    """Whether it is named as an input, is partitioned, or has files whose names differ only in their numbers."""
    patterns = {re.sub(r"[\da-f-]{8,}|\d+", "", stem_of(file)) for file in files}
    is_numbered = len(patterns) == 1 and (len(files) > 1 or patterns <= {"part", "part-", "part_", ""})
    is_partitioned = bool(subfolders) and all("=" in name for name in subfolders)
    return is_partitioned or (bool(files) and (is_numbered or folder.name.lower() in CONTRACTS))


def _tables_at(path: Path, is_data_folder: bool) -> list[tuple[str, Table, bool]]:
    """Each table with its name, and whether it was cut short. A workbook has one for each sheet."""
    stem = "notes" if is_data_folder else stem_of(path)
    if path.suffix.lower() in NOT_READ:
        raise format_not_read(path)
    contract = CONTRACTS.get(stem.lower())
    expected = set(contract.columns if contract else ())
    try:
        return list(_read(path, stem, expected, is_data_folder))
    except NotemartError:
        # Only now, since a dictionary's row for `Gender` would pass for its header.
        return list(_read(path, stem, expected | set(LIKELY_HEADINGS), is_data_folder))


def _read(path: Path, stem: str, expected: set[str], is_data_folder: bool) -> Iterator[tuple[str, Table, bool]]:
    if len(sheets := _filled_sheets(path)) > 1:
        for sheet in sheets:
            yield sheet, read_table(path, File(sheet=sheet), expected), False
    elif start := _start_of_large_file(path):
        yield stem, read_delimited(decoded(start, path.name, None), path.name, File(), expected), True
    else:
        yield stem, read_table(path, File(), expected, is_data_folder), False


def _filled_sheets(path: Path) -> list[str]:
    if path.suffix.lower() != ".xlsx":
        return []
    try:
        book = fastexcel.read_excel(path)
        return [name for name in book.sheet_names if book.load_sheet(name, header_row=None, n_rows=1).width]
    except (OSError, fastexcel.FastExcelError):
        return []  # the reader says what is wrong with it


def _start_of_large_file(path: Path) -> bytes | None:
    """The first whole rows of a CSV file that is too large to read at once. None for any other."""
    if not (path.is_file() and path.name.lower().endswith(DELIMITED)):
        return None
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            start = file.read(PROFILED_BYTES)
    except (OSError, EOFError, zlib.error):
        return None  # the reader says what is wrong with it
    if len(start) < PROFILED_BYTES or b"\0" in start[:100]:  # UTF-16 cannot be cut at a byte
        return None
    # A line break ends a row only after an even number of quotes.
    end, quotes = len(start), start.count(b'"')
    while (line_break := start.rfind(b"\n", 0, end)) > 0:
        quotes -= start.count(b'"', line_break, end)
        end = line_break
        if quotes % 2 == 0:
            return start[: end + 1]
    return None


def _free_name(stem: str, path: str, taken: set[str]) -> str:
    """A name that SQL can use, and that no other table has."""
    name = column_name(stem) or "table"
    if name in taken:
        name = column_name(f"{Path(path).parent.name} {stem}")
    while name in taken:
        name += "_2"
    return name
