"""Saves fitted models under a name (freezing), and scores cases with models that were saved earlier."""

from collections.abc import Container, Mapping
from functools import partial
from typing import Any

import polars as pl
import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation
from pydantic import BaseModel

from notemart.core.errors import NotemartError
from notemart.core.files import private_folder
from notemart.core.progress import say
from notemart.frozen.freezing import FinalModel
from notemart.frozen.manifest import Freeze, Reads
from notemart.frozen.scoring import SCHEMA, frozen_scores
from notemart.prediction.experiment import Experiment
from notemart.statistics.drift import drift_by_period
from notemart.steps.build import Build
from notemart.steps.embeddings import encoder_for
from notemart.steps.prediction import lazy_tables, setup_of

# A frozen model keeps what its task means and which cases it covers, but not how labels were derived or checked.
# It leaves out `first_case`, since a patient who returns still needs a score.
TASK_KEYS = {"kind", "purpose", "classes", "predict_at", "at_risk", "lost_if", "only", "exclude", "require_text"}
DRIFT_COLUMNS = {
    **dict.fromkeys(("model", "class", "period", "verdict"), pl.String),
    **dict.fromkeys(("stability_index", "p_value"), pl.Float64),
}


def freeze_models(
    build: Build,
    experiment: Experiment,
    metrics: pl.DataFrame,
    predictions: DuckDBPyRelation,
    waiting: Container[str] = (),
    enriched: Container[str] = (),
) -> pa.Table:
    """Fits each model under `freeze` on all labelled cases and saves it. Returns each one's name and folder.

    The tasks in `waiting` have no labels yet. The labelled cases of those in `enriched` are unlike their population.
    """
    rows = []
    for name, settings in build.study.freeze.items():
        folder = private_folder(build.out / "frozen") / name
        if folder.exists():
            say(f"The frozen model {name} exists, and stays as it is. To freeze today's model, give it a new name.")
        elif settings.task in waiting:
            say(f"The model {name} will be frozen once the task {settings.task} has labels.")
            continue
        elif (settings.model, settings.task) not in experiment.runs:
            raise NotemartError(f"The marts were published, but {name} was not frozen: {settings.model} did not run.")
        else:
            model = FinalModel(experiment, settings, build.plan.numeric_attributes(), build.plan.masked_terms())
            accuracy = metrics.filter(task=settings.task, model=settings.model, slice="all").sort("class", "metric")
            definitions = _definitions(build, settings.task, model.reads)
            model.write(folder, definitions, accuracy, _usual_scores(predictions, settings, settings.task in enriched))
            say(f"Froze {settings.model} for {settings.task} as {folder}")
        rows.append((name, str(folder)))
    return pl.DataFrame(rows, dict.fromkeys(("name", "folder"), pl.String), orient="row").to_arrow()


def score_with_frozen_models(
    build: Build, relations: Mapping[str, DuckDBPyRelation], skipped: pl.DataFrame
) -> pa.Table:
    """The scores of each model under `frozen`, except those that were `skipped` for lack of data."""
    # It has no runs, since nothing is fitted. It only supplies each task's cases.
    experiment = Experiment(setup_of(build), [], lazy_tables(build, relations))
    frames = [pl.DataFrame(schema=SCHEMA)]
    for name, frozen in build.study.frozen.items():
        if skipped.filter(part="frozen model", name=name).is_empty():
            patients_are_new = name in build.study.new_patients
            frames.append(frozen_scores(name, frozen, experiment, partial(encoder_for, build), patients_are_new))
    return pl.concat(frames).to_arrow()


def drift_verdicts(build: Build, scores: DuckDBPyRelation) -> pa.Table:
    """Whether each frozen model's scores have moved, for each class and period."""
    rows = []
    for (name,), of_model in scores.pl().group_by("model"):
        frozen = build.study.frozen[name]
        found = drift_by_period(of_model, frozen.score_bins, frozen.training_cases, build.study.seed)
        rows += [{"model": name} | row for row in found]
    return pl.DataFrame(rows, DRIFT_COLUMNS).to_arrow()


def _usual_scores(predictions: DuckDBPyRelation, settings: Freeze, is_enriched: bool) -> pl.DataFrame:
    """The scores that drift is measured from: the labelled cases', or everyone's if those are an enriched sample."""
    is_task = ColumnExpression("task") == ConstantExpression(settings.task)
    is_model = ColumnExpression("model") == ConstantExpression(settings.model)
    scores = predictions.filter(is_task & is_model)
    scores = scores if is_enriched else scores.filter("fold is not null")
    # Where the study holds only its labelled cases, their weights are all that is known of the rest.
    weight = pl.when(pl.col("weight").has_nulls()).then(1.0).otherwise("weight")
    return scores.select("class, patient_id, score, weight").pl().with_columns(weight=weight)


def _definitions(build: Build, task: str, reads: Reads) -> dict[str, dict[str, Any]]:
    """The parts of the study that a frozen model takes with it, so that another study can rebuild its inputs."""
    study, plan = build.study, build.plan
    rules = {name: study.rules[name] for name in [*reads.rules, *study.tasks[task].exclude]}
    text_fields = [*reads.fields, *(field for rule in rules.values() for field in rule.fields)]
    embedders = {name: encoder_for(build, name).pinned_settings for name, _ in reads.vectors}
    services = [embedder.service for embedder in embedders.values() if embedder.service]
    return {
        "text": _as_given({name: study.text[name] for name in text_fields}),
        "rules": _as_given(rules),
        "reports": _as_given({name: study.reports[name].model_copy(update={"prefer": []}) for name in reads.reports}),
        "embedders": _as_given(embedders),
        "services": _as_given({name: study.services[name] for name in services}),
        "code_sets": {name: plan.all_code_sets[name] for rule in rules.values() for name in rule.code_sets},
        "coded_notes": study.coded_notes,
        "patient_rows": study.patient_rows.model_dump(exclude_none=True),
        "tasks": {task: study.tasks[task].model_dump(include=TASK_KEYS)},
    }


def _as_given(section: Mapping[str, BaseModel]) -> dict[str, Any]:
    """Only the settings that were set, without the defaults."""
    return {name: settings.model_dump(mode="json", exclude_unset=True) for name, settings in section.items()}
