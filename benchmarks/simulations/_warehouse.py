"""Runs the package's dbt models on given tables, without dbt, whose start alone takes longer than a simulation."""

import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import duckdb
import jinja2
import polars as pl

from notemart.core.project import PROJECT_DIR

PREFIX = "notemart__"
MACRO_FILES = ("macros/sql.sql", "macros/statistics/*.sql")


class Warehouse:
    """A model is built when it is first read, after the models that it reads. Names leave out the package's prefix."""

    def __init__(self, **given: pl.DataFrame) -> None:
        self.connection = duckdb.connect()
        self.built = set()
        for name, rows in given.items():
            self._store(name, rows)
        macros = SimpleNamespace()
        self.jinja = jinja2.Environment()
        self.jinja.globals |= {"notemart": macros, "ref": self._table_name, "config": lambda **_: ""}
        for pattern in MACRO_FILES:
            for path in PROJECT_DIR.glob(pattern):
                vars(macros).update(vars(self.jinja.from_string(path.read_text("utf-8")).module))

    def __getitem__(self, name: str) -> pl.DataFrame:
        return self.connection.table(self._table_name(name)).pl()

    def _table_name(self, name: str) -> str:
        name = name.removeprefix(PREFIX)
        if name not in self.built:
            self._build(name, _model_files()[name])
        return PREFIX + name

    def _build(self, name: str, path: Path) -> None:
        if path.suffix == ".py":
            dbt = SimpleNamespace(ref=lambda parent: self.connection.table(self._table_name(parent)))
            self._store(name, runpy.run_path(str(path))["model"](dbt, self.connection))
            return
        source = path.read_text("utf-8")
        kind = "view" if "materialized='view'" in source else "table"
        self.connection.execute(f"create {kind} {PREFIX}{name} as ({self.jinja.from_string(source).render()}\n)")
        self.built.add(name)

    def _store(self, name: str, rows: object) -> None:
        self.connection.register("given", rows).execute(f"create table {PREFIX}{name} as from given")
        self.built.add(name)


@cache
def _model_files() -> dict[str, Path]:
    paths = [*PROJECT_DIR.glob("models/**/*.sql"), *PROJECT_DIR.glob("python_models/**/*.py")]
    return {path.stem.removeprefix(PREFIX): path for path in paths}
