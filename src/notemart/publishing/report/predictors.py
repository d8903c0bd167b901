"""What a task's models read, whether there are enough events for that, and what weighs most in them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from notemart.publishing.report.cohorts import small_classes
from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import StudyOutline, TaskOutline
from notemart.publishing.report.wording import WordFilter

MOST_SHOWN = {"binary": 10, "continuous": 10, "multiclass": 5, "ordinal": 5}  # columns, and terms each way
TREATMENT = ("kind", "time_window", "transform", "gaps", "timing")

Row = dict[str, Any]


@dataclass(frozen=True)
class Weights:
    """The strongest predictors of one linear model, for one class."""

    model: str
    class_name: str | None  # among three or more
    columns: list[Row]
    raising: list[str]
    lowering: list[str]


def predictor_groups(task: TaskOutline, study: StudyOutline, mart: Marts) -> list[Row]:
    """Predictors that the same models treat alike share a row, so that hundreds of tests take one."""
    rows = mart("predictors").filter(task=task.name, role="predictor")
    models = pl.col("model").unique(maintain_order=True)
    each = rows.group_by(*TREATMENT, "name", "unit", maintain_order=True).agg(models=models)
    groups = each.group_by(*TREATMENT, "models", maintain_order=True).agg(names=pl.struct("name", "unit")).to_dicts()
    return [group | {"names": [study.title_with_unit(**named) for named in group["names"]]} for group in groups]


def rules_of(task: TaskOutline, mart: Marts) -> list[Row]:
    """The rules that its models read, each with its terms or codes."""
    rules = mart("predictors").filter(task=task.name, role="predictor", kind="rule")
    return rules.unique("name", keep="first", maintain_order=True).to_dicts()


def sizes_of(task: TaskOutline, study: StudyOutline, mart: Marts) -> list[Row]:
    order = {name: place for place, name in enumerate(study.models)}
    return sorted(mart("sample_sizes").filter(task=task.name).to_dicts(), key=lambda row: order[row["model"]])


def weights_of(
    task: TaskOutline, study: StudyOutline, words: WordFilter, has_patient_ids: bool, mart: Marts
) -> list[Weights]:
    """None with a small class, as the weights would describe those few cases. Without patient ids, no terms."""
    if small_classes(task, mart):
        return []
    most = MOST_SHOWN[task.kind]
    columns = mart("predictor_weights").filter(pl.col("rank") <= most, task=task.name).sort("rank")
    terms = mart("top_terms").filter(pl.lit(has_patient_ids), task=task.name).sort(-pl.col("weight").abs(), "term")
    classes: list[str | None] = [*task.labels] if len(task.labels) > 2 else [None]

    def shown(terms: pl.DataFrame) -> list[str]:
        return [term for term in terms["term"].unique(maintain_order=True) if words.allows_phrase(term)][:most]

    def named(column: Row) -> Row:
        name, colon, level = column["predictor"].partition(": ")
        subject, comma, summary = name.rpartition(", ") if ", " in name else (name, "", "")
        title = study.title_with_unit(subject, None) + comma + summary + colon + words.category(level, has_patient_ids)
        has_odds = column["scale"] == "log odds" and column["weight"] is not None
        return column | {"predictor": title, "odds_ratio": np.exp(column["weight"]) if has_odds else None}

    found = []
    for model in study.models:
        for class_name in classes:
            is_own = pl.col("model").eq(model) & (pl.col("class").eq(class_name) if class_name else True)
            own_terms = terms.filter(is_own)
            raising, lowering = (shown(own_terms.filter(side)) for side in (pl.col("weight") > 0, pl.col("weight") < 0))
            own_columns = [named(column) for column in columns.filter(is_own).to_dicts()]
            if own_columns or raising or lowering:
                found.append(Weights(model, class_name, own_columns, raising, lowering))
    return found
