"""Reads the results of measurements: numbers, bounds such as `<0.2`, and text such as `hemolyzed`."""

from collections.abc import Collection
from dataclasses import replace

import polars as pl

from notemart.inputs.columns import Columns
from notemart.inputs.values import NUMBER_STYLES, Column, as_number

BOUND = r"^\s*(<=|>=|<|>|≤|≥)"
WORDS, GARBLED = "a result in words", "digits that are not a number"


def results(column: Column, names: pl.Series, staged_names: Collection[str]) -> tuple[pl.Series, pl.Series]:
    """Each row's number, or why it has none. Text is refused only for `staged_names`, where it could hide a stage."""
    faults = pl.Series([None], dtype=pl.String).new_from_index(0, len(names))
    if column.cells.dtype != pl.String:
        return column.numbers(), faults
    column = replace(column, cells=column.cells.str.replace(BOUND, ""))
    written = column.filled()
    texts = written.drop_nulls().unique()
    for style in NUMBER_STYLES:
        texts = texts.filter(as_number(texts, style).is_null())
    is_text = written.is_in(texts.implode()).fill_null(False) & ~column.saved_as_number()
    is_text &= ~names.str.to_lowercase().str.replace_all("[ -]", "_").is_in(list(staged_names)).fill_null(False)
    has_digits = written.str.contains(r"\d").fill_null(False)
    faults = faults.set(is_text, WORDS).set(is_text & has_digits, GARBLED)
    return replace(column, cells=column.cells.set(is_text, None)).numbers(), faults


def bounds(columns: Columns) -> pl.Series:
    """`<` or `>`, from a result such as `≤0.2`, or else from the column `bound`."""
    marks = columns["value"].text().str.extract(BOUND)
    if "bound" in columns:
        marks = marks.fill_null(columns["bound"].text().str.extract(BOUND))
    return marks.str.replace_many(["≤", "≥", "="], ["<", ">", ""])
