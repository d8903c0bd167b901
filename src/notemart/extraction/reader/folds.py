"""Folds of the user's reports. None is read by a reader that learnt from its patient, or from a near copy of it."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from notemart.extraction.context import Reference
from notemart.text.near_copies import near_copy_groups


def reference_folds(references: Sequence[Reference], count: int, seed: int) -> list[list[Reference]]:
    """At most `count`, and none is empty."""
    if not references:
        return []
    groups = _groups(references)
    fold_of_group = np.random.default_rng(seed).permutation(groups.max() + 1) % count
    folds: list[list[Reference]] = [[] for _ in range(count)]
    for reference, group in zip(references, groups, strict=True):
        folds[fold_of_group[group]].append(reference)
    return [fold for fold in folds if fold]


def _groups(references: Sequence[Reference]) -> np.ndarray:
    """A number for each report, which it shares with all that it is linked to by a patient or by its text."""
    texts, count = pl.Series([reference.text for reference in references]), len(references)
    patients = pl.Series([reference.patient_id for reference in references])
    # A report is linked to a node for its patient, one for its exact text, and one for its near copies.
    kinds = [patients.rank("dense").to_numpy() - 1, texts.rank("dense").to_numpy() - 1, near_copy_groups(texts)]
    nodes = np.concatenate([numbers + kind * count for kind, numbers in enumerate(kinds, 1)])
    links = coo_array((np.ones(len(nodes)), (np.tile(np.arange(count), 3), nodes)), shape=(4 * count, 4 * count))
    return np.unique(connected_components(links, directed=False)[1][:count], return_inverse=True)[1]
