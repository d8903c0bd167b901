"""How wide a sample's intervals are likely to be, from made-up verdicts on trial draws."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from notemart.review.drawing import DrawPlan, drawn_cases
from notemart.review.strata import LATER_DRAW, TIERS
from notemart.review.weights import weighted_charts
from notemart.statistics.posterior import EVENT, NON_EVENT
from notemart.statistics.stratified import FEWEST_DRAWS, stratified_intervals, stratified_prevalence

ASSUMED_PPV = ASSUMED_SENSITIVITY = 0.85
ASSUMED_PREVALENCE = 0.1  # where nothing is flagged
MOST_TRIALS, CHARTS_IN_TRIALS = 7, 3000  # a large draw varies little, and needs fewer
FIGURES = ["ppv", "sensitivity", "prevalence"]


def expected_widths(frame: pl.DataFrame, flagged: pl.Series, sizes: Sequence[int], seed: int) -> pl.DataFrame:
    """For each `size` of the next draw: the sample's `charts` after it, and the median width for each of FIGURES."""
    random = np.random.default_rng(seed)
    cases = frame.with_columns(is_flagged=pl.col("case_id").is_in(flagged.implode()))
    cases = cases.with_columns(chance=_chance_of_event(cases), patient_id="unit")
    repeated = [size for size in sizes for _ in range(min(MOST_TRIALS, 1 + CHARTS_IN_TRIALS // size))]
    trials = [{"size": size, **_trial(cases, size, random)} for size in repeated]
    widths = pl.DataFrame(trials, {"size": pl.Int64} | dict.fromkeys(["charts", *FIGURES], pl.Float64))
    return widths.group_by("size", maintain_order=True).median()


def widths_around(plan: DrawPlan, flagged: pl.Series) -> pl.DataFrame:
    """The `expected_widths` for the plan's size, half of it and twice it. The plan's own `charts` are exact."""
    sizes = sorted({max(1, plan.size // 2), plan.size, 2 * plan.size})
    planned = plan.frame["position"].count() + len(plan.drawn)
    charts = pl.when(size=plan.size).then(planned).otherwise("charts")
    return expected_widths(plan.frame, flagged, sizes, plan.seed).with_columns(charts=charts)


def trial_charts(frame: pl.DataFrame, read: pl.DataFrame) -> pl.DataFrame:
    """The frame with the `label` and weights that it would have, had the cases of `read` been drawn and read."""
    charts = weighted_charts(frame.with_columns(position=1, is_carried=False), read)
    return frame.join(charts.select("case_id", "label", "read_weight", "weight"), on="case_id", how="left")


def _chance_of_event(cases: pl.DataFrame) -> pl.Expr:
    """Most misses are taken to lie in the highest tiers."""
    is_flagged, flagged = pl.col("is_flagged"), int(cases["is_flagged"].sum())
    if not flagged:
        return pl.lit(ASSUMED_PREVALENCE)
    misses = flagged * ASSUMED_PPV * (1 / ASSUMED_SENSITIVITY - 1)
    kind = pl.col("stratum").str.split(LATER_DRAW).list.first()
    share_of_misses = kind.replace_strict({name: tier.misses for name, tier in TIERS.items()}, default=None)
    chance = (share_of_misses / pl.len().over(kind)).fill_null(1 / (~is_flagged).sum())
    return pl.when(is_flagged).then(ASSUMED_PPV).otherwise(misses * chance / chance.filter(~is_flagged).sum())


def _trial(cases: pl.DataFrame, size: int, random: np.random.Generator) -> dict[str, float | None]:
    seed = int(random.integers(2**32))
    is_drawn = pl.col("case_id").is_in(drawn_cases(cases, size, seed).implode())
    read = cases.filter(is_drawn | pl.col("position").is_not_null())
    luck = random.random(read.height)[read["unit"].rank("dense").to_numpy() - 1]  # a patient's cases share it
    read = read.select("case_id", label=np.where(luck < read["chance"].to_numpy(), EVENT, NON_EVENT))
    charts = trial_charts(cases, read).with_columns(
        pl.lit(EVENT).alias("class"),
        predicted=pl.when("is_flagged").then(pl.lit(EVENT)).otherwise(pl.lit(NON_EVENT)),
        score=pl.col("is_flagged").cast(pl.Float64),
    )
    width = pl.col("ci_high") - pl.col("ci_low")
    widths = {"prevalence": stratified_prevalence(charts, [EVENT], FEWEST_DRAWS, seed).select(width).item()}
    if cases["is_flagged"].any():
        widths |= dict(stratified_intervals(charts, FEWEST_DRAWS, seed).select("metric", width).rows())
    return {"charts": read.height} | {figure: widths.get(figure) for figure in FIGURES}
