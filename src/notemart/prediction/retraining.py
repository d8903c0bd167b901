"""The same models on other splits: less training data, other sites, and earlier cases."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from notemart.prediction.experiment import Experiment, Split
from notemart.prediction.score_rows import SCHEMA
from notemart.prediction.tables import Tables

MOST_SITES = 20
OTHER_SITES = "all other sites"
TAGS = {"design": pl.String(), "share": pl.Float64(), "trained_on": pl.String()}


class Retraining(NamedTuple):
    split: Split
    design: str  # learning_curve, one_site, other_sites or temporal
    share: float | None = None  # of the training patients
    trained_on: str | None = None  # a site, a pool of sites, or OTHER_SITES


def retrained_scores(experiment: Experiment, planned: Sequence[Retraining], only: Collection[str] = ()) -> pl.DataFrame:
    frames = [pl.DataFrame(schema={**SCHEMA, **TAGS})]
    scores = experiment.run([retraining.split for retraining in planned], "Retraining", only)
    for retraining, frame in zip(planned, scores, strict=True):
        tags = {name: pl.lit(getattr(retraining, name), dtype) for name, dtype in TAGS.items()}
        frames.append(frame.with_columns(**tags))
    return pl.concat(frames)


def learning_curve(experiment: Experiment, folds: pl.DataFrame, shares: Collection[float]) -> Iterator[Retraining]:
    """Each share of the training patients holds the smaller ones, and keeps the mix of labels."""
    if not shares:
        return
    percentile = experiment.for_each_case(experiment.strata.deal(100, [experiment.setup.seed, 0]))
    for share in sorted(set(shares)):
        for split in experiment.cross_validation(folds.filter(repeat=1)):
            train = split.train & (percentile <= round(100 * share))
            yield Retraining(Split(1, split.fold, train, split.test, is_retraining=True), "learning_curve", share)


def site_transfer(experiment: Experiment, site_pools: pl.DataFrame) -> Iterator[Retraining]:
    """Each of the largest sites or pools trains alone and is tested on the others, and is then left out in turn.

    `site_pools` has each `task` and `site`, with its `pool`.
    """
    if not experiment.runs:
        return
    sites = next(iter(experiment.outcomes.values())).cases.attribute("site")
    for pools, tasks in _tasks_by_pools(site_pools).items():
        pool_of_site = sites.distinct.replace_strict(dict(pools), default=None, return_dtype=pl.String)
        pool_of_case = pool_of_site.gather(sites.index).rename("pool")
        by_size = pool_of_case.drop_nulls().value_counts().sort("count", "pool", descending=[True, False])["pool"]
        if len(by_size) < 2:
            continue
        split = partial(_site_split, experiment, tasks)
        for pool in by_size.head(MOST_SITES):
            own, others = (cases.fill_null(False).to_numpy() for cases in (pool_of_case == pool, pool_of_case != pool))
            if len(by_size) == 2:  # to train on one site is then to leave the other out
                yield Retraining(split(own, others), "other_sites", trained_on=pool)
            else:
                yield Retraining(split(own, others), "one_site", trained_on=pool)
                yield Retraining(split(others, own), "other_sites", trained_on=OTHER_SITES)


def temporal_scores(experiment: Experiment, parts: pl.DataFrame) -> pl.DataFrame:
    """The final models of a study that knows only the earlier labels, as they score the later cases.

    `parts` has each `task` and `case_id`, with its `part`. The later labels are taken away rather than passed over, so
    that they cannot even sway the inner folds, or reach a tuning through another task.
    """
    labels = experiment.tables["task_labels"].join(parts, on=["task", "case_id"], maintain_order="left")
    tested = labels.filter(part="tested").select("task", "case_id", "patient_id")
    # The unread cases of a sample's strata help to set a threshold.
    is_earlier = (pl.col("part") == "trained on") | ((pl.col("part") == "unlabelled") & pl.col("stratum").is_not_null())
    known = pl.concat([labels.filter(is_earlier), tested], how="diagonal")
    loaders = {name: partial(experiment.tables.__getitem__, name) for name in experiment.tables}
    earlier = Experiment(experiment.setup, experiment.runs, Tables({**loaders, "task_labels": known}))
    scores = retrained_scores(earlier, [Retraining(earlier.final_split, "temporal")])
    return scores.join(
        tested, left_on=[pl.col("task").cast(pl.String), "case_id"], right_on=["task", "case_id"], how="semi"
    )


def _tasks_by_pools(site_pools: pl.DataFrame) -> dict[tuple[tuple[str, str], ...], list[str]]:
    """Tasks that pool their sites alike share their splits, and so their features."""
    tasks: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for (task,), own in site_pools.sort("task", "site").group_by("task", maintain_order=True):
        tasks.setdefault(tuple(own.select("site", "pool").rows()), []).append(task)
    return tasks


def _site_split(experiment: Experiment, tasks: list[str], train: np.ndarray, test: np.ndarray) -> Split:
    # A patient who was seen on both sides is no test of transfer.
    is_new = ~np.isin(experiment.patient, experiment.patient[train])
    return Split(1, 1, train, test & is_new, is_retraining=True, tasks=tasks)
