"""Whether a task has enough cases and events to fit each model, and to judge it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from notemart.core.privacy import HIDES_SMALL
from notemart.describing.suppression import is_small
from notemart.prediction.settings import Target
from notemart.statistics.sample_size import binary_criteria, continuous_criteria, highest_r2

ASSUMED_R2 = 0.15  # Nagelkerke's, as Riley et al. advise where no earlier model suggests one
EVENTS_TO_JUDGE = 100  # and as many cases without the outcome
SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("task", "model"), pl.String()),
        **dict.fromkeys(("cases", "events", "parameters", "text_parameters"), pl.Int64()),
        "events_per_parameter": pl.Float64(),
        "cases_needed": pl.Int64(),
        **dict.fromkeys(("to_fit", "to_judge", "hidden_because"), pl.String()),
    }
)
ENOUGH, TOO_FEW = "enough", "too few"


@dataclass(frozen=True)
class Sample:
    cases: int
    rarest: int | None  # the cases of the rarest class. None for a continuous task
    events: int | None  # those with the outcome. Among several classes, those of the rarest

    @classmethod
    def of(cls, task: Target, counts: pl.DataFrame) -> "Sample":
        """`counts` has the `cases` of each `label`."""
        by_label = dict(counts.select("label", "cases").rows())
        cases = sum(by_label.values())
        if task.kind == "continuous":
            return cls(cases, None, None)
        if task.kind == "binary":
            events = by_label.get("1", 0)
            return cls(cases, min(events, cases - events), events)
        rarest = min(by_label.values(), default=0) if len(by_label) > 1 else 0
        return cls(cases, rarest, rarest)

    def is_close_to(self, other: "Sample") -> bool:
        """Whether their events, or their other cases, differ by from 1 to 10."""
        events = (self.events or 0) - (other.events or 0)
        return bool(is_small(abs(events)) or is_small(abs(self.cases - other.cases - events)))

    def cases_needed(self, parameters: int) -> int | None:
        if self.rarest is None:
            return max(continuous_criteria(parameters, ASSUMED_R2))
        if not self.rarest:
            return None
        prevalence = self.rarest / self.cases
        return max(binary_criteria(parameters, prevalence, ASSUMED_R2 * highest_r2(prevalence)))

    def is_enough_for(self, parameters: int) -> bool:
        needed = self.cases_needed(parameters)
        return needed is not None and self.cases >= needed and not is_small(self.rarest or 0)


def sample_sizes(
    tasks: Mapping[str, Target],
    models: pl.DataFrame,
    analysed: pl.DataFrame,
    learnt: pl.DataFrame,
    scored: pl.DataFrame,
    with_small_steps: Collection[str] = (),
) -> pl.DataFrame:
    """`models` has each task and model with its `parameters` and `text_parameters`.

    `analysed` counts each task's cases by label, and `scored` those of them that each model scored. `learnt` counts
    those that models learn from, which include any whose label only trains. `with_small_steps` names the tasks whose
    flow leaves out from 1 to 10 cases at some step.
    """
    rows = []
    for model in models.iter_rows(named=True):
        task = tasks[model["task"]]
        judged, learnt_from = (Sample.of(task, counts.filter(task=model["task"])) for counts in (analysed, learnt))
        some_only_train = learnt_from.cases > judged.cases
        sample = learnt_from if some_only_train else judged
        # How many only train is a step of the flow, and would give another away.
        is_hidden = some_only_train and (model["task"] in with_small_steps or sample.is_close_to(judged))
        scored_sample = Sample.of(task, scored.filter(task=model["task"], model=model["model"]))
        if sample.cases:
            verdicts = {"to_fit": _to_fit(sample, model), "to_judge": _to_judge(scored_sample)}
            rows.append(model | verdicts | ({"hidden_because": HIDES_SMALL} if is_hidden else _figures(sample, model)))
    return pl.DataFrame(rows, SCHEMA)


def _figures(sample: Sample, model: dict[str, Any]) -> dict[str, Any]:
    """Each of them would give a small number of events away."""
    if is_small(sample.cases):
        return {"hidden_because": HIDES_SMALL}
    if is_small(sample.rarest or 0):
        return {"cases": sample.cases, "hidden_because": HIDES_SMALL}
    figures: dict[str, Any] = {"cases": sample.cases, "events": sample.events}
    if parameters := (model["parameters"] or 0) + (model["text_parameters"] or 0):
        figures["cases_needed"] = sample.cases_needed(parameters)
        if sample.rarest is not None:
            figures["events_per_parameter"] = round(sample.rarest / parameters, 6)
    return figures


def _to_fit(sample: Sample, model: dict[str, Any]) -> str:
    parameters, text_parameters = model["parameters"], model["text_parameters"]
    if parameters is None:
        return "unknown"
    if not parameters + text_parameters:
        return "nothing is fitted"
    if sample.is_enough_for(parameters + text_parameters):
        return ENOUGH
    return "too few for its text" if sample.is_enough_for(parameters or 1) and text_parameters else TOO_FEW


def _to_judge(scored: Sample) -> str | None:
    if scored.rarest is None:
        return None
    return ENOUGH if scored.rarest >= EVENTS_TO_JUDGE else TOO_FEW
