"""How many cases of the population each chart of a sample stands for."""

import polars as pl


def weighted_charts(frame: pl.DataFrame, verdicts: pl.DataFrame) -> pl.DataFrame:
    """The drawn charts of a sample's frame that have a row in `verdicts`, with its columns and two weights.

    Either weight sums to the number of cases in each stratum, however much of it has been read. `read_weight` shares
    them among all charts that were read, and `weight` among those that got a `label`, which an unsure one lacks.
    """
    sized = frame.with_columns(stratum_cases=pl.len().over("stratum")).drop_nulls("position")
    is_read = pl.col("case_id").is_in(verdicts["case_id"].implode())
    charts = sized.filter(_is_reached(is_read)).join(verdicts, on="case_id", maintain_order="left")
    within_patient = 1 / pl.col("share")
    return charts.with_columns(
        read_weight=_scaled_to_stratum(within_patient),
        weight=_scaled_to_stratum(pl.when(pl.col("label").is_not_null()).then(within_patient)),
    )


def strata_without_labels(frame: pl.DataFrame, charts: pl.DataFrame) -> list[str]:
    """Nothing is known of these, so the charts do not yet stand for the frame."""
    return sorted(set(frame["stratum"].unique()) - set(charts.drop_nulls("label")["stratum"]))


def _is_reached(is_read: pl.Expr) -> pl.Expr:
    """A carried verdict counts once the reading gets to its place, or else the earlier charts would swamp the rest."""
    position = pl.col("position")
    last_read = position.filter(is_read & ~pl.col("is_carried")).max().fill_null(0)
    next_unread = position.filter(~is_read & (position > last_read)).min()
    return ~pl.col("is_carried") | (position < next_unread).fill_null(True)


def _scaled_to_stratum(weight: pl.Expr) -> pl.Expr:
    return weight * pl.col("stratum_cases") / weight.sum().over("stratum")
