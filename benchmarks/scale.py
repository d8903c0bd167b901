"""Short synthetic notes, 20% of them distinct, at two sizes. Then 1% more notes under a frozen model.

Usage: python benchmarks/scale.py
"""

import resource
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from builds import build, mart
from timing import peak_gigabytes, timed

from notemart.demo.cohort import OPERATIONS

LABELLED = 2000
FIRST = """
name: scale
synthetic: true
tasks: {risky: {purpose: phenotype, limits: {missing_rate: {warn: none}}}}
models: {meaning: {features: {embedding: text}}}
freeze: {meaning: {model: meaning, task: risky}}
"""
NIGHTLY = "name: scale\nsynthetic: true\nfrozen: meaning"


def notes(kinds: np.ndarray) -> pl.DataFrame:
    names = pl.Series([operation.names[0] for operation in OPERATIONS]).gather(kinds % len(OPERATIONS))
    return pl.DataFrame(
        {"note_id": np.arange(len(kinds)), "text": names + ", list " + pl.Series(kinds).cast(pl.String)}
    )


def measure(count: int, folder: Path) -> float:
    kinds = np.arange(count) % (count // 5)
    notes(kinds).write_csv(folder / "notes.csv")
    labels = {"case_id": range(LABELLED), "task": "risky", "value": kinds[:LABELLED] % len(OPERATIONS) > 4}
    pl.DataFrame(labels).write_csv(folder / "labels.csv")
    (folder / "study.yml").write_text(FIRST)
    first, _ = timed(lambda: build(folder / "study.yml", folder, folder / "out"))
    notes(np.concatenate([kinds, count + np.arange(count // 100)])).write_csv(folder / "notes.csv")
    (folder / "study.yml").write_text(NIGHTLY)
    nightly, _ = timed(lambda: build(folder / "study.yml", folder, folder / "out"))
    scored = mart(folder / "out", "frozen_predictions").height
    print(f"{count:,} notes: {first:.0f} s; 1% more, {scored:,} scored: {nightly:.0f} s ({nightly / first:.0%})")
    print(f"peak memory: {peak_gigabytes(resource.RUSAGE_CHILDREN):.2f} GB", flush=True)
    return first


if __name__ == "__main__":
    seconds = []
    for size in (100_000, 1_000_000):
        with tempfile.TemporaryDirectory() as scratch:
            seconds.append(measure(size, Path(scratch)))
    print(f"ten times the notes took {seconds[1] / seconds[0]:.1f} times as long")
