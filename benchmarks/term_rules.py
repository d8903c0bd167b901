"""The rule fontan_terms on each batch of synthetic, model-labelled notes.

Usage: python benchmarks/term_rules.py
"""

from pathlib import Path

import polars as pl

from notemart.rules.corpus import Corpus
from notemart.study.loading import load_study

REPORTS = Path(__file__).parent / "reports"


def accuracy(batch: str) -> float:
    notes = pl.read_csv(REPORTS / f"{batch}_notes.csv")
    labels = pl.read_csv(REPORTS / f"{batch}_labels.csv")
    mentions = Corpus(notes).mentions(load_study("fontan").rules["fontan_terms"])
    is_found = pl.col("note_id").is_in(mentions.filter("counts")["note_id"].implode())
    return labels.select((is_found == pl.col("value").cast(bool)).mean()).item()


if __name__ == "__main__":
    for number in range(1, len(list(REPORTS.glob("fontan_*_notes.csv"))) + 1):
        print(f"fontan_{number}: {accuracy(f'fontan_{number}'):.3f} right")
