"""The checks on labels, the labels that a model doubts, and the fingerprints that verdicts are bound to."""

from collections.abc import Mapping

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.inputs.offsets import as_hours
from notemart.review import expectations
from notemart.review.fingerprints import FINGERPRINT_SCHEMA, case_fingerprints
from notemart.review.suspects import label_doubts
from notemart.review.verdict_log import has_fingerprints
from notemart.steps.build import Build


def expectation_results(
    build: Build,
    labels: DuckDBPyRelation,
    groups: DuckDBPyRelation,
    attributes: DuckDBPyRelation,
    inputs: Mapping[str, DuckDBPyRelation],
) -> pa.Table:
    """The results of the built-in checks on each task's labels, then of the study's own suites on its `inputs`."""
    all_labels, all_groups = labels.pl(), groups.pl()
    results = []
    for name, task in sorted(build.study.tasks.items()):
        classes = ["1"] if task.kind == "binary" else task.classes
        limits = {check: build.plan.limit(name, check) for check in expectations.CHECKS}
        task_labels = all_labels.filter(task=name)
        results += expectations.check_labels(name, task_labels, classes, all_groups, limits, build.cache)
    for file, input_name in build.study.quality.suites.items():
        rows = inputs[input_name].pl()
        if input_name == "cases":
            rows = expectations.wide_cases(rows, attributes.pl(), all_labels)
        if not build.study.has_calendar:
            rows = rows.with_columns(as_hours(pl.selectors.datetime()))
        results += expectations.check_suite(build.data, file, rows, build.cache)
    return pl.DataFrame(results, expectations.SCHEMA, orient="row").fill_nan(None).to_arrow()


def doubts(build: Build, scores: DuckDBPyRelation) -> pa.Table:
    return label_doubts(scores.pl(), build.cache).to_arrow()


def fingerprints_if_needed(
    build: Build,
    corrections: DuckDBPyRelation,
    cases: DuckDBPyRelation,
    notes: DuckDBPyRelation,
    attributes: DuckDBPyRelation,
) -> pa.Table:
    """Hashing every note is worth it only if ids are row numbers, or a stored verdict has a fingerprint."""
    is_bound = len(corrections.filter("fingerprint is not null")) or has_fingerprints(build.out)
    if build.plan.numbers_its_cases or is_bound:
        return case_fingerprints(cases, notes, attributes).to_arrow()
    return pl.DataFrame(schema=FINGERPRINT_SCHEMA).to_arrow()
