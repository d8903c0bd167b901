"""Tables whose meaning lies in their header: columns of earlier studies, of sides, or of one measure each."""

import re

from notemart.extraction.grammar.cells import Cell, Row, has_gaps, kinds_in, row_of, under_headers
from notemart.extraction.grammar.result_columns import result_columns, with_results_only
from notemart.extraction.grammar.side_tables import SideColumns, side_columns, under_unspaced_sides, unspaced_sides
from notemart.extraction.lexicon import Item
from notemart.text.assertion import Statement

_YEAR = re.compile(r"\b(?:19|20|21)\d\d\b")
_DATE_OR_DAY = re.compile(r"(?:^|(?<=[\s|]))(?:\d\d?/\d\d?(?:/\d{2,4})?|\d{4}-\d\d-\d\d|(?:day|week) \d\d?)(?![^\s|])")
_EARLIER = re.compile(r"\b(?:prior|previous|prev|baseline|last|old|pre|earlier|comparison)\b")
_CURRENT = re.compile(r"\b(?:today|current|now|this|present|post|follow)\b")

WIDEST_INDENT = 100
FIRST_COLUMN, LAST_COLUMN = 0, -1


class Table:
    """Remembers the latest header, until a blank line that none of its rows follows."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._forget()

    def _forget(self) -> None:
        self.current_column: int | None = None  # among a row's numbers, beside those of earlier studies
        self.current_cell = 0  # the same among its cells, counted back from the last, which is -1
        self.side_columns: SideColumns | None = None
        self.unspaced_sides: list[Item] = []
        self.column_measures: list[Cell] = []
        self.result_columns: list[bool] = []

    def rearranged(self, statement: Statement, items: list[Item]) -> list[Item]:
        """The row's items, with what the header says put before each cell. A header itself gives none."""
        is_spaced = has_gaps(statement.original)
        if statement.sentence.starts_paragraph and not (is_spaced and self._by_side(self._row(statement, items))):
            self._forget()
        columns = result_columns(statement.text, items, is_spaced)
        if columns and "side" not in kinds_in(items):
            self.current_column, self.result_columns = None, columns
            return []
        if self.result_columns:
            items = with_results_only(items, self.result_columns)
        return self._with_gaps(statement, items) if is_spaced else self._without_gaps(items)

    def _with_gaps(self, statement: Statement, items: list[Item]) -> list[Item]:
        if all(item.kind in ("link", "join", "colon") for item in items):
            return items  # a ruled line
        row = self._row(statement, items)
        cells = row.cells
        if len(cells) == len(self.column_measures):
            if "aside" in kinds_in(cells[0]) or _EARLIER.search(statement.text):
                return []
            if cells[0] and kinds_in(cells[0]) <= {"structure", "side"}:
                return under_headers([[*cells[0], *measure] for measure in self.column_measures[1:]], cells[1:])
            if _has_only_values(cells):
                return under_headers(self.column_measures, cells)
        if len(cells) > 1 and self._take_as_header(statement.text, row):
            self.result_columns = []
            return []
        if by_side := self._by_side(row):
            is_a_remark = statement.text.startswith("(") or _is_earlier(cells[0])
            return [] if is_a_remark else by_side
        if len(cells) > max(2, -self.current_cell) and self.current_cell and "number" not in kinds_in(*cells):
            return under_headers([cells[0]], [cells[self.current_cell]])
        return items

    def _by_side(self, row: Row) -> list[Item] | None:
        return self.side_columns.rearranged(row) if self.side_columns else None

    def _row(self, statement: Statement, items: list[Item]) -> Row:
        start = statement.sentence.start
        before = self.text[max(start - WIDEST_INDENT, 0) : start].rpartition("\n")[2]
        return row_of(before if before.isspace() else "", statement.original, items)

    def _without_gaps(self, items: list[Item]) -> list[Item]:
        """Prose, unless it is a table that has lost its layout."""
        if sides := unspaced_sides(items):
            self.unspaced_sides = sides
            return []
        return (under_unspaced_sides(self.unspaced_sides, items) if self.unspaced_sides else None) or items

    def _take_as_header(self, text: str, row: Row) -> bool:
        """Remembers a row if it is a header, and says whether it was."""
        cells = row.cells
        if columns := side_columns(row, [index for index, cell in enumerate(cells) if _is_earlier(cell)]):
            self.side_columns = columns
            return True
        if (column := _current_column(text, cells)) is not None:
            self.current_column = column
            named = [index for index, cell in enumerate(cells) if any(_CURRENT.match(item.text) for item in cell)]
            self.current_cell = named[-1] - len(cells) if named else column
            return True
        if not kinds_in(*cells).isdisjoint({"number", "grade", "colon"}):
            return False
        measures = {" ".join(item.text for item in cell) for cell in cells if kinds_in(cell) & {"name", "structure"}}
        fewest_measures = 2 if kinds_in(cells[0]) == {"word"} else 3
        if len(measures) >= fewest_measures and not self.side_columns and not self.current_cell:
            self.column_measures = cells
            return True
        return False


def _is_earlier(cell: Cell) -> bool:
    return any(_EARLIER.match(item.text) for item in cell)


def _has_only_values(cells: list[Cell]) -> bool:
    """As a record has. A sign, such as "dilated", is a value too."""
    if any(item.is_a_measure and item.senses for cell in cells for item in cell):
        return False
    return "name" not in kinds_in(*cells) or kinds_in(cells[0]).isdisjoint({"name", "structure"})


def _current_column(text: str, cells: list[Cell]) -> int | None:
    """Which column is this study's, if the row is a header that sets it beside earlier ones."""
    earlier, current = _EARLIER.search(text), _CURRENT.search(text)
    has_a_measurement = any({"name", "number"} <= kinds_in(cell) for cell in cells)
    if earlier and not has_a_measurement and (current or re.search("value|result", text)):
        is_last = current and not _EARLIER.search(text, current.end())
        return LAST_COLUMN if is_last else FIRST_COLUMN
    if current and len(cells) > 2 and kinds_in(*cells).isdisjoint({"name", "structure", "side", "colon"}):
        return FIRST_COLUMN if current.start() < len(text) / 2 else LAST_COLUMN
    times = [_in_order_of_size(time) for time in _DATE_OR_DAY.findall(text)]
    if len(times) > 1 and kinds_in(*cells).isdisjoint({"name", "structure", "side"}):
        return FIRST_COLUMN if times[0] > times[-1] else LAST_COLUMN
    years = [int(year) for year in _YEAR.findall(text)]
    if len(years) > 1 and "name" not in kinds_in(*cells):
        return FIRST_COLUMN if years[0] > years[-1] else LAST_COLUMN
    return None


def _in_order_of_size(time: str) -> list[int]:
    """The numbers of a date, with its year first."""
    numbers = [int(number) for number in re.findall(r"\d+", time)]
    return [numbers[2], *numbers[:2]] if len(numbers) == 3 and numbers[0] <= 31 else numbers
