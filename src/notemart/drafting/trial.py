"""Reads a drafted source with the build's own readers, so that only what they accept is written."""

from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

import polars as pl

from notemart.drafting.folder import Folder, stem_of
from notemart.drafting.profiles import DataTable
from notemart.drafting.views import Mapping
from notemart.inputs.contract import CONTRACTS
from notemart.inputs.mapping import DataFolder, source_table
from notemart.inputs.reading import read_rows
from notemart.inputs.settings import File, OffsetUnit, ReadingOptions, Source

# No build accepts this, so the user has to choose.
UNSETTLED = "day_first or month_first"


class Trial:
    def __init__(self, folder: Folder, offsets: OffsetUnit | None, cases_name_patients: bool) -> None:
        self.folder = folder
        self.typed_times: dict[DataTable, list[str]] = {}
        self.date_style = _date_style(folder.tables)
        self.options = ReadingOptions(
            time_zone=ZoneInfo("UTC"),  # as the draft states, if only some times have an offset
            has_tasks=True,
            continuous_tasks=(),
            attributes=(),
            numeric_attributes=(),
            cases_name_patients=lambda: cases_name_patients,
            offsets=offsets,
        )

    def type_as_time(self, table: DataTable, name: str) -> None:
        """For a column that SQL computes with."""
        self.typed_times.setdefault(table.derived_from or table, []).append(name)

    def file_settings(self, table: DataTable) -> dict[str, Any]:
        """What the study states for the table under `files`."""
        is_found_by_name = table.path == "." or (stem_of(table.path).lower() == table.name and "/" not in table.path)
        own_style = _date_style([table])
        has_ambiguous_dates = any(len(column.date_styles) > 1 for column in table.columns.values())
        paired_dates = [column.name for column in table.columns.values() if column.time_of_day]
        settings = {
            "path": None if is_found_by_name and not table.table.options.sheet else table.path,
            "sheet": table.table.options.sheet,
            "dates": has_ambiguous_dates and (self.date_style if own_style == UNSETTLED else own_style),
            "times": sorted({*self.typed_times.get(table, ()), *paired_dates}),
        }
        return {key: value for key, value in settings.items() if value}

    def read(self, mapping: Mapping) -> pl.DataFrame:
        """The standard rows. It raises the error that a build would."""
        tables = {}
        for table in mapping.tables:
            settings = self.file_settings(table)
            if settings.get("dates") == UNSETTLED:
                settings["dates"] = "day_first"  # either order reads them
            tables[table.name] = replace(table.table, options=File(**settings))
        source = Source.model_validate(mapping.as_source())
        rows = source_table(source, DataFolder(self.folder.path, {}, None, tables), CONTRACTS[mapping.input].columns)
        return read_rows(mapping.input, [(source, rows)], self.options)


def _date_style(tables: list[DataTable]) -> str:
    """The order of day and month, if some column settles it and none disagrees."""
    styles = [column.date_styles for table in tables for column in table.columns.values()]
    settled = set().union(*(fitting for fitting in styles if len(fitting) == 1))
    return settled.pop() if len(settled) == 1 else UNSETTLED
