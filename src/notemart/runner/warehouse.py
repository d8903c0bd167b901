"""A build works in a warehouse of its own, which replaces the last good one only once it has published."""

import shutil
from pathlib import Path

from notemart.core.errors import NotemartError
from notemart.core.files import patiently, private_folder

# DuckDB names its catalog after the file, and views hold that name. So the two warehouses differ only in their folder.
FILE = "warehouse.duckdb"
UNFINISHED = "unfinished"
OUTGOING_TEXTS = "outgoing_texts.jsonl"


def last_good(work: Path) -> Path:
    return work / FILE


def start_warehouse(work: Path) -> Path:
    """Starting afresh leaves no deleted note in it, and no damage from a killed run."""
    discard_unfinished(work)
    return private_folder(work / UNFINISHED) / FILE


def keep_warehouse(work: Path) -> None:
    """The build's warehouse, which must be closed, becomes the last good one."""
    old, new = last_good(work), work / UNFINISHED / FILE
    try:
        _write_ahead_log(old).unlink(missing_ok=True)  # DuckDB would replay it into the new file
        patiently(new.replace, old)
    except PermissionError:
        raise NotemartError(
            f"The marts were published, but {old} cannot be replaced. Close the program that has it open, and build "
            "again. The costly results are in the cache."
        ) from None
    if _write_ahead_log(new).exists():  # a full disk stopped its last checkpoint
        patiently(_write_ahead_log(new).replace, _write_ahead_log(old))
    discard_unfinished(work)


def discard_unfinished(work: Path) -> None:
    folder = work / UNFINISHED
    try:
        if folder.exists():
            shutil.rmtree(folder)
    except PermissionError:
        raise NotemartError(f"{folder} cannot be removed. Close the program that has its warehouse open.") from None


def discard_leftovers(work: Path) -> None:
    """Removes the copies of notes that failed builds and dry runs leave."""
    discard_unfinished(work)
    (work / OUTGOING_TEXTS).unlink(missing_ok=True)


def _write_ahead_log(warehouse: Path) -> Path:
    return warehouse.with_name(f"{warehouse.name}.wal")


def is_built_in(warehouse: Path, out: Path) -> bool:
    """Whether `notemart build` keeps it in this output folder. A plain dbt build's is anywhere."""
    return warehouse.resolve().parent == (out / "work").resolve()
