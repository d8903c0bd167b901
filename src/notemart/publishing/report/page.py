"""Gathers the report's sections from the published marts, and fills the templates with them."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from notemart.core.errors import listed
from notemart.describing.sample_sizes import EVENTS_TO_JUDGE
from notemart.publishing.report.cautions import cautions_of
from notemart.publishing.report.checklist import checklist
from notemart.publishing.report.clusters import cluster_sections
from notemart.publishing.report.cohorts import cohort_sizes, stage_counts, study_size
from notemart.publishing.report.descriptions import task_descriptions
from notemart.publishing.report.differences import shown_difference, shown_margin
from notemart.publishing.report.disclosure import (
    SMALLEST,
    shown_count,
    shown_figure,
    shown_percentage,
    shown_prevalence,
)
from notemart.publishing.report.extraction import extraction_tables
from notemart.publishing.report.frozen import frozen_calibrations, frozen_rows
from notemart.publishing.report.glossary import terms_in
from notemart.publishing.report.marts import METRIC_TITLES, read_marts
from notemart.publishing.report.means import mean_tables
from notemart.publishing.report.methods import Methods
from notemart.publishing.report.notices import notices_of
from notemart.publishing.report.numbering import numbered
from notemart.publishing.report.outcomes import outcome_of
from notemart.publishing.report.outline import StudyOutline
from notemart.publishing.report.statements import DECLARATIONS, OF_THE_DATA
from notemart.publishing.report.tasks import task_section
from notemart.publishing.report.validation import validation_section
from notemart.publishing.report.wording import WordFilter


def write_page(folder: Path, study: StudyOutline, published_at: str) -> None:
    """Writes report.html into a publication's folder, from the marts in it."""
    mart, baseline_model = read_marts(folder), study.evaluation.baseline_model
    info = mart("study_info").row(0, named=True)
    has_patient_ids = info["has_patient_ids"]
    cases = study_size(info["cases"], study, mart)
    tasks = [section for task in study.tasks.values() if (section := task_section(task, study, mart))]
    reviews = {name: validation_section(task, baseline_model, mart) for name, task in study.tasks.items()}
    methods = Methods(study, has_patient_ids, mart)
    words = WordFilter(study.vocabulary, study.private_names)
    descriptions = {each.task.name: each for each in task_descriptions(study, cases, has_patient_ids, mart)}
    judged = [task for task in tasks if task["rows"] and task["purpose"] == "prediction"]
    cautions = {task["name"]: cautions_of(descriptions[task["name"]], task, study) for task in judged}
    context = {
        "study": study,
        "info": info,
        "cases": cases,
        "patients": study_size(info["patients"], study, mart) if has_patient_ids else None,
        "published_on": published_at[:10],
        "smallest": SMALLEST,
        "tasks": tasks,
        "means": mean_tables(tasks, baseline_model, mart),
        "descriptions": list(descriptions.values()),
        "cautions": cautions,
        "events_to_judge": EVENTS_TO_JUDGE,
        "topics": {"data": OF_THE_DATA, "declarations": DECLARATIONS},
        "validations": {name: review for name, review in reviews.items() if review},
        "frozen": frozen_rows(mart),
        "frozen_calibrations": frozen_calibrations(mart),
        "stages": stage_counts(study, cases, mart),
        "cohorts": cohort_sizes(study, mart),
        "refused_cohorts": sorted(set(study.cohorts_with_targets) - set(mart("cohort_members")["cohort"])),
        "clusterings": cluster_sections(study, has_patient_ids, mart),
        "extraction": extraction_tables(mart),
        "offenders": _counts_by(mart("label_offenders"), "task", "check_name", "is_accepted"),
        "queue": _counts_by(mart("label_review_queue"), "task"),
        "rounds": mart("label_review_rounds").rows(named=True),
        # A task's cases are in its flow, which hides the counts that would give a small one away.
        "attrition": mart("attrition").filter(pl.col("unit") != "case").rows(named=True),
        "outcomes": {name: outcome_of(task, study, mart) for name, task in study.tasks.items()},
        "notices": notices_of(study, mart),
        "methods": methods,
        "category": partial(words.category, has_patient_ids=has_patient_ids),
        "people": "patients" if has_patient_ids else "cases",
        "metric_titles": METRIC_TITLES,
    }
    sections = _rendered("sections.html", context)
    if terms := terms_in(sections):
        sections += _rendered("glossary.html", {"terms": terms})
    if study.predictions:
        places, names = numbered(sections).places, [task.name for task in study.predictions]
        facts = methods.facts | {caution.kind for of_task in cautions.values() for caution in of_task}
        sections += _rendered("checklist.html", context | {"items": checklist(places, names, facts)})
    page = _rendered("page.html", context | {"sections": numbered(sections)})
    (folder / "report.html").write_text(page, encoding="utf-8")


def _rendered(template: str, context: dict[str, Any]) -> str:
    return _templates().get_template(template).render(context)


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "attribute_title": _of_the_study(StudyOutline.attribute_title),
        "in_prose": _of_the_study(StudyOutline.in_prose),
        "model_title": _of_the_study(StudyOutline.model_title),
        "model_in_prose": _of_the_study(StudyOutline.model_in_prose),
        "task_title": _of_the_study(StudyOutline.task_title),
        "count": shown_count,
        "difference": shown_difference,
        "figure": shown_figure,
        "listed": listed,
        "margin": shown_margin,
        "percentage": shown_percentage,
        "prevalence": shown_prevalence,
        "rate": "{:.1%}".format,
        "words": _as_words,
    }
    return environment


def _of_the_study(title_of: Callable[[StudyOutline, str], str]) -> Callable[..., str]:
    """A filter that finds the study in the page's context."""
    return jinja2.pass_context(lambda context, name: title_of(context["study"], name))


def _as_words(name: str | None) -> str:
    return (name or "").replace("_", " ")


def _counts_by(rows: pl.DataFrame, *keys: str) -> list[dict[str, Any]]:
    return rows.group_by(keys).len("n").sort(keys, nulls_last=True).rows(named=True)
