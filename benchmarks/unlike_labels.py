"""Whether picked labels are told from random ones by a text model alone, on Open-i's 11 findings.

Usage: python benchmarks/unlike_labels.py DATA

The indexers' labels are kept for some reports only. The study has the default text model, and no rule, code or site.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.default_model import openi, scores_of
from benchmarks.simulations._warehouse import Warehouse, blank
from notemart.steps.build import Build
from notemart.study.schema import Study

MODEL = {"features": {"tfidf": "text"}}
RANDOM_SIZES = (50, 100, 200, 500)
ROUNDS = 3


def tasks_found_unlike(cases: pl.DataFrame, labels: pl.DataFrame) -> int:
    """`labels` has a column for each task, which is null where a case has no label."""
    tasks = {task: {"purpose": "phenotype"} for task in labels.columns}
    study = Study.model_validate({"name": "unlike", "tasks": tasks, "models": {"m": MODEL}})
    with tempfile.TemporaryDirectory() as folder:
        scores = scores_of(MODEL, cases, labels, Path(folder))
        settings = pl.DataFrame(Build(study, Path(folder), Path(folder)).to_row())
    is_labelled = pl.col("label_number").is_not_null()
    warehouse = Warehouse(
        study=settings,
        checked_study=settings,
        scores=scores,
        undesigned_cases=scores.select("task", "case_id", "patient_id", weight=is_labelled.cast(float)),
        **{name: blank(name) for name in ("rule_matches", "case_codes", "case_attributes", "frozen_scores")},
    )
    return warehouse["unlike_traits"]["task"].n_unique()


def at_random(truth: pl.Series, size: int, random: np.random.Generator) -> pl.Series:
    return truth.set(pl.Series(random.permutation(len(truth)) >= size), None)


def cases_and_controls(truth: pl.Series, random: np.random.Generator) -> pl.Series:
    """Up to 150 cases, and as many controls."""
    is_case = truth.to_numpy()
    size = min(150, is_case.sum())
    kept = [random.choice(np.flatnonzero(side), size, replace=False) for side in (is_case, ~is_case)]
    return truth.set(pl.Series(~np.isin(np.arange(len(truth)), kept)), None)


if __name__ == "__main__":
    cases, truths = openi(Path(sys.argv[1]))
    random = np.random.default_rng(0)
    for size in RANDOM_SIZES:
        samples = (pl.DataFrame([at_random(truth, size, random) for truth in truths]) for _ in range(ROUNDS))
        found = sum(tasks_found_unlike(cases, labels) for labels in samples)
        print(f"A random {size}: {found} of {ROUNDS * truths.width} tasks", flush=True)
    picked = pl.DataFrame([cases_and_controls(truth, random) for truth in truths])
    print(f"Cases and controls: {tasks_found_unlike(cases, picked)} of {truths.width} tasks")
