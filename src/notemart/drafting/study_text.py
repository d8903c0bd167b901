"""A drafted study as commented YAML."""

import re
from collections.abc import Iterator
from functools import cache

import polars as pl

from notemart.drafting.draft import Draft
from notemart.drafting.input_lines import input_lines
from notemart.drafting.task_lines import task_lines, title_of
from notemart.drafting.yaml_text import entry
from notemart.extraction.rules import Rules
from notemart.study.loading import load_study

REPORT_STUDIES = {"echo": "echo", "renal": "utd"}  # each report type, with the shipped study that reads it
SAMPLED_NOTES = 40
SAMPLED_CHARACTERS = 5000
FEWEST_FIELDS_OF_A_REPORT = 3
FEWEST_TO_CLUSTER = 100
FIRST_COHORT = """\
# There are no labels. To find a cohort and measure it, put your own terms in these lines. See docs/first-cohort.md.
# rules: {finding: {terms: [heart failure, chf]}}
# tasks: {finding: {purpose: phenotype}}
# models: {terms: {rule: finding}}
# cohorts: [finding]"""


def study_text(draft: Draft) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(_lines(draft))).strip() + "\n"


def _lines(draft: Draft) -> Iterator[str]:
    yield "# A first study, drafted by notemart init. docs/study.md describes every key."
    yield "version: 2"
    yield from entry("title", _title(draft))
    yield "partial: true  # skip what the data does not allow, and say so"
    yield ""
    yield from input_lines(draft)
    yield ""
    if _has_standard_creatinine(draft):
        yield "# Stages kidney injury over each whole stay."
        yield "kdigo: {baseline: rolling, creatinine_hours: none, urine_hours: none}"
        yield ""
    notes = pl.concat(
        [pl.Series("text", dtype=pl.String), *(found.rows["text"] for found in draft.sources.of("notes"))]
    )
    if report_type := _report_type(notes.drop_nulls()):
        yield f"# Most notes read like {report_type} reports, so their fields are extracted."
        yield f"reports: {{{report_type}: {report_type}}}"
        yield ""
    if draft.outcomes:
        yield from task_lines(draft)
    elif notes.count():
        if notes.n_unique() >= FEWEST_TO_CLUSTER:
            yield from ("# Groups of cases with similar text.", "clusterings:", "  topics: {fields: text, k: 8}", "")
        yield FIRST_COHORT


def _title(draft: Draft) -> str:
    if len(draft.chosen) != 1:
        return f"A first study of {draft.folder.path.resolve().name}"
    return f"{'Predicting' if draft.predicts else 'Finding'} {title_of(draft.chosen[0]).lower()}"


def _has_standard_creatinine(draft: Draft) -> bool:
    """KDIGO needs its own names and units, which only the standard input is sure to have."""
    sources = draft.sources.of("measurements")
    if [source.mapping.view.table.name for source in sources] != ["measurements"]:
        return False
    if draft.outcomes and not draft.clock.end:  # readings that run on for a year would stop the build
        return False
    creatinine = sources[0].rows.filter(pl.col("name").str.to_lowercase() == "creatinine")
    return creatinine.height > 0 and not creatinine["unit"].has_nulls() and not creatinine["_not_a_number"].count()


@cache
def _rules_for(report_type: str) -> Rules:
    return Rules(load_study(REPORT_STUDIES[report_type]).reports[report_type].type)


def _report_type(notes: pl.Series) -> str | None:
    """The type whose rules find several fields in most of the first notes."""
    sample = [text[:SAMPLED_CHARACTERS] for text in notes.head(SAMPLED_NOTES)]
    for report_type in REPORT_STUDIES if sample else ():
        mentions_by_note = _rules_for(report_type).read(sample)
        fields_by_note = [{mention.field for mention in mentions} for mentions in mentions_by_note]
        reports = sum(len(fields) >= FEWEST_FIELDS_OF_A_REPORT for fields in fields_by_note)
        if reports > len(sample) / 2:
            return report_type
    return None
