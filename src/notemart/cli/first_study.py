"""`notemart init`: writes a commented study that runs on a folder's files."""

import json
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from notemart.cli.survey import Survey, WideFile, survey_folder
from notemart.core.errors import NotemartError
from notemart.core.files import written_once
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


def write_first_study(data: Path, study: Path) -> str:
    if not data.is_dir():
        raise NotemartError(f"The data folder {data} does not exist.")
    text = "\n".join(_study_lines(survey_folder(data))) + "\n"
    with written_once(study) as staged:
        staged.write_text(text, encoding="utf-8")
    return f"Wrote {study}. Read its comments, then run: notemart build {study} --data {data} --out out"


def _study_lines(survey: Survey) -> Iterator[str]:
    yield "# A first study. docs/study.md describes every key."
    yield "version: 2"
    yield "partial: true  # skip what the data does not allow, and say so"
    yield ""
    if survey.wide_file:
        yield from _input_lines(survey.wide_file)
        yield ""
    if survey.has_subfolders:
        yield "# Each file is a case of its own. If each subfolder is a patient, add this:"
        yield "# inputs: {notes: {from: notes, columns: {patient_id: folder}}}"
        yield ""
    if survey.has_measurements:
        yield "# Stages kidney injury over each whole stay."
        yield "kdigo: {baseline: rolling, creatinine_hours: none, urine_hours: none}"
        yield ""
    if report_type := _report_type(survey.notes):
        yield f"# Most notes read like {report_type} reports, so their fields are extracted."
        yield f"reports: {{{report_type}: {report_type}}}"
        yield ""
    if survey.notes.n_unique() >= FEWEST_TO_CLUSTER:
        yield "# Groups of cases with similar text."
        yield "clusterings:"
        yield "  topics: {fields: text, k: 8}"
        yield ""
    if survey.tasks:
        yield from _task_lines(survey)
        yield ""
        yield from _model_lines(survey.covariates)
    elif len(survey.notes):
        yield FIRST_COHORT


def _input_lines(file: WideFile) -> Iterator[str]:
    """Values are written as JSON, which YAML reads whatever a heading holds."""
    case_id = file.case_columns["case_id"]
    yield "# These columns were guessed from their names and contents. Check them."
    if "md5" in case_id:
        yield "# No column is an id, so each case's is made from its content. Editing that content makes a new case."
    if "patient_id" not in file.case_columns:
        yield "# Add patient_id if a patient can have several cases, or the scores will be too good."
    source = f"from: {json.dumps(file.name)}"
    key = f"columns: {json.dumps({'case_id': case_id})}"
    yield "inputs:"
    yield f"  cases: {{{source}, columns: {json.dumps(file.case_columns)}}}"
    yield f"  notes: {{{source}, {key}, wide: {json.dumps(file.text_columns)}}}"
    if file.outcome_columns:
        yield f"  labels: {{{source}, {key}, wide: {json.dumps(file.outcome_columns)}}}"
    if file.other_binary_columns:
        yield f"  # Other yes-or-no columns, which could be outcomes too: {', '.join(file.other_binary_columns)}"


def _report_type(notes: pl.Series) -> str | None:
    """The type whose rules find several fields in most of the first notes."""
    sample = [text[:SAMPLED_CHARACTERS] for text in notes.head(SAMPLED_NOTES)]
    for report_type, study in REPORT_STUDIES.items():
        mentions_by_note = Rules(load_study(study).reports[report_type].type).read(sample)
        fields_by_note = [{mention.field for mention in mentions} for mentions in mentions_by_note]
        reports = sum(len(fields) >= FEWEST_FIELDS_OF_A_REPORT for fields in fields_by_note)
        if reports > len(sample) / 2:
            return report_type
    return None


def _task_lines(survey: Survey) -> Iterator[str]:
    if survey.is_dated:
        yield "# A prediction reads only notes from before index_at. For what notes themselves state, use phenotype."
    else:
        yield "# Without dates these are phenotypes, which read every note. One from after the outcome gives it away."
        yield "# To predict, give index_at and written_at, and set purpose: prediction."
    purpose = "prediction" if survey.is_dated else "phenotype"
    yield "tasks:  # where two classes are listed, the second is the positive one"
    for name, task in survey.tasks.items():
        classes = f", classes: {json.dumps(task.classes)}" if task.classes else ""
        yield f"  {name}: {{kind: {task.kind}{classes}, purpose: {purpose}}}"


def _model_lines(covariates: list[str]) -> Iterator[str]:
    yield "models:"
    if covariates:
        yield f"  baseline: {{features: {{covariates: [{', '.join(covariates)}]}}}}  # what the text has to beat"
    yield "  words: {features: {tfidf: text}}"
    yield "  meaning: {features: {embedding: text}}"
