"""Charts to review, as a spreadsheet. Every cell is text, so that none is taken for a formula or a number."""

import os
from pathlib import Path

import polars as pl

from notemart.core.errors import NotemartError
from notemart.core.files import written_once
from notemart.core.runtime import heavy_import

HIDDEN = 0
# Each sheet's columns, with their widths.
QUEUE_COLUMNS = {
    "rank": 6,
    "task": 22,
    "case_id": 18,
    "label": 8,
    "suggested": 10,
    "verdict": 10,
    "labeller": 12,
    "choices": 14,
    "text": 110,
    "fingerprint": HIDDEN,
}
SAMPLE_COLUMNS = {
    "order": 7,
    "case_id": 18,
    "task": 16,
    "choices": 14,
    "verdict": 10,
    "reviewer": 12,
    "comment": 24,
    "passages": 60,
    "notes": 110,
    "codes": 40,
    "sample": HIDDEN,
    "fingerprint": HIDDEN,
}
LONGEST_CELL = 32_767  # Excel's limit
CUT_NOTICE = " [cut: read the rest in the record]"


def check_sheet_name(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise NotemartError(
            "The sheet's name must end in .xlsx: in a CSV file, a spreadsheet could take text for a formula."
        )
    if path.exists():
        raise NotemartError(f"{path} exists, and is never overwritten. Choose another name.")


def write_sheet(rows: pl.DataFrame, columns: dict[str, int], path: Path) -> None:
    """Columns that the rows lack stay empty, for the reviewer. An existing file is never overwritten."""
    xlsxwriter = heavy_import("xlsxwriter")
    with written_once(path) as partial, xlsxwriter.Workbook(os.fspath(partial), {"in_memory": True}) as book:
        sheet = book.add_worksheet("review")
        as_text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        bold = book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for column, (name, width) in enumerate(columns.items()):
            sheet.set_column(column, column, width, as_text, {"hidden": width == HIDDEN})
            sheet.write_string(0, column, name, bold)
            if name in rows.columns:
                for row, cell in enumerate(rows[name].cast(pl.String).fill_null(""), 1):
                    sheet.write_string(row, column, _cut_to_fit(cell))


def _cut_to_fit(cell: str) -> str:
    if len(cell) <= LONGEST_CELL:
        return cell
    return cell[: LONGEST_CELL - len(CUT_NOTICE)] + CUT_NOTICE
