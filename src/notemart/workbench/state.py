"""What the workbench holds in memory: the last build, the files beside it, and who is reading which chart."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock, Thread
from typing import Any, TypeVar

import polars as pl

from notemart.core.errors import NotemartError
from notemart.review.charts import Chart
from notemart.review.given_labels import READINGS, given_readings
from notemart.review.reports.reports import Reports
from notemart.review.reports.samples import ReportSample, draw_files, latest_sample
from notemart.review.reports.verdicts import ValueLog, ValueVerdict, standing_verdicts
from notemart.review.samples import Sample, samples_folder, stored_samples
from notemart.review.verdict_log import VerdictLog
from notemart.runner.command import BuildCommand
from notemart.runner.warehouse import is_built_in
from notemart.steps.built_study import BuiltStudy, read_built_study
from notemart.workbench.note_index import NoteIndex
from notemart.workbench.rebuild import Rebuild

T = TypeVar("T")
NO_SAMPLE = "This task has no validation sample yet. Draw one under Tasks."
CHARTS_KEPT = 32
CLAIM_SECONDS = 30 * 60  # after which a chart that was left open goes to another reviewer


class OpenStudy:
    """One build, with the samples and verdicts that are on the disk now."""

    def __init__(
        self, built: BuiltStudy, out: Path, built_at: datetime, earlier_index: NoteIndex | None = None
    ) -> None:
        self.built, self.out, self.built_at = built, out, built_at
        self.chart = lru_cache(CHARTS_KEPT)(self._chart)
        self.log, self.value_log = VerdictLog(out), ValueLog(out)
        self.index = NoteIndex(built.charts, earlier_index)
        self._kept: dict[str, tuple[object, Any]] = {}

    def kept(self, name: str, make: Callable[[], T], version: object = None) -> T:
        """What `make` gives, which is made again only for another `version` or another build."""
        if name not in self._kept or self._kept[name][0] != version:
            self._kept[name] = (version, make())
        return self._kept[name][1]

    def verdicts(self) -> pl.DataFrame:
        """The standing verdicts of all samples."""
        return self.kept("verdicts", lambda: self.log.standing(self.built.fingerprints), _stamp(self.log.path))

    def samples(self) -> list[Sample]:
        draws = sorted(samples_folder(self.out).glob("*/draw-*"))
        return self.kept("samples", lambda: stored_samples(self.out, self.built.fingerprints), draws)

    def latest_sample(self, task: str) -> Sample | None:
        return next((sample for sample in reversed(self.samples()) if sample.task == task), None)

    def sample_of(self, task: str) -> Sample:
        if not (sample := self.latest_sample(task)):
            raise NotemartError(NO_SAMPLE)
        return sample

    def reviewers(self) -> list[str]:
        of_charts = self.kept("reviewers", self.log.reviewers, _stamp(self.log.path))
        return sorted({*of_charts, *(entry.reviewer for entry in self._value_entries())})

    def value_verdicts(self, reports: Reports) -> list[ValueVerdict]:
        """The standing verdicts on the reports of one type."""
        return self.kept(
            f"verdicts on {reports.name}",
            lambda: standing_verdicts(self._value_entries(), reports.name, reports.notes)[0],
            _stamp(self.value_log.path),
        )

    def report_sample(self, reports: Reports) -> ReportSample | None:
        make = partial(latest_sample, self.out, reports.name, reports.notes)
        return self.kept(f"sample of {reports.name}", make, draw_files(self.out))

    def given_readings(self, task: str) -> pl.DataFrame:
        """The verdicts that the labels input has on the task's latest sample."""
        if not (sample := self.latest_sample(task)):
            return READINGS.to_frame()
        make = partial(given_readings, sample, self.samples(), self.built.task(task).labels_input)
        return self.kept(f"given readings of {sample.name}", make, len(sample.draws))

    def fingerprint(self, case_id: str) -> str | None:
        return next(iter(self.built.fingerprints.filter(case_id=case_id)["fingerprint"]), None)

    def current_id(self, case_id: str, fingerprint: str | None) -> str:
        """Where ids are row numbers, a build may have moved them since a chart was shown."""
        if not fingerprint:
            return case_id
        moved_to = self.built.fingerprints.filter(fingerprint=fingerprint)["case_id"]
        if moved_to.is_empty():
            raise NotemartError("A new build has changed this chart. Reload the page.")
        return moved_to[0]

    def _value_entries(self) -> list[ValueVerdict]:
        return self.kept("value entries", self.value_log.entries, _stamp(self.value_log.path))

    def _chart(self, task: str, case_id: str) -> Chart:
        return self.built.charts.chart(case_id, self.built.task(task).term_rules)


class Claims:
    """The chart that each reviewer has open in each sample."""

    def __init__(self) -> None:
        self._open: dict[tuple[str, str], tuple[str, float]] = {}

    def claim(self, sample: str, reviewer: str, case_id: str | None) -> None:
        self._open.pop((sample, reviewer), None)
        if case_id is not None:
            self._open[sample, reviewer] = (case_id, time.monotonic() + CLAIM_SECONDS)

    def open_charts(self, sample: str) -> dict[str, str]:
        """Each reviewer's case."""
        return {
            reviewer: case_id
            for (claimed_in, reviewer), (case_id, until) in list(self._open.items())
            if claimed_in == sample and time.monotonic() < until
        }


class Workbench:
    """Lives as long as the server. The warehouse is open only while it is being read into memory."""

    def __init__(self, warehouse: Path, out: Path) -> None:
        self.warehouse, self.out = warehouse, out
        self._read_stamp = _stamp(warehouse)
        self.study = self._read()
        self.rebuild = Rebuild(self.study.out, self.take_up_build)
        self.claims = Claims()
        self.handing_out = Lock()  # held while a chart is chosen and claimed, so that two reviewers get different ones
        self._reading = Lock()

    def current(self) -> OpenStudy:
        """The build in memory. A newer one is read in the background, so that no reviewer waits for it."""
        if _stamp(self.warehouse) != self._read_stamp and not self._reading.locked():
            Thread(target=self.take_up_build, daemon=True).start()
        return self.study

    def newest(self) -> OpenStudy:
        """Waits for a newer build to be read, for a page that must not show the figures of an old one."""
        self.take_up_build()
        return self.study

    def take_up_build(self) -> None:
        # A plain dbt build locks the warehouse while it runs. A later request tries again.
        with self._reading, suppress(NotemartError):
            if (stamp := _stamp(self.warehouse)) != self._read_stamp:
                self.study = self._read(self.study.index)
                self._read_stamp = stamp

    def build_command(self) -> BuildCommand | None:
        return BuildCommand.recorded(self.out) if is_built_in(self.warehouse, self.out) else None

    def _read(self, earlier_index: NoteIndex | None = None) -> OpenStudy:
        built = read_built_study(self.warehouse)
        built_at = datetime.fromtimestamp(self.warehouse.stat().st_mtime, UTC)
        return OpenStudy(built, self.out, built_at, earlier_index)


def _stamp(path: Path) -> tuple[int, int] | None:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size
