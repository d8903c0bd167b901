"""Synthetic measurements and reports, taken through the product's SQL and Python without dbt."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl
from cohorts import folds_of, tables_of
from support import build_of

from benchmarks.simulations._warehouse import Warehouse, blank
from notemart.prediction.experiment import Experiment
from notemart.steps.prediction import setup_of

INDEX_AT = datetime(2021, 3, 4, 10)


def ward(count=120, seed=0):
    """Cases of which the `sick` have a higher `level`. Each is a patient of its own."""
    random = np.random.default_rng(seed)
    sick = np.arange(count) % 3 == 0
    ids = [f"c{seed}_{n:03}" for n in range(count)]
    level = np.exp(random.normal(1.5 * sick, 0.5)).round(2)
    columns = {"case_id": ids, "patient_id": ids, "sick": sick.astype(int), "level": level, "text": "seen today"}
    return pl.DataFrame(columns).with_columns(codes=[])


def results(cohort, name="Creatinine", value="level", unit="mg/dL", hours=-1):
    """One measurement for each case, some hours from index_at."""
    at = INDEX_AT + timedelta(hours=hours)
    rows = cohort.select("case_id", measured_at=at, name=pl.lit(name), value=value, unit=pl.lit(unit, pl.String))
    return rows.cast(pl.String)


class ValueStudy:
    def __init__(self, folder, study, cohort, **files):
        files.setdefault("cases", cohort.select("case_id", "patient_id", index_at=INDEX_AT))
        if isinstance(files.get("measurements"), list):
            files["measurements"] = pl.concat(files["measurements"])
        self.cohort, self.build = cohort, build_of(folder, study, **files)
        row = pl.DataFrame(self.build.to_row())
        given = {f"own_{name}": pl.DataFrame({"unused": [1]}) for name in ("cases", "notes", "codes", "measurements")}
        given |= {
            name: blank(name)
            for name in ("lessons", "outgoing_texts", "skipped_parts", "teaching_values", "report_patients")
        }
        if not self.build.study.reports:
            given |= {name: blank(name) for name in ("preferred_values", "report_notes")}
        self.warehouse = Warehouse(study=row, checked_inputs=row, checked_study=row, **given)

    def summaries(self):
        return self.warehouse["value_summaries"].sort("window_key", "case_id", "name", "unit")

    def gaps(self):
        """The first reason why each model cannot run."""
        return dict(self.warehouse["value_gaps"].sort("priority", descending=True).select("name", "reason").rows())

    def experiment(self):
        cases = self.cohort.select("case_id", "patient_id", has_patient_id=True)
        tables = tables_of(self.build.study, self.cohort) | {"cases": cases, "value_summaries": self.summaries()}
        return Experiment(setup_of(self.build), [(model, task) for task, model in self.build.plan.runs()], tables)

    def scores(self):
        scores = self.experiment().scores(folds_of(self.build.study, self.cohort))
        return scores.cast({pl.Categorical: pl.String}).join(self.cohort, on="case_id").sort("model", "case_id")
