"""Each model's verdict in plain words. It follows the interval of its difference from the best, which is beside it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from notemart.publishing.report.differences import Difference, difference_between
from notemart.publishing.report.leaderboard import Result


class Verdict(NamedTuple):
    tone: str  # a class of page.css
    words: str


@dataclass(frozen=True)
class Judge:
    """The evidence on one task's models."""

    ranking: list[Result]  # best first
    metric: str
    comparisons: pl.DataFrame  # of that metric
    informative: Collection[str]  # the models that beat guessing
    imported: Collection[str]  # the scores from outside, which may have read anything or been fitted to these cases
    baseline_model: str

    @property
    def contenders(self) -> list[Result]:
        return [result for result in self.ranking if result.model != self.baseline_model]

    def verdict(self, result: Result) -> Verdict:
        if result.model == self.baseline_model:
            return Verdict("plain", "Always the mean" if self.metric == "rmse" else "Always the commonest answer")
        if result.model not in self.informative or self._trails_baseline(result):
            return Verdict("poor", "Not shown to beat guessing")

        best, *runners_up = self.contenders
        if not runners_up:
            return Verdict("good", "Better than guessing")
        if result is best:
            is_rivalled = any(_ranges_overlap(best, rival) or self.is_worse(best, rival) for rival in runners_up)
            if is_rivalled:
                return Verdict("plain", "May be the best")
            return Verdict("good", "Best here, as imported" if result.model in self.imported else "Best here")
        if _ranges_overlap(result, best):
            return Verdict("plain", "May be the best")
        if self.is_worse(result, best):
            return Verdict("fair", "Worse than the best")
        if self.is_worse(best, result):
            return Verdict("good", "Better on the cases that both scored")
        is_tested = difference_between(result.model, best.model, self.comparisons)
        return Verdict("plain", "Not shown to be worse" if is_tested else "Not tested")

    def shown_difference(self, first: Result, second: Result) -> Difference | None:
        """None where either figure is shown as a range, since the difference would give it away."""
        if not (first.main.is_exact and second.main.is_exact):
            return None
        return difference_between(first.model, second.model, self.comparisons)

    def is_worse(self, first: Result, second: Result) -> bool:
        difference = difference_between(first.model, second.model, self.comparisons)
        if difference is None:
            return False
        return difference.low > 0 if self.metric == "rmse" else difference.high < 0

    def _trails_baseline(self, result: Result) -> bool:
        """A model can rank cases well and still decide no better than the commonest answer."""
        for position, other in enumerate(self.ranking):
            if other.model == self.baseline_model:
                return other.main == result.main or position < self.ranking.index(result)
        return False


def _ranges_overlap(first: Result, second: Result) -> bool:
    """Whether the page cannot tell which is the better. Two exact figures never overlap."""
    if first.main.is_exact and second.main.is_exact:
        return False
    return first.main.low <= second.main.high and second.main.low <= first.main.high
