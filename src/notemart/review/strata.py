"""Sorts a task's patients into strata, by what its codes, terms and models say, and by how likely a miss is."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from notemart.core.errors import listed
from notemart.review.charts import FLAG_SOURCES, ReviewTask
from notemart.review.likely_misses import miss_scores
from notemart.review.samples import FRAME
from notemart.review.word_matrix import WordMatrix
from notemart.statistics.posterior import JEFFREYS


class Tier(NamedTuple):
    reaches: float  # the share of the unflagged patients that lie in this tier or a higher one
    charts: float  # its share of a sample, when flags are rare
    prior: float
    misses: float  # the share of all misses that expected widths assume in it


ALL, FLAGGED, UNFLAGGED, PREDICTED = "all", "flagged", "unflagged", "predicted"
TIERS = {
    f"{UNFLAGGED}, most like the flagged": Tier(0.05, 0.25, JEFFREYS, 0.6),
    f"{UNFLAGGED}, somewhat like them": Tier(0.20, 0.15, 0.25, 0.25),
    f"{UNFLAGGED}, least like them": Tier(1.0, 0.25, 0.1, 0.15),
}
LATER_DRAW = "; new at draw "  # follows the name of a stratum whose cases came after the first draw
FEWEST_CHARTS = 2  # for each stratum
FEWEST_RANKED = 200  # unflagged patients. Fewer would leave the top tier a handful
FEWEST_PATIENTS, LEAST_SHARE = 10, 0.1  # of the flagged, for a group to be a stratum of its own
MOST_CASES_OF_A_PATIENT = 6

Words = Callable[[pl.Series], WordMatrix]  # of the cases with these ids


def case_groups(task: ReviewTask, words: Words, seed: int) -> pl.DataFrame:
    """Each case with its `patient_id`, and the `stratum`, `prior` and `rank` that it has by itself. 0 ranks first."""
    if task.kind != "binary" and task.predictions["predicted"].count():
        return _by_predicted_class(task)
    sources = task.flags.group_by("case_id").agg(sources=pl.col("source").unique())
    cases = task.cases.join(sources, on="case_id", how="left", maintain_order="left")
    is_flagged = pl.col("sources").is_not_null()
    if not sources.height:
        return task.cases.with_columns(stratum=pl.lit(ALL), prior=JEFFREYS, rank=0)
    flagged = _by_sources(cases.filter(is_flagged))
    unflagged = _by_likeness(cases.with_columns(is_flagged=is_flagged), words, seed)
    groups = pl.concat([flagged, unflagged.with_columns(pl.col("rank") + flagged.height)], how="diagonal_relaxed")
    groups = groups.select("case_id", "patient_id", "stratum", "prior", "rank").sort("case_id")
    return groups if task.kind == "binary" else groups.with_columns(prior=JEFFREYS)


def frame_rows(groups: pl.DataFrame, size: int) -> pl.DataFrame:
    """The rows of FRAME for some of `case_groups`, in no more strata than `size` charts can serve."""
    of_patient = pl.col("stratum", "prior").sort_by("rank").first().over("patient_id")
    cases = groups.with_columns(of_patient, is_highest=pl.col("rank") == pl.col("rank").min().over("patient_id"))
    side = pl.col("stratum").str.extract(f"^({FLAGGED}|{UNFLAGGED})").fill_null(ALL)
    for coarser in (side, pl.lit(ALL)):
        if cases["stratum"].n_unique() * FEWEST_CHARTS > size:
            cases = cases.with_columns(stratum=coarser, prior=JEFFREYS)
    unit = pl.col("patient_id").rank("dense")
    return cases.with_columns(unit=unit, share=_share_of_cases(cases, size)).select(FRAME.names()).cast(FRAME)


def flagged_cases(task: ReviewTask) -> pl.Series:
    """Those that some source takes for the class of interest, which among several is the rarest."""
    if task.kind != "binary" and task.predictions["predicted"].count():
        return _by_predicted_class(task).filter(pl.col("rank") == pl.col("rank").min())["case_id"]
    return task.flags["case_id"].unique()


def _by_sources(flagged: pl.DataFrame) -> pl.DataFrame:
    """Where sources disagree, each large group is a stratum. The small ones join the smallest of those."""
    names = {}
    for sources in flagged["sources"].list.sort().unique().to_list():
        in_order = [source for source in FLAG_SOURCES if source in sources]
        names[" ".join(sources)] = f"{FLAGGED} by {listed(in_order)}{' only' if len(sources) == 1 else ''}"
    cases = flagged.with_columns(stratum=pl.col("sources").list.sort().list.join(" ").replace_strict(names))
    sizes = cases.group_by("stratum").agg(size=pl.col("patient_id").n_unique()).sort("size", "stratum")
    large = sizes.filter(pl.col("size") >= max(FEWEST_PATIENTS, LEAST_SHARE * int(sizes["size"].sum())))["stratum"]
    kept = large if len(large) == sizes.height else large[1:]
    pooled = f"{FLAGGED} otherwise" if len(kept) else FLAGGED
    if sizes.height == 1:
        kept, pooled = kept.clear(), FLAGGED
    stratum = pl.when(pl.col("stratum").is_in(kept.to_list())).then("stratum").otherwise(pl.lit(pooled))
    most_sources_first = pl.struct(-pl.col("sources").list.len().cast(pl.Int64), "stratum").rank("dense") - 1
    return cases.with_columns(stratum=stratum, prior=JEFFREYS, rank=most_sources_first)


def _by_likeness(cases: pl.DataFrame, words: Words, seed: int) -> pl.DataFrame:
    """The unflagged cases. A tier is a share of the patients without any flag, placed by their highest case."""
    is_unflagged, has_no_flag = ~pl.col("is_flagged"), ~pl.col("is_flagged").any().over("patient_id")
    scores = None
    if cases.filter(has_no_flag)["patient_id"].n_unique() >= FEWEST_RANKED:
        patient = cases["patient_id"].rank("dense").to_numpy().astype(int) - 1
        scores = miss_scores(words(cases["case_id"]), cases["is_flagged"].to_numpy(), patient, seed)
    if scores is None:
        return cases.filter(is_unflagged).with_columns(stratum=pl.lit(UNFLAGGED), prior=JEFFREYS, rank=0)
    cases = cases.with_columns(score=scores)
    highest = cases.filter(has_no_flag).group_by("patient_id").agg(pl.col("score").max())["score"].to_numpy()
    cuts = np.quantile(-highest, [tier.reaches for tier in TIERS.values()][:-1])
    ranked = cases.with_columns(rank=np.searchsorted(cuts, -scores, "right")).filter(is_unflagged)
    tiers = pl.DataFrame({"stratum": list(TIERS), "prior": [tier.prior for tier in TIERS.values()]})
    return ranked.hstack(tiers[ranked["rank"]])


def _by_predicted_class(task: ReviewTask) -> pl.DataFrame:
    """The class that most models give. The rarest ranks highest."""
    votes = task.predictions.select("model", "case_id", "predicted").drop_nulls().unique()
    classes = votes.group_by("case_id").agg(pl.col("predicted").mode().min())
    cases = task.cases.join(classes, on="case_id", how="left", maintain_order="left")
    cases = cases.with_columns(stratum=pl.format(f"{PREDICTED} {{}}", pl.col("predicted").fill_null("nothing")))
    rarest_first = pl.struct(pl.len().over("stratum"), "stratum").rank("dense") - 1
    return cases.select("case_id", "patient_id", "stratum", prior=JEFFREYS, rank=rarest_first)


def _share_of_cases(cases: pl.DataFrame, size: int) -> pl.Expr:
    """Of a patient with very many cases only some are drawn, and half are those that gave the patient their stratum."""
    counts, most = cases.group_by("patient_id").len()["len"], MOST_CASES_OF_A_PATIENT
    while counts.clip(upper_bound=most).sum() < min(2 * size, cases.height):
        most *= 2
    own_kind = pl.len().over("patient_id", "is_highest").cast(pl.Int64)
    other_kind = pl.len().over("patient_id") - own_kind
    return pl.min_horizontal(own_kind, pl.max_horizontal(most // 2, most - other_kind)) / own_kind
