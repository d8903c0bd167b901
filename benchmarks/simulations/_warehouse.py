"""Runs the package's dbt models on given tables, without dbt, whose start alone takes longer than a simulation."""

import json
import re
import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import duckdb
import jinja2
import polars as pl

from notemart.core.project import PROJECT_DIR
from notemart.runner.selection import EMPTY_TABLES

PREFIX = "notemart__"
MACRO_FILES = (
    "macros/sql.sql",
    "macros/inputs.sql",
    "macros/documents.sql",
    "macros/follow_up.sql",
    "macros/gate.sql",
    "macros/kdigo.sql",
    "macros/values.sql",
    "macros/statistics/*.sql",
    "macros/notices/*.sql",
    "macros/checks/*/*.sql",
)


class Warehouse:
    """A model is built when it is first read, after the models that it reads. Names leave out the package's prefix."""

    def __init__(self, **given: pl.DataFrame) -> None:
        self.connection = duckdb.connect()
        self.built = set()
        for name, rows in given.items():
            self._store(name, rows)

    def __getitem__(self, name: str) -> pl.DataFrame:
        return self.relation(name).pl()

    def relation(self, name: str) -> duckdb.DuckDBPyRelation:
        return self.connection.table(self._table_name(name))

    def macro(self, name: str) -> pl.DataFrame:
        """The rows of a check or a notice."""
        return self.connection.sql(self._query(f"{{{{ notemart.{name}() }}}}")).pl()

    def _query(self, source: str) -> str:
        """The compiled SQL, once all that it reads is built."""
        query, parents = _compiled(source)
        for parent in parents:
            self._table_name(parent)
        return query

    def _table_name(self, name: str) -> str:
        name = name.removeprefix(PREFIX)
        if name not in self.built:
            self._build(name, _model_files()[name])
        return PREFIX + name

    def _build(self, name: str, path: Path) -> None:
        if path.suffix == ".py":
            dbt = SimpleNamespace(ref=self.relation)
            self._store(name, runpy.run_path(str(path))["model"](dbt, self.connection))
            return
        source = path.read_text("utf-8")
        kind = "view" if "materialized='view'" in source else "table"
        self.connection.execute(f"create {kind} {PREFIX}{name} as ({self._query(source)}\n)")
        self.built.add(name)

    def _store(self, name: str, rows: object) -> None:
        self.connection.register("given", rows).execute(f"create table {PREFIX}{name} as from given")
        self.built.add(name)


@cache
def blank(name: str) -> pl.DataFrame:
    """A model's columns, without rows."""
    columns = json.loads(EMPTY_TABLES.read_bytes())[PREFIX + name]
    return duckdb.connect().execute(f"create table blank ({columns})").table("blank").pl()


@cache
def _compiled(source: str) -> tuple[str, list[str]]:
    """A model's SQL, and the models that it reads."""
    query = _jinja().from_string(source).render()
    return query, sorted(set(re.findall(rf'"({PREFIX}\w+)"', query)))


@cache
def _jinja() -> jinja2.Environment:
    macros, jinja = SimpleNamespace(), jinja2.Environment()
    jinja.globals |= {"notemart": macros, "ref": '"{}"'.format, "config": lambda **_: ""}
    for pattern in MACRO_FILES:
        for path in PROJECT_DIR.glob(pattern):
            vars(macros).update(vars(jinja.from_string(path.read_text("utf-8")).module))
    return jinja


@cache
def _model_files() -> dict[str, Path]:
    paths = [*PROJECT_DIR.glob("models/**/*.sql"), *PROJECT_DIR.glob("python_models/**/*.py")]
    return {path.stem.removeprefix(PREFIX): path for path in paths}
