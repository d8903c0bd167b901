"""One assignment of patients to folds, balanced over all tasks at once."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from notemart.prediction.settings import Folds, Target
from notemart.text.near_copies import near_copy_groups


class Strata:
    """Patients with a label, in an order that puts alike ones together, rarest classes first.

    Dealing them out in that order, like cards, gives each fold its share of every class, in each stratum of a
    sample and among the labels that only train.
    """

    def __init__(self, tasks: Mapping[str, Target], task_labels: pl.DataFrame) -> None:
        continuous = [name for name, task in tasks.items() if task.kind == "continuous"]
        number = pl.coalesce("label_number", "corrected_label_number")
        quartile = ((number.rank("min") - 1) * 4 // pl.len()).over("task")
        labelled = task_labels.drop_nulls("corrected_label_number").with_columns(
            level=pl.when(pl.col("task").is_in(continuous)).then(quartile).otherwise(number),
            only_trains=pl.col("label_number").is_null(),
            drawn_from=pl.col("stratum").cast(pl.String).fill_null(""),
        )
        keys = ["task", "drawn_from", "level"]
        strata = labelled.group_by("only_trains", *keys).len().sort("only_trains", "len", *keys).with_row_index("cell")
        self.patients = labelled["patient_id"].unique().sort()
        cells = labelled.join(strata, on=["only_trains", *keys])
        counts = np.zeros((len(self.patients), strata.height), np.int32)
        np.add.at(counts, (self.patients.search_sorted(cells["patient_id"]).to_numpy(), cells["cell"].to_numpy()), 1)
        self.rank = np.unique(-counts, axis=0, return_inverse=True)[1].ravel()

    def deal(self, count: int, seed: list[int], among: np.ndarray | None = None) -> np.ndarray:
        """Each patient's fold, from 1. Patients outside `among` get 0."""
        dealt = np.arange(len(self.rank)) if among is None else np.flatnonzero(among)
        random = np.random.default_rng(seed)
        order = dealt[np.lexsort((random.random(len(dealt)), self.rank[dealt]))]
        folds = np.zeros(len(self.rank), np.int32)
        folds[order] = random.permutation(count)[np.arange(len(order)) % count] + 1
        return folds


def near_copy_cases(texts: pl.DataFrame) -> pl.DataFrame:
    """Each case whose text is a near copy of another's, with the first case of its group."""
    texts = texts.sort("case_id")
    groups = near_copy_groups(texts["text"]) if texts.height else np.empty(0)
    grouped = texts.select("case_id", group=pl.Series(groups, dtype=pl.Int64)).filter(pl.len().over("group") > 1)
    return grouped.select("case_id", first_case_id=pl.col("case_id").first().over("group"))


def assign_folds(tasks: Mapping[str, Target], task_labels: pl.DataFrame, folds: Folds, seed: int) -> pl.DataFrame:
    """A row for each repeat and labelled case, with its fold."""
    strata = Strata(tasks, task_labels)
    cases = task_labels.drop_nulls("corrected_label_number").select("case_id", "patient_id").unique().sort("case_id")
    patient = strata.patients.search_sorted(cases["patient_id"]).to_numpy()
    repeats = [
        cases.with_columns(
            repeat=pl.lit(repeat, pl.Int32),
            fold=pl.Series(strata.deal(folds.count, [seed, repeat])[patient], dtype=pl.Int32),
        )
        for repeat in range(1, folds.repeats + 1)
    ]
    return pl.concat(repeats)
