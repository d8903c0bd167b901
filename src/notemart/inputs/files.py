"""Finds the user's files, and reads a file or a whole folder as one table."""

import os
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import polars as pl

from notemart.core import scratch
from notemart.core.decoding import decoded
from notemart.core.errors import NotemartError, counted
from notemart.inputs.contract import CONTRACTS
from notemart.inputs.formats import EXTENSIONS, read_file, require_within_limit, scan_file
from notemart.inputs.settings import File
from notemart.inputs.table import LINE, Table, column_name, stacked, table_of

NOTE_EXTENSIONS = (".txt", ".text", ".md", ".rtf", ".html", ".htm", ".hl7")
# What operating systems, Office and Spark leave in a folder.
LITTER = ("thumbs.db", "desktop.ini", "__macosx", "_success", "_temporary", "_metadata", "_common_metadata")
LITTER_PREFIXES = (".", "~$", "_committed_", "_started_")
# What a data folder of reports can also hold: these tables, settings, and folders that have one of these files.
BESIDE_REPORTS = [name for name, contract in CONTRACTS.items() if contract.may_lie_among_notes]
SETTINGS = (".yml", ".yaml", ".json", "readme.md")
MARKS_OF_A_PROGRAM = (
    "cache/v1",
    "work/build.lock",
    "model.json",
    "model.safetensors",
    "pytorch_model.bin",
    "notemart.json",
    "pyvenv.cfg",
)


def find_file(folder: Path, name: str) -> Path | None:
    """The file or folder of that name, in any letter case, with or without its extension."""
    wanted = folder / name
    spellings = {wanted.name.lower() + extension for extension in ("", *EXTENSIONS)}
    found = sorted(path for path in wanted.parent.glob("*") if path.name.lower() in spellings)
    if len(found) > 1:
        found = [path for path in found if path.is_file() or any(map(_is_readable, files_in(path)))]
    if len(found) > 1:
        raise NotemartError(
            f"Both {found[0].name} and {found[1].name} could be '{name}'. Remove one, or give a `path` under `files`."
        )
    return found[0] if found else None


def read_table(path: Path, options: File, expected: Collection[str], is_data_folder: bool = False) -> Table:
    """`expected` holds likely column names, by which the header row and the delimiter are found."""
    if not path.is_dir():
        return read_file(path, options, expected)
    folder = f"the folder {path.name}"
    files = files_in(path, is_data_folder)
    require_within_limit(folder, sum(file.stat().st_size for file in files))
    are_notes = any(map(_is_note, files))
    is_read = _is_note if are_notes else _is_table
    if unread := [file.relative_to(path).as_posix() for file in files if not is_read(file)]:
        raise NotemartError(
            f"In {folder}, {counted(len(unread), 'file')} cannot be read: {', '.join(unread[:5])}"
            f"{' and more' if unread[5:] else ''}. A folder holds either notes ({', '.join(NOTE_EXTENSIONS)}) or "
            "the parts of one table. Save these as such, or move them out."
        )
    if not files:
        raise NotemartError(f"The folder {path.name} is empty.")
    if are_notes:
        return _read_notes(path, files, options)
    return stacked(folder, [_as_part(path, file, read_file(file, options, expected)) for file in files])


def scan_table(
    path: Path, options: File, expected: Collection[str], is_data_folder: bool, is_needed: Callable[[str], bool]
) -> Iterator[Table]:
    """As `read_table`, in pieces if it is large. These may lack columns that are not needed."""
    if not path.is_dir():
        yield from scan_file(path, options, expected, is_needed)
        return
    files = files_in(path, is_data_folder)
    if sum(file.stat().st_size for file in files) <= scratch.PIECE_BYTES or not all(map(_is_table, files)):
        yield read_table(path, options, expected, is_data_folder)
        return

    def parts_of(file: Path) -> Iterator[Table]:
        return (_as_part(path, file, piece) for piece in scan_file(file, options, expected, lambda column: True))

    # Every file's header is known first, so that all the pieces have the same columns.
    folder, firsts = f"the folder {path.name}", (next(parts_of(file)) for file in files)
    blanks = [replace(first, rows=first.rows.clear(), number_cells={}) for first in firsts]
    widest = max(blanks, key=lambda blank: len(blank.columns))
    header = replace(stacked(folder, blanks), file=widest.file)
    for file in files:
        for part in parts_of(file):
            yield stacked(folder, [header, part])


def holds_only_reports(folder: Path) -> bool:
    """Whether a folder has a file for each note, and no table that could hold the notes or cases instead."""
    if any(_is_table(path) and not _is_beside_reports(path) for path in folder.glob("*")):
        return False
    return any(map(_is_note, files_in(folder, is_data_folder=True)))


def files_in(folder: Path, is_data_folder: bool = False) -> list[Path]:
    def is_litter(name: str) -> bool:
        return name.lower() in LITTER or name.startswith(LITTER_PREFIXES)

    def is_program_folder(path: Path) -> bool:
        return is_data_folder and any((path / mark).exists() for mark in MARKS_OF_A_PROGRAM)

    def refuse(error: OSError) -> None:
        raise NotemartError(f"The folder {error.filename} may not be opened.")

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        folders[:] = [name for name in folders if not (is_litter(name) or is_program_folder(Path(parent, name)))]
        found += [Path(parent, name) for name in names if not is_litter(name)]
    return sorted(file for file in found if not (is_data_folder and _is_beside_reports(file)))


def _is_note(path: Path) -> bool:
    return path.suffix.lower() in NOTE_EXTENSIONS


def _is_table(path: Path) -> bool:
    return path.name.lower().endswith(EXTENSIONS)


def _is_readable(path: Path) -> bool:
    return _is_note(path) or _is_table(path)


def _is_beside_reports(path: Path) -> bool:
    name = path.name.lower()
    return name.endswith(SETTINGS) or (_is_table(path) and name.partition(".")[0] in BESIDE_REPORTS)


def _read_notes(folder: Path, files: list[Path], options: File) -> Table:
    """Each file is a note. Its id is its path in the folder, without the extension."""
    rows = []
    for line, file in enumerate(files, 1):
        path = file.relative_to(folder)
        text = decoded(file.read_bytes(), path.as_posix(), options.encoding)
        top_folder = path.parts[0] if len(path.parts) > 1 else None
        rows.append((line, path.with_suffix("").as_posix(), text, top_folder))
    columns = ["note_id", "text", "folder"]
    cells = pl.DataFrame(rows, {LINE: pl.UInt32} | dict.fromkeys(columns, pl.String), orient="row")
    return table_of(f"the folder {folder.name}", cells, columns, options)


def _as_part(folder: Path, file: Path, part: Table) -> Table:
    """A subfolder named `site=north` gives its rows that column, as in Hive and Spark."""
    path = file.relative_to(folder)
    partitions = (unquote(name).split("=", 1) for name in path.parts[:-1] if "=" in name)
    columns = {
        column_name(name): pl.lit(None if value == "__HIVE_DEFAULT_PARTITION__" else value, pl.String)
        for name, value in partitions
        if column_name(name) not in part.columns
    }
    return replace(part, file=path.as_posix(), rows=part.rows.with_columns(**columns))
