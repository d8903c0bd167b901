"""The baseline table of a task, overall and by group, without a count from 1 to 10."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from notemart.core.privacy import FEWEST_PATIENTS, HIDES_SMALL, NO_VALUE
from notemart.describing.characteristics import Category
from notemart.describing.suppression import hidden_rows, is_small, reasons_to_hide
from notemart.prediction.features.base import Quantity

QUARTILES = {"median": 0.5, "lower_quartile": 0.25, "upper_quartile": 0.75}
MOST_WHOLE_DIGITS = 4  # of a quartile. Any further ones are 0
SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("task", "slice"), pl.String()),
        "cases": pl.Int64(),
        "position": pl.Int32(),
        **dict.fromkeys(("kind", "characteristic", "summary", "unit", "level"), pl.String()),
        "n": pl.Int64(),
        **dict.fromkeys(("share", *QUARTILES), pl.Float64()),
        "hidden_because": pl.String(),
    }
)
# In a smaller group, that 11 patients have a value would say how few can lack one.
FEWEST_BESIDE_A_HIDDEN_COUNT = 2 * FEWEST_PATIENTS - 1

Row = dict[str, Any]
Partition = Mapping[str, np.ndarray]  # the rows of each of some slices, which hold every analysed case once


def baseline_table(
    task: str,
    characteristics: Iterable[Quantity | Category],
    analysed: np.ndarray,
    partitions: Sequence[Partition],
    patients: np.ndarray,
) -> pl.DataFrame:
    """`analysed` holds the rows to describe, and `patients` a number for each case's patient."""
    if not _has_enough(patients[analysed]):
        return pl.DataFrame(schema=SCHEMA)
    filled = [{name: rows for name, rows in partition.items() if len(rows)} for partition in partitions]
    shown = [slices for slices in filled if len(slices) > 1 and all(_has_enough(patients[r]) for r in slices.values())]
    rows: list[Row] = []
    lines = 0
    for characteristic in characteristics:
        cells = list(_cells(characteristic, analysed, shown, patients))
        rows += [cell | {"task": task, "position": lines + cell["position"]} for cell in cells]
        lines += max(cell["position"] for cell in cells)
    return pl.DataFrame(rows, SCHEMA)


def _cells(
    characteristic: Quantity | Category, analysed: np.ndarray, partitions: Sequence[Partition], patients: np.ndarray
) -> Iterator[Row]:
    """A row for each slice and level. A quantity has one level, with no name, of the cases that have a value."""
    levels: list[str | None]
    if isinstance(characteristic, Category):
        about: Row = {"kind": "attribute", "characteristic": characteristic.name}
        levels, places = [NO_VALUE, *characteristic.levels], characteristic.places
    else:
        about = {"kind": characteristic.kind, "characteristic": characteristic.name, "unit": characteristic.unit}
        about["summary"] = characteristic.summary
        levels, places = [NO_VALUE, None], np.isfinite(characteristic.values).astype(int)

    overall_reasons = reasons_to_hide(np.bincount(places[analysed], minlength=len(levels)))
    hidden_overall = np.array([reason is not None for reason in overall_reasons])
    for slices in ({"all": analysed}, *partitions):
        table = np.column_stack([np.bincount(places[rows], minlength=len(levels)) for rows in slices.values()])
        # To call a slice's cell small would give it away, where the level has few cases in all.
        hidden = hidden_rows(table, already=hidden_overall)
        reasons = overall_reasons if "all" in slices else [HIDES_SMALL if is_hidden else None for is_hidden in hidden]
        quartiles = {}
        if isinstance(characteristic, Quantity):
            quartiles = _quartiles(characteristic.values, slices, patients, hides_counts=bool(hidden.any()))
        for (name, rows), counts in zip(slices.items(), table.T.tolist(), strict=True):
            for place, (level, count, reason) in enumerate(zip(levels, counts, reasons, strict=True)):
                cell = about | {"slice": name, "cases": len(rows), "level": level, "position": place or len(levels)}
                if not reason:
                    cell |= {"n": count, "share": round(count / len(rows), 6)}
                if level is None and count:
                    cell |= quartiles.get(name, {})
                    reason = reason or (None if name in quartiles else HIDES_SMALL)
                yield cell | {"hidden_because": reason}


def _quartiles(values: np.ndarray, slices: Partition, patients: np.ndarray, hides_counts: bool) -> dict[str, Row]:
    """Of every slice that has values, or of none. To leave out just one would say that its count is the small one."""
    measured = {name: rows[np.isfinite(values[rows])] for name, rows in slices.items()}
    measured = {name: rows for name, rows in measured.items() if len(rows) or hides_counts}
    if not all(_has_enough(patients[rows]) for rows in measured.values()):
        return {}
    if hides_counts and min(map(len, slices.values())) < FEWEST_BESIDE_A_HIDDEN_COUNT:
        return {}
    shares = list(QUARTILES.values())
    return {
        name: dict(zip(QUARTILES, map(_rounded, np.quantile(values[rows], shares).tolist()), strict=True))
        for name, rows in measured.items()
    }


def _rounded(quartile: float) -> float:
    """A quartile can be one patient's own value, and a long number their record number or a date."""
    return round(quartile, 6) if abs(quartile) < 10**MOST_WHOLE_DIGITS else float(f"{quartile:.{MOST_WHOLE_DIGITS}g}")


def _has_enough(patients: np.ndarray) -> bool:
    """Whether these cases are of at least 11 patients. The first few mostly settle it."""
    counts = (len(np.unique(some)) for some in (patients[:1000], patients))
    return any(count and not is_small(count) for count in counts)
