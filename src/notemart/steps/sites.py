"""Which sites are judged alone, and which in a pool."""

import polars as pl
import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from notemart.statistics.site_pools import pools_of_sites
from notemart.steps.build import Build


def pooled_sites(build: Build, task_labels: DuckDBPyRelation, attributes: DuckDBPyRelation) -> pa.Table:
    """A row for each task and site that is in a pool."""
    evaluation, rows = build.study.evaluation, []
    if settings := evaluation.site_pools:
        cases = task_labels.select("task, case_id, label").pl().join(_values(attributes, "site", "site"), on="case_id")
        if settings.by:
            cases = cases.join(_values(attributes, settings.by, "group"), on="case_id", how="left")
        for (task,), own in cases.group_by("task"):
            has_classes = build.study.tasks[task].kind != "continuous"
            label = pl.col("label")
            own = own.with_columns(pl.when(has_classes).then(label).alias("class"), is_labelled=label.is_not_null())
            pools = pools_of_sites(own, evaluation.min_events, settings.events)
            rows += [(task, site, pool) for site, pool in pools.items()]
    return pl.DataFrame(rows, dict.fromkeys(("task", "site", "pool"), pl.String), orient="row").to_arrow()


def _values(attributes: DuckDBPyRelation, name: str, column: str) -> pl.DataFrame:
    own = attributes.filter(ColumnExpression("name") == ConstantExpression(name))
    return own.pl().select("case_id", pl.col("value").alias(column))
