"""Which given labels are a sample's verdicts, since they were made by reading it in another tool."""

from collections.abc import Sequence

import polars as pl

from notemart.review.samples import Sample

# What the labels input says of a task's case. `given_label` is null where its labellers are tied.
GIVEN = pl.Schema({"case_id": pl.String(), "given_label": pl.String(), "labellers": pl.Int64()})
READINGS = pl.Schema(
    {"case_id": pl.String(), "label": pl.String(), "is_disputed": pl.Boolean(), "reviewers": pl.Int64()}
)


def given_readings(sample: Sample, samples: Sequence[Sample], given: pl.DataFrame) -> pl.DataFrame:
    """The labels that came between two draws, or after the last, count if the sample then held them all.

    A label that was there before its chart was drawn may have been picked for its value, so it never counts.
    `samples` are all that are stored, the oldest first.
    """
    later = [other for other in samples if other.task == sample.task and other.number > sample.number]
    first, *at_later_draws = [labelled for other in [sample, *later] for labelled in other.labelled]
    known, counted = set(first), set[str]()
    for draw, labelled in enumerate([*at_later_draws, set(given["case_id"])], 1):
        new = labelled - known
        if new <= set(sample.drawn.filter(pl.col("draw") <= draw)["case_id"]):
            counted |= new
        known |= new
    label = pl.col("given_label")
    readings = given.filter(pl.col("case_id").is_in(list(counted)))
    return readings.select("case_id", label=label, is_disputed=label.is_null(), reviewers="labellers").cast(READINGS)


def merged_readings(charts: pl.DataFrame, given: pl.DataFrame) -> pl.DataFrame:
    """A sample's `chart_verdicts`, and its `given_readings` of the charts that have none."""
    logged = charts.select(READINGS.names()).cast(READINGS)
    return pl.concat([logged, given.join(logged, on="case_id", how="anti")])
