"""How each cluster goes with each task's label, with the patient as the unit."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import special

from notemart.statistics.rank_tests import design_effect, p_value

FEWEST_PATIENTS_TO_TEST = 3
SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("clustering", "task"), pl.String()),
        "cluster": pl.Int32(),
        **dict.fromkeys(("kendall_tau", "p_value", "p_adjusted"), pl.Float64()),
        **dict.fromkeys(("odds_ratio", "odds_ratio_ci_low", "odds_ratio_ci_high"), pl.Float64()),
        **dict.fromkeys(("mean_inside", "mean_outside", "effective_n"), pl.Float64()),
        **dict.fromkeys(("members", "n"), pl.Int64()),
    }
)

Row = dict[str, Any]


class Labelled(NamedTuple):
    """The cases that have both a cluster and a label."""

    clusters: np.ndarray  # a row for each run, the published one first, and a column for each case
    labels: np.ndarray
    patients: np.ndarray
    is_binary: bool


def cluster_outcomes(runs: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """A row for each clustering, cluster and task. `labels` has each labelled case's task, kind and patient."""
    rows = []
    for (name,), members in runs.sort("clustering", "run").group_by("clustering", maintain_order=True):
        by_case = members.group_by("case_id").agg(pl.col("cluster"))
        cases = labels.join(by_case, on="case_id").sort("task", "case_id")
        tasks = {
            task: Labelled(
                clusters=of_task["cluster"].list.to_array(members["run"].n_unique()).to_numpy().T,
                labels=of_task["label_number"].cast(pl.Float64).to_numpy(),
                patients=of_task["patient_id"].rank("dense").to_numpy(),
                is_binary=kind == "binary",
            )
            for (task, kind), of_task in cases.group_by("task", "kind", maintain_order=True)
        }
        published = members.filter(run=1)["cluster"].unique().sort().to_list()
        rows += [row | {"clustering": name} for row in associations(published, tasks)]
    return pl.DataFrame(rows, SCHEMA)


def associations(clusters: list[int], tasks: Mapping[str, Labelled]) -> list[Row]:
    """One clustering's rows, with Bonferroni's adjustment over all of them."""
    rows = [row | {"task": task} for task, cases in tasks.items() for row in _of_one_task(clusters, cases)]
    tested = [row for row in rows if "p_value" in row]
    for row in tested:
        row["p_adjusted"] = min(1.0, row["p_value"] * len(tested))
    return rows


def _of_one_task(clusters: list[int], cases: Labelled) -> Iterator[Row]:
    count = len(cases.labels)
    _, patients, sizes = np.unique(cases.patients, return_inverse=True, return_counts=True)
    _, level_of, ties = np.unique(cases.labels, return_inverse=True, return_counts=True)
    ranks = (2.0 * np.cumsum(ties) - ties - count)[level_of]  # the cases below, less those above
    untied_pairs = (count**2 - ties @ ties) / 2
    for cluster in clusters:
        is_member = cases.clusters == cluster
        inside, outside = cases.labels[is_member[0]], cases.labels[~is_member[0]]
        row = {
            "cluster": cluster,
            "members": len(inside),
            "n": count,
            "effective_n": count**2 / (sizes @ sizes),
            "mean_inside": inside.mean() if len(inside) else None,
            "mean_outside": outside.mean() if len(outside) else None,
        }
        if len(inside) and len(outside) and untied_pairs:
            published, averaged = _tau_weights(is_member[:1]), _tau_weights(is_member)
            row["kendall_tau"] = averaged @ ranks / np.sqrt(untied_pairs)
            if len(sizes) >= FEWEST_PATIENTS_TO_TEST:
                row["p_value"] = _p_value_of_both(published, averaged, ranks, patients)
            if cases.is_binary:
                row |= _odds_ratio(inside, outside, design_effect(published, ranks, patients))
        yield row


def _tau_weights(is_member: np.ndarray) -> np.ndarray:
    """Tau-b of a membership is a weighted sum of the label's ranks, so its mean over runs is one too."""
    shares = is_member.mean(axis=1, keepdims=True)
    has_tau = (shares[:, 0] > 0) & (shares[:, 0] < 1)
    is_member, shares = is_member[has_tau], shares[has_tau]
    return ((is_member - shares) / np.sqrt(shares * (1 - shares))).mean(axis=0) / is_member.shape[1]


def _p_value_of_both(published: np.ndarray, averaged: np.ndarray, ranks: np.ndarray, patients: np.ndarray) -> float:
    """An unstable cluster holds other cases in other runs, so the one that is shown must bear the mean out."""
    if (published @ ranks) * (averaged @ ranks) <= 0:
        return 1.0
    return max(p_value(published, ranks, patients), p_value(averaged, ranks, patients))


def _odds_ratio(inside: np.ndarray, outside: np.ndarray, inflation: float) -> Row:
    """With Woolf's interval, corrected for continuity, and its variance multiplied by the design effect."""
    cells = np.array([inside.sum(), (1 - inside).sum(), outside.sum(), (1 - outside).sum()])
    if not cells.all():
        return {}
    signs, figures = np.array([1, -1, -1, 1]), {}
    for column, side in {"odds_ratio": 0, "odds_ratio_ci_low": -1, "odds_ratio_ci_high": 1}.items():
        shifted = cells + side * signs / 2
        margin = special.ndtri(0.975) * np.sqrt(inflation * (1 / shifted).sum())
        figures[column] = np.exp(signs @ np.log(shifted) + side * margin)
    return figures
