"""Gathers the report's sections from the published marts, and fills page.html with them."""

from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from notemart.publishing.report.clusters import cluster_sections
from notemart.publishing.report.cohorts import cohort_sizes, stage_counts, study_size
from notemart.publishing.report.descriptions import task_descriptions
from notemart.publishing.report.differences import shown_difference
from notemart.publishing.report.disclosure import SMALLEST, shown_count, shown_figure, shown_percentage
from notemart.publishing.report.extraction import extraction_rows
from notemart.publishing.report.frozen import frozen_calibrations, frozen_rows
from notemart.publishing.report.marts import read_marts
from notemart.publishing.report.means import mean_tables
from notemart.publishing.report.methods import methods_paragraph
from notemart.publishing.report.outline import StudyOutline
from notemart.publishing.report.tasks import task_section
from notemart.publishing.report.validation import validation_section


def write_page(folder: Path, study: StudyOutline, published_at: str) -> None:
    """Writes report.html into a publication's folder, from the marts in it."""
    mart, baseline_model = read_marts(folder), study.evaluation.baseline_model
    info = mart("study_info").row(0, named=True)
    has_patient_ids = info["has_patient_ids"]
    cases = study_size(info["cases"], study, mart)
    unknown_overlap = set(mart("frozen_predictions").filter(pl.col("was_in_training").is_null())["model"])
    tasks = [section for task in study.tasks.values() if (section := task_section(task, study, mart))]
    reviews = {name: validation_section(task, baseline_model, mart) for name, task in study.tasks.items()}
    designs = set(mart("task_designs")["design"])
    page = _template(study).render(
        study=study,
        info=info,
        cases=cases,
        patients=study_size(info["patients"], study, mart) if has_patient_ids else None,
        published_on=published_at[:10],
        smallest=SMALLEST,
        tasks=tasks,
        means=mean_tables(tasks, baseline_model, mart),
        descriptions=task_descriptions(study, cases, has_patient_ids, mart),
        validations={name: review for name, review in reviews.items() if review},
        frozen=frozen_rows(mart),
        frozen_calibrations=frozen_calibrations(mart),
        stages=stage_counts(study, cases, mart),
        cohorts=cohort_sizes(study, mart),
        refused_cohorts=sorted(set(study.cohorts_with_targets) - set(mart("cohort_members")["cohort"])),
        clusterings=cluster_sections(study, has_patient_ids, mart),
        extraction=extraction_rows(mart),
        offenders=_counts_by(mart("label_offenders"), "task", "check_name", "is_accepted"),
        queue=_counts_by(mart("label_review_queue"), "task"),
        rounds=mart("label_review_rounds").rows(named=True),
        # A task's cases are in its flow, which hides the counts that would give a small one away.
        attrition=mart("attrition").filter(pl.col("unit") != "case").rows(named=True),
        methods=methods_paragraph(study, set(mart("model_fits")["model"]), has_patient_ids, unknown_overlap, designs),
    )
    (folder / "report.html").write_text(page, encoding="utf-8")


def _template(study: StudyOutline) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "attribute_title": study.attribute_title,
        "model_title": study.model_title,
        "task_title": study.task_title,
        "count": shown_count,
        "difference": shown_difference,
        "figure": shown_figure,
        "percentage": shown_percentage,
        "rate": "{:.1%}".format,
        "words": _as_words,
    }
    return environment.get_template("page.html")


def _as_words(name: str | None) -> str:
    return (name or "").replace("_", " ")


def _counts_by(rows: pl.DataFrame, *keys: str) -> list[dict[str, Any]]:
    return rows.group_by(keys).len("n").sort(keys, nulls_last=True).rows(named=True)
