"""Puts sites that are too small for figures of their own into pools that are large enough.

No score has a say, and the labels decide only how many pools there are. So pools differ as much as their sites do.
"""

import numpy as np
import polars as pl

NAME = "small sites"
MOST_POOLS = 20


def pools_of_sites(cases: pl.DataFrame, min_events: int, pool_events: int) -> dict[str, str]:
    """The pool of each site that is in one, for one task.

    `cases` has `site`, `is_labelled`, and `class`, which is null for a number. With a column `group`, there is a pool
    for each of its values. Otherwise sites are pooled by size, so that each pool has `pool_events`.
    """
    sites, counts = _class_counts(cases)
    is_small = _events(counts) < min_events
    small, counts = sites.filter(is_small), counts[is_small]
    if "group" in cases.columns:
        names = [f"{NAME} ({group})" for group in _commonest_groups(cases, small)]
    else:
        numbers = _pools_by_size(counts, pool_events, min_events, are_all_sites=bool(is_small.all()))
        names = [f"{NAME} {number}" for number in numbers]
    pools: dict[str, str] = {}
    for name in set(names):
        is_member = np.array(names) == name
        # Any other pool would only hide its sites' names, or repeat the figures of all cases.
        if 1 < is_member.sum() < len(sites) and _events(counts[is_member].sum(axis=0)) >= min_events:
            pools |= dict.fromkeys(small.filter(is_member), name)
    return pools


def _class_counts(cases: pl.DataFrame) -> tuple[pl.Series, np.ndarray]:
    """The sites from largest to smallest, and each one's labelled cases of each class."""
    classes = cases["class"].drop_nulls().unique().sort()
    of_classes = [(pl.col("class") == name).sum() for name in classes] or [pl.col("is_labelled").sum()]
    if len(classes) == 1:
        of_classes.append(pl.lit(0, pl.get_index_type()))  # the class that no case has
    sites = cases.group_by("site").agg(n=pl.col("is_labelled").sum(), counts=pl.concat_arr(of_classes))
    sites = sites.sort("n", "site", descending=[True, False])
    return sites["site"], sites["counts"].to_numpy().astype(np.int64)


def _events(counts: np.ndarray) -> np.ndarray:
    """What limits a figure: the cases outside the commonest class, or for a number all of them."""
    total = counts.sum(axis=-1)
    return total - counts.max(axis=-1) if counts.shape[-1] > 1 else total


def _pools_by_size(counts: np.ndarray, pool_events: int, min_events: int, are_all_sites: bool) -> np.ndarray:
    """Each site's pool, from 1: the most runs of sites, with about equal numbers of cases, that have enough events."""
    sizes = counts.sum(axis=1)
    middles = (sizes.cumsum() - sizes / 2) / max(1, sizes.sum())  # each site's place among the cases, from 0 to 1
    for count in range(MOST_POOLS, 1, -1):
        pools = np.minimum(count * middles, count - 1).astype(int)
        # One pool of every site would tell nothing new, so two may be smaller than was asked.
        enough = min_events if count == 2 and are_all_sites else max(pool_events, min_events)
        if all(_events(counts[pools == pool].sum(axis=0)) >= enough for pool in range(count)):
            return pools + 1
    return np.ones(len(sizes), int)


def _commonest_groups(cases: pl.DataFrame, sites: pl.Series) -> pl.Series:
    groups = cases.group_by("site").agg(pl.col("group").drop_nulls().mode().min().fill_null("missing"))
    return sites.to_frame().join(groups, on="site", how="left", maintain_order="left")["group"]
