"""Which verdicts count when a sample was not read in its order, as happens with a sorted sheet."""

import polars as pl

from notemart.review.samples import TRAITS, Sample
from notemart.statistics.selection import is_selective


def fair_readings(sample: Sample, frame: pl.DataFrame, readings: pl.DataFrame) -> pl.DataFrame:
    """All `readings`, unless the charts that were read are plainly unlike those that were passed over.

    Then only the sample's unbroken first part is a random one. `frame` is what is still in the population.
    """
    position, is_read = pl.col("position"), pl.col("is_read")
    charts = frame.drop_nulls("position").with_columns(is_read=pl.col("case_id").is_in(readings["case_id"].implode()))
    # No reviewer chose the carried charts.
    reached = charts.remove("is_carried").filter(position <= position.filter(is_read).max())
    reached = reached.join(sample.traits, on="case_id").sort("position")
    if reached["is_read"].all():
        return readings
    traits = reached.select(pl.col(TRAITS.names()).exclude("case_id")).to_numpy()
    if not is_selective(traits, *(reached[name].to_numpy() for name in ("is_read", "stratum", "unit"))):
        return readings
    first_part = charts.filter(position < position.filter(~is_read).min())
    return readings.join(first_part, on="case_id", how="semi", maintain_order="left")
