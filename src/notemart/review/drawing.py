"""Plans the next draw of a validation sample, and picks its charts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from notemart.core.cache import fingerprint
from notemart.core.errors import NotemartError
from notemart.review.allocation import allocation
from notemart.review.charts import ReviewTask
from notemart.review.samples import FRAME, Sample, sample_name
from notemart.review.strata import LATER_DRAW, Words, case_groups, frame_rows


@dataclass(frozen=True)
class DrawPlan:
    task: ReviewTask
    sample: str
    number: int  # of the draw, within its sample
    size: int
    seed: int
    joined: pl.DataFrame  # the rows of FRAME that are new to the sample
    frame: pl.DataFrame  # those of all the task's cases, with the `position` of each that was drawn before

    @cached_property
    def drawn(self) -> pl.Series:
        """The ids that this draw takes, in the order of reading."""
        return drawn_cases(self.frame, self.size, self.seed)


def plan_draw(task: ReviewTask, words: Words, samples: list[Sample], size: int, seed: int, is_new: bool) -> DrawPlan:
    """Grows the last of the task's `samples` by `size` charts, unless there is none or a new one is wanted."""
    if size < 1:
        raise NotemartError("A sample's size must be 1 or more.")
    if task.cases.is_empty():
        raise NotemartError(f"The task '{task.name}' has no case. The mart `attrition` says which steps left them out.")
    if samples and not is_new:
        name, number = samples[-1].name, len(samples[-1].draws) + 1
        earlier = samples[-1].frame.select(*FRAME.names(), "position")
    else:
        last = int(samples[-1].name.rpartition("-")[2]) if samples else 0
        name, number = sample_name(task.name, last + 1), 1
        earlier = pl.DataFrame(schema={**FRAME, "position": pl.Int64})
    own_seed = int(fingerprint(seed, name, number)[:8], 16)
    joined = _joining(task, words, earlier, size, number, own_seed)
    frame = pl.concat([earlier.join(task.cases, on="case_id", how="semi"), joined], how="diagonal_relaxed")
    if frame.select(pl.col("position").is_not_null().any().over("unit").all()).item():
        raise NotemartError(f"The sample {name} already holds every patient of the task, so it cannot grow.")
    return DrawPlan(task, name, number, size, own_seed, joined, frame.sort("case_id"))


def drawn_cases(frame: pl.DataFrame, size: int, seed: int) -> pl.Series:
    """The ids of about `size` more charts. Their patients are in random order, so any first part is a sample too."""
    random = np.random.default_rng(seed)
    waiting = frame.filter(pl.col("position").is_null().all().over("unit"))
    units = waiting.group_by("stratum", "unit", maintain_order=True).agg(charts=pl.col("share").sum().round())
    units = units[random.permutation(units.height)]
    units = units.join(allocation(frame, size), on="stratum", maintain_order="left")
    units = _taken_evenly(units, random.spawn(1)[0])
    # Shuffled again, or the strata that are sampled most thinly would come first.
    units = units.select("unit", turn=pl.Series(random.permutation(units.height)))
    cases = waiting.join(units, on="unit", maintain_order="left")
    cases = cases[random.permutation(cases.height)]
    is_picked = (pl.int_range(pl.len()) < (pl.col("share") * pl.len()).round().clip(1)).over("unit", "share")
    return cases.filter(is_picked).sort("turn", maintain_order=True)["case_id"]


def _taken_evenly(units: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    """Each stratum's `take` of the shuffled units, shared among their numbers of `charts` by systematic sampling.

    So the total varies little, and yet all of a stratum's units have the same chance.
    """
    sizes = units.group_by("stratum", "charts", "take").len().sort("stratum", "charts")
    sizes = sizes.with_columns(pl.col("len").cast(pl.Int64), luck=random.random(sizes.height))
    waiting = pl.col("len").sum()
    start = (pl.col("luck").first() * waiting).cast(pl.Int64)
    reached = (pl.col("len").cum_sum() * pl.col("take") + start) // waiting
    quotas = sizes.select("stratum", "charts", quota=(reached - reached.shift(fill_value=0)).over("stratum"))
    units = units.join(quotas, on=["stratum", "charts"], maintain_order="left")
    return units.filter(pl.int_range(pl.len()).over("stratum", "charts") < pl.col("quota"))


def _joining(task: ReviewTask, words: Words, earlier: pl.DataFrame, size: int, number: int, seed: int) -> pl.DataFrame:
    """The cases that the sample's frame lacks. After the first draw, they form strata of their own."""
    new = task.cases.join(earlier, on="case_id", how="anti")
    if new.is_empty():
        return FRAME.to_frame()
    groups = case_groups(task, words, seed).join(new, on="case_id", how="semi", maintain_order="left")
    if number == 1:
        return frame_rows(groups, size)
    their_charts = (earlier["position"].count() + size) * new.height // task.cases.height
    return frame_rows(groups, min(size, their_charts)).with_columns(
        pl.col("stratum") + f"{LATER_DRAW}{number}", pl.col("unit") + (earlier["unit"].max() or 0)
    )
