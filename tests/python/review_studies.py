"""Small synthetic studies for chart review, made without a build."""

import numpy as np
import polars as pl

from notemart.review.charts import Charts, ReviewTask
from notemart.rules.settings import Rule
from notemart.steps.build import Build
from notemart.steps.built_study import BuiltStudy
from notemart.steps.sampling import plan_sample, store_sample
from notemart.study.schema import Study

NO_FINGERPRINTS = pl.DataFrame(schema={"case_id": pl.String, "fingerprint": pl.String})
TEXT_TYPES = {"note_id": pl.String, "text": pl.String}
NOTE_COLUMNS = {"note_type": "clinic", "written_at": None, "stored_text": None}


def ids(numbers):
    return [f"{number:05}" for number in numbers]


def study(cases, terms=(), codes=(), cases_each=1, texts=None, version="1", fingerprints=NO_FINGERPRINTS, **task):
    """`terms` and `codes` hold the numbers of the cases that they flag. Without `texts` there is no note."""
    patients = np.arange(cases).repeat(cases_each)[:cases]
    population = pl.DataFrame({"case_id": ids(range(cases)), "patient_id": patients.astype(str)})
    rows = [(case, source, source) for source, own in {"terms": terms, "codes": codes}.items() for case in ids(own)]
    flags = pl.DataFrame(rows, dict.fromkeys(("case_id", "source", "name"), pl.String), orient="row")
    notes = pl.DataFrame({"note_id": ids(range(len(texts or []))), "text": texts or []}, schema_overrides=TEXT_TYPES)
    notes = notes.with_columns(**{name: pl.lit(value, pl.String) for name, value in NOTE_COLUMNS.items()})
    charts = Charts(
        notes.select("note_id", "note_type", "written_at", "text", "stored_text"),
        notes.select("note_id", case_id="note_id"),
        pl.DataFrame({"case_id": ids(codes)}, {"case_id": pl.String}).with_columns(
            code_system=pl.lit("icd10cm"), code=pl.lit("M10.9"), description=pl.lit("Gout"), coded_at=None
        ),
    )
    settings = {"kind": "binary", "labels": ["0", "1"], "classes": ["no", "yes"], "predictions": pl.DataFrame()} | task
    gout = ReviewTask(
        name="gout", cases=population, flags=flags, term_rules=[Rule(terms=["gout"])], rules={"a": version}, **settings
    )
    build = Build(Study.model_validate({"name": "synthetic"}), None, None)
    return BuiltStudy(build, {"gout": gout}, charts, population, fingerprints, pl.DataFrame(), 0)


def draw_sample(built, out, task, size, **settings):
    return store_sample(built, out, plan_sample(built, out, task, size, **settings))
