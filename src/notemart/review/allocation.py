"""How many patients a draw takes from each stratum."""

import numpy as np
import polars as pl

from notemart.review.strata import FEWEST_CHARTS, LATER_DRAW, TIERS, UNFLAGGED

FLAGGED_CHARTS = 1 - sum(tier.charts for tier in TIERS.values())  # their least share of a sample


def stratum_sizes(frame: pl.DataFrame) -> pl.DataFrame:
    """Each stratum's `cases`, its `units`, how many of those are `drawn`, and the mean `charts_each` of a unit."""
    unit = pl.col("unit")
    strata = frame.group_by("stratum").agg(
        cases=pl.len().cast(pl.Int64),
        units=unit.n_unique().cast(pl.Int64),
        drawn=unit.filter(pl.col("position").is_not_null()).n_unique().cast(pl.Int64),
        charts_each=(pl.col("share").sum() / unit.n_unique()).round(9),
    )
    name = pl.col("stratum").str.split_exact(LATER_DRAW, 1).struct.rename_fields(["kind", "since"]).alias("name")
    tier = pl.col("kind").replace_strict(list(TIERS), list(range(1, len(TIERS) + 1)), default=0)
    return strata.with_columns(name).unnest("name").sort("since", tier, "kind")


def allocation(frame: pl.DataFrame, size: int) -> pl.DataFrame:
    """`stratum_sizes`, with the units to `take` for about `size` more charts."""
    strata = stratum_sizes(frame)
    wanted = np.concatenate(
        [_shares(part) * part["cases"].sum() for part in strata.partition_by("since", maintain_order=True)]
    )
    units, drawn, charts_each = (strata[name].to_numpy() for name in ("units", "drawn", "charts_each"))
    taken, left = drawn.copy(), float(size)
    while (taken < units).any():
        # Huntington and Hill's apportionment, once every stratum has its fewest.
        priority = wanted / (charts_each * np.sqrt(taken.clip(1) * (taken + 1.0)))
        need = np.where(taken < units, (FEWEST_CHARTS - taken).clip(0), -1)
        chosen = np.lexsort((priority, need))[-1]
        is_first = taken[chosen] == 0 or left == size
        if left < charts_each[chosen] / 2 and not is_first:
            break
        taken[chosen] += 1
        left -= charts_each[chosen]
    return strata.with_columns(take=taken - drawn)


def _shares(strata: pl.DataFrame) -> np.ndarray:
    """Rare flags and likely misses get far more than their share. With common flags, it is proportional."""
    population = strata["cases"].to_numpy() / strata["cases"].sum()
    is_unflagged = strata["kind"].str.starts_with(UNFLAGGED).to_numpy()
    # The square root lies between what the whole needs, and what each stratum's own figure does.
    shares = np.where(is_unflagged, 0, np.sqrt(population))
    if not is_unflagged.any():
        return shares / shares.sum()
    flagged, unflagged = population[~is_unflagged].sum(), population[is_unflagged]
    flagged_charts = max(FLAGGED_CHARTS, flagged) if flagged else 0.0
    shares *= flagged_charts / (shares.sum() or 1)
    by_tier = np.array([TIERS[kind].charts if kind in TIERS else 1 for kind in strata["kind"].filter(is_unflagged)])
    commonness = min(1.0, flagged / FLAGGED_CHARTS) ** 2
    blend = commonness * unflagged / unflagged.sum() + (1 - commonness) * by_tier / by_tier.sum()
    shares[is_unflagged] = (1 - flagged_charts) * blend
    return shares
