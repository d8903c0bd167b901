"""Tables whose meaning lies in their header: columns of earlier studies, of sides, or of one measure each."""

import re
from dataclasses import replace

from notemart.extraction.lexicon import Item, Lexicon
from notemart.text.assertion import Statement

_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
_GAP = re.compile(r"  |[\t|]")
_YEAR = re.compile(r"\b(?:19|20|21)\d\d\b")
_EARLIER = re.compile(r"\b(?:prior|previous|prev|baseline|last|old|pre|earlier|comparison)\b")
_CURRENT = re.compile(r"\b(?:today|current|now|this|present|post|follow)\b")


class Table:
    """Remembers the latest header, until a blank line."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.current_column: int | None = None
        self.sides: list[Item] = []
        self.measures: list[list[Item]] = []

    def rearranged(self, statement: Statement, items: list[Item]) -> list[Item]:
        """The row's items, with what the header says put before each cell."""
        if statement.sentence.starts_paragraph:
            self.current_column, self.sides, self.measures = None, [], []
        if not _GAP.search(statement.original) or all(item.kind in ("link", "join", "colon") for item in items):
            return items  # prose, or a ruled line
        cells = [
            [item for item in items if cell.start() <= item.start < cell.end()]
            for cell in _CELL.finditer(statement.original)
        ]
        kinds = [{item.kind for item in cell} for cell in cells]
        if len(cells) == len(self.measures):
            if "aside" in kinds[0] or _EARLIER.search(statement.text):
                return []
            has_subject = bool(kinds[0]) and kinds[0] <= {"structure", "side"}
            if has_subject or not any("name" in own for own in kinds):
                subject, columns = cells[0] * has_subject, list(zip(self.measures, cells, strict=True))[has_subject:]
                return [one for head, cell in columns for one in _labelled([*subject, *head], cell)]
        if len(cells) > 1 and self._is_header(statement, cells, kinds):
            return []
        if len(cells) > len(self.sides) > 0 and not any("side" in own for own in kinds):
            if _EARLIER.search(statement.text) or statement.text.startswith("("):
                return []
            label, values = cells[0], cells[1 : 1 + len(self.sides)]
            return [
                one for side, cell in zip(self.sides, values, strict=True) for one in _labelled([side, *label], cell)
            ]
        return items

    def _is_header(self, statement: Statement, cells: list[list[Item]], kinds: list[set[str]]) -> bool:
        earlier, current = _EARLIER.search(statement.text), _CURRENT.search(statement.text)
        if (
            earlier
            and not any("name" in own and "number" in own for own in kinds)
            and (current or re.search("value|result", statement.text))
        ):
            is_last = current and not _EARLIER.search(statement.text, current.end())
            self.current_column = -1 if is_last else 0
            return True
        if current and len(cells) > 2 and not any(own & {"name", "structure", "side", "colon"} for own in kinds):
            self.current_column = 0 if current.start() < len(statement.text) / 2 else -1
            return True
        years = [int(year) for year in _YEAR.findall(statement.text)]
        if len(years) > 1 and not any("name" in own for own in kinds):
            self.current_column = 0 if years[0] > years[-1] else -1
            return True
        if any(own & {"number", "grade", "colon"} for own in kinds):
            return False
        if len(sides := [cell[0] for cell in cells if cell and cell[0].kind == "side" and len(cell) < 3]) == 2:
            self.sides = sides
            return True
        names = {
            " ".join(item.text for item in cell)
            for cell, own in zip(cells, kinds, strict=True)
            if own & {"name", "structure"}
        }
        if is_header := len(names) > 2 - (kinds[0] == {"word"}) and not self.sides:
            self.measures = cells
        return is_header


def _labelled(label: list[Item], cell: list[Item]) -> list[Item]:
    """The label takes the cell's place, since it may be on another line."""
    if not cell:
        return []
    start, end = cell[0].start, cell[-1].end
    moved = [replace(item, start=start, end=start, cell=(start, end)) for item in label if item.kind != "colon"]
    values = [
        Item("grade", start, end, item.text, "none")
        if item.text in ("no", "not", "n", "-")
        else replace(item, cell=(start, end))
        for item in cell
    ]
    return [*moved, Item("colon", start, start, ":"), *values, Item("break", end, end, ";")]
