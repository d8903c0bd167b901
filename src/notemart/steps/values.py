"""The values that models read, and the unit in which each is summarised."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.extraction.measurement_units import MeasurementUnits
from notemart.extraction.report_types import ReportType
from notemart.extraction.unit_sizes import SAME, Conversion
from notemart.prediction.value_windows import Window, name_key
from notemart.study.plan import Plan
from notemart.study.report_types import report_type_definition

CONVERSIONS = {
    **dict.fromkeys(("window_key", "name_key", "written_unit", "unit"), pl.String),
    **dict.fromkeys(("factor", "shift"), pl.Float64),
    "is_copy": pl.Boolean,
}


def value_rows(plan: Plan) -> Iterator[dict[str, Any]]:
    """A row for each model, task, window and name. A row without a name asks for every name."""
    study = plan.study
    for task, model in plan.runs():
        for need in plan.catalog.values_read(model):
            for window in need.windows(study.tasks[task].timeframe):
                about = {"part": "model", "model": model, "task": task, **_window_columns(window)}
                if not need.names:
                    yield about
                for name in need.names or need.units:
                    yield about | {"name": name, "name_key": name_key(name), "unit": need.stated_unit(name_key(name))}
    for model, frozen in study.frozen.items():
        for read in frozen.reads.values:
            window = Window(read.source, study.tasks[frozen.task].predict_at, read.hours, read.known_beforehand)
            about = {"part": "frozen model", "model": model, "task": frozen.task, **_window_columns(window)}
            yield about | read.model_dump(include={"name", "name_key", "unit", "other_units", "is_usual"})


def _window_columns(window: Window) -> dict[str, Any]:
    return {
        "window_key": window.key,
        "window_in_words": window.in_words,
        "source": window.source,
        "predict_at": window.predict_at,
        "window_hours": window.hours,
        "known_beforehand": window.known_beforehand,
    }


def unit_conversions(wanted: DuckDBPyRelation, value_names: DuckDBPyRelation) -> pa.Table:
    """Each unit that a name has in a window, with the unit that it is summarised in. Only rows in that window count."""
    written = value_names.filter("left_out is null").aggregate("window_key, name_key, unit, sum(n) as n")
    commonest_first = written.order("n desc, unit").pl().group_by("window_key", "name_key", maintain_order=True)
    asked_for: dict[tuple[str, str], list[str]] = {}
    stated = (
        wanted.filter("unit is not null").order("part desc, unit").select("window_key, name_key, unit, other_units")
    )
    for window_key, name, unit, other_units in stated.fetchall():
        asked_for.setdefault((window_key, name), []).extend([unit, *(other_units or [])])
    rows = [
        (window_key, name, *row)
        for window_key, name, units in commonest_first.agg("unit").rows()
        for row in _conversions(name, units, list(dict.fromkeys(asked_for.get((window_key, name), []))))
    ]
    return pl.DataFrame(rows, CONVERSIONS, orient="row").to_arrow()


def _conversions(name: str, written: Sequence[str], asked_for: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """A unit goes to each that a model asks for, or else to the commonest that it converts to, which may be itself."""
    commonest: list[str] = []
    for unit in written:
        found = _reachable(name, unit, asked_for) or _reachable(name, unit, commonest)[:1]
        if not found:
            commonest.append(unit)
        for position, (target, conversion) in enumerate(found or [(unit, SAME)]):
            yield unit, target, conversion.factor, conversion.offset, position > 0


def _reachable(name: str, unit: str, targets: Sequence[str]) -> list[tuple[str, Conversion]]:
    found = {target: SAME if target == unit else known_units().conversion(name, unit, target) for target in targets}
    return [(target, conversion) for target, conversion in found.items() if conversion]


@cache
def known_units() -> MeasurementUnits:
    return MeasurementUnits(ReportType.model_validate(report_type_definition("labs", "labs")))
