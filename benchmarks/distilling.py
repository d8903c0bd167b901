"""A distilled student's accuracy by training size: on generated reports in layouts kept out of training, and on cases.

Usage: python benchmarks/distilling.py SHARED, where SHARED holds the folder cases.
"""

import resource
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import get_args

import polars as pl
from builds import build, mart
from timing import peak_gigabytes, timed

from notemart.extraction.lexicon import Lexicon
from notemart.extraction.teaching.templates import Layout, sampled_row, written
from notemart.study.loading import load_study

REPORTS = Path(__file__).parent / "reports"
KEPT_OUT = ["dotted", "numbered", "dictated"]
STUDY = f"""
include: echo
extractors:
  distilled:
    sizes: [0, 100, 200, 500]
    teacher: {{layouts: [{", ".join(layout for layout in get_args(Layout) if layout not in KEPT_OUT)}]}}
"""


def main(cases: Path, scratch: Path) -> None:
    lexicon, random = Lexicon(load_study("echo").reports["echo"].type), Random(2024)
    rows = {f"generated_{number}": sampled_row(lexicon, random) for number in range(50)}
    notes = [
        pl.DataFrame(
            {"note_id": name, "text": written(row, lexicon, random, KEPT_OUT), "site": "kept-out layouts"}
            for name, row in rows.items()
        )
    ]
    truth = [
        pl.DataFrame(
            {"note_id": name, "field": field, "value": value}
            for name, row in rows.items()
            for field, value in row.items()
        )
    ]
    for name, folder in {"echo_written": cases, "echo_public": cases, "echo_3": REPORTS}.items():
        notes.append(pl.read_csv(folder / f"{name}_notes.csv").with_columns(site=pl.lit(name)))
        truth.append(pl.read_csv(folder / f"{name}_labels.csv", infer_schema=False))
    pl.concat(notes).write_csv(scratch / "notes.csv")
    pl.concat(notes).select("site", case_id="note_id").write_csv(scratch / "cases.csv")
    pl.concat(truth).write_csv(scratch / "reference_values.csv")
    (scratch / "study.yml").write_text(STUDY)
    seconds, _ = timed(lambda: build(scratch / "study.yml", scratch, scratch / "out", "--with", "distilled"))
    print(f"{seconds / 60:.0f} minutes, {peak_gigabytes(resource.RUSAGE_CHILDREN):.1f} GB")
    print(mart(scratch / "out", "generated_reports")["dropped_because"].value_counts())
    figures = mart(scratch / "out", "extraction_accuracy").filter(pl.col("slice") != "all", field="all")
    print(
        figures.select("slice", "method", "training_size", "recall", "precision", "invented").sort(
            "slice", "training_size"
        )
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]) / "cases", Path(folder))
