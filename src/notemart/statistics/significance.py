"""P-values for statistics that SQL has computed."""

import numpy as np
import polars as pl
from scipy import special

LEAST_SKEWNESS = 0.01  # as good as normal


def two_sided_p_values(statistics: pl.DataFrame) -> pl.DataFrame:
    """Adds `p_value` to rows with a `statistic` and its `degrees_of_freedom`, which are null for a normal one."""
    distance = -np.abs(statistics["statistic"].cast(pl.Float64).to_numpy())
    freedom = statistics["degrees_of_freedom"].cast(pl.Float64).to_numpy()
    tail = np.where(np.isnan(freedom), special.ndtr(distance), special.stdtr(freedom, distance))
    return statistics.with_columns(p_value=pl.Series(2 * tail, nan_to_null=True))


def with_t_tests(estimates: pl.DataFrame) -> pl.DataFrame:
    """Adds `p_value`, and the 95% interval's half-width as `margin`.

    Each row has an `estimate`, its `standard_error` and `degrees_of_freedom`.
    """
    tested = two_sided_p_values(estimates.with_columns(statistic=pl.col("estimate") / pl.col("standard_error")))
    critical = special.stdtrit(estimates["degrees_of_freedom"].cast(pl.Float64).to_numpy(), 0.975)
    return tested.with_columns(margin=pl.col("standard_error") * pl.Series(critical, nan_to_null=True))


def skewed_p_values(statistics: pl.DataFrame) -> pl.DataFrame:
    """Adds a one-sided `p_value` to rows with a standardised `statistic`, from a gamma curve of its `skewness`."""
    # A curve that leans left ends at a point, past which it would give a p-value of 0. The normal curve stands in.
    skewness = np.maximum(statistics["skewness"].to_numpy(), LEAST_SKEWNESS)
    shape = 4 / skewness**2
    tail = special.gammaincc(shape, np.maximum(0, shape + statistics["statistic"].to_numpy() * np.sqrt(shape)))
    return statistics.with_columns(p_value=pl.Series(tail, nan_to_null=True))
