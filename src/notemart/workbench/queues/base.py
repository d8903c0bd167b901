"""What the screens ask of any queue, and what Review asks of a queue of charts."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import polars as pl

from notemart.core.errors import NotemartError
from notemart.review.charts import ReviewTask
from notemart.review.verdict_log import UNSURE, Use, Verdict
from notemart.workbench.state import OpenStudy


class Opinion(NamedTuple):
    """What someone or something says of a chart."""

    source: str
    answer: str
    comment: str = ""


class WaitingList(ABC):
    """Hands out charts or reports. It is made anew for each request, so whatever is costly belongs in `study.kept`."""

    kind: ClassVar[str]  # its name in addresses
    title: ClassVar[str]
    purpose: ClassVar[str]  # a sentence for the list of tasks

    @property
    @abstractmethod
    def sample(self) -> str:
        """The name under which its verdicts are stored."""

    @abstractmethod
    def waiting(self, reviewer: str) -> Sequence[str]:
        """The cases that this reviewer could read now, the next one first."""

    @abstractmethod
    def why_empty(self) -> str:
        """Why no chart waits, and what to do next."""

    def left(self, reviewer: str) -> int | None:
        """How many charts wait. None suits a queue that has no set end."""
        return len(self.waiting(reviewer))

    def readers_wanted(self, case_id: str) -> int:
        """How many more reviewers should read a waiting chart."""
        return 1

    def next_case(self, reviewer: str, open_charts: Mapping[str, str]) -> str | None:
        """The first waiting case that other reviewers do not have open. A reload keeps the reviewer's own."""
        waiting = self.waiting(reviewer)
        if open_charts.get(reviewer) in waiting:
            return open_charts[reviewer]
        taken = [case_id for name, case_id in open_charts.items() if name != reviewer]
        return next((case_id for case_id in waiting if taken.count(case_id) < self.readers_wanted(case_id)), None)


class Queue(WaitingList):
    use: ClassVar[Use]
    settles: ClassVar[bool] = False

    def __init__(self, study: OpenStudy, task: ReviewTask) -> None:
        self.study, self.task = study, task

    @abstractmethod
    def cases(self) -> pl.Series:
        """The ids of all the cases on which it takes verdicts, read or not."""

    def is_listed(self) -> bool:
        """Whether the list of tasks shows it."""
        return True

    def opinions(self, case_id: str) -> list[Opinion]:
        """What is shown beside the chart. A blind queue shows nothing."""
        return []

    def details(self, case_id: str) -> dict[str, Any]:
        """Further fields of a verdict on this case."""
        return {}

    def verdicts(self) -> pl.DataFrame:
        """The standing verdicts of its sample."""
        return self.study.verdicts().filter(use=self.use, sample=self.sample)

    def own_verdicts(self, reviewer: str) -> pl.DataFrame:
        own = self.verdicts().filter(reviewer=reviewer, settles=self.settles)
        return own.filter(pl.col("case_id").is_in(self.cases().implode()))

    def record(self, reviewer: str, case_id: str, value: str, comment: str) -> None:
        """The verdict is on the disk when this returns."""
        if value not in (*self.task.labels, UNSURE):
            raise NotemartError("That is not one of the task's classes. Reload the page.")
        if case_id not in self.cases():
            raise NotemartError("This chart is no longer in the queue. Reload the page.")
        self.study.log.append([self._verdict(reviewer, case_id, value=value, comment=comment, **self.details(case_id))])

    def undo(self, reviewer: str) -> Verdict:
        """Takes back the reviewer's last verdict that still stands, and returns it."""
        own = self.own_verdicts(reviewer)
        if own.is_empty():
            raise NotemartError("You have no verdict in this queue to take back.")
        last = self._verdict(**own.select("reviewer", "case_id", "value", "comment", "round").row(-1, named=True))
        if not self.settles and self.verdicts().filter(case_id=last.case_id, settles=True).height:
            raise NotemartError("Its chart has been settled since. The settlement can be undone under Disagreements.")
        self.study.log.append([last.model_copy(update={"value": None, "comment": ""})])
        return last

    def _verdict(self, reviewer: str, case_id: str, **fields: Any) -> Verdict:
        return Verdict(
            use=self.use,
            sample=self.sample,
            task=self.task.name,
            case_id=case_id,
            fingerprint=self.study.fingerprint(case_id),
            reviewer=reviewer,
            settles=self.settles,
            rules=self.task.rules,
            **fields,
        )
