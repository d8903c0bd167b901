"""What a run ends with: its notices, a short leaderboard, and where the marts are."""

from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from notemart.core.errors import counted

MOST_TASKS = 6
MOST_MODELS = 10
MOST_NOTICES = 15
MOST_COHORTS = 15
CAVEAT = "These are figures on this data alone, and the best of several models looks a little better than it is."

NOTICES = "select 'Warning: ' || message from quality_failures union all select message from notices"
NEXT_STEPS = "select message from notices where subject = 'next_step' order by message"

COHORTS = "select cohort, count(*) from cohort_members group by cohort order by cohort"

LEADERS = """
    select task, model, metric, value, ci_low, ci_high, n, metrics.reason, slice, design, designs.cases
    from model_metrics as metrics
    inner join task_designs as designs using (task, slice)
    where metric = 'auroc' or class is null and metric in ('f1_macro', 'rmse')
    qualify class is null or bool_and(class is not null) over (partition by task)
    order by task, if(metric = 'rmse', value, -value) nulls last, model
"""

# What a validation sample is read for. A task of several classes has too many such figures to print.
ACCURACY = """
    select task, model, metric, value, ci_low, ci_high
    from model_metrics
    inner join task_designs using (task, slice)
    where design != 'none' and metric in ('ppv', 'sensitivity') and model != 'majority'
    qualify count(distinct class) over (partition by task) = 1 and value is not null
"""

EXTRACTED = """
    select format('{} read {:,} values from {:,} {} reports', method, count(*), count(distinct note_id), report)
        || coalesce(format(': recall {:.3f}, precision {:.3f}.', max(recall), max(precision)), '.')
    from extracted_values
    left join (from extraction_accuracy where field = 'all' and slice = 'all') using (report, method)
    where status = 'stated'
    group by report, method
    order by all
"""


def summary(out: Path) -> str:
    current = out / "current"
    with duckdb.connect(current / "marts.duckdb", read_only=True) as marts:
        study, is_synthetic = marts.sql("select study, is_synthetic from study_info").fetchall()[0]
        next_steps = [message for (message,) in marts.sql(NEXT_STEPS).fetchall()]
        notices = [message for (message,) in marts.sql(NOTICES).fetchall() if message not in next_steps]
        extracted = [line for (line,) in marts.sql(EXTRACTED).fetchall()]
        cohorts = [f"Cohort {name}: {counted(size, 'case')}" for name, size in marts.sql(COHORTS).fetchall()]
        leaderboards = marts.sql(LEADERS).pl().partition_by("task", maintain_order=True)
        accuracy = marts.sql(ACCURACY).pl()

    lines = notices[:MOST_NOTICES]
    if len(notices) > MOST_NOTICES:
        lines.append(f"{len(notices) - MOST_NOTICES} more are in the marts quality_failures and notices.")
    caveat = ": SYNTHETIC data, so these scores are not clinical evidence." if is_synthetic else ""
    lines += ["", f"Study {study}{caveat}"]
    for leaderboard in leaderboards[:MOST_TASKS]:
        lines += ["", *_leaderboard_lines(leaderboard, accuracy.filter(task=leaderboard["task"][0]))]
    if len(leaderboards) > MOST_TASKS:
        lines += ["", f"{len(leaderboards) - MOST_TASKS} more tasks are in the mart model_metrics."]
    if leaderboards:
        lines += ["", CAVEAT]
    for paragraph in (cohorts[:MOST_COHORTS], extracted):
        if paragraph:
            lines += ["", *paragraph]
    lines += [
        "",
        f"Report: {current / 'report.html'}",
        f"Marts:  {current / 'marts.duckdb'}",
        f"        {current / 'parquet'}",
    ]
    if next_steps:
        lines += ["", "Next:", *(f"  {step}" for step in next_steps)]
    # The marts are shared, so their notices do not name the folder.
    folder = f'"{out}"' if " " in str(out) else out
    return "\n".join(lines).replace("--out OUT`", f"--out {folder}`")


def _leaderboard_lines(rows: pl.DataFrame, accuracy: pl.DataFrame) -> list[str]:
    lines = [f"{rows['task'][0]:<28}{rows['metric'][0]:>9}   {'95% interval':<18}{'cases':>7}"]
    for row in rows.head(MOST_MODELS).iter_rows(named=True):
        if row["value"] is None:
            lines.append(f"  {row['model']:<26}{'-':>9}   {row['reason']}")
        else:
            lines.append(f"  {row['model']:<26}{row['value']:>9.3f}   {_interval(row):<18}{row['n']:>7,}")
        for figure in accuracy.filter(model=row["model"]).sort("metric").iter_rows(named=True):
            lines.append(f"    {figure['metric']:<24}{figure['value']:>9.3f}   {_interval(figure)}")
    return lines + _whom_they_are_about(*rows.select("slice", "design", "cases").row(0))


def _interval(row: dict[str, Any]) -> str:
    return "" if row["ci_low"] is None else f"{row['ci_low']:.3f} to {row['ci_high']:.3f}"


def _whom_they_are_about(slice_name: str, design: str, cases: int) -> list[str]:
    if slice_name == "labelled":
        return ["  These hold only for the labelled cases, which are unlike the rest. See task_designs."]
    if slice_name == "sampled":
        return [f"  These hold only for the {cases:,} cases that the labels were sampled from. See task_designs."]
    return [] if design == "none" else ["  These are weighted, so that they hold for the whole population."]
