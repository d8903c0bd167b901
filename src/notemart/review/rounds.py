"""Stored rounds of verdicts, which are never overwritten.

Where ids are row numbers, a verdict is bound to its case's fingerprint. A round from release 0.1.0 has no such column,
so its fingerprints stand in a bindings file beside it.
"""

from collections.abc import Mapping
from pathlib import Path

import polars as pl

from notemart.core.errors import NotemartError
from notemart.core.files import private_folder, written_once
from notemart.inputs.formats import read_file
from notemart.inputs.settings import File
from notemart.inputs.table import Table
from notemart.review.fingerprints import FINGERPRINT_SCHEMA
from notemart.review.verdict_log import UNSURE, VerdictLog

ROUND_COLUMNS = ["case_id", "task", "value", "suggested", "labeller", "fingerprint"]
UNKNOWN = "unknown"  # the fingerprint of no case


def rounds_folder(out: Path) -> Path:
    return out / "corrections" / "v1"


def round_files(out: Path) -> list[Path]:
    return sorted(rounds_folder(out).glob("round-*.csv"))


def stored_rounds(out: Path, class_names: Mapping[str, Mapping[str, str]]) -> list[Table]:
    """The imported rounds, and those that were read in the workbench. `class_names` has each task's, by label."""
    logged = logged_corrections(out)
    # The log holds labels, and a round holds classes. They differ, and can clash, as when the classes are 1 and 2.
    for task, names in class_names.items():
        answers = pl.col("value", "suggested")
        logged = logged.with_columns(pl.when(task=task).then(answers.replace(names)).otherwise(answers))
    tables = [Table(VerdictLog(out).path.name, logged, File())] if logged.height else []
    for path in round_files(out):
        table = _read_round(path)
        if _bindings_file(path).exists():
            bindings = pl.read_csv(_bindings_file(path), schema=FINGERPRINT_SCHEMA)
            rows = table.rows.join(bindings, on="case_id", how="left")
            table = Table(table.file, rows.with_columns(pl.col("fingerprint").fill_null(UNKNOWN)), table.options)
        tables.append(table)
    return tables


def logged_corrections(out: Path) -> pl.DataFrame:
    """Each reviewer's last word on each doubted label in each round, as the rows of a stored round."""
    last = {
        (entry.task, entry.fingerprint or entry.case_id, entry.reviewer, entry.round): entry
        for entry in VerdictLog(out).entries()
        if entry.use == "correct"
    }
    rows = [
        vars(entry) | {"labeller": entry.reviewer, "round": entry.round or 1}
        for entry in last.values()
        if entry.value not in (None, UNSURE)
    ]
    return pl.DataFrame(rows, {**dict.fromkeys(ROUND_COLUMNS, pl.String), "round": pl.Int32})


def store_round(out: Path, verdicts: pl.DataFrame, last_built_round: int) -> int:
    """Stores the verdicts as a round after every stored or built one, and returns its number."""
    numbers = [last_built_round, *logged_corrections(out)["round"]]
    for path in round_files(out):
        stored = pl.read_csv(path, infer_schema=False)
        compared = [name for name in ROUND_COLUMNS if name in stored.columns]
        if stored.select(compared).equals(verdicts.select(compared)):
            raise NotemartError(f"These verdicts are already stored, in {path}.")
        numbers.append(round_number(path))
    number = max(numbers) + 1
    private_folder(rounds_folder(out).parent)
    with written_once(rounds_folder(out) / f"round-{number:03}.csv") as partial:
        verdicts.with_columns(round=number).write_csv(partial)
    return number


def round_number(round_file: Path) -> int:
    return int(round_file.stem.removeprefix("round-"))


def unbound_rounds(out: Path) -> list[Path]:
    """The rounds that have neither fingerprints nor a bindings file."""
    return [
        path
        for path in round_files(out)
        if "fingerprint" not in _read_round(path).columns and not _bindings_file(path).exists()
    ]


def bind_round(round_file: Path, fingerprints: pl.DataFrame) -> None:
    """Stores the fingerprints of the cases that a round names."""
    with written_once(_bindings_file(round_file)) as partial:
        fingerprints.join(_read_round(round_file).rows, on="case_id", how="semi").write_csv(partial)


def _read_round(path: Path) -> Table:
    return read_file(path, File(quoted=True), ROUND_COLUMNS)


def _bindings_file(round_file: Path) -> Path:
    return round_file.with_name(round_file.name.replace("round-", "bindings-"))
