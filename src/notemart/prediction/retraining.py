"""The same models on other splits: less training data, and one site's data alone."""

from collections.abc import Iterator

import numpy as np
import polars as pl
import pyarrow as pa

from notemart.prediction.rows import SCHEMA
from notemart.prediction.scoring import Experiment, Split

MOST_SITES = 20


def retrained_scores(experiment: Experiment, folds: pl.DataFrame) -> pa.Table:
    planned = [*_learning_curve(experiment, folds), *_site_transfer(experiment)]
    frames = experiment.run([split for _, split in planned], "Retraining", experiment.study.evaluation.retrained)
    tags = {"share": pl.Float64, "trained_on": pl.String}
    tagged = (
        frame.with_columns(pl.lit(tag.get(name), dtype).alias(name) for name, dtype in tags.items())
        for (tag, _), frame in zip(planned, frames, strict=True)
    )
    return pl.concat([pl.DataFrame(schema={**SCHEMA, **tags}), *tagged]).to_arrow()


def _learning_curve(experiment: Experiment, folds: pl.DataFrame) -> Iterator[tuple[dict, Split]]:
    """Each share of the training patients holds the smaller ones, and keeps the mix of labels."""
    if not experiment.study.evaluation.learning_curve:
        return
    percentile = np.append(experiment.strata.deal(100, [experiment.study.seed, 0]), 0)[experiment.patient]
    for share in sorted(set(experiment.study.evaluation.learning_curve)):
        for split in experiment.cross_validation(folds.filter(repeat=1)):
            yield {"share": share}, Split(1, split.fold, split.train & (percentile <= round(100 * share)), split.test)


def _site_transfer(experiment: Experiment) -> Iterator[tuple[dict, Split]]:
    if not (experiment.study.evaluation.site_transfer and experiment.runs):
        return
    sites = next(iter(experiment.outcomes.values())).cases.attribute("site")
    by_size = np.argsort(-np.bincount(sites.index)[1:], kind="stable")[:MOST_SITES] + 1
    for site in by_size.tolist():
        train = sites.index == site
        # A patient who was seen at both sites is no test of transfer.
        test = (sites.index > 0) & ~np.isin(experiment.patient, experiment.patient[train])
        yield {"trained_on": sites.distinct[site]}, Split(1, 1, train, test)
