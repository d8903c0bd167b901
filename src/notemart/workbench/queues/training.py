"""A task's training sample, which is drawn as it is read."""

from collections.abc import Mapping
from functools import cached_property

import polars as pl

from notemart.review.samples import cases_of_same_patients, training_name
from notemart.review.training import offers_by_rule
from notemart.review.verdict_log import chart_verdicts
from notemart.workbench.queues.base import Queue
from notemart.workbench.refitting import OFFERS, Evidence, Refitter


class Training(Queue):
    kind = "training"
    title = "Training"
    purpose = "Read the charts that teach a text model the most. These verdicts train, and never evaluate."
    use = "train"

    @property
    def sample(self) -> str:
        return training_name(self.task.name)

    def cases(self) -> pl.Series:
        return self.task.cases["case_id"]

    def left(self, reviewer: str) -> None:
        return None

    def waiting(self, reviewer: str) -> list[str]:
        verdicts = self._labels()
        if (offers := self.refitter.offers(Evidence(verdicts, self.reserved))) is not None:
            return offers
        without_notes = self.task.cases.join(self.study.built.charts.note_rows, on="case_id", how="anti")["case_id"]
        return offers_by_rule(self.task, verdicts, {*self.reserved, *without_notes}, OFFERS)

    def next_case(self, reviewer: str, open_charts: Mapping[str, str]) -> str | None:
        """A reload keeps the reviewer's chart, even if a refit no longer offers it."""
        offered, own = super().next_case(reviewer, open_charts), open_charts.get(reviewer)
        is_unread = own is not None and own in self.cases() and own not in self.verdicts()["case_id"]
        return own if is_unread and own not in self.reserved else offered

    def why_empty(self) -> str:
        if self.study.built.charts.notes.is_empty():
            return "Training needs notes, and the last build has none."
        return (
            "No chart is left to learn from. Each has a label or a verdict, has no words or the same as one that was "
            "read, is open to another reviewer, or is kept for validation. Rebuild under Progress to train on them."
        )

    @property
    def refitter(self) -> Refitter:
        index, seed = self.study.index, self.study.built.build.study.seed
        return self.study.kept(f"refitter of {self.task.name}", lambda: Refitter(self.task, index, seed))

    @cached_property
    def reserved(self) -> set[str]:
        """The cases of every patient whom any validation sample drew."""
        drawn = (case_id for sample in self.study.samples() for case_id in sample.drawn["case_id"])
        return cases_of_same_patients(drawn, self.study.built.patients)

    def _labels(self) -> dict[str, str | None]:
        return dict(chart_verdicts(self.verdicts()).select("case_id", "label").iter_rows())
