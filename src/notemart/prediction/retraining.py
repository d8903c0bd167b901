"""The same models on other splits: less training data, and one site's data alone."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from notemart.prediction.experiment import Experiment, Split
from notemart.prediction.score_rows import SCHEMA

MOST_SITES = 20


class Retraining(NamedTuple):
    split: Split
    share: float | None = None  # of the training patients
    trained_on: str | None = None  # a site


def retrained_scores(experiment: Experiment, planned: Sequence[Retraining], only: Collection[str]) -> pl.DataFrame:
    frames = [pl.DataFrame(schema={**SCHEMA, "share": pl.Float64, "trained_on": pl.String})]
    scores = experiment.run([retraining.split for retraining in planned], "Retraining", only)
    for retraining, frame in zip(planned, scores, strict=True):
        share, site = pl.lit(retraining.share, pl.Float64), pl.lit(retraining.trained_on, pl.String)
        frames.append(frame.with_columns(share=share, trained_on=site))
    return pl.concat(frames)


def learning_curve(experiment: Experiment, folds: pl.DataFrame, shares: Collection[float]) -> Iterator[Retraining]:
    """Each share of the training patients holds the smaller ones, and keeps the mix of labels."""
    if not shares:
        return
    percentile = experiment.for_each_case(experiment.strata.deal(100, [experiment.setup.seed, 0]))
    for share in sorted(set(shares)):
        for split in experiment.cross_validation(folds.filter(repeat=1)):
            train = split.train & (percentile <= round(100 * share))
            yield Retraining(Split(1, split.fold, train, split.test, is_retraining=True), share=share)


def site_transfer(experiment: Experiment) -> Iterator[Retraining]:
    """Each of the largest sites trains alone, and is tested on all the others."""
    if not experiment.runs:
        return
    sites = next(iter(experiment.outcomes.values())).cases.attribute("site")
    by_size = np.argsort(-np.bincount(sites.index)[1:], kind="stable")[:MOST_SITES] + 1
    for site in by_size.tolist():
        train = sites.index == site
        # A patient who was seen at both sites is no test of transfer.
        test = (sites.index > 0) & ~np.isin(experiment.patient, experiment.patient[train])
        yield Retraining(Split(1, 1, train, test, is_retraining=True), trained_on=sites.distinct[site])
