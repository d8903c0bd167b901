"""In an export that never quotes, two stray quotes make one cell of all the rows between them. This notices it."""

import re

import polars as pl

from notemart.core.errors import NotemartError
from notemart.inputs.table import LINE, shape_of

ENDS_IN_A_HEIGHT = r"\d' ?\d+$"  # what is left of 5'10" once its inch mark has closed the cell


def refuse_swallowed_rows(cells: pl.DataFrame, file: str, delimiter: str, is_quoted: bool) -> None:
    """`is_quoted` says that the header or earlier rows have shown that the file quotes its cells."""
    every_cell = pl.exclude(LINE)
    spans_lines = cells.select(pl.any_horizontal(every_cell.str.contains(r"[\r\n]"))).to_series()
    if not spans_lines.any() or cells.drop(LINE).width < 2:
        return
    suspects = cells.filter(spans_lines)
    file_uses_quotes = is_quoted or shows_its_quoting(cells, delimiter)
    if file_uses_quotes:  # some exports quote only some cells, and leave an inch mark as it is
        suspects = suspects.filter(pl.any_horizontal(every_cell.str.contains(ENDS_IN_A_HEIGHT)))
    for *row, line in suspects.iter_rows():
        if _looks_like_rows(row, delimiter):
            raise NotemartError(
                f"{file}, line {line}: a cell opens with a quote, and runs over lines that look like rows. "
                "State `quoted: false` for this file under `files` if they are rows, or else `quoted: true`."
            )


def shows_its_quoting(cells: pl.DataFrame, delimiter: str) -> bool:
    """Whether a cell could have come only from quotes that were meant."""
    every_cell = pl.exclude(LINE)
    spans_lines = cells.select(pl.any_horizontal(every_cell.str.contains(r"[\r\n]"))).to_series()
    if not all(_looks_like_rows(row, delimiter) for *row, _ in cells.filter(spans_lines).iter_rows()):
        return True
    has_quoted_delimiter = pl.any_horizontal(every_cell.str.contains(delimiter, literal=True))
    return cells.filter(~spans_lines).select(has_quoted_delimiter.any()).item()


def _looks_like_rows(row: list[str], delimiter: str) -> bool:
    """Whether the first and last lines of this row could each be a row, by their cells and the shape of an id."""
    lines = re.split(r"\r\n?|\n", delimiter.join(row))
    first_line, last_line = lines[0].split(delimiter), lines[-1].split(delimiter)
    if min(len(first_line), len(last_line)) < len(row):
        return False
    note_position = next(position for position, cell in enumerate(row) if re.search(r"[\r\n]", cell))
    # In prose a space follows a comma, and in a row it does not.
    if note_position > 0 and last_line[note_position].startswith(" "):
        return False
    # The note may hold delimiters, so the cells after it are counted from the end.
    cells_after = len(row) - note_position - 1
    other_positions = [*range(note_position), *range(-cells_after, 0)]
    id_positions = [position for position in other_positions if re.search(r"\d", row[position])]
    return any(
        shape_of(first_line[position][:100]) == shape_of(last_line[position][:100])
        for position in id_positions or other_positions
    )
