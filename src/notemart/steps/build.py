"""One build's study and folders, as the single row that every other model reads."""

import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.core import limits
from notemart.core.cache import Cache
from notemart.core.decoding import decoded
from notemart.core.errors import NotemartError
from notemart.core.runtime import versions
from notemart.core.version import __version__
from notemart.inputs.mapping import DataFolder
from notemart.inputs.missing import NO_ANSWER
from notemart.services.chat import Chat
from notemart.services.client import Client
from notemart.steps.settings_tables import COLUMNS, TEXTS, settings_tables
from notemart.study.plan import Plan
from notemart.study.schema import Study
from notemart.text.scrubbing import Scrubber

PRIVATE: dict[str, Any] = {"privacy": {"names"}}


@dataclass(frozen=True)
class Build:
    study: Study
    data: Path
    out: Path
    given_as_models: list[str] = field(default_factory=list)

    @cached_property
    def cache(self) -> Cache:
        return Cache(self.out / "cache")

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.study)

    @property
    def settings_json(self) -> str:
        """The study as it was given, from which `from_row` validates it again."""
        return self.study.model_dump_json(exclude_unset=True, by_alias=True)

    @property
    def data_folder(self) -> DataFolder:
        return DataFolder(self.data, self.study.files, self.study.time_zone, scratch=self.scratch)

    @property
    def scratch(self) -> Path:
        """Where rows wait that may not fit in memory."""
        return self.out / "work" / "scratch"

    @property
    def scheduler(self) -> str | None:
        return str(self.study.scheduler) if self.study.scheduler else None

    @cached_property
    def scrubber(self) -> Scrubber:
        """Masks identifiers, and the names that the study lists."""
        privacy = self.study.privacy
        if not privacy.names_file:
            return Scrubber(privacy.names)
        path = self.data / privacy.names_file
        if not path.is_file():
            raise NotemartError(f"privacy.names_file: {path} does not exist.")
        return Scrubber([*privacy.names, decoded(path.read_bytes(), path.name)])

    def client(self, service: str) -> Client:
        return Client(service, self.study.services[service], self.scrubber, self.study.privacy.allowed_hosts)

    def chat(self, llm: str, is_sampled: bool = True) -> Chat:
        settings = self.study.llms[llm]
        return Chat(llm, settings, self.client(settings.service), self.cache, is_sampled)

    @classmethod
    def from_row(cls, relation: DuckDBPyRelation) -> "Build":
        row = relation.pl().row(0, named=True)
        return cls(_validated(row["settings"]), Path(row["data_dir"]), Path(row["out_dir"]), row["given_as_models"])

    def to_row(self) -> pa.Table:
        study, temporal = self.study, self.study.evaluation.temporal
        bands = [{"name": name, "cut_points": points or []} for name, points in study.evaluation.bands.items()]
        scalars: dict[str, tuple[Any, Any]] = {
            "study": (study.name, pl.String),
            "settings": (self.settings_json, pl.String),
            "public_settings": (study.model_dump_json(exclude_unset=True, by_alias=True, exclude=PRIVATE), pl.String),
            "versions": (json.dumps(versions()), pl.String),
            "most_scores": (limits.SCORES, pl.Int64),
            "notemart_version": (__version__, pl.String),
            "data_dir": (str(self.data), pl.String),
            "out_dir": (str(self.out), pl.String),
            "given_as_models": (self.given_as_models, TEXTS),
            "is_partial": (study.partial, pl.Boolean),
            "is_synthetic": (study.synthetic, pl.Boolean),
            "time_zone": (study.time_zone and study.time_zone.key, pl.String),
            "has_calendar": (study.has_calendar, pl.Boolean),
            "has_case_origins": (study.has_case_origins, pl.Boolean),
            "numbers_its_cases": (self.plan.numbers_its_cases, pl.Boolean),
            "words_for_no_answer": (list(NO_ANSWER), TEXTS),
            "days_before": (study.patient_rows.days_before, pl.Float64),
            "days_after": (study.patient_rows.days_after, pl.Float64),
            "fold_count": (study.folds.count, pl.Int32),
            "repeat_count": (study.folds.repeats, pl.Int32),
            "min_events": (study.evaluation.min_events, pl.Int32),
            "ladder": (study.evaluation.ladder, TEXTS),
            "primary_comparison": (study.evaluation.primary_comparison, TEXTS),
            "slices": (study.evaluation.slices, TEXTS),
            "bands": (bands, pl.List(pl.Struct({"name": pl.String, "cut_points": pl.List(pl.Float64)}))),
            "sites_pooled_by": (study.evaluation.pooled_by, pl.String),
            "temporal_by": (temporal and temporal.by, pl.String),
            "temporal_from": (temporal and temporal.from_, pl.String),
            "temporal_date": (temporal and temporal.date, pl.Datetime),
            "temporal_number": (temporal and temporal.number, pl.Float64),
        }
        rows = settings_tables(self.plan)
        tables = {name: (rows[name], pl.List(pl.Struct(columns))) for name, columns in COLUMNS.items()}
        return pl.DataFrame(
            [pl.Series(name, [value], dtype) for name, (value, dtype) in (scalars | tables).items()]
        ).to_arrow()


@lru_cache(maxsize=1)  # every Python model of a build asks for the same
def _validated(settings: str) -> Study:
    return Study.model_validate_json(settings)
