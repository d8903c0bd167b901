"""A task's part of the report: its leaderboard with plain verdicts, its curves and its confusion matrix."""

from collections.abc import Callable
from typing import Any

import polars as pl

from notemart.publishing.report import charts
from notemart.publishing.report.disclosure import SMALLEST
from notemart.study.schema import MAJORITY, Study

Marts = Callable[[str], pl.DataFrame]

TITLES = {
    "auroc": "AUROC",
    "auprc": "AUPRC",
    "f1": "F1",
    "ppv": "PPV",
    "sensitivity": "Sensitivity",
    "f1_macro": "Macro F1",
    "f1_weighted": "Weighted F1",
    "accuracy": "Accuracy",
    "rmse": "RMSE",
    "mae": "MAE",
    "r2": "R²",
}


def task_section(name: str, study: Study, mart: Marts) -> dict[str, Any] | None:
    task = study.tasks[name]
    metrics = {
        "binary": ["auroc", "auprc", "ppv", "sensitivity"]
        if task.purpose == "prediction"
        else ["f1", "ppv", "sensitivity", "auroc"],
        "continuous": ["rmse", "mae", "r2"],
    }.get(task.kind, ["f1_macro", "f1_weighted", "accuracy"])
    main, figures = metrics[0], mart("model_metrics").filter(task=name, slice="all")
    ranked = figures.filter(pl.col("value").is_not_null(), metric=main).sort(
        "value", "model", descending=[main != "rmse", False]
    )
    if not set(figures["model"]) - {MAJORITY}:
        return None
    section: dict[str, Any] = {
        "name": name,
        "purpose": task.purpose,
        "kind": task.kind,
        "n": figures["n"].max(),
        "rows": [],
    }
    has_enough = pl.min_horizontal("n", "events", pl.col("n") - pl.col("events")) >= SMALLEST
    ranked = ranked.filter(has_enough)
    models = [model for model in ranked["model"] if model != MAJORITY]
    if not models:
        return section
    tests = mart("model_comparisons").filter(task=name, metric=main, test="corrected_t")
    scale = max(ranked["ci_high"].fill_null(0).max() or 1, 1e-9) if main == "rmse" else 1
    for row in ranked.iter_rows(named=True):
        others = dict(figures.filter(model=row["model"]).select("metric", "value").rows())
        verdict = _verdict(row["model"], models[0], ranked["model"].to_list(), tests)
        section["rows"].append(
            row | {"others": [others.get(metric) for metric in metrics[1:]], "verdict": verdict, "scale": scale}
        )
    best = ranked.filter(model=models[0]).row(0, named=True)
    section |= {"best": best, "titles": [TITLES[metric] for metric in metrics], "events": best["events"]}
    section |= {"figures": dict(figures.filter(model=models[0]).select("metric", "value").rows())}
    section["verdict"] = _verdict(models[0], models[0], ranked["model"].to_list(), tests)
    if task.kind == "binary":
        points, calibration = (mart(one).filter(task=name) for one in ("curve_points", "calibration_points"))
        section["curves"] = charts.curves(models, points, calibration, best["events"] / best["n"])
        section["codes_and_text"] = _codes_and_text(name, study, models, mart)
    if (
        learnt := mart("learning_curves").filter(pl.col("value").is_not_null(), has_enough, task=name, metric=main)
    ).height:
        section["learning"] = charts.learning_curve(learnt, TITLES[main])
    cells = (
        mart("confusion_matrices")
        .filter(task=name, model=models[0], slice="all")
        .select("label", "predicted", "n")
        .rows()
    )
    names = dict(zip(task.labels, task.classes or ("no", "yes"), strict=False))
    return section | {"classes": names, "confusion": {(label, predicted): n for label, predicted, n in cells}}


def _verdict(model: str, best: str, order: list[str], tests: pl.DataFrame) -> tuple[str, str]:
    """A tone for the page, and the words."""

    def differs(other: str) -> bool | None:
        pair = tests.filter(model_a=min(model, other), model_b=max(model, other))["p_adjusted"].drop_nulls()
        return bool(pair[0] < 0.05) if len(pair) else None

    if model == MAJORITY:
        return "plain", "Always the commonest answer"
    if MAJORITY in order and (order.index(model) > order.index(MAJORITY) or differs(MAJORITY) is False):
        return "poor", "Not shown to beat guessing"
    if model == best:
        return "good", "Best here"
    return {
        True: ("fair", "Worse than the best"),
        False: ("plain", "Not shown to be worse"),
        None: ("plain", "Not tested"),
    }[differs(best)]


def _codes_and_text(task: str, study: Study, models: list[str], mart: Marts) -> dict[str, Any] | None:
    """Among the cases with and without the label, which of the best code rule and the best text model flags them."""

    def reads(model: str) -> tuple[bool, bool]:
        rules = [study.rules[rule] for rule in study.rules_read(model, task)]
        return any(rule.code_sets for rule in rules), bool(study.fields_read(model)) or any(
            rule.terms for rule in rules
        )

    codes, text = (
        next((model for model in models if reads(model) == kind), None) for kind in ((True, False), (False, True))
    )
    if not (codes and text):
        return None
    rows = mart("predictions").filter(pl.col("label").is_not_null(), task=task)
    both = (
        rows.filter(model=codes)
        .join(rows.filter(model=text), on="case_id")
        .group_by("label", "predicted", "predicted_right")
        .len()
    )
    return {
        "codes": codes,
        "text": text,
        "counts": {(label, by_codes + by_text): n for label, by_codes, by_text, n in both.rows()},
    }
