"""Negation on the NegEx test kit, and the rule fontan_terms on synthetic, model-labelled notes.

Usage: python benchmarks/term_rules.py SHARED, where SHARED holds the folders data and cases.
"""

import re
import sys
from pathlib import Path

import polars as pl

from notemart.rules.corpus import Corpus
from notemart.study.loading import load_study
from notemart.text.assertion import assertions_on

REPORTS = Path(__file__).parent / "reports"


def negation_f1(kit: Path) -> float:
    rows = pl.read_csv(
        kit, separator="\t", has_header=False, new_columns=["id", "phrase", "text", "label"], infer_schema=False
    )
    flagged = []
    for phrase, text in rows.select("phrase", "text").rows():
        text = text.lower()  # the kit has the phrase in capitals, which would give its place away
        found = re.search(r"\s+".join(map(re.escape, phrase.lower().split())), text)
        flagged.append(bool(found) and "negated" in assertions_on(text, *found.span()))
    truth, flags = rows["label"] == "Negated", pl.Series(flagged)
    return 2 * (truth & flags).sum() / (truth.sum() + flags.sum())


def judged(notes_file: Path) -> pl.DataFrame:
    notes = pl.read_csv(notes_file).join(pl.read_csv(str(notes_file).replace("_notes", "_labels")), on="note_id")
    mentions = Corpus(notes).mentions(load_study("fontan").rules["fontan_terms"])
    is_found = pl.col("note_id").is_in(mentions.filter("counts")["note_id"].implode())
    return notes.with_columns(is_right=is_found == pl.col("value").cast(bool))


if __name__ == "__main__":
    shared = Path(sys.argv[1])
    print(f"negation F1: {negation_f1(shared / 'data/negex/Annotations-1-120-random.txt'):.3f}")
    for path in [shared / "cases/fontan_written_notes.csv", *sorted(REPORTS.glob("fontan_*_notes.csv"))]:
        right = judged(path)["is_right"]
        print(f"{path.stem}: {right.sum()} of {len(right)} right")
