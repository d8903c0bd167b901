"""The labels that the models doubt, or on which earlier corrections differ."""

from functools import cached_property
from typing import Any

import polars as pl

from notemart.review.fingerprints import with_current_ids
from notemart.review.rounds import round_files, round_number
from notemart.workbench.queues.base import Opinion, Queue
from notemart.workbench.queues.validation import Validation

DISPUTED_RANK = 0


class Doubted(Queue):
    kind = "doubted"
    title = "Doubted labels"
    purpose = "Check the labels that the models doubt. The next build learns from your corrections."
    use = "correct"

    @property
    def sample(self) -> str:
        return f"{self.task.name}-doubted"

    @cached_property
    def items(self) -> pl.DataFrame:
        return self.study.built.doubted.filter(task=self.task.name)

    def cases(self) -> pl.Series:
        return self.items["case_id"]

    def waiting(self, reviewer: str) -> list[str]:
        verdicts = self.verdicts()
        since_build = verdicts.filter(pl.col("round") > self.study.built.last_round)
        # A chart's label and a model's answer must not be seen before it is read blind.
        still_blind = Validation(self.study, self.task).waiting(reviewer)
        left_out = {*since_build["case_id"], *self._imported_since_build(), *still_blind}
        is_unread = ~pl.col("case_id").is_in(verdicts["case_id"].implode())
        cases = self.items.filter(is_unread | (pl.col("rank") == DISPUTED_RANK))["case_id"]
        return [case_id for case_id in cases if case_id not in left_out]

    def opinions(self, case_id: str) -> list[Opinion]:
        label, suggested = self.items.filter(case_id=case_id).select("label", "suggested").row(0)
        said = {"Its label": label, "A model suggests": suggested}
        return [Opinion(source, self._class_name(answer)) for source, answer in said.items() if answer is not None]

    def details(self, case_id: str) -> dict[str, Any]:
        suggested = self.items.filter(case_id=case_id)["suggested"][0]
        stored = [round_number(path) for path in round_files(self.study.out)]
        return {
            "suggested": dict(zip(self.task.classes, self.task.labels, strict=True)).get(suggested, suggested),
            "round": 1 + max([self.study.built.last_round, *stored]),
        }

    def why_empty(self) -> str:
        if self.items.is_empty():
            return "No label is doubted. Doubts come from a build in which a model learns from the task's labels."
        return "No doubted label waits for you. Rebuild under Progress to apply the corrections."

    def _class_name(self, answer: str) -> str:
        """The queue holds a class's name, or its label if the task names no classes."""
        return answer if answer in self.task.classes else self.task.class_name(answer)

    def _imported_since_build(self) -> list[str]:
        built, cases = self.study.built, []
        for path in round_files(self.study.out):
            if round_number(path) > built.last_round:
                rows = pl.read_csv(path, infer_schema=False).filter(task=self.task.name)
                cases += with_current_ids(rows, built.fingerprints)["case_id"].to_list()
        return cases
