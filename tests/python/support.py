"""Runs the real command line and real dbt, and reads what they publish."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import polars as pl
import pytest
from filelock import FileLock
from forked import run_forked

from notemart.steps.build import Build
from notemart.study.loading import load_study

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MARKER = "zqxmarkerxqz"
SMOLLM = "HuggingFaceTB/SmolLM2-135M-Instruct"


@dataclass
class Run:
    out: Path
    code: int
    output: str

    def query(self, sql):
        with duckdb.connect(self.out / "current" / "marts.duckdb", read_only=True) as marts:
            return marts.sql(sql).pl()

    def mart(self, name, **where):
        rows = self.query(f"from {name}")
        return rows.filter(**where) if where else rows

    def marts(self):
        return {path.stem: pl.read_parquet(path) for path in sorted((self.out / "current" / "parquet").iterdir())}

    def warehouse(self, sql):
        with duckdb.connect(self.out / "work" / "warehouse.duckdb", read_only=True) as warehouse:
            return warehouse.sql(sql).pl()

    def metric(self, task, model, metric):
        return self.mart("model_metrics", task=task, model=model, metric=metric, slice="all")["value"].item()


def command(*words, out, fails=False, env=None, cwd=None):
    done = subprocess.run(
        [str(word) for word in words], env=os.environ | (env or {}), cwd=cwd, text=True, capture_output=True
    )
    return _checked(Run(out, done.returncode, done.stdout + done.stderr), fails)


def forked(program, *words, out, fails=False, env=None, cwd=None):
    """As `command`, without the time that the program's imports take."""
    code, output = run_forked(program, [str(word) for word in words], os.environ | (env or {}), cwd or Path.cwd())
    return _checked(Run(out, code, output), fails)


def _checked(run, fails):
    assert bool(run.code) == fails, run.output[-4000:]
    return run


def build(study, data, out, *options, **settings):
    words = ["build", study, "--data", data, "--out", out, *options]
    if "env" in settings:  # Python and the libraries read theirs as they start
        return command(BIN / "notemart", *words, out=out, **settings)
    return forked("notemart", *words, out=out, **settings)


def built_once(tmp_path_factory, name, make):
    """One build for all of pytest's workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with FileLock(f"{folder}.lock"):
        if not (output := folder.with_suffix(".txt")).exists():
            output.write_text(make(folder).output)
    return Run(folder / "out", 0, output.read_text())


def dbt(*words, out, variables=None, project=ROOT, **settings):
    (out / "work").mkdir(parents=True, exist_ok=True)
    paths = ["--project-dir", project, "--profiles-dir", ROOT, "--log-path", out / "work" / "logs"]
    return forked(
        *("dbt", *words, *paths, "--target-path", out / "work" / "target"),
        *("--vars", json.dumps({"notemart_out": out, **(variables or {})}, default=str)),
        out=out,
        env={"NOTEMART_WAREHOUSE": str(out / "work" / "warehouse.duckdb")},
        **settings,
    )


def write(folder, **files):
    """Each text or frame becomes a CSV file, but `study` becomes study.yml."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / ("study.yml" if name == "study" else f"{name}.csv")
        path.write_text(content.write_csv() if isinstance(content, pl.DataFrame) else content, encoding="utf-8")
    return folder


def build_of(folder, study="{}", **files):
    """The settings of a build, for tests that call the library without dbt."""
    write(folder, study=study, **files)
    return Build(load_study(str(folder / "study.yml")), folder, folder / "out")


def shared(path):
    found = Path(os.environ.get("NOTEMART_SHARED", "/nonexistent")) / path
    if not found.exists():
        pytest.skip(f"needs {path} in the folder that NOTEMART_SHARED names")
    return found.resolve()


def assert_same_marts(one, other, but=""):
    first, second = one.marts(), other.marts()
    assert [name for name in first if name != but and not first[name].equals(second[name])] == []
