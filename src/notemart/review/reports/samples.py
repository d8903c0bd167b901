"""Stored random samples of reports. Each draw is a file that is never overwritten, and a sample grows by another."""

from pathlib import Path
from typing import Literal, NamedTuple

import polars as pl
from pydantic import BaseModel, ValidationError

from notemart.core.errors import NotemartError
from notemart.core.files import private_folder
from notemart.review.reports.texts import current_ids
from notemart.review.samples import private_samples_folder, samples_folder

FOLDER = "reports"


class StoredDraw(BaseModel, frozen=True):
    format_version: Literal[1] = 1
    report: str
    sample_number: int
    drawn_at: str
    seed: int
    population: int  # the reports of its type at this draw
    drawn: list[tuple[str, str]]  # each report's id and the hash of its text, in the order of reading


class ReportSample(NamedTuple):
    name: str
    draws: list[StoredDraw]
    note_ids: list[str]  # in the order of reading. A report that has changed or gone has left the sample

    @property
    def number(self) -> int:
        return self.draws[0].sample_number


def reports_folder(out: Path) -> Path:
    return samples_folder(out) / FOLDER


def private_reports_folder(out: Path) -> Path:
    return private_folder(private_samples_folder(out) / FOLDER)


def draw_files(out: Path) -> list[Path]:
    return sorted(reports_folder(out).glob("*/draw-*.json"))


def report_files(out: Path) -> list[Path]:
    """The files of every draw, and the log of verdicts."""
    return [*draw_files(out), *reports_folder(out).glob("*.jsonl")]


def latest_sample(out: Path, report: str, notes: pl.DataFrame) -> ReportSample | None:
    """`notes` has the `note_id` and `text_hash` of the type's reports."""
    of_report = {path: draw for path in draw_files(out) if (draw := _read_draw(path)).report == report}
    if not of_report:
        return None
    folder = max(of_report, key=lambda path: of_report[path].sample_number).parent
    draws = [draw for path, draw in of_report.items() if path.parent == folder]
    note_ids = current_ids((stored for draw in draws for stored in draw.drawn), notes)
    return ReportSample(folder.name, draws, [note_id for note_id in dict.fromkeys(note_ids) if note_id is not None])


def _read_draw(path: Path) -> StoredDraw:
    try:
        return StoredDraw.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        raise NotemartError(f"The sample in {path} is damaged. Restore that file from a backup.") from None
