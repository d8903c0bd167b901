"""Among the cases with and without the label: which of the best code rule and the best text model flags them."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from notemart.publishing.report.confusion import Confusion
from notemart.publishing.report.disclosure import Range, exact, is_small
from notemart.publishing.report.leaderboard import Result
from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import ModelOutline, TaskOutline

# What the codes and the text said, in the columns "Both", "Codes only", "Text only" and "Neither".
DECISIONS = [("1", "1"), ("1", "0"), ("0", "1"), ("0", "0")]


def codes_against_text(
    task: TaskOutline, ranking: list[Result], models: Mapping[str, ModelOutline], mart: Marts
) -> dict[str, Any] | None:
    """None unless two such models scored the same cases, and their table can be shown."""
    codes = next((result for result in ranking if result.model in task.code_models), None)
    if not codes or not codes.confusion:
        return None
    cascades = [set(models[result.model].cascade) for result in ranking]
    labelled = mart("predictions").filter(pl.col("label").is_not_null(), task=task.name)
    for text in ranking:
        if text.model not in task.text_models or not text.confusion or text.confusion.totals != codes.confusion.totals:
            continue
        both = labelled.filter(model=codes.model).join(labelled.filter(model=text.model), on="case_id", suffix="_text")
        cells = {label: _row_of_counts(label, both, codes.confusion, text.confusion) for label in ("0", "1")}
        is_hiding = not all(cell.is_exact for row in cells.values() for cell in row)
        # The figures of a cascade of the two would give away the cases that both flag.
        if not (is_hiding and {codes.model, text.model} in cascades):
            return {"codes": codes.model, "text": text.model, "cells": cells}
    return None


def _row_of_counts(label: str, both: pl.DataFrame, codes: Confusion, text: Confusion) -> list[Range]:
    cells = (both.filter(label=label, predicted=by_codes, predicted_text=by_text) for by_codes, by_text in DECISIONS)
    counts = [round(cell["weight"].sum()) for cell in cells]
    if not any(map(is_small, counts)):
        return [exact(count) for count in counts]
    # With the two models' own figures, any one cell of the row would give the other three.
    return [
        _possible_overlap(codes.cells[label, by_codes], text.cells[label, by_text], codes.totals[label])
        for by_codes, by_text in DECISIONS
    ]


def _possible_overlap(first: Range, second: Range, total: Range) -> Range:
    """How many cases two groups of these sizes can share."""
    return Range((first + second - total).low, min(first.high, second.high))
