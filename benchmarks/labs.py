"""The report type `labs` on the case reports of MACCROBAT, against the values that its annotators linked to a test.

Usage: python benchmarks/labs.py SHARED [--unread] [--show], where SHARED holds the folder data. The default is the half
that the rules were developed on. `--show` lists its errors.

A value is found if a number of the same field overlaps it, and each number finds one value at most. Only the fields
that have labels are scored. The labels leave some true values unlinked, and link a few of urine or of another test.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

import polars as pl
from batches import shipped_rules
from maccrobat import half

from notemart.core.text_store import text_hashes
from notemart.extraction.mentions import Reader
from notemart.extraction.values import extracted_rows

FIELDS = [
    *("systolic_bp", "heart_rate", "respiratory_rate", "temperature", "oxygen_saturation"),
    *("hemoglobin", "albumin", "wbc", "platelets", "creatinine", "crp", "sodium"),
]
# What a labelled number can be multiplied by to give the field's unit, from any unit that laboratories use.
FACTORS = {
    "hemoglobin": [1, 0.1, 1.611],
    "albumin": [1, 0.1],
    "wbc": [1, 0.001, 0.1, 10],
    "platelets": [1, 0.001, 10, 100],
    "creatinine": [1, 1 / 88.4, 0.1],
    "crp": [1, 10],
}


def numbers_found(notes: pl.DataFrame, reader: Reader) -> pl.DataFrame:
    """Every number that counts, whether it is plausible or is flagged."""
    rows = extracted_rows(reader, shipped_rules("labs").report_type.columns, notes["text"].to_list())
    counted = rows.filter(pl.col("status").is_null(), pl.col("left_out").is_null(), pl.col("field").is_in(FIELDS))
    return notes.with_columns(text_hashes(notes["text"])).join(counted, on="text_hash").drop("text", "text_hash")


def matched(labels: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """A row for each label and each number, with its partner if it has one. Spans that end together pair first."""
    labels, found = labels.with_row_index("label"), found.with_row_index("number")
    overlapping = labels.join(found, on=["note_id", "field"]).filter(
        pl.col("start") < pl.col("span_end"), pl.col("span_start") < pl.col("end")
    )
    pairs: dict[int, int] = {}
    for label, number in overlapping.sort((pl.col("end") - pl.col("span_end")).abs()).select("label", "number").rows():
        if label not in pairs and number not in pairs.values():
            pairs[label] = number
    labels = labels.with_columns(number=pl.col("label").replace_strict(pairs, default=None, return_dtype=pl.UInt32))
    return labels.join(found, on=["note_id", "field", "number"], how="full", coalesce=True)


def is_the_labelled_number(field: str, labelled: str, value: float) -> bool:
    """Whether the value is the label's number or midpoint in a usual unit, judged without the library."""
    digits = re.sub(r"(?<=\d)[,\s](?=\d{3}\b)", "", labelled).replace(",", ".")
    numbers = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", digits)[:2]]
    readings = [*numbers[:1], sum(numbers) / 2]
    if field == "temperature":
        readings += [(reading - 32) / 1.8 for reading in readings]
    return any(
        abs(reading * factor - value) <= value / 200 for reading in readings for factor in FACTORS.get(field, [1])
    )


def report(rows: pl.DataFrame) -> None:
    for name, numbers in {"every number": pl.col("number"), "plausible numbers": pl.col("position")}.items():
        given = rows.filter(numbers.is_not_null())
        right, labelled = given["label"].count(), rows["label"].count()
        recall, precision = right / labelled, right / given.height
        print(f"{name}: recall {recall:.3f} of {labelled}, precision {precision:.3f} of {given.height}")
    paired = rows.drop_nulls(["label", "position"]).select("field", "text", "value_number")
    agreement = Counter(is_the_labelled_number(*row) for row in paired.rows())
    print(f"the converted value agrees with the label's number in {agreement[True]} of {agreement.total()}")


def show_errors(rows: pl.DataFrame, notes: pl.DataFrame) -> None:
    texts = dict(notes.select("note_id", "text").rows())
    for row in rows.filter(pl.col("label").is_null() | pl.col("position").is_null()).iter_rows(named=True):
        kind = "unlabelled" if row["label"] is None else "missed" if row["number"] is None else "flagged"
        start, end = (row["span_start"], row["span_end"]) if row["label"] is None else (row["start"], row["end"])
        text = texts[row["note_id"]]
        print(kind, row["field"], repr(f"{text[max(0, start - 60) : start]}[{text[start:end]}]{text[end : end + 30]}"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    choice = parser.add_mutually_exclusive_group()  # the unread half must stay unread
    choice.add_argument("--unread", action="store_true")
    choice.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    notes, labels = (half(arguments.shared, name, is_read=not arguments.unread) for name in ("notes", "values"))
    rows = matched(labels, numbers_found(notes.select("note_id", "text"), shipped_rules("labs")))
    report(rows)
    if arguments.show:
        show_errors(rows, notes)
