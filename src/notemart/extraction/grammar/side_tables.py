"""Tables with a column for each side."""

from dataclasses import replace
from typing import NamedTuple

from notemart.extraction.grammar.cells import NO_MARKS, YES_MARKS, Cell, Row, is_under, kinds_in, under_headers
from notemart.extraction.grammar.clause import SIDES
from notemart.extraction.lexicon import Item

LONGEST_HEADER = 4  # items, where single spaces part them


class SideColumns(NamedTuple):
    header: Row
    sides: dict[int, Item]  # by the index of their cell in the header

    @property
    def _blank_corners(self) -> int:
        """One if the header has no cell above the labels."""
        return int(all("side" in kinds_in(cell) for cell in self.header.cells[:2]))

    def rearranged(self, row: Row) -> list[Item] | None:
        """Each side's cell, after that side and the row's label. None if it is no row of this table."""
        if len(row.cells) < 2 or "side" in kinds_in(row.cells[0]) or not (sides := self._sides_of_cells(row)):
            return None
        cells = [row.cells[index] for index in sides]
        if any(map(_is_of_the_other_side, cells, sides.values())):
            return None
        label = [item for index in range(max(sides)) if index not in sides for item in _as_label(row, index)]
        if not label:  # two blocks of text stand side by side
            return [item for side, cell in zip(sides.values(), cells, strict=True) for item in _beside(side, cell)]
        return under_headers([[side, *label] for side in sides.values()], cells)

    def _sides_of_cells(self, row: Row) -> dict[int, Item]:
        """By their order if the row reaches the last side, and else by where they stand."""
        if len(row.cells) > max(self.sides) + self._blank_corners:
            return {column + self._blank_corners: side for column, side in self.sides.items()}
        if "side" in kinds_in(*row.cells) or kinds_in(row.cells[0]).isdisjoint({"name", "structure"}):
            return {}
        if len(row.cells) == len(self.sides) + 1 and "unit" not in kinds_in(row.cells[1]):
            return dict(enumerate(self.sides.values(), start=1))
        if len(row.cells) == len(self.header.cells) and self.header.places[0].start == row.places[0].start:
            return self.sides
        return {
            index: side
            for index, place in enumerate(row.places[1:], start=1)
            for column, side in self.sides.items()
            if is_under(place, self.header.places[column])
        }


def _is_of_the_other_side(cell: Cell, side: Item) -> bool:
    """By its own words, as prose with wide spaces can be. "Larger than the left" only compares."""
    is_a_comparison = any(item.text == "than" for item in cell)
    return not is_a_comparison and any(item.kind == "side" and item.value != side.value for item in cell)


def _as_label(row: Row, index: int) -> Cell:
    """A cell that is of neither side may hold a name or a unit, but also a norm or an earlier value."""
    cell = row.cells[index]
    return cell if index == 0 or kinds_in(cell).isdisjoint({"number", "grade"}) else []


def side_columns(header: Row, earlier_columns: list[int]) -> SideColumns | None:
    """The columns, if the row is such a header."""
    sides = {
        index: item
        for index, cell in enumerate(header.cells)
        for item in cell
        if item.kind == "side" and index not in earlier_columns
    }
    is_a_pair = sorted(side.value for side in sides.values()) == list(SIDES)
    if not is_a_pair or not kinds_in(*(header.cells[index] for index in sides)).isdisjoint({"grade", "name"}):
        return None
    has_values = "number" in kinds_in(*header.cells) or {"structure", "colon"} <= kinds_in(header.cells[0])
    return None if has_values or "name" in kinds_in(header.cells[0]) else SideColumns(header, sides)


def unspaced_sides(items: list[Item]) -> list[Item]:
    """The sides of a header that has lost its layout, as "Finding Right Left" has."""
    sides = items[-2:]
    if (
        not 2 <= len(items) <= LONGEST_HEADER
        or sides[0].kind != "side"
        or sides[1].kind != "side"
        or kinds_in(items[:-2]) - {"word"}
    ):
        return []
    return sides if sorted(side.value for side in sides) == list(SIDES) else []


def under_unspaced_sides(sides: list[Item], items: list[Item]) -> list[Item] | None:
    """A row such as "Ureter normal not dilated", if it ends with two answers."""
    label, second = _last_answer(items)
    label, first = _last_answer(label)
    if not (first and second) or "side" in kinds_in(label) or kinds_in(label).isdisjoint({"name", "structure"}):
        return None
    return under_headers([[side, *label] for side in sides], [first, second])


def _last_answer(items: list[Item]) -> tuple[list[Item], Cell]:
    """What comes before the last answer, and that answer."""
    if len(items) < 2:
        return items, []
    last, before = items[-1], items[-2]
    if last.kind == "name" and not last.is_a_measure:
        length = 2 if before.text == "not" or (before.kind == "grade" and before.text.endswith("ly")) else 1
    elif last.kind in ("number", "grade") or last.text in (*NO_MARKS, *YES_MARKS):
        length = 1
    else:
        return items, []
    return items[:-length], items[-length:]


def _beside(side: Item, cell: Cell) -> list[Item]:
    if not cell:
        return []
    start, end = cell[0].start, cell[-1].end
    within = [replace(item, cell=(start, end)) for item in cell]
    return [replace(side, start=start, end=start), *within, Item("break", end, end, ";")]
