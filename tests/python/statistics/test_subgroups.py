"""Bands of numeric attributes, and pools of small sites."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import build_of

from benchmarks.simulations._warehouse import Warehouse
from notemart.statistics.site_pools import pools_of_sites


def slices_of(folder, name, values, bands=""):
    study = pl.DataFrame(build_of(folder, f"evaluation: {{slices: {name}, bands: {{{bands}}}}}").to_row())
    cases = pl.DataFrame({"value": values}, {"value": pl.String}, strict=False).with_row_index("case_id")
    cases = cases.with_columns(name=pl.lit(name), index_at=pl.lit(None, pl.Datetime))
    return Warehouse(study=study, cases=cases, case_attributes=cases.drop_nulls("value"))


@pytest.mark.parametrize(
    ("name", "values", "bands", "expected"),
    [
        (
            "age_years",
            [*range(10, 90), None],
            "",
            {"under 18": 8, "18 to under 40": 22, "40 to under 65": 25, "65 to under 80": 15, "80 and over": 10}
            | {"(missing)": 1},
        ),
        ("age_years", range(16), "", {"under 3": 3, "3 to under 7": 4, "7 to under 11": 4, "11 and over": 5}),
        ("stays", [0] * 80 + [*range(1, 21)], "", {"under 1": 80, "1 and over": 20}),
        ("bmi", [20, 24.9, 25, "tall"], "bmi: [18.5, 25]", {"18.5 to under 25": 2, "25 and over": 1, "tall": 1}),
        (
            "mrn",
            range(40_117_351, 56_000_000, 1_000_003),
            "",
            {"under 43120000": 4, "43120000 to under 47120000": 4, "47120000 to under 51120000": 4}
            | {"51120000 and over": 4},
        ),
        ("grade", [1, 2, 2], "", {"1": 1, "2": 2}),
        ("wardid", range(20), "", dict.fromkeys(map(str, range(20)), 1)),
        ("ward", range(20), "ward: none", dict.fromkeys(map(str, range(20)), 1)),
    ],
)
def test_a_number_with_many_values_is_cut_into_bands(tmp_path, name, values, bands, expected):
    slices = slices_of(tmp_path, name, list(values), bands)["case_slices"].filter(pl.col("slice") != "all")
    assert dict(slices["slice"].str.strip_prefix(f"{name}=").value_counts().rows()) == expected


def test_bands_are_not_checked_for_drift(tmp_path):
    groups = slices_of(tmp_path, "age_years", [*range(90), None])["label_groups"]
    assert groups["slice"].to_list() == ["age_years=(missing)"]


def cases_of(sites):
    """Each site is its number of events and of non-events."""
    rows = [(f"s{n:03}", label) for n, counts in enumerate(sites) for label in "1" * counts[0] + "0" * counts[1]]
    return pl.DataFrame(rows, {"site": pl.String, "class": pl.String}, orient="row").with_columns(is_labelled=True)


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(1, 30)), min_size=1, max_size=80))
def test_only_small_sites_are_pooled_and_every_pool_can_have_figures(sites):
    cases = cases_of(sites)
    pools = pools_of_sites(cases, 5, 20)
    assert pools == pools_of_sites(cases.reverse(), 5, 20)
    assert all(min(sites[int(site[1:])]) < 5 for site in pools)
    for name in set(pools.values()):
        members = [sites[int(site[1:])] for site, pool in pools.items() if pool == name]
        assert 1 < len(members) < len(sites)
        assert np.sum(members, axis=0).min() >= (20 if len(set(pools.values())) > 2 else 5)


def test_pools_keep_the_differences_between_large_and_small_sites():
    """Dealing sites out by their events would give each pool the same prevalence."""
    cases = cases_of([(1, 19)] * 20 + [(4, 6)] * 40)
    pooled = cases.with_columns(pool=pl.col("site").replace_strict(pools_of_sites(cases, 5, 20)))
    shares = pooled.group_by("pool").agg(share=(pl.col("class") == "1").mean()).sort("pool")
    assert shares.rows() == [("small sites 1", 0.05), ("small sites 2", 0.4)]


@pytest.mark.parametrize(
    ("sites", "pool_count"),
    [([(1, 9)] * 100, 5), ([(1, 9)] * 12, 2), ([(1, 9)] * 8, 0), ([(30, 30), (4, 90)], 0), ([(0, 9)] * 50, 0)],
)
def test_there_are_as_many_pools_as_the_events_allow(sites, pool_count):
    assert len(set(pools_of_sites(cases_of(sites), 5, 20).values())) == pool_count


def test_a_continuous_task_counts_cases():
    cases = cases_of([(0, 4)] * 15).with_columns(pl.lit(None, pl.String).alias("class"))
    assert len(set(pools_of_sites(cases, 5, 20).values())) == 3
