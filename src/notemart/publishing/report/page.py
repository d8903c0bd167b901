"""Gathers the report from the published marts."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from notemart.publishing.report import charts
from notemart.publishing.report.disclosure import SMALLEST, shown
from notemart.publishing.report.methods import methods_paragraph
from notemart.publishing.report.tasks import TITLES, Marts, task_section
from notemart.study.schema import Study


def write_report(folder: Path, study: Study, published_at: str) -> None:
    mart = cache(lambda name: pl.read_parquet(folder / "parquet" / f"{name}.parquet", glob=False))
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    pages.filters |= {"count": shown, "figure": lambda value: "–" if value is None else f"{value:.2f}", "words": _words}
    with charts.styled():
        page = pages.get_template("page.html").render(
            info=mart("study_info").row(0, named=True),
            published_on=published_at[:10],
            smallest=SMALLEST,
            tasks=[section for name in study.tasks if (section := task_section(name, study, mart))],
            frozen=_frozen(mart),
            stages=_counted(mart("kdigo_stages"), "stage"),
            cohorts=_counted(mart("cohort_members"), "cohort"),
            clusterings=_clusterings(mart),
            extraction=_extraction(mart),
            offenders=_counted(mart("label_offenders"), "task", "check_name", "is_accepted"),
            queue=_counted(mart("label_review_queue"), "task"),
            rounds=mart("label_review_rounds").rows(named=True),
            attrition=mart("attrition").rows(named=True),
            methods=methods_paragraph(study, set(mart("model_fits")["model"])),
        )
    (folder / "report.html").write_text(page, encoding="utf-8")


def _words(name: str | None) -> str:
    return (name or "").replace("_", " ")


def _counted(rows: pl.DataFrame, *keys: str) -> list[dict[str, Any]]:
    return rows.group_by(keys).len("n").sort(keys, nulls_last=True).rows(named=True)


def _frozen(mart: Marts) -> list[dict[str, Any]]:
    has_enough = pl.min_horizontal("n", "events", pl.col("n") - pl.col("events")) >= SMALLEST
    figures = mart("frozen_metrics").filter(pl.col("metric").is_in(["auroc", "rmse"]), has_enough, slice="all")
    drift = (
        mart("score_drift")
        .filter(pl.col("n") >= SMALLEST, period="all")
        .select("model", "class", "stability_index", scored="n")
    )
    rows = drift.join(figures, on=["model", "class"], how="left", nulls_equal=True)
    return rows.with_columns(pl.col("metric").replace(TITLES)).sort("model", "class").rows(named=True)


def _clusterings(mart: Marts) -> list[dict[str, Any]]:
    found = []
    large = mart("cluster_profiles").filter(pl.col("size") >= SMALLEST)
    for (name,), profiles in large.group_by("clustering", maintain_order=True):
        outcomes = mart("cluster_outcomes").filter(
            pl.col("members") >= SMALLEST, pl.col("kendall_tau").is_not_null(), clustering=name
        )
        agreement = mart("cluster_agreement").filter(clustering=name).rows(named=True)
        found.append(
            {
                "name": name,
                "map": charts.cluster_map(profiles, outcomes),
                "agreement": agreement,
                "profiles": profiles.rows(named=True),
            }
        )
    return found


def _extraction(mart: Marts) -> list[dict[str, Any]]:
    stated = mart("extracted_values").filter(status="stated").group_by("report", "method", "field").len("values")
    totals = stated.group_by("report", "method").agg(pl.sum("values"), field=pl.lit("all"))
    scored = mart("extraction_accuracy").filter(
        pl.col("correct") + pl.col("incorrect") + pl.col("missed") >= SMALLEST, slice="all"
    )
    rows = pl.concat([totals, stated], how="diagonal").join(scored, on=["report", "method", "field"], how="left")
    return rows.sort("report", "field", "method").rows(named=True)
