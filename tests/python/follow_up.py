"""A study's files, taken through the dbt models that decide who is at risk, without dbt."""

from datetime import datetime, timedelta

import polars as pl
from support import build_of

from benchmarks.simulations._warehouse import Warehouse, blank

START = datetime(2021, 3, 1, 8, 30)
NOT_GIVEN = "own_cases own_labels own_notes own_codes own_measurements own_label_corrections"
UNUSED = "near_copies scored_values report_cases case_fingerprints sample_cases"
# Empty unless a label is derived.
UNDERIVED = "derived_labels documents excluded_cases unanswered_cases patient_claims codes rule_matches data_gaps"


def at(hours):
    return None if hours is None else START + timedelta(hours=hours)


def warehouse_of(folder, study, derives=False, **files):
    """`files` are CSV texts or frames."""
    row = pl.DataFrame(build_of(folder, study, **files).to_row())
    empty = f"{NOT_GIVEN} {UNUSED} {'' if derives else UNDERIVED}".split()
    return Warehouse(study=row, checked_inputs=row, **{name: blank(name) for name in empty})


def fates(warehouse, task="death"):
    """Each case's label, or else why it has none."""
    cases = warehouse["task_cases"].filter(task=task)
    return dict(cases.select("case_id", pl.coalesce("excluded_because", "label", "unlabelled_because")).rows())


def messages(warehouse, macro):
    return warehouse.macro(macro)["message"].to_list()
