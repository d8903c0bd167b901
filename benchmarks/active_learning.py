"""Training samples on Open-i's 11 tasks, with its indexers' labels standing in for the reviewer.

Usage: python benchmarks/active_learning.py DATA [SPLITS], where DATA holds the folder openi.

In each split a third of the reports is held out, and 200 of the others are read. The sample is refitted after every
five verdicts, as if the reviewer were that far ahead of the workbench. The build's own code then trains the default
text model on those verdicts alone. No rule is among its features.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from default_model import openi
from sklearn.metrics import f1_score

from notemart.prediction.experiment import Experiment
from notemart.review.charts import ReviewTask
from notemart.review.training import TrainingSample
from notemart.review.word_matrix import WordMatrix
from notemart.rules.corpus import Corpus
from notemart.rules.settings import Rule
from notemart.steps.build import Build
from notemart.steps.prediction import setup_of
from notemart.study.loading import load_study
from notemart.study.schema import Study

VERDICTS, VERDICTS_PER_FIT = 200, 5
# One word for each task, which is too narrow, too wide or beside the point. These rules also count negated mentions.
POOR_TERMS = "opacities enlarged collapse calcification granuloma scar effusion aorta airspace picc mass"

Labels = dict[str, int]  # by case


def flagged_by(rules: dict[str, Rule], cases: pl.DataFrame) -> dict[str, list[str]]:
    corpus = Corpus(cases)
    return {task: corpus.mentions(rule).filter("counts")["case_id"].unique().to_list() for task, rule in rules.items()}


def read_as_offered(
    name: str, pool: pl.DataFrame, words: WordMatrix, flagged: list[str], truth: Labels, seed: int
) -> Labels:
    flags = pl.DataFrame({"case_id": flagged}, {"case_id": pl.String}).with_columns(source=pl.lit("terms"))
    task = ReviewTask(name, "binary", ["0", "1"], ["no", "yes"], pool, flags, pl.DataFrame(), [], {})
    sample, verdicts = TrainingSample(task, words, seed), {}
    while len(verdicts) < VERDICTS:
        verdicts |= {case_id: str(truth[case_id]) for case_id in sample.offers(verdicts, (), VERDICTS_PER_FIT)}
    return {case_id: truth[case_id] for case_id in verdicts}


def flagged_by_build(cases: pl.DataFrame, verdicts: dict[str, Labels]) -> dict[str, list[str]]:
    """What the final model of `features: {tfidf: text}` says, when it has only labels that train."""
    tasks = {task: {"purpose": "phenotype"} for task in verdicts}
    study = Study.model_validate({"name": "read", "tasks": tasks, "models": {"m": {"features": {"tfidf": "text"}}}})
    ids = cases.select("case_id", patient_id="case_id")
    task_labels = pl.concat(
        ids.with_columns(
            task=pl.lit(task),
            label_number=pl.lit(None, pl.Int64),
            corrected_label_number=pl.col("case_id").replace_strict(labels, default=None, return_dtype=pl.Int64),
            weight=pl.lit(None, pl.Float64),
            stratum=None,
            prior=None,
        )
        for task, labels in verdicts.items()
    )
    documents = cases.with_columns(field=pl.lit("text"), timeframe=pl.lit("phenotype"))
    with tempfile.TemporaryDirectory() as folder:
        setup = setup_of(Build(study, Path(folder), Path(folder)))
        tables = {"cases": ids, "task_labels": task_labels, "documents": documents}
        experiment = Experiment(setup, [("m", task) for task in tasks], tables)
        [scores] = experiment.run([experiment.final_split], "Training")
    return {task: scores.filter(task=task, predicted="1")["case_id"].to_list() for task in tasks}


def one_split(
    cases: pl.DataFrame, truths: dict[str, Labels], starts: dict[str, dict[str, list[str]]], seed: int
) -> list[dict]:
    is_held_out = np.random.default_rng(seed).random(cases.height) < 1 / 3
    held_out, pool = cases.filter(is_held_out)["case_id"], cases.filter(~is_held_out)
    words = WordMatrix.of_texts(pool["text"])
    at_random = pool["case_id"].sample(VERDICTS, seed=seed)
    readings = {"200 at random": {task: {case: truth[case] for case in at_random} for task, truth in truths.items()}}
    for start, flagged in starts.items():
        readings[f"200 offered, from {start}"] = {
            task: read_as_offered(task, pool, words, flagged[task], truth, seed) for task, truth in truths.items()
        }
    flaggings = {name: flagged_by_build(cases, verdicts) for name, verdicts in readings.items()}
    flaggings |= {f"{start} alone": flagged for start, flagged in starts.items() if any(flagged.values())}
    return [
        {
            "model": name,
            "split": seed,
            "task": task,
            "f1": f1_score(held_out.replace_strict(truth), held_out.is_in(flagged[task])),
        }
        for name, flagged in flaggings.items()
        for task, truth in truths.items()
    ]


def main(data: Path, splits: int) -> None:
    cases, labels = openi(data)
    keywords = load_study("openi").rules
    truths = {
        task: dict(zip(cases["case_id"], column.cast(int), strict=True))
        for task, column in zip(keywords, labels, strict=True)
    }
    poor = {task: Rule(terms=[term], ignoring=[]) for task, term in zip(keywords, POOR_TERMS.split(), strict=True)}
    starts = {
        "the keyword rule": flagged_by(keywords, cases),
        "a poor rule": flagged_by(poor, cases),
        "no rule": {task: [] for task in truths},
    }
    results = pl.DataFrame([row for seed in range(splits) for row in one_split(cases, truths, starts, seed)])
    by_split = results.group_by("model", "split", maintain_order=True).agg(pl.col("f1").mean())
    summary = by_split.group_by("model", maintain_order=True).agg(
        mean_f1=pl.mean("f1"), lowest=pl.min("f1"), highest=pl.max("f1")
    )
    with pl.Config(tbl_rows=-1, tbl_cols=-1, tbl_width_chars=160, fmt_str_lengths=40, float_precision=3):
        print(results.pivot("model", index="task", values="f1", aggregate_function="mean"), summary, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 3)
