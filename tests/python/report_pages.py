"""Renders the real report from small, synthetic marts, without a build."""

import io
from functools import cache

import numpy as np
import polars as pl
import yaml
from bs4 import BeautifulSoup
from sklearn.metrics import roc_curve
from support import ROOT

from notemart.statistics.intervals import metric_intervals, sample_metrics
from notemart.steps.report import write_report

TYPES = {"varchar": pl.String, "double": pl.Float64, "boolean": pl.Boolean, "timestamp": pl.Datetime}


@cache
def contracts():
    files = (yaml.safe_load(path.read_bytes()) for path in ROOT.glob("models/marts/*/*.yml"))
    models = (model for file in files for model in file.get("models", []))
    return {
        model["name"].removeprefix("notemart__"): {
            column["name"]: TYPES.get(column["data_type"], pl.Int64) for column in model["columns"]
        }
        for model in models
    }


def rendered(build, cases=100, has_patient_ids=True, **marts):
    """Each mart is a list of rows. The marts and columns that are not given are empty."""
    info = {"study": "synthetic", "cases": cases, "patients": cases, "has_patient_ids": has_patient_ids}
    designs = [{"task": task, "design": "none", "slice": "all", "cases": cases} for task in build.study.tasks]
    (build.data / "parquet").mkdir(exist_ok=True)
    given = {"task_designs": designs} | marts | {"study_info": [info]}
    for name, columns in contracts().items():
        rows = [_unweighted(row) | row for row in given.get(name, [])]
        content = _parquet(pl.DataFrame(rows, columns)) if rows else _empty_parquet(name)
        (build.data / f"parquet/{name}.parquet").write_bytes(content)
    write_report(build.data, build.study, "2021-03-04")
    return (build.data / "report.html").read_text(encoding="utf-8")


def _parquet(rows):
    rows.write_parquet(file := io.BytesIO())
    return file.getvalue()


@cache
def _empty_parquet(name):
    return _parquet(pl.DataFrame(schema=contracts()[name]))


def _unweighted(row):
    """What a row of counts, or of a calibration bin, has where each case weighs 1."""
    events = {"events": round(row["n"] * row["event_rate"])} if "event_rate" in row else {}
    return {"weight": 1, "cases": row.get("n"), **events}


def text_of(page):
    return " ".join(BeautifulSoup(page, "html.parser").body.get_text(" ").split())


def rows_of(page, selector):
    rows = BeautifulSoup(page, "html.parser").select(f"{selector} tr")
    return [[cell.get_text(" ", strip=True) for cell in row.select("th, td")] for row in rows]


def evaluated(build, labels, predicted, scores=None):
    """The marts of the task `outcome`, from each model's predictions. A model without scores is a rule."""
    classes = ["1"] if set(labels) <= {"0", "1"} else sorted(set(labels))
    marts = {name: [] for name in ("predictions", "confusion_matrices", "model_metrics", "curve_points", "model_fits")}
    marts["informative_models"] = [
        {"task": "outcome", "model": model, "beats_guessing": model != "majority"} for model in predicted
    ]
    for model, said in predicted.items():
        keys = {"task": "outcome", "model": model, "slice": "all"}
        cases = pl.DataFrame({"label": labels, "predicted": said, **keys}).with_row_index("case_id")
        cases = cases.with_columns(pl.col("case_id").cast(pl.String).str.zfill(5))
        score = np.array([(scores or {}).get(model, np.array(said) == name) for name in classes], float)
        rows = pl.concat(
            cases.with_columns(pl.lit(name).alias("class"), score=own) for name, own in zip(classes, score, strict=True)
        )
        # Resampling depends on the order of the cases, which a reader does not know.
        order = pl.int_range(pl.len()).over("class").cast(pl.String).str.zfill(5)
        ordered = rows.sort("class", "label", "predicted", "score").with_columns(case_id=order, patient_id=order)
        bounds = metric_intervals(ordered, ["model"], build.study.evaluation.resamples, build.study.seed, build.cache)
        intervals = {row["metric"]: row for row in bounds.to_dicts()}
        sample = {"classes": np.array(classes), "label": np.array(labels), "predicted": np.array(said), "scores": score}
        with np.errstate(invalid="ignore"):
            for (name, metric), (value,) in sample_metrics(sample, np.ones((len(labels), 1))):
                counts = {"n": len(labels), "events": labels.count(name) if name else None}
                value = None if np.isnan(value) else round(value, 12)
                marts["model_metrics"].append(intervals[metric] | keys | counts | {"value": value})
        marts["predictions"] += rows.to_dicts()
        marts["confusion_matrices"] += cases.group_by(*keys, "label", "predicted").len("n").to_dicts()
        marts["model_fits"].append(keys)
        if classes == ["1"]:
            marts["curve_points"] += [keys | point for point in curve(np.array(labels) == "1", score[0])]
    return marts


def figure_rows(cases, events, auroc=0.75, **keys):
    """Rows of a mart of metrics, for some of the cases of the model `risk`."""
    keys = {"task": "outcome", "model": "risk", "class": "1", "slice": "all", "n": cases, "events": events} | keys
    values = {"auroc": auroc, "observed_to_expected": events / 50, "calibration_slope": 0.9}
    return [
        keys | {"metric": metric, "value": value, "ci_low": value - 0.1, "ci_high": value + 0.1}
        for metric, value in values.items()
    ]


def risk_marts(build, cases=400, events=120):
    """The marts of a middling model `risk` whose confusion matrix has no small cell."""
    scores = np.concatenate([np.linspace(0.2, 0.9, events), np.linspace(0.1, 0.7, cases - events)])
    labels, said = ["1"] * events + ["0"] * (cases - events), np.where(scores >= 0.5, "1", "0").tolist()
    marts = evaluated(build, labels, {"risk": said}, {"risk": scores})
    marts["model_metrics"] += figure_rows(cases, events)[1:]
    return marts


def with_subgroups(marts, subgroups):
    """`subgroups` has each slice's cases, events and patients."""
    sizes = [{"task": "outcome", "slice": name, "patients": patients} for name, (*_, patients) in subgroups.items()]
    figures = [row for name, (cases, events, _) in subgroups.items() for row in figure_rows(cases, events, slice=name)]
    return marts | {"subgroup_sizes": sizes, "model_metrics": marts["model_metrics"] + figures}


def curve(truth, score):
    rates = (column[1:] for column in roc_curve(truth, score, drop_intermediate=False))
    return [
        {"false_positive_rate": false, "sensitivity": found, "threshold": at, "ppv": truth[score >= at].mean()}
        for false, found, at in zip(*rates, strict=True)
    ]
