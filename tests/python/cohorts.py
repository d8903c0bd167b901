"""Small generated cohorts, scored by the library without dbt."""

import numpy as np
import polars as pl
from support import build_of

from notemart.prediction.experiment import Experiment
from notemart.prediction.folds import assign_folds
from notemart.steps.prediction import setup_of


def planted(count=150, seed=0):
    """Cases whose text and `x` both tell their level. Each patient has two cases."""
    random = np.random.default_rng(seed)
    level = random.integers(3, size=count)
    filler = random.choice(["seen today", "on the ward", "in clinic", "at home"], count)
    return pl.DataFrame(
        {
            "case_id": [f"c{n:04}" for n in range(count)],
            "patient_id": [f"p{n // 2:04}" for n in range(count)],
            "text": [f"{['calm', 'worse', 'failing'][k]} {words}" for k, words in zip(level, filler, strict=True)],
            "codes": [[f"local:{k}", f"local:x{n % 5}"] for n, k in enumerate(level)],
            "x": level + random.normal(0, 0.3, count),
            "level": level,
            "sick": (level == 2).astype(int),
            "days": 3.0 * level + random.normal(0, 0.5, count),
        }
    )


def tables_of(study, cohort):
    timeframes = pl.DataFrame({"timeframe": sorted({task.timeframe.name for task in study.tasks.values()})})
    attributes = cohort.drop("patient_id", "text", "codes", strict=False).cast(pl.String)
    return {
        "task_labels": cohort.unpivot(
            list(study.tasks), index=["case_id", "patient_id"], variable_name="task", value_name="label_number"
        ).with_columns(
            corrected_label_number="label_number",
            weight=pl.when(pl.col("label_number").is_not_null()).then(1.0),
            stratum=None,
            prior=None,
        ),
        "attributes": attributes.unpivot(index="case_id", variable_name="name").drop_nulls(),
        "documents": cohort.select("case_id", "text", "codes", field=pl.lit("text"), text_hash="text").join(
            timeframes, how="cross"
        ),
        "text_lengths": cohort.select("case_id", field=pl.lit("text"), characters=pl.col("text").str.len_chars()).join(
            timeframes, how="cross"
        ),
    }


def experiment_on(folder, study, cohort, has_ids=True, **tables):
    """The build, and its models on this cohort."""
    build = build_of(folder, study)
    runs = [(model, task) for task, model in build.plan.runs()]
    cases = cohort.select("case_id", "patient_id", has_patient_id=has_ids)
    return build, Experiment(setup_of(build), runs, tables_of(build.study, cohort) | {"cases": cases} | tables)


def folds_of(study, cohort):
    return assign_folds(study.tasks, tables_of(study, cohort)["task_labels"], study.folds, study.seed)


def scores_of(folder, study, cohort, folds=None, **tables):
    build, experiment = experiment_on(folder, study, cohort, **tables)
    scores = experiment.scores(folds_of(build.study, cohort) if folds is None else folds)
    return scores.cast({pl.Categorical: pl.String}).join(cohort, on="case_id")
