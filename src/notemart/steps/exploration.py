"""Gives `notemart find` the notes and the cues of a built warehouse, and reads the rule that a user typed."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import ValidationError

from notemart.core.errors import NotemartError, nearest
from notemart.rules.settings import Rule, split_list
from notemart.steps.warehouse import opened
from notemart.study.faults import described

CASE_NOTES = """
    select note_id, case_id, note_type, text from notemart__case_notes
    where case_id is not null and trim(text) != ''
    order by note_id, case_id
"""


def built_notes(warehouse: Path, note_types: Sequence[str] = ()) -> pl.DataFrame:
    """A row for each note and case that it belongs to. With `note_types`, only the notes of those types."""
    with opened(warehouse) as connection:
        notes = connection.sql(CASE_NOTES).pl()
    if notes.is_empty():
        raise NotemartError("The last build has no notes that belong to a case. Give the study notes, and build again.")
    if not note_types:
        return notes
    wanted, known = [name.strip().lower() for name in note_types], notes["note_type"].drop_nulls().unique()
    for name in wanted:
        if name not in known:
            raise NotemartError(f"No note has the type '{name}'. {nearest(name, known)}")
    return notes.filter(pl.col("note_type").is_in(wanted))


def typed_rule(settings: dict[str, Any]) -> Rule:
    """The rule that a user typed. Terms may also be listed with commas, since the output shows how they were read."""
    lists = {key: list(dict.fromkeys(split_list(";".join(settings[key])))) for key in ("terms", "unless")}
    if not lists["terms"]:
        raise NotemartError("Give at least one term, such as pneumonia.")
    try:
        return Rule.model_validate(settings | lists)
    except ValidationError as error:
        raise NotemartError("\n".join(described(details)[1] for details in error.errors())) from None


def built_cues(warehouse: Path) -> dict[str, Any]:
    """The study's own `cues`, which a new rule in it would have too."""
    with opened(warehouse) as connection:
        settings = connection.sql("select settings from notemart__study").pl().item()
    return json.loads(settings).get("cues") or {}
