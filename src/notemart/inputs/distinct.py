"""Most columns of a large table hold few distinct values, and each of those needs reading only once."""

from collections.abc import Callable

import polars as pl

SAMPLED = 5000


def by_distinct(cells: pl.Series, read: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """What `read` gives, where its result for a cell depends on no other cell."""
    if len(cells) <= SAMPLED or cells.head(SAMPLED).n_unique() > 0.9 * SAMPLED:
        return read(cells)
    distinct = cells.unique()
    results = read(distinct)
    return cells if results.equals(distinct, check_dtypes=True) else cells.replace_strict(distinct, results)
