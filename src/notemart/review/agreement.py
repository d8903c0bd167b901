"""Which charts of a sample are read twice, and how well their reviewers agree."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from notemart.core.errors import NotemartError
from notemart.core.files import written_whole
from notemart.review.samples import samples_folder
from notemart.statistics.kappa import Kappa, kappa

DEFAULT_PERCENT = 20


class Agreement(NamedTuple):
    charts: int  # that were read twice
    agreed: int
    kappa: Kappa | None


def agreement(verdicts: pl.DataFrame) -> Agreement:
    """Of each chart's first two readings among a sample's standing verdicts. Unsure is an answer like any other."""
    readings = verdicts.filter(settles=False).group_by("case_id").agg("value")["value"].to_list()
    pairs = [values[:2] for values in readings if len(values) > 1]
    answers = sorted({value for pair in pairs for value in pair})
    table = np.zeros((len(answers), len(answers)))
    for first, second in pairs:
        table[answers.index(first), answers.index(second)] += 1
    return Agreement(len(pairs), int(table.trace()), kappa(table))


def is_read_twice(position: pl.Expr, percent: int) -> pl.Expr:
    """Evenly spaced positions. The order of a sample is random, so they are a random share of any part of it."""
    return position * percent // 100 > (position - 1) * percent // 100


def stored_percent(out: Path, sample: str) -> int:
    """The share of a sample's charts that a second reviewer reads."""
    path = _percent_file(out, sample)
    try:
        return int(path.read_bytes()) if path.exists() else DEFAULT_PERCENT
    except ValueError:
        raise NotemartError(f"{path} must hold a whole number from 0 to 100. Mend it or delete it.") from None


def store_percent(out: Path, sample: str, percent: int) -> None:
    if not 0 <= percent <= 100:
        raise NotemartError("The share that is read twice must be from 0 to 100 percent.")
    with written_whole(_percent_file(out, sample)) as partial:
        partial.write_text(f"{percent}\n", encoding="utf-8")


def _percent_file(out: Path, sample: str) -> Path:
    return samples_folder(out) / sample / "percent_read_twice.txt"
