"""What the population may look like, given the charts that were read in each of its strata.

Each stratum has a Dirichlet posterior over its patients, so that a patient's charts move together. Its prior adds
copies of the stratum's own patients under each label, and so a stratum that showed no case may still hold some.

A prior below Jeffreys' is a bet that misses are rare. Once the sample shows one, no single prior suits both limits, so
the draws alternate between Jeffreys' and one that adds no miss. Priors also add up over strata: ten small ones would
add five false positives to a model that has none. So for intervals, the strata share the second prior.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from scipy import sparse

JEFFREYS = 0.5  # the prior's mass on a label of which nothing is known
NON_EVENT, EVENT = "0", "1"
COPIED_PATIENTS = 20  # of each stratum, for the prior
CELLS_AT_ONCE = 2_000_000
IS_READ = pl.col("read_weight").is_not_null()


class Posterior:
    """`cases` has a row for each: `case_id`, `patient_id`, `stratum`, `prior`, `read_weight` and `label`.

    Give the unread cases too, with a null `read_weight`, wherever their stratum is known. `split_by` names columns that
    hold models' decisions. They divide the strata further, so that cases which a model flags count even if none of them
    was drawn. `classes` is `["1"]` for a binary task. With `shares_prior`, in every other draw the cells of one
    decision have one prior between them for the labels that are rare under that decision.

    `rows` has the columns of `cases`, and a row for each chart and each copy. An unsure chart's `label` stays null.
    """

    def __init__(
        self, cases: pl.DataFrame, classes: Sequence[str], split_by: Sequence[str] = (), shares_prior: bool = False
    ) -> None:
        cases = _in_cells(cases, split_by)
        self.cells = _cell_sizes(cases)
        charts = cases.filter(IS_READ).with_columns(
            is_copy=False, mass=1.0, cautious_mass=1.0, mover=pl.col("patient_id").rank("dense")
        )
        copies = _prior_copies(cases, classes).with_columns(pl.col("mover") + charts.height)
        rows = pl.concat([charts, copies], how="diagonal_relaxed")
        if shares_prior:
            rows = rows.with_columns(mass=_shared_mass(split_by))
        self.rows = rows.with_columns(pl.col("read_weight").fill_null(1.0), pl.col("mover").rank("dense") - 1)
        cell = self.rows["cell"].to_numpy()
        self.cell_of_row = sparse.csr_matrix((np.ones(len(cell)), (cell, np.arange(len(cell)))))

    def shares(self, draws: int, random: np.random.Generator) -> Iterator[np.ndarray]:
        """Batches with a column for each draw: each row's share of its cell."""
        mover, cell, read_weight = (self.rows[name].to_numpy() for name in ("mover", "cell", "read_weight"))
        masses = np.zeros((mover.max() + 1, 2))
        masses[mover] = self.rows.select("mass", "cautious_mass").to_numpy()
        batch_size = max(1, CELLS_AT_ONCE // len(mover))
        for start in range(0, draws, batch_size):
            drawn = random.standard_gamma(masses[:, np.arange(start, min(start + batch_size, draws)) % 2])
            weights = (drawn[mover] + np.finfo(float).tiny) * read_weight[:, None]
            yield weights / (self.cell_of_row @ weights)[cell]

    def weights(self, draws: int, seed: int) -> Iterator[np.ndarray]:
        """Batches with a column for each draw: the cases that each row stands for, among patients like the study's."""
        random = np.random.default_rng(seed)
        cases, patients = self.cells.select("cases", "patients").to_numpy().T[:, :, None]
        for shares in self.shares(draws, random):
            sizes = cases * random.standard_gamma(patients, (len(cases), shares.shape[1])) / patients
            yield shares * sizes[self.rows["cell"].to_numpy()]


def _in_cells(cases: pl.DataFrame, split_by: Sequence[str]) -> pl.DataFrame:
    """A cell is a stratum, or the part of it on which the models agree with each other in one way."""
    cases = cases.drop_nulls("stratum").sort("case_id").with_columns(pl.col("read_weight", "prior").cast(pl.Float64))
    is_flagged = pl.any_horizontal(False, *(pl.col(name) == EVENT for name in split_by))
    return cases.with_columns(
        cell=pl.struct("stratum", *split_by).rank("dense") - 1,
        is_flagged=is_flagged,
        prior=pl.when(is_flagged).then(JEFFREYS).otherwise("prior").fill_null(JEFFREYS),
        stands_for=pl.when(IS_READ.all().over("stratum")).then("read_weight").otherwise(1.0),
    )


def _cell_sizes(cases: pl.DataFrame) -> pl.DataFrame:
    """Each cell's `cases`, how many are `unread`, and the number of equal `patients` that would be as informative."""
    patients = cases.group_by("cell", "patient_id", maintain_order=True).agg(
        size=pl.col("stands_for").sum(), read=IS_READ.sum().cast(pl.Float64)
    )
    size, read = pl.col("size"), pl.col("read")
    cells = patients.group_by("cell").agg(
        cases=size.sum(),
        unread=(size.sum() - read.sum()).clip(0),
        patients=size.sum() ** 2 / (size**2).sum(),
        patient_size=((read**2).sum() / read.sum()).fill_nan(1),
    )
    return cells.sort("cell")


def _prior_copies(cases: pl.DataFrame, classes: Sequence[str]) -> pl.DataFrame:
    """A cell's usual label has the mass JEFFREYS, and the others share `prior`. The rows of a `mover` move together."""
    is_binary = len(classes) == 1
    labels = pl.DataFrame({"label": [NON_EVENT, EVENT] if is_binary else sorted(classes)})
    commonest = pl.col("label").filter(IS_READ).drop_nulls().mode().min().over("cell").fill_null(min(classes))
    cases = _with_both_priors(cases)
    shown = cases.filter(IS_READ | ~IS_READ.any().over("cell"))
    # Hashed, since the order of ids may follow time or site.
    patient_number = pl.col("patient_id").hash().rank("dense").over("cell")
    originals = shown.with_columns(usual=pl.lit(NON_EVENT) if is_binary else commonest)
    copies = originals.filter(patient_number <= COPIED_PATIENTS).drop("label").join(labels, how="cross")
    is_usual = pl.col("label") == pl.col("usual")

    def mass(prior: pl.Expr) -> pl.Expr:
        of_label = pl.when(is_usual).then(JEFFREYS).otherwise(prior / (labels.height - 1))
        return of_label / pl.col("patient_id").n_unique().over("cell")

    return copies.sort("case_id", "label").with_columns(
        is_copy=True,
        mass=mass(pl.col("prior")),
        cautious_mass=mass(pl.col("cautious_prior")),
        mover=pl.struct("cell", "patient_id", "label").rank("dense"),
    )


def _shared_mass(split_by: Sequence[str]) -> pl.Expr:
    """The rows' masses, with those of a rare label's copies divided among the cells of their decision."""
    label, is_copy = pl.col("label"), pl.col("is_copy")
    decision = pl.struct("is_flagged", *split_by)  # the same for all cases, if there is no model
    commonest = label.filter(~is_copy).drop_nulls().mode().min().over(decision)
    cells = pl.col("cell").n_unique().over(decision)
    return pl.when(is_copy & (label != commonest)).then(pl.col("mass") / cells).otherwise("mass")


def _with_both_priors(cases: pl.DataFrame) -> pl.DataFrame:
    """A miss is an event in a stratum that mostly holds none."""
    event_share = (pl.col("label") == EVENT).filter(IS_READ).mean().over("stratum")
    shows_a_miss = event_share.is_between(0, 0.5, closed="none").any()
    may_hold_misses = (event_share < 0.5) & ~pl.col("is_flagged")
    return cases.with_columns(
        prior=pl.when(shows_a_miss & may_hold_misses).then(0.0).otherwise("prior"),
        cautious_prior=pl.when(shows_a_miss).then(JEFFREYS).otherwise("prior"),
    )
