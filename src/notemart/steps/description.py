"""The tables that describe each task's cases, predictors and size."""

from collections.abc import Iterator

import numpy as np
import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.core.privacy import FEWEST_PATIENTS
from notemart.core.timeframes import Timeframe
from notemart.describing import baseline, predictors
from notemart.describing.characteristics import Category, attributes_of, follow_up, imported_score, text_length
from notemart.describing.flow import case_flow
from notemart.describing.sample_sizes import sample_sizes
from notemart.frozen.manifest import Reads
from notemart.prediction.experiment import Experiment
from notemart.prediction.features.base import Input, Needs, Quantity
from notemart.prediction.features.covariates import UNITS
from notemart.prediction.features.values import window_input
from notemart.prediction.settings import MAJORITY
from notemart.prediction.value_windows import Window
from notemart.steps.build import Build
from notemart.study.plan import Plan

Role = tuple[dict[str, str | None], Input, Timeframe]  # who reads, what, and from which part of the record


def flow_steps(counts: DuckDBPyRelation) -> pa.Table:
    return case_flow(counts.pl()).to_arrow()


def baseline_cells(build: Build, experiment: Experiment, case_slices: DuckDBPyRelation) -> pa.Table:
    banded = case_slices.filter("is_band").select("split_part(slice, '=', 1) as name").distinct().pl()["name"]
    # A number that is sliced by its values, such as a ward's, is counted by them too.
    by_value = ["site", *(name for name in build.study.evaluation.slices if name not in {*banded, *UNITS})]
    sliced = Needs(attributes=build.study.evaluation.slices, categorical_attributes=by_value)
    tables = [pl.DataFrame(schema=baseline.SCHEMA)]
    for name, task in build.study.tasks.items():
        cases = experiment.outcomes[name].cases
        labels = cases.aligned("task_labels", task=name)["label"]
        analysed = np.flatnonzero(labels.is_not_null())
        partitions = [{f"outcome={label}": np.flatnonzero(labels.eq_missing(label)) for label in task.labels}]
        if build.study.evaluation.temporal:
            # A split by time alone would differ from the validation's own by the few cases that it leaves out.
            is_tested = cases.aligned("temporal_cases", task=name)["part"].eq_missing("tested").to_numpy()[analysed]
            partitions.append({"period=earlier": analysed[~is_tested], "period=later": analysed[is_tested]})
        characteristics = _characteristics(build.plan, experiment, name, analysed, sliced)
        tables.append(baseline.baseline_table(name, characteristics, analysed, partitions, cases.patients()))
    return pl.concat(tables).to_arrow()


def predictor_list(build: Build, experiment: Experiment) -> pa.Table:
    plan, study = build.plan, build.study
    known_beforehand = [name for name, field in study.text.items() if field.known_beforehand]
    definitions = predictors.Definitions(study.rules, plan.all_code_sets, known_beforehand)
    rows = [
        reader | {"task": task} | definitions.row(read, timeframe)
        for task in study.tasks
        for reader, read, timeframe in (*_predictors(plan, experiment, task), *_selecting_rules(plan, task))
    ]
    return pl.DataFrame(rows, predictors.SCHEMA).unique(maintain_order=True).to_arrow()


def size_verdicts(
    build: Build,
    fits: DuckDBPyRelation,
    task_labels: DuckDBPyRelation,
    predictions: DuckDBPyRelation,
    flow_counts: DuckDBPyRelation,
) -> pa.Table:
    models = fits.select("task, model, parameters, text_parameters").pl()
    analysed = task_labels.filter("label is not null").aggregate("task, label, count(*) as cases").pl()
    learnt = task_labels.filter("corrected_label is not null")
    learnt_from = learnt.aggregate("task, corrected_label as label, count(*) as cases").pl()
    scored = predictions.filter("label is not null and score is not null")
    by_model = scored.aggregate("task, model, label, count(distinct case_id) as cases").pl()
    with_small_steps = set(flow_counts.filter(f"left_out < {FEWEST_PATIENTS}").pl()["task"])
    return sample_sizes(build.study.tasks, models, analysed, learnt_from, by_model, with_small_steps).to_arrow()


def _models_run(experiment: Experiment, task: str) -> list[str]:
    """In the study's order."""
    return [name for name in experiment.catalog.models if name != MAJORITY and (name, task) in experiment.runs]


def _characteristics(
    plan: Plan, experiment: Experiment, task: str, rows: np.ndarray, sliced: Needs
) -> Iterator[Quantity | Category]:
    catalog, cases, models = plan.catalog, experiment.outcomes[task].cases, _models_run(experiment, task)
    frozen = [frozen.reads for frozen in plan.study.frozen.values() if frozen.task == task]
    needs = [needs for name in models for needs in catalog.needs(name)]
    needs += [Needs(attributes=reads.attributes) for reads in frozen]
    needs.append(sliced)
    yield from attributes_of(cases, rows, needs)

    members = [member for name in models for member in catalog.with_members(name)]
    for imported in {member.imported.column: member.imported for member in members if member.imported}.values():
        if not any(imported.column in (*need.attributes, *need.optional_attributes) for need in needs):
            yield from imported_score(cases, rows, imported)

    # Summaries of one test over two windows would differ by a few cases, so only one feature describes each test.
    described: set[tuple[str, str, str | None]] = set()
    for feature in (feature for member in members for feature in member.features.values()):
        earlier = described.copy()
        for quantity in feature.quantities(cases, rows):
            if (key := (quantity.kind, quantity.name, quantity.unit)) not in earlier:
                described.add(key)
                yield quantity

    fields = {field for name in models for field in catalog.fields_read(name)}
    for field in sorted(fields.union(*(reads.fields for reads in frozen))):
        yield text_length(cases, field)
    if cases.purpose == "prediction":
        yield from follow_up(cases)


def _predictors(plan: Plan, experiment: Experiment, task: str) -> Iterator[Role]:
    trial, timeframe = experiment.final_trial(task), plan.study.tasks[task].timeframe
    for name in _models_run(experiment, task):
        for member, read in predictors.inputs_of(name, trial):
            yield {"role": "predictor", "model": name, "member": member}, read, timeframe
    for name, frozen in plan.study.frozen.items():
        if frozen.task == task:
            for read in _frozen_inputs(frozen.reads, timeframe):
                yield {"role": "predictor", "model": name}, read, timeframe


def _frozen_inputs(reads: Reads, timeframe: Timeframe) -> Iterator[Input]:
    transform = "as it was frozen"
    for kind, names in {"covariate": reads.attributes, "text": reads.fields, "rule": reads.rules}.items():
        yield from (Input(kind, name, transform) for name in names)
    for value in reads.values:
        window = Window(value.source, timeframe.predict_at, value.hours, value.known_beforehand)
        yield window_input(window, value.name, value.unit, transform)


def _selecting_rules(plan: Plan, task: str) -> Iterator[Role]:
    for rule in plan.study.tasks[task].label_rules:
        yield {"role": "label"}, Input("rule", rule), plan.label_timeframe(task)
    label, own = plan.study.tasks[task].label, plan.study.tasks[task].exclude
    for exclusion in plan.exclusions():
        # An exclusion without a task is that of KDIGO.
        if exclusion.task == task or (exclusion.task is None and label and label.kdigo and exclusion.rule not in own):
            yield {"role": "exclusion"}, Input("rule", exclusion.rule), exclusion.timeframe
