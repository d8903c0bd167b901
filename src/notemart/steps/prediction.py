"""Folds, and every model's scores."""

from collections.abc import Mapping
from functools import partial

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.prediction import retraining
from notemart.prediction.experiment import Experiment
from notemart.prediction.folds import assign_folds, near_copy_cases
from notemart.prediction.tables import Loader, Tables
from notemart.prediction.trial import Setup
from notemart.steps.build import Build
from notemart.steps.documents import read_documents


def lazy_tables(build: Build, relations: Mapping[str, DuckDBPyRelation]) -> Tables:
    loaders: dict[str, Loader] = {name: relation.pl for name, relation in relations.items() if name != "texts"}
    if "texts" in relations:
        loaders["documents"] = partial(read_documents, build, relations["documents"], relations["texts"])
        loaders["text_lengths"] = relations["documents"].select("case_id, field, timeframe, characters").pl
    return Tables(loaders)


def setup_of(build: Build) -> Setup:
    study = build.study
    return Setup(
        catalog=build.plan.catalog,
        folds=study.folds,
        seed=study.seed,
        cache=build.cache,
        scheduler=build.scheduler,
        data_folder=build.data_folder,
        scrubber=lambda: build.scrubber,
    )


def experiment_of(build: Build, task_models: DuckDBPyRelation, relations: Mapping[str, DuckDBPyRelation]) -> Experiment:
    """The models that the data lets run, on these tables."""
    runs = task_models.filter("skip_reason is null").select("model, task").fetchall()
    return Experiment(setup_of(build), runs, lazy_tables(build, relations))


def near_copies(texts: DuckDBPyRelation) -> pa.Table:
    return near_copy_cases(texts.pl()).to_arrow()


def fold_assignments(build: Build, task_labels: DuckDBPyRelation) -> pa.Table:
    study, labelled = build.study, task_labels.filter("corrected_label is not null").pl()
    return assign_folds(study.tasks, labelled, study.folds, study.seed).to_arrow()


def scores(experiment: Experiment, folds: pl.DataFrame) -> pa.Table:
    return experiment.scores(folds).to_arrow()


def retrained_scores(
    build: Build, experiment: Experiment, folds: pl.DataFrame, pools: DuckDBPyRelation, parts: DuckDBPyRelation
) -> pa.Table:
    evaluation = build.study.evaluation
    planned = list(retraining.learning_curve(experiment, folds, evaluation.learning_curve))
    if evaluation.site_transfer:
        planned += retraining.site_transfer(experiment, pools.pl())
    frames = [retraining.retrained_scores(experiment, planned, only=evaluation.retrained)]
    if evaluation.temporal and experiment.runs:
        frames.append(retraining.temporal_scores(experiment, parts.select("task, case_id, part").pl()))
    return pl.concat(frames).to_arrow()
