"""How each task's labelled cases were chosen: by the stored samples, or in a way that only the cases betray."""

import polars as pl
import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation
from scipy import sparse

from notemart.core.errors import NotemartError
from notemart.core.privacy import FEWEST_PATIENTS
from notemart.review import designs
from notemart.review.agreement import double_readings
from notemart.review.samples import stored_samples
from notemart.review.verdict_log import UNSURE, VerdictLog, standing_verdicts
from notemart.statistics.selection import plain_differences
from notemart.steps.build import Build

UNLIKE_TRAITS = {"task": pl.String, "rank": pl.Int64, "source": pl.String, "name": pl.String, "is_higher": pl.Boolean}


def sample_verdicts(build: Build, fingerprints: DuckDBPyRelation) -> pa.Table:
    """Each reviewer's standing verdict on a sample's chart, with the versions that the rules then had."""
    log = VerdictLog(build.out)
    entries = [entry for entry in log.entries() if entry.use != "correct"]
    # A verdict whose text no case has now keeps its fingerprint for an id, so that `attrition` can count it.
    stored = pl.Series([entry.fingerprint for entry in entries], dtype=pl.String).drop_nulls()
    known = pl.concat([fingerprints.pl(), pl.DataFrame({"case_id": stored, "fingerprint": stored})])
    verdicts = standing_verdicts(entries, known.unique("fingerprint", keep="first"))

    for name, task in build.study.tasks.items():
        if not set(verdicts.filter(task=name)["value"]) <= {*task.labels, UNSURE}:
            raise NotemartError(
                f"{log.path} has verdicts that are no class of the task {name}. Give the task the classes that it "
                "had when they were read, or give it a new name."
            )
    verdicts = verdicts.select("use", "sample", "task", "case_id", "reviewer", "value", "settles", "rules")
    return verdicts.with_row_index("position").to_arrow()


def sample_cases(
    build: Build, verdicts: DuckDBPyRelation, task_cases: DuckDBPyRelation, fingerprints: DuckDBPyRelation
) -> pa.Table:
    samples = stored_samples(build.out, fingerprints.pl())
    standing = verdicts.order("position").pl()
    populations = task_cases.filter("excluded_because is null").select("task, case_id, given_label, labellers").pl()
    frames = [pl.DataFrame(schema=designs.SAMPLE_CASES)]
    for task in build.study.tasks:
        of_task = [sample for sample in samples if sample.task == task]
        population, rules = populations.filter(task=task), build.plan.rule_versions(task)
        frames.append(designs.sample_cases(task, of_task, standing.filter(task=task), population, rules))
    pairs = double_readings(VerdictLog(build.out).lines(fingerprints.pl()))
    return pl.concat(frames).join(pairs, on=["sample", "case_id"], how="left", maintain_order="left").to_arrow()


def unlike_traits(build: Build, cases: DuckDBPyRelation, traits: DuckDBPyRelation) -> pa.Table:
    """For each task in `cases`, the traits in which its labelled cases plainly differ, the plainest first."""
    rows = []
    for (task,), of_task in cases.pl().sort("task", "case_id").group_by("task", maintain_order=True):
        numbered = of_task.with_row_index("row")
        is_task = ColumnExpression("task") == ConstantExpression(task)
        values = traits.filter(is_task).pl().join(numbered, on="case_id")
        is_own_rule = (pl.col("source") == "rule") & pl.col("name").is_in(build.plan.task_rules(task))
        values = values.with_columns(kind=pl.when(is_own_rule).then(pl.lit("flag")).otherwise("kind"))
        # A group is named in the report, so it must not be that of a few patients.
        is_common = pl.col("patient_id").n_unique().over("source", "name") >= FEWEST_PATIENTS
        values = values.filter((pl.col("kind") != "group") | is_common)

        names = values.select("source", "name", "kind").unique().sort("source", "name").with_row_index("column")
        cells = values.join(names, on=["source", "name"])
        matrix = sparse.csr_array((cells["value"], (cells["row"], cells["column"])), (numbered.height, names.height))
        patients = numbered["patient_id"].rank("dense").to_numpy()
        found = plain_differences(matrix, names["kind"].to_list(), numbered["weight"].to_numpy(), patients)
        for rank, (column, is_higher) in enumerate(found, 1):
            rows.append((task, rank, names["source"][column], names["name"][column], is_higher))
    return pl.DataFrame(rows, UNLIKE_TRAITS, orient="row").to_arrow()
