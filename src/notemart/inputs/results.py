"""Reads the results of measurements: numbers, bounds (`<0.2`), flags (`5.9 H`) and text (`hemolyzed`)."""

from collections.abc import Collection
from dataclasses import replace

import polars as pl

from notemart.inputs.columns import Columns
from notemart.inputs.values import NUMBER_STYLES, as_number

BOUND = r"^\s*(<=|>=|<|>|≤|≥)"
FLAG = r"(\d)\s*[(\[]?(?:HH?|LL?|(?i:high|low|critical|abnormal)|[*!↑↓])[*!↑↓]*[)\]]?\s*$"
SMALL_VOLUMES = ["ml", "cc"]  # as the unit of `1.2 L`, they show that the L is no flag
WORDS, GARBLED = "a result in words", "digits that are not a number"


def results(columns: Columns, staged_names: Collection[str]) -> tuple[pl.Series, pl.Series]:
    """Each row's number, or why it has none. Text is refused only for `staged_names`, where it could hide a stage."""
    column, names = columns["value"], columns["name"].word()
    faults = pl.Series([None], dtype=pl.String).new_from_index(0, len(names))
    if column.cells.dtype != pl.String:
        return column.numbers(), faults
    is_staged = names.str.to_lowercase().str.replace_all("[ -]", "_").is_in(list(staged_names)).fill_null(False)
    keeps_letters = is_staged
    if "unit" in columns:
        keeps_letters |= columns["unit"].filled().is_in(SMALL_VOLUMES).fill_null(False)
    cells = column.cells.str.replace(BOUND, "")
    column = replace(column, cells=cells.zip_with(keeps_letters, cells.str.replace(FLAG, "${1}")))
    written = column.filled()
    texts = written.drop_nulls().unique()
    for style in NUMBER_STYLES:
        texts = texts.filter(as_number(texts, style).is_null())
    is_text = written.is_in(texts.implode()).fill_null(False) & ~column.saved_as_number() & ~is_staged
    has_digits = written.str.contains(r"\d").fill_null(False)
    faults = faults.set(is_text, WORDS).set(is_text & has_digits, GARBLED)
    return replace(column, cells=column.cells.set(is_text, None)).numbers(), faults


def bounds(columns: Columns) -> pl.Series:
    """`<` or `>`, from a result such as `≤0.2`, or else from the column `bound`."""
    marks = columns["value"].text().str.extract(BOUND)
    if "bound" in columns:
        marks = marks.fill_null(columns["bound"].text().str.extract(BOUND))
    return marks.str.replace_many(["≤", "≥", "="], ["<", ">", ""])
