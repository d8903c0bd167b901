"""Tables whose meaning lies in their header: columns of earlier studies, of sides, or of one measure each."""

import re
from dataclasses import replace

from notemart.extraction.lexicon import Item, Lexicon
from notemart.text.assertion import Statement

_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
_GAP = re.compile(r"  |[\t|]")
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
        if not any(item.kind not in ("link", "join", "colon") for item in items):
            return items  # a ruled line
        measures, self.measures = self.measures, []
        if not _GAP.search(statement.original):
            return items
        cells = [
            [item for item in items if cell.start() <= item.start < cell.end()]
            for cell in _CELL.finditer(statement.original)
        ]
        kinds = [{item.kind for item in cell} for cell in cells]
        if len(cells) == len(measures) and not any("name" in own for own in kinds):
            return [one for head, cell in zip(measures, cells, strict=True) for one in _labelled(head, cell)]
        if len(cells) > 1 and self._is_header(statement, cells, kinds):
            return []
        if len(cells) > len(self.sides) > 0 and not any("side" in own for own in kinds):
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
            self.current_column = len(_EARLIER.findall(statement.text[: current.start()])) if current else 0
            return True
        if any(own & {"number", "grade", "colon"} for own in kinds):
            return False
        if len(sides := [cell[0] for cell in cells if cell and cell[0].kind == "side" and len(cell) < 3]) == 2:
            self.sides = sides
            return True
        if sum(bool(own & {"name", "structure"}) for own in kinds) > 2:
            self.measures = cells
        return bool(self.measures)


def _labelled(label: list[Item], cell: list[Item]) -> list[Item]:
    """The label takes the cell's place, since it may be on another line."""
    if not cell:
        return []
    start, end = cell[0].start, cell[-1].end
    moved = [replace(item, start=start, end=start) for item in label if item.kind != "colon"]
    values = [
        Item("grade", start, end, item.text, "none") if item.text in ("no", "not", "n", "-") else item for item in cell
    ]
    return [*moved, Item("colon", start, start, ":"), *values, Item("break", end, end, ";")]
