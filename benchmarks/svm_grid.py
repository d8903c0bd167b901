"""The Fontan paper's SVM grid on MTSamples, beside GridSearchCV. Then the linear SVM's memory on 20,000 notes.

Usage: python benchmarks/svm_grid.py DATA grid|memory, where DATA holds the folder mtsamples.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from timing import peak_gigabytes, timed

from notemart.prediction.experiment import Experiment, Split
from notemart.steps.build import Build
from notemart.steps.prediction import setup_of
from notemart.study.schema import Study

GRID = {"kernel": ["linear", "rbf"], "c": [2, 4, 6, 8]}


def scores_of_one_fold(notes: pl.DataFrame, learner: dict, folder: Path) -> tuple[pl.DataFrame, Experiment, Split]:
    model = {"features": {"tfidf": {"fields": "text", "ngrams": 4}}, "learner": learner, "tune_by": "f1"}
    study = Study.model_validate({"name": "svm", "tasks": {"task": {"purpose": "phenotype"}}, "models": {"svm": model}})
    cases = notes.with_columns(
        patient_id="case_id", task=pl.lit("task"), field=pl.lit("text"), timeframe=pl.lit("phenotype")
    )
    labels = cases.with_columns(
        label_number="label", corrected_label_number="label", weight=1.0, stratum=None, prior=None
    )
    tables = {"cases": cases, "task_labels": labels, "documents": cases}
    experiment = Experiment(setup_of(Build(study, folder, folder)), [("svm", "task")], tables)
    held = experiment.strata.deal(5, [0])[experiment.patient] == 1
    split = Split(1, 1, ~held, held)
    return experiment.run([split], "SVM")[0], experiment, split


def grid(notes: pl.DataFrame, folder: Path) -> None:
    own, (scores, experiment, split) = timed(lambda: scores_of_one_fold(notes, {"name": "svm", **GRID}, folder))
    search = GridSearchCV(
        make_pipeline(TfidfVectorizer(ngram_range=(1, 4)), SVC()),
        {"svc__kernel": GRID["kernel"], "svc__C": GRID["c"]},
        scoring="f1",
        cv=PredefinedSplit(experiment.inner_folds(split)[split.train]),
        n_jobs=-1,
    )
    train, test = notes.filter(split.train), notes.filter(split.test)
    peer, expected = timed(
        lambda: search.fit(train["text"].to_list(), train["label"]).decision_function(test["text"].to_list())
    )
    print(f"peer {peer:.0f} s, notemart {own:.1f} s, {peer / own:.1f} times faster")
    print(f"chosen: {search.best_params_} and {scores['chosen'][0]}")
    print(f"largest difference in a score: {np.abs(scores['score'].to_numpy() - expected).max():.1e}")


def memory(notes: pl.DataFrame, folder: Path) -> None:
    """Each copy of a note has its words shuffled, so nearly every n-gram is new: a harder case than real notes."""
    copies = pl.concat(
        notes.with_columns(pl.col("text").str.split(" ").list.eval(pl.element().shuffle(n)).list.join(" "))
        for n in range(10)
    )
    many = copies.head(20_000).with_columns(case_id=pl.int_range(20_000).cast(pl.String))
    seconds, _ = timed(lambda: scores_of_one_fold(many, {"name": "linear_svm"}, folder))
    print(f"{many['text'].n_unique():,} distinct notes: {seconds:.0f} s, {peak_gigabytes():.2f} GB")


if __name__ == "__main__":
    rows = pl.read_csv(Path(sys.argv[1]) / "mtsamples/mtsamples.csv", infer_schema=False)
    is_commonest = pl.col("medical_specialty") == rows["medical_specialty"].mode()[0]
    given = rows.select(case_id="note_id", text="transcription", label=is_commonest.cast(int)).sort("case_id")
    with tempfile.TemporaryDirectory() as scratch:
        {"grid": grid, "memory": memory}[sys.argv[2]](given, Path(scratch))
