"""What the default text model makes of 200 enriched labels on Open-i's 11 tasks, judged on the reports left unread.

The indexers' labels stand in for the reviewer.
Usage: python benchmarks/enriched_labels.py DATA [--draws N], where DATA holds the folder openi.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from default_model import openi
from sklearn.metrics import average_precision_score, brier_score_loss, f1_score

from notemart.prediction.design import design_of
from notemart.prediction.experiment import Experiment
from notemart.prediction.scorers import scorer_for, threshold_for
from notemart.prediction.trial import Trial
from notemart.review.charts import ReviewTask
from notemart.review.drawing import drawn_cases, plan_draw
from notemart.review.training import TrainingSample
from notemart.review.word_matrix import WordMatrix
from notemart.rules.corpus import Corpus
from notemart.rules.settings import Rule
from notemart.steps.build import Build
from notemart.steps.prediction import setup_of
from notemart.study.loading import load_study
from notemart.study.schema import Study

SIZE, ROUND = 200, 10
STUDY = {"name": "enriched", "tasks": {"t": {"purpose": "phenotype"}}, "models": {"m": {"features": {"tfidf": "text"}}}}


def review_task(cases: pl.DataFrame, rule: Rule) -> ReviewTask:
    mentions = Corpus(cases.select("case_id", "text")).mentions(rule).filter(pl.col("dropped_for").is_null())
    flags = mentions.select("case_id", source=pl.lit("terms"), name=pl.lit("rule")).unique()
    labels, ids = ["0", "1"], cases.select("case_id", "patient_id")
    return ReviewTask("t", "binary", labels, labels, ids, flags, pl.DataFrame(), [rule], {})


def designs(cases: pl.DataFrame, task: ReviewTask, words: WordMatrix, seed: int) -> Iterator[tuple[str, pl.DataFrame]]:
    """The cases under each design, with `is_read`, and a `weight` if their label is judged."""
    is_read = pl.col("is_read")
    weight = pl.when(is_read).then((pl.len() / is_read.sum()).over("stratum"))
    frame = plan_draw(task, lambda _: words, [], SIZE, seed, is_new=True).frame
    drawn = drawn_cases(frame, SIZE, seed).implode()
    stratified = cases.join(frame.select("case_id", "stratum", "prior"), on="case_id", maintain_order="left")
    yield (
        "validation sample",
        stratified.with_columns(is_read=pl.col("case_id").is_in(drawn)).with_columns(weight=weight),
    )

    # At most half of the events, so that some are left to judge on.
    is_among_first = pl.int_range(pl.len()).shuffle(seed) < pl.min_horizontal(SIZE // 2, pl.len() // 2)
    by_label = cases.with_columns(stratum="truth", is_read=is_among_first.over("truth"))
    yield "cases and controls", by_label.with_columns(weight=weight, stratum=pl.when(is_read).then("stratum"))

    sample, truths = TrainingSample(task, words, seed), dict(cases.select("case_id", pl.col("truth").cast(str)).rows())
    verdicts: dict[str, str] = {}
    for _ in range(SIZE // ROUND):
        verdicts |= {case_id: truths[case_id] for case_id in sample.offers(verdicts, [], ROUND)}
    yield "training sample", cases.with_columns(is_read=pl.col("case_id").is_in(list(verdicts)), weight=None)


def final_trial(cases: pl.DataFrame, folder: Path) -> Trial:
    """That of STUDY, on the cases that were read."""
    is_judged = pl.col("weight").is_not_null()
    labels = cases.with_columns(
        task=pl.lit("t"),
        label_number=pl.when(is_judged).then("truth"),
        corrected_label_number=pl.when("is_read").then("truth"),
    )
    documents = cases.with_columns(field=pl.lit("text"), timeframe=pl.lit("phenotype"))
    setup = setup_of(Build(Study.model_validate(STUDY), folder, folder))
    return Experiment(setup, [], {"cases": cases, "task_labels": labels, "documents": documents}).final_trial("t")


def methods(cases: pl.DataFrame, folder: Path) -> Iterator[tuple[str, np.ndarray, float]]:
    """Each way's probabilities for all the cases, and its threshold."""
    rows = np.arange(cases.height)
    cases = cases.with_columns(**{name: None for name in ("stratum", "prior") if name not in cases})
    unweighted = cases.with_columns(weight=pl.when("is_read").then(1.0), stratum=None)
    for name, weighted in (("notemart", cases), ("design ignored", unweighted)):
        trial = final_trial(weighted, folder)
        scorer = scorer_for(trial.catalog.models["m"], trial)
        scores = scorer.predictor().scores(trial.outcome.cases, rows)[:, 0]
        yield name, scores, threshold_for("m", scorer, trial).at
        if trial.weights is not None:
            # The same features and penalty, with the weights in the fit and no calibration.
            fitted = scorer.uncalibrated.predictor()
            learner = fitted.estimator
            inputs = learner.inputs(design_of(fitted.features, trial.outcome.cases, trial.train))
            for unit in (np.mean, np.min):
                learner.model.fit(inputs, trial.labels.astype(int), sample_weight=trial.weights / unit(trial.weights))
                yield f"weighted fit, {unit.__name__} weight 1", fitted.scores(trial.outcome.cases, rows)[:, 0], 0.5


def figures(cases: pl.DataFrame, scores: np.ndarray, threshold: float) -> dict[str, float]:
    """On the unread cases, weighted so that each class has its share of the population."""
    is_unread, truth = ~cases["is_read"].to_numpy(), cases["truth"].to_numpy()
    weights = (np.bincount(truth) / np.bincount(truth[is_unread]))[truth[is_unread]]
    truth, scores = truth[is_unread], scores[is_unread]
    return {
        "f1": f1_score(truth, scores >= threshold, sample_weight=weights),
        "auprc": average_precision_score(truth, scores, sample_weight=weights),
        "brier": brier_score_loss(truth, scores, sample_weight=weights),
        "expected_to_observed": weights @ scores / (weights @ truth),
    }


def main(data: Path, draws: int, folder: Path) -> None:
    reports, labels = openi(data)
    results, words = [], WordMatrix.of_texts(reports.sort("case_id")["text"])
    for truth, rule in zip(labels, load_study("openi").rules.values(), strict=True):
        cases = reports.with_columns(patient_id="case_id", truth=truth.cast(int)).sort("case_id")
        task = review_task(cases, rule)
        for seed in range(draws):
            for design, sampled in designs(cases, task, words, seed):
                for method, scores, threshold in methods(sampled, folder):
                    results.append({"design": design, "method": method} | figures(sampled, scores, threshold))
    summary = pl.DataFrame(results).group_by("design", "method", maintain_order=True).agg(pl.all().mean())
    with pl.Config(tbl_rows=-1, float_precision=3, tbl_width_chars=150):
        print(summary)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--draws", type=int, default=2, help="samples of each task and design")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(given.data, given.draws, Path(scratch))
