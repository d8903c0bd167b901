"""The accuracy of the fields that were read from reports."""

from typing import Any

import polars as pl

from notemart.publishing.report import disclosure
from notemart.publishing.report.disclosure import HIDDEN, SMALLEST, Range, exact, hidden_if_small
from notemart.publishing.report.marts import Marts

ERRORS = ("incorrect", "missed", "invented")
OUTCOMES = ("correct", *ERRORS)
KEYS = ["report", "method", "field"]


def extraction_tables(mart: Marts) -> dict[str, list[dict[str, Any]]]:
    """The rows for the validation samples, and those for everything else.

    No value is in both, since the difference of two tables would give small counts away. So would the number of values
    read, beside both of its parts.
    """
    read = mart("extracted_values").filter(status="stated").group_by(KEYS).len("read")
    accuracy = mart("extraction_accuracy")
    sample, given = accuracy.filter(slice="random_sample"), accuracy.filter(slice="given")
    is_sampled = pl.col("report").is_in(sample["report"].implode())
    unsampled = _rows(read.remove(is_sampled), accuracy.filter(slice="all").remove(is_sampled))
    beside_samples = [row | {"read": None} for row in _rows(read.join(given, on=KEYS, how="semi"), given)]
    reports = dict(sample.group_by("report").agg(pl.col("reports").max()).iter_rows())
    sampled = [row | {"reports": reports[row["report"]]} for row in _rows(read.filter(is_sampled), sample)]
    has_given = set(given["report"])
    return {
        "sampled": [row | {"read": None} if row["report"] in has_given else row for row in sampled],
        "others": unsampled + beside_samples,
    }


def _rows(read: pl.DataFrame, accuracy: pl.DataFrame) -> list[dict[str, Any]]:
    scored = accuracy.filter(pl.col("field") != "all").select(*KEYS, *OUTCOMES)
    counts = read.join(scored, on=KEYS, how="full", coalesce=True).with_columns(
        pl.col("read", *OUTCOMES).fill_null(0).cast(pl.Int64)
    )
    counts = counts.with_columns(
        truths=pl.sum_horizontal("correct", "incorrect", "missed"),
        # Values read less those judged. Defaults are judged without being read, so it can be negative.
        unjudged=pl.col("read") - pl.sum_horizontal("correct", "incorrect", "invented"),
    )
    rows = []
    for (report, method), fields in counts.group_by("report", "method"):
        rows += [{"report": report, "method": method} | row for row in _method_rows(fields)]
    measured = accuracy.rows_by_key(KEYS, named=True, unique=True)
    for row in rows:
        if "errors" in row:
            row |= _intervals(measured[row["report"], row["method"], row["field"]], *row["errors"])
    return sorted(rows, key=lambda row: (row["report"], row["field"], row["method"]))


def _intervals(accuracy: dict[str, Any], incorrect: Range, missed: Range, invented: Range) -> dict[str, Range]:
    """An interval would give a hidden count away, even beside an exact figure such as a precision of 1."""
    behind = {"recall": incorrect + missed, "precision": incorrect + missed + invented}
    return {
        f"{figure}_interval": Range(accuracy[f"{figure}_ci_low"], accuracy[f"{figure}_ci_high"])
        for figure, errors in behind.items()
        if errors.is_exact and accuracy[f"{figure}_ci_low"] is not None
    }


def _method_rows(fields: pl.DataFrame) -> list[dict[str, Any]]:
    """A row for each field that one method read, and one for them all."""
    is_hiding = any(disclosure.is_small(count) for outcome in OUTCOMES for count in fields[outcome])
    # A total of 0 is shown, and says the same of every field.
    never_happened = {error: exact(0) for error in ERRORS if not fields[error].sum()}
    rows, shown_by_field = [], []
    for field in fields.iter_rows(named=True):
        shown = _shown_counts(field, is_hiding) | never_happened
        shown_by_field.append(shown)
        if field["read"]:
            rows.append({"field": field["field"]} | _row(shown, field["truths"]))
    totals = {
        name: disclosure.pooled(sum(fields[name]), disclosure.added(shown[name] for shown in shown_by_field))
        for name in (*ERRORS, "unjudged")
    }
    return [*rows, {"field": "all"} | _row(totals, sum(fields["truths"]))]


def _shown_counts(field: dict[str, Any], is_hiding: bool) -> dict[str, Range]:
    """If only the fields with a small cell hid their zeros, each would be known to hold an error."""
    judged = [field["correct"], field["incorrect"], field["missed"]]
    _, incorrect, missed = disclosure.hidden_row(judged) if is_hiding else map(exact, judged)
    invented = HIDDEN if is_hiding and field["invented"] < SMALLEST else exact(field["invented"])
    return {
        "incorrect": incorrect,
        "missed": missed,
        "invented": invented,
        "unjudged": hidden_if_small(field["unjudged"]),
    }


def _row(shown: dict[str, Range], truths: int) -> dict[str, Any]:
    incorrect, missed, invented = shown["incorrect"], shown["missed"], shown["invented"]
    read = (hidden_if_small(truths) + invented + shown["unjudged"]) - missed
    if truths < SMALLEST:
        return {"read": read}
    correct = exact(truths) - (incorrect + missed)
    return {
        "read": read,
        "recall": Range(correct.low / truths, correct.high / truths),
        "precision": disclosure.share(correct, incorrect + invented),
        "errors": [incorrect, missed, invented],
    }
