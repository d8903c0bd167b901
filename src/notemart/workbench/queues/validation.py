"""The queues of a task's latest validation sample."""

from functools import cached_property

import polars as pl

from notemart.review.agreement import is_read_twice, stored_percent
from notemart.review.given_labels import merged_readings
from notemart.review.samples import sample_name
from notemart.review.verdict_log import UNNAMED, chart_verdicts
from notemart.workbench.queues.base import Opinion, Queue
from notemart.workbench.state import NO_SAMPLE


class Validation(Queue):
    """Charts that nobody has read, and among them those that want a second reader. Nothing tells the two apart."""

    kind = "validation"
    title = "Validation"
    purpose = "Read the sample blind. The accuracy and the prevalence rest on these verdicts."
    use = "validate"

    @property
    def sample(self) -> str:
        latest = self.study.latest_sample(self.task.name)
        return latest.name if latest else sample_name(self.task.name, 1)

    @cached_property
    def charts(self) -> pl.DataFrame:
        """The drawn charts that the build has, in order, with their `readers` so far and the number still `wanted`."""
        latest = self.study.latest_sample(self.task.name)
        drawn = latest.drawn if latest else pl.DataFrame(schema={"case_id": pl.String, "position": pl.Int64})
        readers = self.verdicts().group_by("case_id").agg(readers=pl.col("reviewer").n_unique().cast(pl.Int64))
        is_shared = is_read_twice(pl.col("position"), stored_percent(self.study.out, self.sample))
        # Nobody knows who read these, so another reading would be no second opinion.
        anonymous = pl.concat(
            [self.given.drop_nulls("label")["case_id"], self.verdicts().filter(reviewer=UNNAMED)["case_id"]]
        )
        is_done = pl.col("case_id").is_in(anonymous.implode())
        return (
            drawn.select("case_id", is_shared=is_shared)
            .join(self.task.cases, on="case_id", how="semi", maintain_order="left")
            .join(readers, on="case_id", how="left", maintain_order="left")
            .with_columns(pl.col("readers").fill_null(0))
            .with_columns(wanted=pl.when(is_done).then(0).otherwise(1 + pl.col("is_shared") - pl.col("readers")))
        )

    @property
    def given(self) -> pl.DataFrame:
        return self.study.given_readings(self.task.name)

    def readings(self) -> pl.DataFrame:
        """Its charts that were read, here or elsewhere."""
        return merged_readings(chart_verdicts(self.verdicts()), self.given).join(self.charts, on="case_id", how="semi")

    def cases(self) -> pl.Series:
        return self.charts["case_id"]

    def waiting(self, reviewer: str) -> list[str]:
        return self._open_to(reviewer)["case_id"].to_list()

    def readers_wanted(self, case_id: str) -> int:
        return self.charts.filter(case_id=case_id)["wanted"].item()

    def why_empty(self) -> str:
        if self.charts.is_empty():
            return NO_SAMPLE
        if self.charts.filter(pl.col("wanted") > 0, readers=0).height:
            return "Other reviewers have the last charts open. One that they leave comes back after half an hour."
        return "The whole sample has been read. See the estimates under Progress, or grow the sample under Tasks."

    def record(self, reviewer: str, case_id: str, value: str, comment: str) -> None:
        super().record(reviewer, case_id, value, comment)
        del self.charts

    def _open_to(self, reviewer: str) -> pl.DataFrame:
        own = self.verdicts().filter(reviewer=reviewer)
        return self.charts.filter(pl.col("wanted") > 0).join(own, on="case_id", how="anti", maintain_order="left")


class SecondReading(Validation):
    kind = "second-reading"
    title = "Second reading"
    purpose = "Read only the share that another reviewer has read, blind, to measure agreement."

    def is_listed(self) -> bool:
        return not self.charts.is_empty()

    def waiting(self, reviewer: str) -> list[str]:
        return self._open_to(reviewer).filter(readers=1)["case_id"].to_list()

    def why_empty(self) -> str:
        if self.charts.is_empty():
            return NO_SAMPLE
        return "No chart waits for you. Only those that someone else has read come here. See Agreement for the share."


class Disagreements(Validation):
    kind = "disagreements"
    title = "Disagreements"
    purpose = "Settle the charts on which reviewers differ. Until then they count as unsure."
    settles = True

    def is_listed(self) -> bool:
        return not self.charts.is_empty()

    def waiting(self, reviewer: str) -> list[str]:
        disputed = chart_verdicts(self.verdicts()).filter("is_disputed")
        return self.charts.join(disputed, on="case_id", how="semi", maintain_order="left")["case_id"].to_list()

    def readers_wanted(self, case_id: str) -> int:
        return 1

    def opinions(self, case_id: str) -> list[Opinion]:
        given = self.verdicts().filter(case_id=case_id, settles=False).select("reviewer", "value", "comment")
        return [Opinion(reviewer, self.task.class_name(value), comment) for reviewer, value, comment in given.rows()]

    def why_empty(self) -> str:
        return "No disagreement is open. See Agreement for how often the reviewers agreed."
