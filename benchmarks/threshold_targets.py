"""How often the default text model is promised a target on Open-i's 11 tasks, and whether the promise is kept.

The indexers' labels stand in for the reviewer, and the patients are SYNTHETIC: reports are grouped at random.
Usage: python benchmarks/threshold_targets.py DATA [--draws N], where DATA holds the folder openi.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

sys.path.insert(0, str(Path(__file__).parents[1]))

from default_model import openi
from enriched_labels import final_trial, review_task

from benchmarks.simulations._samples import dealt_folds, fold_cutoffs
from notemart.prediction.scorers import scorer_for
from notemart.prediction.settings import Threshold
from notemart.prediction.thresholds import Curve
from notemart.review.drawing import drawn_cases, plan_draw
from notemart.review.expected_widths import trial_charts
from notemart.review.strata import LATER_DRAW
from notemart.review.word_matrix import WordMatrix
from notemart.study.loading import load_study

SIZE = 280
CASES_OF_A_PATIENT = {1: 0.6, 2: 0.25, 3: 0.13, 12: 0.02}
PARTS = {"4 strata": 1, "12 strata": 3}  # into which each stratum falls, as in a sample that grew with its population
AIMS = [("ppv", 0.6), ("ppv", 0.8), ("sensitivity", 0.6), ("specificity", 0.98)]


def scored_samples(data: Path, draws: int, folder: Path) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each design's name, and the cases with a sample's weights, their true `label` and the model's `score`."""
    reports, labels = openi(data)
    random, words = np.random.default_rng(0), WordMatrix.of_texts(reports.sort("case_id")["text"])
    sizes = random.choice(list(CASES_OF_A_PATIENT), reports.height, p=list(CASES_OF_A_PATIENT.values()))
    patients = np.arange(reports.height).repeat(sizes)[: reports.height].astype(str)
    for truth, rule in zip(labels, load_study("openi").rules.values(), strict=True):
        cases = reports.with_columns(patient_id=patients, truth=truth.cast(int)).sort("case_id")
        whole = plan_draw(review_task(cases, rule), lambda _: words, [], SIZE, 0, is_new=True).frame
        for design, parts in PARTS.items():
            frame = whole.with_columns(stratum=pl.format(f"{{}}{LATER_DRAW}{{}}", "stratum", pl.col("unit") % parts))
            for seed in random.integers(2**32, size=draws).tolist():
                read = drawn_cases(frame, SIZE, seed).to_frame().join(cases, on="case_id")
                weights = trial_charts(frame, read.select("case_id", label="truth"))
                sampled = cases.join(weights.select("case_id", "stratum", "prior", "weight"), on="case_id")
                yield design, scored(sampled.sort("case_id"), folder)


def scored(cases: pl.DataFrame, folder: Path) -> pl.DataFrame:
    """As in a cohort, the charts have out-of-fold scores, and the other cases the final fit's."""
    trial = final_trial(cases.with_columns(is_read=pl.col("weight").is_not_null()), folder)
    scorer = scorer_for(trial.catalog.models["m"], trial)
    scores = scorer.predictor().scores(trial.outcome.cases, np.arange(cases.height))[:, 0]
    scores[trial.train] = scorer.inner_scores()[:, 0]
    return cases.select(pl.col("patient_id", "stratum").rank("dense"), "prior", "weight", label="truth", score=scores)


def promises(cases: pl.DataFrame) -> Iterator[dict[str, object]]:
    """A target is promised if the bound meets it on all the charts, and without each fold's."""
    scores, is_event = cases["score"].to_numpy(), cases["label"].to_numpy() == 1
    folds = dealt_folds(cases.drop_nulls("weight"), np.random.default_rng(0))
    curve = Curve.of(scores, is_event * 1.0, np.ones(len(scores)))
    ppv = curve.true_positives / (curve.true_positives + curve.false_positives)
    truths = {"ppv": ppv, "sensitivity": curve.sensitivity, "specificity": curve.specificity}
    is_useful = (curve.sensitivity >= 0.5) & (ppv >= 0.5)
    for metric, target in AIMS:
        cutoffs = fold_cutoffs(Threshold(**{metric: target}), cases, scores, folds)
        is_promised = all(cutoff.reachable is None for cutoff in cutoffs)
        is_met = truths[metric] >= target
        yield {
            "aim": f"{metric} {target}",
            "is_reachable": bool((is_met & is_useful).any()),
            "is_promised": is_promised,
            "is_broken": is_promised and not is_met[curve.levels >= cutoffs[0].at][-1],
        }


def summary(samples: list[tuple[str, pl.DataFrame]]) -> pl.DataFrame:
    """A target is reachable if some threshold truly meets it, with a PPV and a sensitivity of a half or more."""
    results = pl.DataFrame([{"design": design} | found for design, cases in samples for found in promises(cases)])
    return results.group_by("design", "aim", maintain_order=True).agg(
        samples=pl.len(),
        reachable=pl.col("is_reachable").sum(),
        of_those_promised=pl.col("is_promised").filter("is_reachable").sum(),
        promised=pl.col("is_promised").sum(),
        broken=pl.col("is_broken").sum(),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--draws", type=int, default=5, help="samples of each task and design")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(summary(list(scored_samples(given.data, given.draws, Path(scratch)))))
