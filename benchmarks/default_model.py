"""A model with no `learner`, beside logistic regression with c = 1: F1, AUROC, calibration slope and CPU time.

Usage: python benchmarks/default_model.py DATA openi|long_notes|eicu, where DATA holds openi, mtsamples and eicu_demo.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score

from notemart.prediction.experiment import Experiment
from notemart.prediction.folds import assign_folds
from notemart.steps.build import Build
from notemart.steps.prediction import setup_of
from notemart.study.schema import Study

FINDINGS = [
    "Opacity",
    "Cardiomegaly",
    "Pulmonary Atelectasis",
    "Calcinosis",
    "Calcified Granuloma",
    "Cicatrix",
    "Pleural Effusion",
    "Atherosclerosis",
    "Airspace Disease",
    "Catheters, Indwelling",
    "Nodule",
]
WORD_FAMILIES = {
    "diabetes": "diabet",
    "asthma": "asthma",
    "pneumonia": "pneumonia",
    "anemia": "anemi[ac]",
    "seizure": "seizure|epilep",
    "stroke": "stroke|cva",
    "fibrillation": "fibrillation",
    "cancer": "carcinoma|metasta",
    "depression": "depression",
    "thyroid": "hypothyroid",
}
LONG_NOTES = 750
DAY_MINUTES = 1440
FEWEST_STAYS = 300


def openi(data: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The cases with their text, and their labels."""
    reports = pl.read_csv(data / "openi/indiana_reports.csv", infer_schema=False)
    reports = reports.with_columns(text=pl.concat_str("findings", "impression", separator="\n", ignore_nulls=True))
    reports = reports.filter(pl.col("text") != "", pl.col("Problems") != "No Indexing")
    terms = pl.col("Problems").str.split(";")
    labels = {finding.lower().replace(",", "").replace(" ", "_"): terms.list.contains(finding) for finding in FINDINGS}
    return reports.select("text", case_id="uid"), reports.select(**labels)


def long_notes(data: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """SYNTHETIC labels on real notes: a family of words decides, but 10% of its notes and 0.5% of others flip."""
    notes = pl.read_csv(data / "mtsamples/mtsamples.csv", infer_schema=False)
    notes = notes.select(case_id="note_id", text="transcription").unique("text", keep="first", maintain_order=True)
    notes = notes.filter(pl.col("text").str.len_chars() > 3000).head(LONG_NOTES)
    random, labels = np.random.default_rng(0), {}
    for name, family in WORD_FAMILIES.items():
        has_word = notes["text"].str.contains(rf"(?i)\b({family})").to_numpy()
        labels[name] = has_word ^ (random.random(notes.height) < np.where(has_word, 0.1, 0.005))
    return notes, pl.DataFrame(labels)


def eicu(data: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Stays that are in hospital at 24 h, with age and each lab's last value of the first day. Many labs are rare."""
    stays = pl.read_csv(data / "eicu_demo/patient.csv.gz", infer_schema=False)
    stays = stays.filter(pl.col("hospitaldischargeoffset").cast(int) > DAY_MINUTES)
    stays = stays.drop_nulls("hospitaldischargestatus").filter(pl.col("hospitaldischargestatus") != "")
    labs = pl.read_csv(data / "eicu_demo/lab.csv.gz", infer_schema=False).cast({"labresultoffset": int})
    labs = labs.filter(pl.col("labresultoffset") <= DAY_MINUTES, pl.col("labresult") != "").sort(
        "labresultoffset", "labresult"
    )
    labs = labs.filter(pl.col("patientunitstayid").n_unique().over("labname") >= FEWEST_STAYS)
    labs = labs.with_columns(name=pl.format("lab_{}", pl.col("labname").rank("dense")))
    wide = labs.pivot("name", index="patientunitstayid", values="labresult", aggregate_function="last")
    cases = stays.select("patientunitstayid", age_years=pl.col("age").replace("> 89", "90"), text=pl.lit(""))
    cases = cases.join(wide, on="patientunitstayid", how="left", maintain_order="left")
    died = stays.select(death=pl.col("hospitaldischargestatus") == "Expired")
    return cases.rename({"patientunitstayid": "case_id"}), died


def scores_of(model: dict, cases: pl.DataFrame, labels: pl.DataFrame, folder: Path) -> pl.DataFrame:
    """Out-of-fold scores from five folds."""
    tasks = {task: {"purpose": "phenotype"} for task in labels.columns}
    study = Study.model_validate({"name": "default", "tasks": tasks, "folds": {"repeats": 1}, "models": {"m": model}})
    ids = cases.select("case_id", patient_id="case_id")
    task_labels = ids.hstack(labels.cast(pl.Int64)).unpivot(
        index=ids.columns, variable_name="task", value_name="label_number"
    )
    tables = {
        "cases": ids,
        "task_labels": task_labels.with_columns(
            corrected_label_number="label_number",
            weight=pl.when(pl.col("label_number").is_not_null()).then(1.0),
            stratum=None,
            prior=None,
        ),
        "documents": cases.with_columns(field=pl.lit("text"), timeframe=pl.lit("phenotype")),
        "attributes": cases.cast(pl.String).unpivot(index="case_id", variable_name="name").drop_nulls(),
    }
    experiment = Experiment(setup_of(Build(study, folder, folder)), [("m", task) for task in tasks], tables)
    scores = experiment.scores(assign_folds(study.tasks, tables["task_labels"], study.folds, study.seed))
    return scores.cast({"task": pl.String}).join(task_labels, on=["task", "case_id"])


def figures(scores: pl.DataFrame) -> dict[str, object]:
    labels, logits = scores["label_number"], logit(scores["score"].to_numpy().clip(1e-10, 1 - 1e-10))
    return {
        "task": scores["task"][0],
        "events": labels.sum(),
        "f1": f1_score(labels, scores["predicted"].cast(int)),
        "auroc": roc_auc_score(labels, logits),
        "slope": LogisticRegression(C=np.inf).fit(logits[:, None], labels).coef_[0, 0],
    }


def report(name: str, model: dict, cases: pl.DataFrame, labels: pl.DataFrame) -> None:
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        scores = scores_of(model, cases, labels, Path(folder))
        seconds = time.process_time() - start
    table = pl.DataFrame([figures(of_task) for of_task in scores.sort("task").partition_by("task")])
    with pl.Config(tbl_rows=-1, float_precision=3):
        print(f"{name}: mean F1 {table['f1'].mean():.3f}, {seconds:.1f} CPU-seconds", table, sep="\n")


if __name__ == "__main__":
    cases, labels = {"openi": openi, "long_notes": long_notes, "eicu": eicu}[sys.argv[2]](Path(sys.argv[1]))
    features: dict = {"tfidf": "text"}
    if columns := cases.drop("case_id", "text").columns:
        features = {"covariates": {"columns": columns, "log": columns}}
        dropping = {"covariates": features["covariates"] | {"missing": "drop"}}
        report("logistic, c = 1, missing: drop", {"features": dropping, "learner": "logistic"}, cases, labels)
        report("no learner, missing: drop", {"features": dropping}, cases, labels)
    report("logistic, c = 1", {"features": features, "learner": "logistic"}, cases, labels)
    report("no learner", {"features": features}, cases, labels)
