"""Time and memory of whole builds on large SYNTHETIC inputs. Memory is the most that all their processes held at once.

Usage: python benchmarks/scale.py PART DATA FOLDER [SIZE ...]. DATA holds the folder mtsamples, and FOLDER is for the
inputs and the builds. PART is one of:

    notes         ten term rules, `labs` and the default text model, on 20,000 and 200,000 notes; then 1% more, frozen
    measurements  a lab table of 10 GB, staged whole, and then through a `select` that keeps one test
    copies        one long report, and one patient whose notes are in many cases
"""

import argparse
import shutil
from datetime import datetime
from pathlib import Path

import polars as pl
import yaml
from batches import REPORTS
from builds import build, mart
from made_inputs import admitted_at, long_notes, write_lab_table
from term_speed import RULES

LABELLED = 5000
RULES_ONLY = {
    "version": 2,
    "name": "scale",
    "synthetic": True,
    "rules": {name: {"terms": terms} for name, terms in RULES.items()},
    "cohorts": list(RULES),
}
WITH_LABS = RULES_ONLY | {"reports": {"labs": "labs"}}
FIRST = WITH_LABS | {
    "tasks": {"operated": {"purpose": "phenotype", "limits": {"missing_rate": {"warn": "none"}}}},
    "models": {"words": {"features": {"tfidf": "text"}}},
    "freeze": {"operated": {"model": "words", "task": "operated"}},
}
NIGHTLY = WITH_LABS | {"frozen": "operated"}
LAB_COLUMNS = {"case_id": "hadm_id", "measured_at": "charttime", "name": "label", "value": "value", "unit": "valueuom"}
LAB_SOURCES = {
    "every row": {"from": "labevents", "columns": LAB_COLUMNS},
    "one test": {
        "select": f"select {', '.join(LAB_COLUMNS.values())} from labevents where itemid = '50002'",
        "columns": LAB_COLUMNS,
    },
}
LAB_CASES = 400_000


def measure(title: str, study: dict, folder: Path) -> float:
    (folder / "study.yml").write_text(yaml.safe_dump(study))
    seconds, gigabytes = build(folder / "study.yml", folder / "data", folder / "out")
    print(f"{title}: {seconds:.1f} s, {gigabytes:.2f} GB", flush=True)
    return seconds


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "data").mkdir(parents=True)
    return folder


def notes(data: Path, parent: Path, sizes: list[float]) -> None:
    times = []
    for count in map(int, sizes or [20_000, 200_000]):
        folder = emptied(parent / f"notes_{count}")
        rows = long_notes(data, count + count // 50).to_frame().with_row_index("note_id")
        rows.head(count).write_csv(folder / "data/notes.csv")
        # A label follows some words, but one in twenty is flipped.
        value = pl.col("text").str.contains("(?i)incision|sutur|anesthesia") ^ (pl.col("note_id") % 20 == 0)
        labels = rows.head(LABELLED).select(case_id="note_id", task=pl.lit("operated"), value=value)
        labels.write_csv(folder / "data/labels.csv")
        times.append(measure(f"{count:,} notes", FIRST, folder))
        # On the first night the frozen model scores every case, and after that only the new ones.
        for night in (1, 2):
            rows.head(count + night * count // 100).write_csv(folder / "data/notes.csv")
            nightly = measure(f"  night {night}, with 1% more notes", NIGHTLY, folder)
            scored = mart(folder / "out", "frozen_predictions").height
            print(f"  that is {nightly / times[-1]:.1%} of the first build, with {scored:,} cases scored", flush=True)
    print(f"the last took {times[-1] / times[0]:.1f} times as long as the first")


def measurements(data: Path, parent: Path, sizes: list[float]) -> None:
    for gigabytes in sizes or [10]:
        folder = emptied(parent / "measurements")
        rows = write_lab_table(folder / "data/labevents.csv", gigabytes * 1e9, LAB_CASES)
        cases = pl.select(case_id=pl.int_range(LAB_CASES)).with_columns(index_at=admitted_at(pl.col("case_id")))
        cases.write_csv(folder / "data/cases.csv")
        for name, source in LAB_SOURCES.items():
            study = {"version": 2, "name": "scale", "synthetic": True, "inputs": {"measurements": source}}
            measure(f"{gigabytes:g} GB, {rows:,} rows, {name}", study, folder)


def copies(data: Path, parent: Path, sizes: list[float]) -> None:
    reports = "\n\n".join(pl.read_csv(REPORTS / "echo_1_notes.csv")["text"])
    for kilobytes in (246, 492):
        folder = emptied(parent / "report")
        text = (reports * (1 + kilobytes * 1000 // len(reports)))[: kilobytes * 1000]
        pl.DataFrame({"note_id": [1], "text": [text]}).write_csv(folder / "data/notes.csv")
        measure(f"one echo report of {kilobytes} kB", {"version": 2, "reports": {"echo": "echo"}}, folder)
    for title, windows in (("each with all", {}), ("each with those before it", {"patient_rows": {"days_after": 0}})):
        folder = emptied(parent / "patient")
        hours = pl.int_range(pl.len()) * 30_000 // pl.len()
        dated = pl.lit(datetime(2020, 1, 1, 9)) + pl.duration(hours=hours)
        rows = long_notes(data, 1000).to_frame().with_row_index("note_id")
        rows.with_columns(patient_id=1, written_at=dated).write_csv(folder / "data/notes.csv")
        cases = pl.select(case_id=pl.int_range(300)).with_columns(patient_id=1, index_at=dated)
        cases.write_csv(folder / "data/cases.csv")
        measure(f"one patient's 1,000 notes in 300 cases, {title}", WITH_LABS | windows, folder)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (notes, measurements, copies)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sizes", type=float, nargs="*")
    arguments = parser.parse_args()
    parts[arguments.part](arguments.data, arguments.folder, arguments.sizes)
