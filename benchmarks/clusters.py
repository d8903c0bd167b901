"""The kidney injury paper's protocol on VitalDB, beside a plain scikit-learn script. Then all 250 repeats through dbt.

Usage: python benchmarks/clusters.py DATA, where DATA holds the folder vitaldb.
"""

import resource
import sys
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import yaml
from builds import build, mart
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import normalize, scale
from timing import alternating, peak_gigabytes, timed

from notemart.core.project import STUDIES_DIR
from notemart.prediction.experiment import Experiment
from notemart.steps.build import Build
from notemart.steps.documents import read_documents
from notemart.steps.prediction import setup_of
from notemart.study.loading import load_study

COVARIATES = ["sex", "age_years", "bmi", "height_cm", "operation_minutes"]
FIELDS = ["diagnosis", "operation"]


def write_study(path: Path, repeats: int) -> Path:
    shipped = yaml.safe_load((STUDIES_DIR / "vitaldb.yml").read_text())
    model = {
        "per_field": True,
        "threshold": 0.5,  # the paper tunes none
        "learner": {"c": "inf"},
        "features": {"covariates": COVARIATES, "clusters": {"fields": FIELDS, "k": 10, "starts": 10}},
    }
    protocol = {"tasks": {"icu": "binary"}, "folds": {"count": 10, "repeats": repeats}, "models": {"clusters": model}}
    path.write_text(yaml.safe_dump({key: shipped[key] for key in ("files", "inputs", "text")} | protocol))
    return path


def plain_script(covariates: np.ndarray, vectors: list[np.ndarray], labels: np.ndarray, folds: np.ndarray) -> float:
    scores = np.zeros(len(labels))
    for fold in np.unique(folds):
        train = folds != fold
        for field in vectors:
            centroids = normalize(KMeans(10, n_init=10, random_state=0).fit(field[train]).cluster_centers_)
            x = np.hstack([covariates, field @ centroids.T])
            model = LogisticRegression(C=np.inf, max_iter=1000).fit(x[train], labels[train])
            scores[~train] += model.predict_proba(x[~train])[:, 1] / len(vectors)
    return roc_auc_score(labels, scores)


def compare(study: Path, out: Path) -> None:
    with duckdb.connect(out / "work" / "warehouse.duckdb", read_only=True) as warehouse:
        names = ["cases", "task_models", "task_labels", "folds", "case_attributes", "embeddings"]
        cases, models, labels, folds, attributes, embeddings = (
            warehouse.table(f"notemart__{name}").pl() for name in names
        )
        texts = warehouse.table("notemart__documents"), warehouse.table("notemart__texts")
        documents = read_documents(Build(load_study(str(study)), out, out), *texts)
    rows = folds.join(labels, on="case_id").join(
        attributes.pivot("name", index="case_id", values="value"), on="case_id"
    )
    covariates = scale(rows.with_columns(sex=pl.col("sex") == "M").select(COVARIATES).cast(pl.Float64).to_numpy())
    by_case = rows.select("case_id").join(
        documents.join(embeddings, on="text_hash"), on="case_id", maintain_order="left"
    )
    vectors = [np.array(by_case.filter(field=field)["vector"].to_list(), np.float32) for field in FIELDS]

    def ours() -> float:
        with tempfile.TemporaryDirectory() as cold:
            tables = {"task_labels": labels, "attributes": attributes, "documents": documents, "embeddings": embeddings}
            setup = setup_of(Build(load_study(str(study)), out, Path(cold)))
            experiment = Experiment(setup, models.select("model", "task").rows(), tables | {"cases": cases})
            scores = experiment.scores(folds).filter(model="clusters").join(labels, on="case_id")
        return roc_auc_score(scores["label_number"], scores["score"])

    (own, own_auroc), (peer, peer_auroc) = alternating(
        ours, lambda: plain_script(covariates, vectors, rows["label_number"].to_numpy(), rows["fold"].to_numpy())
    )
    print(f"a repeat: peer {peer:.1f} s, notemart {own:.2f} s, {peer / own:.1f} times faster")
    print(f"AUROC: peer {peer_auroc:.4f}, notemart {own_auroc:.4f}", flush=True)


def main(data: Path, scratch: Path) -> None:
    study, out = scratch / "protocol.yml", scratch / "out"
    build(write_study(study, 1), data, out)
    compare(study, out)
    seconds, _ = timed(lambda: build(write_study(study, 250), data, out))
    print(f"250 repeats: {seconds:.0f} s, {peak_gigabytes(resource.RUSAGE_CHILDREN):.2f} GB")
    print(mart(out, "model_metrics").filter(metric="auroc").select("model", "repeats", "repeat_mean", "repeat_sd"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]) / "vitaldb", Path(folder))
