"""Reads into memory all that chart review needs of a finished build, so that a new build can replace the warehouse."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection

from notemart.core.errors import NotemartError, nearest
from notemart.review.charts import Charts, ReviewTask
from notemart.review.reports.reports import Reports
from notemart.steps.build import Build
from notemart.steps.reviewed_reports import read_reports
from notemart.steps.warehouse import opened

CASE_NOTES = "select distinct case_id, note_id from notemart__case_notes where case_id is not null"
NOTES = f"""
    select
        note_id, note_type, written_at, coalesce(plain_text, text) as text,
        if(plain_text is null, null, text) as stored_text
    from notemart__notes semi join ({CASE_NOTES}) using (note_id)
    where trim(text) != ''
"""
CODES = """
    select distinct case_id, code_system, code, description, coded_at from notemart__case_codes
    where case_id is not null
    order by case_id, coded_at, code_system, code
"""
# The listed patient, since near copies count as one patient's only so that they share a fold.
TASK_CASES = """
    select task, case_id, listed.patient_id
    from notemart__task_labels inner join notemart__listed_cases as listed using (case_id)
    order by case_id
"""
GIVEN_LABELS = """
    select task, case_id, corrected_label from notemart__task_cases
    where excluded_because is null and corrected_label is not null
"""
LABELS_INPUT = """
    select task, case_id, given_label, labellers from notemart__task_cases
    where excluded_because is null and labellers is not null
"""
PREDICTIONS = """
    with taught as (select distinct task, patient_id from notemart__task_labels where corrected_label is not null)
    select
        task, model, case_id, class, score, predicted, learns,
        learns and fold is null and taught.patient_id is not null as is_in_sample
    from notemart__predictions
    inner join notemart__study_models using (task, model)
    left join taught using (task, patient_id)
    where model != 'majority'
"""


@dataclass(frozen=True)
class BuiltStudy:
    build: Build
    tasks: dict[str, ReviewTask]  # those with classes
    charts: Charts
    patients: pl.DataFrame  # case_id, patient_id
    fingerprints: pl.DataFrame  # case_id, fingerprint. It is empty unless ids are row numbers
    doubted: pl.DataFrame  # the review queue: rank, task, case_id, label, suggested
    last_round: int  # of the corrections that the build applied
    reports: dict[str, Reports] = field(default_factory=dict)  # of each type

    def task(self, name: str) -> ReviewTask:
        name = name.strip().lower()
        if name in self.tasks:
            return self.tasks[name]
        if name in self.build.study.tasks:
            raise NotemartError(f"The task '{name}' is continuous, and a chart review gives classes.")
        if not self.tasks:
            raise NotemartError(f"The study has no task. Add `tasks: {{{name}: {{purpose: phenotype}}}}` and build it.")
        raise NotemartError(f"The last build has no task '{name}'. {nearest(name, self.tasks)}")

    def reports_of(self, name: str) -> Reports:
        if name not in self.reports:
            raise NotemartError(f"The last build has no report type '{name}'. {nearest(name, self.reports)}")
        return self.reports[name]


def read_built_study(warehouse: Path) -> BuiltStudy:
    with opened(warehouse) as connection:
        build = Build.from_row(connection.table("notemart__study"))
        notes = connection.sql(NOTES).pl().sort("written_at", "note_id", nulls_last=True)
        return BuiltStudy(
            build=build,
            tasks=_review_tasks(connection, build),
            charts=Charts(notes, connection.sql(CASE_NOTES).pl(), connection.sql(CODES).pl()),
            reports=read_reports(connection, build),
            patients=connection.sql("select case_id, patient_id from notemart__cases").pl(),
            fingerprints=connection.sql("from notemart__case_fingerprints").pl(),
            doubted=connection.sql("select rank, task, case_id, label, suggested from notemart__review_items")
            .pl()
            .sort("rank", "case_id"),
            last_round=connection.sql("select coalesce(max(round), 0) from notemart__label_corrections").pl().item(),
        )


def _review_tasks(connection: DuckDBPyConnection, build: Build) -> dict[str, ReviewTask]:
    study, plan = build.study, build.plan
    cases = connection.sql(TASK_CASES).pl()
    matches = connection.sql("select rule, case_id from notemart__rule_matches").pl()
    predictions = connection.sql(PREDICTIONS).pl()
    given, labels_input = connection.sql(GIVEN_LABELS).pl(), connection.sql(LABELS_INPUT).pl()
    tasks = {}
    for name, task in study.tasks.items():
        if task.kind == "continuous":
            continue
        population, scored = cases.filter(task=name).drop("task"), predictions.filter(task=name).drop("task")
        rules = plan.rule_versions(name)
        tasks[name] = ReviewTask(
            name=name,
            kind=task.kind,
            labels=task.labels,
            classes=task.classes or ["no", "yes"],
            cases=population,
            flags=_flags(build, name, matches, scored).join(population, on="case_id", how="semi"),
            predictions=scored,
            term_rules=[study.rules[rule] for rule in rules if study.rules[rule].terms],
            rules=rules,
            given_labels=dict(given.filter(task=name).drop("task").iter_rows()),
            labels_input=labels_input.filter(task=name).drop("task"),
        )
    return tasks


def _flags(build: Build, task: str, matches: pl.DataFrame, predictions: pl.DataFrame) -> pl.DataFrame:
    study = build.study
    sources = {rule: "terms" if study.rules[rule].terms else "codes" for rule in build.plan.rule_versions(task)}
    by_rules = matches.filter(pl.col("rule").is_in(list(sources))).select(
        "case_id", source=pl.col("rule").replace_strict(sources, return_dtype=pl.String), name="rule"
    )
    rule_models = [name for name, model in study.models.items() if model.rule_for(task)]
    says_yes = (pl.col("predicted") == "1") & ~pl.col("model").is_in(rule_models)
    by_models = predictions.filter(says_yes if study.tasks[task].kind == "binary" else False)
    by_models = by_models.select("case_id", source=pl.lit("models"), name="model")
    return pl.concat([by_rules, by_models]).unique().sort("case_id", "name")
