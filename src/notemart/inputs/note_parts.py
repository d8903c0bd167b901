"""Notes that are split over rows, as Epic's Clarity stores them."""

from datetime import timedelta

import polars as pl

from notemart.inputs.values import Column

OWNERS = ("case_id", "patient_id")
ONE_SAVING = timedelta(minutes=1)  # the parts that are saved together can be stamped seconds apart


def whole_notes(parts: pl.DataFrame, line: Column, keeps_addenda_apart: bool) -> pl.DataFrame:
    """Each note's parts, joined in the order of their numbers with nothing between them."""
    is_split = parts["note_id"].is_duplicated()
    if not is_split.any():
        return parts
    parts = parts.with_columns(line=line.numbers())
    line.refuse(is_split & parts["line"].is_null(), "the note has several rows, so each needs its number.")
    has_rival = parts.select(pl.col("text").n_unique().over("note_id", "line") > 1).to_series()
    line.refuse(has_rival, "two parts of a note have the same number. Keep only the note's latest version.")
    for owner in OWNERS:
        has_several = parts.select(pl.col(owner).drop_nulls().n_unique().over("note_id") > 1).to_series()
        line.refuse(has_several, f"the parts of a note differ in {owner}. Each note needs an id of its own.")
    in_order = parts.unique(["note_id", "line"], maintain_order=True).sort("line", maintain_order=True)
    if keeps_addenda_apart:
        in_order = _with_ids_for_addenda(in_order)
    return in_order.group_by("note_id", maintain_order=True).agg(
        pl.col("text").str.join(""),
        pl.col("written_at").max(),  # the note is known only once all of it is
        pl.exclude("text", "written_at").drop_nulls().first(),
    )


def _with_ids_for_addenda(parts: pl.DataFrame) -> pl.DataFrame:
    """The parts from another time become a note of their own, such as `7:3` for note 7 from line 3 on.

    Otherwise a later addendum would hide the whole note from a prediction, and that gap would tell of what followed.
    """
    is_new = pl.col("written_at").forward_fill().diff().abs() >= ONE_SAVING
    first_line = pl.when(is_new).then("line").forward_fill().over("note_id")
    number = first_line.cast(pl.String).str.strip_suffix(".0")
    return parts.with_columns(pl.concat_str("note_id", number, separator=":", ignore_nulls=True))
