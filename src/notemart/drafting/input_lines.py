"""The part of a drafted study that says how its files are read."""

from collections.abc import Iterator
from typing import Any

from notemart.drafting.draft import Draft
from notemart.drafting.outcome import Outcome
from notemart.drafting.views import Mapping
from notemart.drafting.yaml_text import comment, entry
from notemart.inputs.settings import InputName

INPUTS: tuple[InputName, ...] = ("cases", "notes", "codes", "measurements", "labels")


def input_lines(draft: Draft) -> Iterator[str]:
    mappings = mappings_of(draft)
    if unit := draft.clock.unit:
        guess = (
            "" if draft.clock.is_unit_stated else "no heading states the unit: this one gives likely lengths of stay"
        )
        yield from (*entry("offsets", unit, remark=guess), "")
    if has_two_clocks(draft):
        remark = "only some times have a UTC offset. Name the zone of the others, such as Europe/London"
        yield from (*entry("time_zone", "UTC", remark=remark), "")
    tables = dict.fromkeys(table for mapping in mappings for table in mapping.tables)
    if files := {table.name: settings for table in tables if (settings := draft.trial.file_settings(table))}:
        yield "files:"
        for name, settings in files.items():
            yield from entry(name, settings["path"] if list(settings) == ["path"] else settings, indent=2)
        yield ""

    inputs = _inputs(draft, mappings)
    if inputs:
        yield "# These columns were guessed from their headings and contents. Check them."
        if not draft.cases.key:
            yield "# No column is an id, so each case's is made from its content. An edit to that makes a new case."
        if not draft.cases.patient:
            yield "# Add patient_id if a patient can have several cases, or the scores will be too good."
        yield "inputs:"
        for name, sources in inputs.items():
            yield from entry(name, sources[0] if len(sources) == 1 else sources, indent=2)
    elif "folder" in draft.cases.table.columns and draft.cases.table.columns["folder"].filled == 1:
        yield from comment("Each file is a case of its own. If each subfolder is a patient, add this:")
        yield "# inputs: {notes: {from: notes, columns: {patient_id: folder}}}"


def has_two_clocks(draft: Draft) -> bool:
    """Whether only some times have a UTC offset, which a build refuses without a `time_zone`."""
    times = [column for mapping in mappings_of(draft) for column in mapping.view if column.is_time]
    return len({time.has_utc_offset for time in times}) > 1


def mappings_of(draft: Draft) -> list[Mapping]:
    """Every source that the study reads."""
    cases = draft.cases
    are_implied = (cases.table.derived_from or cases.table).name == "notes" and bool(draft.sources.of("notes"))
    has_attributes = draft.attributes.covariates or draft.attributes.roles.keys() - {"case_id", "patient_id"}
    mappings = [draft.case_source] if has_attributes or not are_implied else []
    mappings += [source.mapping for source in draft.sources.found] + draft.label_tables
    if labels := {outcome.task: _label(draft, outcome) for outcome in draft.outcomes if outcome.column}:
        columns = {"case_id": cases.id_sql} | ({"weight": "null"} if "weight" in cases.view.columns else {})
        mappings.append(Mapping("labels", cases.view, columns, wide=labels))
    return mappings


def _label(draft: Draft, outcome: Outcome) -> str | dict[str, str]:
    if outcome.occurred_at and draft.purpose_of(outcome) == "prediction":
        return {"value": outcome.value, "occurred_at": outcome.occurred_at}
    return outcome.value


def _inputs(draft: Draft, mappings: list[Mapping]) -> dict[str, list[dict[str, Any]]]:
    """Only those that a build would not find by itself. It finds a file with an input's name even if that is unfit."""
    inputs = {}
    for name in INPUTS:
        sources = [mapping.as_source() for mapping in mappings if mapping.input == name]
        has_file = any(path.name.lower().partition(".")[0] == name for path in draft.folder.path.iterdir())
        if (sources or has_file) and sources != [{"from": name}]:
            inputs[name] = sources
    if inputs and any(table.path == "." for table in draft.folder.tables):  # the data folder is the folder of notes
        inputs.setdefault("notes", [{"from": "notes"}])
    return inputs
