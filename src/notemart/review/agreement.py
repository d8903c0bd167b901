"""Which charts of a sample are read twice, and how well their reviewers agree."""

from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from notemart.core.errors import NotemartError
from notemart.core.files import written_whole
from notemart.review.samples import samples_folder
from notemart.review.verdict_log import UNNAMED
from notemart.statistics.kappa import Kappa, kappa

DEFAULT_PERCENT = 20
SLIP = timedelta(seconds=10)  # within which a wrong key is taken back
PAIRS = dict.fromkeys(("sample", "case_id", "first_verdict", "second_verdict"), pl.String)


class Agreement(NamedTuple):
    charts: int  # that were read twice
    agreed: int
    kappa: Kappa | None


def double_readings(lines: pl.DataFrame) -> pl.DataFrame:
    """The verdicts of each chart's first two reviewers, as they stood before either could know of the other's.

    `lines` are those of the log. Once a chart has two verdicts, only the undoing of a slip changes the pair.
    """
    charts: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)  # each reviewer's verdict, in their order
    just_added: dict[str, dict[str, Any]] = {}  # each reviewer's last line, if it was their first on its chart
    for line in lines.filter(use="validate", settles=False).remove(reviewer=UNNAMED).iter_rows(named=True):
        reviewer, verdicts = line["reviewer"], charts[line["sample"], line["case_id"]]
        before = just_added.pop(reviewer, None)
        is_alone = verdicts.keys() <= {reviewer}
        if line["value"] is None:
            if is_alone or (before and _undoes_at_once(line, before)):
                verdicts.pop(reviewer, None)
        elif is_alone or reviewer not in verdicts:
            verdicts[reviewer], just_added[reviewer] = line["value"], line
    pairs = [(*chart, *list(verdicts.values())[:2]) for chart, verdicts in charts.items() if len(verdicts) > 1]
    return pl.DataFrame(pairs, PAIRS, orient="row")


def _undoes_at_once(undo: dict[str, Any], verdict: dict[str, Any]) -> bool:
    is_same_chart = (undo["sample"], undo["case_id"]) == (verdict["sample"], verdict["case_id"])
    return is_same_chart and datetime.fromisoformat(undo["at"]) - datetime.fromisoformat(verdict["at"]) <= SLIP


def agreement(readings: pl.DataFrame) -> Agreement:
    """Of a sample's `double_readings`. Unsure is an answer like any other."""
    pairs = readings.select("first_verdict", "second_verdict").rows()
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
