"""Tables whose meaning lies in their header: columns of earlier studies, of sides, or of one measure each."""

import re
from dataclasses import replace

from notemart.extraction.grammar.result_columns import result_columns, with_results_only
from notemart.extraction.lexicon import Item
from notemart.text.assertion import Statement

_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
_GAP = re.compile(r"  |[\t|]")
_YEAR = re.compile(r"\b(?:19|20|21)\d\d\b")
_DATE_OR_DAY = re.compile(r"(?:^|(?<=[\s|]))(?:\d\d?/\d\d?(?:/\d{2,4})?|\d{4}-\d\d-\d\d|(?:day|week) \d\d?)(?![^\s|])")
_EARLIER = re.compile(r"\b(?:prior|previous|prev|baseline|last|old|pre|earlier|comparison)\b")
_CURRENT = re.compile(r"\b(?:today|current|now|this|present|post|follow)\b")

Cell = list[Item]
FIRST_COLUMN, LAST_COLUMN = 0, -1


class Table:
    """Remembers the latest header, until a blank line."""

    def __init__(self) -> None:
        self.current_column: int | None = None  # among a row's numbers, beside those of earlier studies
        self.column_sides: list[Item] = []
        self.column_measures: list[Cell] = []
        self.result_columns: list[bool] = []

    def rearranged(self, statement: Statement, items: list[Item]) -> list[Item]:
        """The row's items, with what the header says put before each cell. A header itself gives none."""
        if statement.sentence.starts_paragraph:
            self.current_column, self.column_sides, self.column_measures = None, [], []
            self.result_columns = []
        if columns := result_columns(statement.text, items, has_gaps=bool(_GAP.search(statement.original))):
            self.current_column, self.result_columns = None, columns
            return []
        if self.result_columns:
            items = with_results_only(items, self.result_columns)
        if not _GAP.search(statement.original) or all(item.kind in ("link", "join", "colon") for item in items):
            return items  # prose, or a ruled line
        cells = [
            [item for item in items if cell.start() <= item.start < cell.end()]
            for cell in _CELL.finditer(statement.original)
        ]
        if len(cells) == len(self.column_measures):
            if "aside" in _kinds(cells[0]) or _EARLIER.search(statement.text):
                return []
            if cells[0] and _kinds(cells[0]) <= {"structure", "side"}:
                return under_headers([[*cells[0], *measure] for measure in self.column_measures[1:]], cells[1:])
            if "name" not in _kinds(*cells):
                return under_headers(self.column_measures, cells)
        if len(cells) > 1 and self._take_as_header(statement.text, cells):
            self.result_columns = []
            return []
        if len(cells) > len(self.column_sides) > 0 and "side" not in _kinds(*cells):
            if _EARLIER.search(statement.text) or statement.text.startswith("("):
                return []
            headers = [[side, *cells[0]] for side in self.column_sides]
            return under_headers(headers, cells[1 : 1 + len(headers)])
        return items

    def _take_as_header(self, text: str, cells: list[Cell]) -> bool:
        """Remembers a row if it is a header, and says whether it was."""
        if (column := _current_column(text, cells)) is not None:
            self.current_column = column
            return True
        if not _kinds(*cells).isdisjoint({"number", "grade", "colon"}):
            return False
        sides = [cell[0] for cell in cells if 0 < len(cell) < 3 and cell[0].kind == "side"]
        if len(sides) == 2:
            self.column_sides = sides
            return True
        measures = {" ".join(item.text for item in cell) for cell in cells if _kinds(cell) & {"name", "structure"}}
        fewest_measures = 2 if _kinds(cells[0]) == {"word"} else 3
        if len(measures) >= fewest_measures and not self.column_sides:
            self.column_measures = cells
            return True
        return False


def _kinds(*cells: Cell) -> set[str]:
    return {item.kind for cell in cells for item in cell}


def _current_column(text: str, cells: list[Cell]) -> int | None:
    """Which column is this study's, if the row is a header that sets it beside earlier ones."""
    earlier, current = _EARLIER.search(text), _CURRENT.search(text)
    has_a_measurement = any({"name", "number"} <= _kinds(cell) for cell in cells)
    if earlier and not has_a_measurement and (current or re.search("value|result", text)):
        is_last = current and not _EARLIER.search(text, current.end())
        return LAST_COLUMN if is_last else FIRST_COLUMN
    if current and len(cells) > 2 and _kinds(*cells).isdisjoint({"name", "structure", "side", "colon"}):
        return FIRST_COLUMN if current.start() < len(text) / 2 else LAST_COLUMN
    times = [_in_order_of_size(time) for time in _DATE_OR_DAY.findall(text)]
    if len(times) > 1 and _kinds(*cells).isdisjoint({"name", "structure", "side"}):
        return FIRST_COLUMN if times[0] > times[-1] else LAST_COLUMN
    years = [int(year) for year in _YEAR.findall(text)]
    if len(years) > 1 and "name" not in _kinds(*cells):
        return FIRST_COLUMN if years[0] > years[-1] else LAST_COLUMN
    return None


def _in_order_of_size(time: str) -> list[int]:
    """The numbers of a date, with its year first."""
    numbers = [int(number) for number in re.findall(r"\d+", time)]
    return [numbers[2], *numbers[:2]] if len(numbers) == 3 and numbers[0] <= 31 else numbers


def under_headers(headers: list[Cell], cells: list[Cell]) -> list[Item]:
    """Each cell as "header: value;". The header takes the cell's span, since it may be on another line."""
    items = []
    for header, cell in zip(headers, cells, strict=True):
        if not cell:
            continue
        start, end = cell[0].start, cell[-1].end
        items += [replace(item, start=start, end=start, cell=(start, end)) for item in header if item.kind != "colon"]
        items.append(Item("colon", start, start, ":"))
        for item in cell:
            is_a_no = item.text in ("no", "not", "n", "-")
            items.append(Item("grade", start, end, item.text, "none") if is_a_no else replace(item, cell=(start, end)))
        items.append(Item("break", end, end, ";"))
    return items
