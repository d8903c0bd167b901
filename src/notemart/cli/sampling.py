"""`notemart review sample`: says what a draw will give, draws it, and says what to do next."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from notemart.core.errors import NotemartError, counted, listed
from notemart.core.progress import show
from notemart.review import expected_widths as expected
from notemart.review.allocation import stratum_sizes
from notemart.review.designs import edited_rules
from notemart.review.drawing import DrawPlan
from notemart.review.fingerprints import with_fingerprints
from notemart.review.given_labels import given_readings
from notemart.review.reports.drawing import plan_reports, store_reports
from notemart.review.sample_sheet import sheet_rows, unread_charts
from notemart.review.sheet import SAMPLE_COLUMNS, check_sheet_name, write_sheet
from notemart.review.strata import flagged_cases
from notemart.review.verdict_log import VerdictLog
from notemart.runner.warehouse import is_built_in
from notemart.steps.built_study import BuiltStudy, read_built_study
from notemart.steps.sampling import plan_sample, store_sample, task_samples


def sample_task(
    warehouse: Path, out: Path, task: str, size: int | None, sheet: Path | None, is_new: bool, is_dry_run: bool
) -> str:
    """Without a size, it only writes the sheet of the last sample. Returns what remains to show."""
    if sheet:
        check_sheet_name(sheet)
    built = read_built_study(warehouse)
    name = task.strip().lower()
    if name in built.reports and name not in built.tasks:
        if sheet:
            raise NotemartError("Reports are read in the workbench, and not in a sheet. Leave out --sheet.")
        return "\n".join(_sample_reports(built, warehouse, out, name, size, is_new, is_dry_run))
    if size is None:
        if is_new or is_dry_run or not task_samples(built, out, task):
            raise NotemartError("Say how many charts to draw, as in --size 200. With --dry-run, nothing is drawn.")
        return "\n".join(_next_steps(built, warehouse, out, task, sheet))
    plan = plan_sample(built, out, task, size, is_new)
    show("\n".join([*_strata_lines(plan), "", *_width_lines(plan), ""]))
    if is_dry_run:
        return "Nothing was drawn."
    sample = store_sample(built, out, plan)
    drawn = f"Drew {counted(sample.drawn.filter(draw=plan.number).height, 'chart')}."
    return "\n".join([drawn, *_next_steps(built, warehouse, out, task, sheet)])


def _sample_reports(
    built: BuiltStudy, warehouse: Path, out: Path, name: str, size: int | None, is_new: bool, is_dry_run: bool
) -> Iterator[str]:
    if size is None:
        raise NotemartError("Say how many reports to draw, as in --size 100. With --dry-run, nothing is drawn.")
    draw = plan_reports(built.reports[name], out, size, built.build.study.seed, is_new)
    yield f"Draw {draw.number} of the sample {draw.sample}: {draw.description}"
    if is_dry_run:
        yield "Nothing was drawn."
        return
    store_reports(out, draw)
    yield "Read them in the workbench, and then build again:"
    yield f"  notemart serve {_folder_options(warehouse, out)}"


def _strata_lines(plan: DrawPlan) -> Iterator[str]:
    cases = plan.task.cases
    population = f"{counted(cases.height, 'case')} of {counted(cases['patient_id'].n_unique(), 'patient')}"
    yield f"Draw {plan.number} of the sample {plan.sample}, from {population}."
    yield ""
    counts = {"cases": pl.len()}
    has_several = cases["patient_id"].is_duplicated().any()
    if has_several:
        counts["patients"] = pl.col("unit").n_unique()
    counts["drawn before"] = pl.col("position").count()
    counts["to draw"] = pl.col("case_id").is_in(plan.drawn.implode()).sum()
    by_stratum = plan.frame.group_by("stratum").agg(**counts)
    strata = stratum_sizes(plan.frame).select("stratum").join(by_stratum, on="stratum", maintain_order="left")
    rows = [(name, *(f"{count:,}" for count in numbers)) for name, *numbers in strata.rows()]
    yield from _table(tuple(strata.columns), rows)
    if has_several:
        yield ""
        yield "Patients are drawn, so the total can differ a little from --size."
        if flagged := len(flagged_cases(plan.task)):
            yield f"A stratum counts every case of its patients. Of the cases themselves, {flagged:,} are flagged."


def _width_lines(plan: DrawPlan) -> Iterator[str]:
    flagged = flagged_cases(plan.task)
    widths = expected.widths_around(plan, flagged)
    yield "The 95% intervals to expect, in percentage points from end to end, if every chart is read:"
    yield ""
    rows = [
        (f"{size:,}", f"{charts:,.0f}", *("-" if width is None else f"{100 * width:.1f}" for width in figures))
        for size, charts, *figures in widths.rows()
    ]
    yield from _table(("--size", "charts in all", "PPV", "sensitivity", "prevalence"), rows)
    yield ""
    if flagged.is_empty():
        yield (
            f"No rule or model flags a case, so the sample is a simple random one. The widths assume a prevalence of "
            f"{expected.ASSUMED_PREVALENCE:.0%}. For a rare phenotype, add a rule first."
        )
        return
    whose = "the flags have" if plan.task.kind == "binary" else "the rarest class has"
    accuracy = f"a PPV of {expected.ASSUMED_PPV} and a sensitivity of {expected.ASSUMED_SENSITIVITY}"
    yield f"They assume that {whose} {accuracy}."
    yield "Figures nearer 0.5, misses that look unlike the flagged cases, and unsure charts all widen them."


def _next_steps(built: BuiltStudy, warehouse: Path, out: Path, name: str, sheet: Path | None) -> Iterator[str]:
    task, samples = built.task(name), task_samples(built, out, name)
    sample, standing = samples[-1], VerdictLog(out).standing(built.fingerprints)
    given = given_readings(sample, samples, task.labels_input)
    unread = unread_charts(sample, standing, given)
    unread = unread.join(task.cases, on="case_id", how="semi", maintain_order="left")
    yield f"{sample.name} holds {counted(sample.drawn.height, 'chart')}, with {unread.height:,} still to read."
    if edited := edited_rules(sample, standing, given, task.rules):
        yield f"Since its charts were read, {listed(edited)} changed. For figures that do not flatter, draw with --new."
    options = _folder_options(warehouse, out)
    if unread.is_empty():
        yield "Build the study for its figures, or draw more with --size."
    elif sheet:
        rows = with_fingerprints(sheet_rows(task, built.charts, unread["case_id"]), built.fingerprints)
        # With leading zeros, since the cells are text and must sort as numbers do.
        order = unread["position"].cast(pl.String).str.zfill(len(str(sample.drawn.height)))
        write_sheet(rows.with_columns(order=order, sample=pl.lit(sample.name)), SAMPLE_COLUMNS, sheet)
        yield f"Fill in `verdict` in {sheet}, from the top down. You may stop anywhere. Then run this, and build again:"
        yield f"  notemart review import {_argument(sheet)} {options}"
    else:
        yield "Read them in the workbench or in a sheet, and then build again:"
        yield f"  notemart serve {options}"
        yield f"  notemart review sample {task.name} --sheet {task.name}.xlsx {options}"


def _table(headings: tuple[str, ...], rows: list[tuple[str, ...]]) -> Iterator[str]:
    first, *others = (max(map(len, column)) for column in zip(headings, *rows, strict=True))
    for name, *cells in [headings, *rows]:
        yield name.ljust(first) + "".join(cell.rjust(width + 3) for cell, width in zip(cells, others, strict=True))


def _folder_options(warehouse: Path, out: Path) -> str:
    options = f"--out {_argument(out)}"
    return options if is_built_in(warehouse, out) else f"{options} --warehouse {_argument(warehouse)}"


def _argument(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
