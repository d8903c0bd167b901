"""Cuts a row of a table into cells, and puts a cell under its header."""

import re
from dataclasses import replace
from typing import NamedTuple

from notemart.extraction.lexicon import Item

_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
NO_MARKS = ("no", "not", "n", "-", "✗", "✘")
YES_MARKS = ("+", "x", "✓", "✔")

Cell = list[Item]


class Place(NamedTuple):
    """Where a cell stands in its line."""

    start: int
    end: int
    marks_before: int  # the tabs and bars to its left


class Row(NamedTuple):
    cells: list[Cell]
    places: list[Place]


def has_gaps(text: str) -> bool:
    return "  " in text or "\t" in text or "|" in text


def row_of(indent: str, text: str, items: list[Item]) -> Row:
    """`indent` is the white space between the start of the line and the text."""
    cells, places = [], []
    marks, last_end = indent.count("\t"), 0
    for cell in _CELL.finditer(text):
        start, end = cell.span()
        marks += text.count("\t", last_end, start) + text.count("|", last_end, start)
        cells.append([item for item in items if start <= item.start < end])
        places.append(Place(len(indent) + start, len(indent) + end, marks))
        last_end = end
    return Row(cells, places)


def is_under(cell: Place, header: Place) -> bool:
    if cell.marks_before or header.marks_before:
        return cell.marks_before == header.marks_before
    return cell.start < header.end and header.start < cell.end


def kinds_in(*cells: Cell) -> set[str]:
    return {item.kind for cell in cells for item in cell}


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
            if item.text in NO_MARKS:
                items.append(Item("grade", start, end, item.text, "none"))
            elif all(mark.text in YES_MARKS for mark in cell):
                items.append(Item("grade", start, end, item.text, "present"))
            else:
                items.append(replace(item, cell=(start, end)))
        items.append(Item("break", end, end, ";"))
    return items
