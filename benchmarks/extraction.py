"""The method `rules`: its accuracy on each set of model-labelled reports, its speed, and its growth with length.

Usage: python benchmarks/extraction.py SHARED, where SHARED holds the folder cases.
"""

import sys
from pathlib import Path
from statistics import median

import polars as pl
from batches import REPORTS, STUDIES, judged, scores, shipped_rules
from timing import timed


def accuracy(notes_file: Path) -> str:
    rows = judged(notes_file)
    recall, precision, f1_on_yes = scores(rows)
    figures = f"{notes_file.stem}: recall {recall:.3f} of {rows['value'].count()}, precision {precision:.3f}"
    return figures if f1_on_yes is None else f"{figures}, F1 on yes {f1_on_yes:.3f}"


def speed(kind: str) -> None:
    rules = shipped_rules(kind)
    files = sorted(REPORTS.glob(f"{kind}_*_notes.csv"))
    text = "\n\n".join(report for path in files for report in pl.read_csv(path)["text"])
    reports = [text[start : start + 2000] for start in range(0, len(text) - 2000, 500)]
    seconds = median(timed(lambda: rules.read(reports))[0] for _ in range(5))
    print(f"{kind}: {len(reports) / seconds:.0f} reports of 2,000 characters a second")
    for size in (50_000, 500_000, 5_000_000):
        long = (text * (size // len(text) + 1))[:size]
        print(f"  {size:,} characters: {timed(lambda long=long: rules.mentions(long))[0]:.2f} s")


if __name__ == "__main__":
    for kind in STUDIES:
        for path in [
            *sorted(Path(sys.argv[1]).glob(f"cases/{kind}_*_notes.csv")),
            *sorted(REPORTS.glob(f"{kind}_*_notes.csv")),
        ]:
            print(accuracy(path))
        speed(kind)
