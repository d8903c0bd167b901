"""Each clustering's part of the report."""

import math
from typing import Any, NamedTuple

import polars as pl

from notemart.publishing.report import charts
from notemart.publishing.report.differences import SIGNIFICANCE_LEVEL
from notemart.publishing.report.disclosure import LARGEST_HIDDEN, SMALLEST, is_small
from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import StudyOutline
from notemart.publishing.report.wording import WordFilter


class Cell(NamedTuple):
    """A cell of the two-by-two table of cluster against outcome."""

    cases: int
    sign: int  # of the change in tau as the cell grows
    row_total: int
    column_total: int


def cluster_sections(study: StudyOutline, has_patient_ids: bool, mart: Marts) -> list[dict[str, Any]]:
    # Without patient ids, every note of a cluster may be about one person, so no word of them is shown.
    words = WordFilter(study.vocabulary, study.private_names) if has_patient_ids else None
    large_clusters = mart("cluster_profiles").filter(pl.col("patients") >= SMALLEST)
    sections = []
    for (name,), profiles in large_clusters.group_by("clustering", maintain_order=True):
        rows = [_profile_row(profile, words) for profile in profiles.iter_rows(named=True)]
        outcomes = mart("cluster_outcomes").filter(pl.col("kendall_tau").is_not_null(), clustering=name)
        test_count = outcomes["p_value"].count()
        shown = outcomes.filter(pl.col("members") >= SMALLEST).join(profiles, on="cluster", how="semi")
        correlations = {
            (row["cluster"], row["task"]): _correlation(row, study.tasks[row["task"]].kind == "binary", test_count)
            for row in shown.iter_rows(named=True)
        }
        sections.append(
            {
                "name": name,
                "map": charts.cluster_map(profiles, [row["name"] for row in rows], correlations),
                "agreement": mart("cluster_agreement").filter(clustering=name).rows(named=True),
                "profiles": rows,
            }
        )
    return sections


def _profile_row(profile: dict[str, Any], words: WordFilter | None) -> dict[str, Any]:
    title = words.title(profile["label"], profile["top_terms"]) if words else ""
    terms = words.terms(profile["top_terms"]) if words else []
    name = f"{profile['cluster']}. {title}" if title else f"Cluster {profile['cluster']}"
    return {"name": name, "size": profile["size"], "words": ", ".join(terms)}


def _correlation(row: dict[str, Any], is_binary: bool, test_count: int) -> tuple[float, str]:
    """Kendall's tau, for the colour and as text."""
    tau, p_value, bound_sign = row["kendall_tau"], row["p_adjusted"], ""
    weakest = _weakest_tau(row) if is_binary else None
    if weakest == 0:
        return 0, "·"
    if weakest is not None:
        tau = weakest
        bound_sign = "≥" if weakest > 0 else "≤"
        # The true p-value would give the count away, so this is the bound's own, with Bonferroni's correction.
        p_value = test_count * math.erfc(abs(tau) * math.sqrt((row["effective_n"] - 1) / 2))
    star = "*" if p_value is not None and p_value < SIGNIFICANCE_LEVEL else ""
    return round(tau, 2), f"{bound_sign}{tau:+.2f}{star}"


def _weakest_tau(row: dict[str, Any]) -> float | None:
    """Where cluster against outcome has a small cell, the tau nearest to 0 that any small count there would give."""
    cases, members = row["n"], row["members"]
    outsiders = cases - members
    events_inside, events_outside = round(members * row["mean_inside"]), round(outsiders * row["mean_outside"])
    events = events_inside + events_outside
    non_events = cases - events
    cells = [
        Cell(events_inside, 1, members, events),
        Cell(members - events_inside, -1, members, non_events),
        Cell(events_outside, -1, outsiders, events),
        Cell(outsiders - events_outside, 1, outsiders, non_events),
    ]
    if not any(is_small(cell.cases) for cell in cells):
        return None
    if min(events, non_events, outsiders) < SMALLEST:
        return 0
    smallest = min(cells)
    most_it_could_be = min(LARGEST_HIDDEN, min(smallest.row_total, smallest.column_total) // 2)
    shortfall = min(0, most_it_could_be * cases - smallest.row_total * smallest.column_total)
    tau = shortfall / math.sqrt(members * outsiders * events * non_events)
    return smallest.sign * math.trunc(100 * tau) / 100
