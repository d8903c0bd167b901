"""One build's study and folders, as the single row that every other model reads."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart import __version__
from notemart.cache import Cache
from notemart.study.schema import MAJORITY, Study

TEXTS = pl.List(pl.String)

SETTINGS_TABLES: dict[str, dict[str, Any]] = {
    "tasks": {
        "task": pl.String,
        "kind": pl.String,
        "purpose": pl.String,
        "classes": TEXTS,
        "labels": TEXTS,
        "require_text": pl.Boolean,
    },
    "populations": {"task": pl.String, "attribute": pl.String, "allowed": TEXTS},
    "fields": {
        "field": pl.String,
        "purpose": pl.String,
        "note_types": TEXTS,
        "code_systems": TEXTS,
        "show_codes": pl.Boolean,
        "known_beforehand": pl.Boolean,
    },
    "models": {"task": pl.String, "model": pl.String, "fields": TEXTS, "attributes": TEXTS, "learns": pl.Boolean},
}


@dataclass(frozen=True)
class Build:
    study: Study
    data: Path
    out: Path
    given_as_models: list[str] = field(default_factory=list)

    @cached_property
    def cache(self) -> Cache:
        return Cache(self.out / "cache")

    @classmethod
    def from_row(cls, relation: DuckDBPyRelation) -> "Build":
        row = relation.pl().row(0, named=True)
        study = Study.model_validate_json(row["settings"])
        return cls(study, Path(row["data_dir"]), Path(row["out_dir"]), row["given_as_models"])

    def to_row(self) -> pa.Table:
        study = self.study
        scalars = {
            "study": (study.name, pl.String),
            "settings": (study.model_dump_json(exclude_unset=True, by_alias=True), pl.String),
            "notemart_version": (__version__, pl.String),
            "data_dir": (str(self.data), pl.String),
            "out_dir": (str(self.out), pl.String),
            "given_as_models": (self.given_as_models, TEXTS),
            "is_partial": (study.partial, pl.Boolean),
            "is_synthetic": (study.synthetic, pl.Boolean),
            "states_time_zone": (study.time_zone is not None, pl.Boolean),
            "days_before": (study.patient_rows.days_before, pl.Float64),
            "days_after": (study.patient_rows.days_after, pl.Float64),
            "fold_count": (study.folds.count, pl.Int32),
            "repeat_count": (study.folds.repeats, pl.Int32),
            "min_events": (study.evaluation.min_events, pl.Int32),
            "slices": (study.evaluation.slices, TEXTS),
        }
        rows = _settings_rows(study)
        tables = {name: (rows[name], pl.List(pl.Struct(columns))) for name, columns in SETTINGS_TABLES.items()}
        return pl.DataFrame(
            [pl.Series(name, [value], dtype) for name, (value, dtype) in (scalars | tables).items()]
        ).to_arrow()


def _settings_rows(study: Study) -> dict[str, list[dict[str, Any]]]:
    majority = [
        {"task": task, "model": MAJORITY, "fields": [], "attributes": [], "learns": False} for task in study.tasks
    ]
    return {
        "tasks": [{"task": name, "labels": task.labels, **task.model_dump()} for name, task in study.tasks.items()],
        "populations": [
            {"task": name, "attribute": attribute, "allowed": allowed}
            for name, task in study.tasks.items()
            for attribute, allowed in task.only.items()
        ],
        "fields": [
            {"field": name, "purpose": purpose, **study.text[name].model_dump()}
            for name, purpose in sorted(study.documents_read())
        ],
        "models": majority
        + [
            {
                "task": task,
                "model": name,
                "fields": study.fields_read(name),
                "attributes": study.attributes_read(name, required_only=True),
                "learns": any(part.features for part in study.parts(name)),
            }
            for task, name in study.runs()
        ],
    }
