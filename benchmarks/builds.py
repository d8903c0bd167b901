"""Builds through the command line, for the benchmarks that measure a whole study."""

import sys
from pathlib import Path

import polars as pl
from timing import Cost, cost_of

pl.Config.set_tbl_rows(100).set_tbl_cols(20)


def build(study: str | Path, data: Path, out: Path, *options: str) -> Cost:
    command = [sys.executable, "-m", "notemart.cli", "build", study, "--data", data, "--out", out, *options]
    return cost_of(command)


def mart(out: Path, name: str) -> pl.DataFrame:
    return pl.read_parquet(out / "current" / "parquet" / f"{name}.parquet")
