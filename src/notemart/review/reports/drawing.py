"""Draws reports at random, by patient, so that every report has the same chance and any first part is a sample too."""

from collections import defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

import polars as pl

from notemart.core.errors import NotemartError, counted
from notemart.core.files import written_once
from notemart.review.reports.reports import Reports
from notemart.review.reports.samples import StoredDraw, latest_sample, private_reports_folder
from notemart.review.samples import sample_name
from notemart.review.verdict_log import now

LARGEST_GROUP = 5  # of one patient's reports that are drawn together, so that a long stay cannot fill a sample


class ReportDraw(NamedTuple):
    sample: str
    number: int
    stored: StoredDraw
    patients: int
    added_since: int  # the reports that the study has gained since the sample's first draw

    @property
    def description(self) -> str:
        drawn = f"{counted(len(self.stored.drawn), 'report')} of {counted(self.patients, 'patient')}"
        description = f"{drawn}, at random from {self.stored.population:,}."
        if self.added_since > 0:
            description += (
                f" The study has gained {counted(self.added_since, 'report')} since the first draw, which had no"
                " chance in it. For figures that stand for those too, start a new sample."
            )
        return description


def plan_reports(reports: Reports, out: Path, size: int, seed: int, is_new: bool = False) -> ReportDraw:
    """To start the type's sample, or grow it by `size` reports. The last patient's group is not cut short."""
    if size < 1:
        raise NotemartError("Draw at least 1 report.")
    if reports.notes.is_empty():
        raise NotemartError(f"The last build has no {reports.name} report. Check the study's `note_types`.")
    latest = latest_sample(out, reports.name, reports.notes)
    grown = None if is_new else latest
    sample_number = grown.number if grown else 1 + (latest.number if latest else 0)
    name, number = sample_name(reports.name, sample_number), 1 + len(grown.draws if grown else [])
    undrawn = reports.notes.remove(pl.col("note_id").is_in(grown.note_ids if grown else []))
    if undrawn.is_empty():
        raise NotemartError(f"The sample {name} already holds every report.")

    drawn: list[tuple[str, str]] = []
    patients = set()
    for patient_id, group in _shuffled_groups(undrawn, Random(f"{seed} {name} {number}")):
        if len(drawn) >= size:
            break
        drawn += group
        patients.add(patient_id)
    population = reports.notes.height
    stored = StoredDraw(
        report=reports.name, sample_number=sample_number, drawn_at=now(), seed=seed, population=population, drawn=drawn
    )
    return ReportDraw(name, number, stored, len(patients), population - grown.draws[0].population if grown else 0)


def store_reports(out: Path, draw: ReportDraw) -> None:
    with written_once(private_reports_folder(out) / draw.sample / f"draw-{draw.number:03}.json") as partial:
        partial.write_text(draw.stored.model_dump_json(indent=1), encoding="utf-8")


def _shuffled_groups(notes: pl.DataFrame, random: Random) -> list[tuple[str, list[tuple[str, str]]]]:
    by_patient = defaultdict(list)
    for patient_id, note_id, text_hash in notes.select("patient_id", "note_id", "text_hash").sort("note_id").rows():
        by_patient[patient_id].append((note_id, text_hash))
    groups = []
    for patient_id, own in by_patient.items():
        random.shuffle(own)
        groups += [(patient_id, own[start : start + LARGEST_GROUP]) for start in range(0, len(own), LARGEST_GROUP)]
    random.shuffle(groups)
    return groups
