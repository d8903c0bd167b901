"""Finds a source's columns under their standard names: by their headings, and by the source's mapping."""

from dataclasses import replace

import polars as pl

from notemart.core.errors import NotemartError
from notemart.inputs import headings
from notemart.inputs.contract import CONTRACTS
from notemart.inputs.mapping import mapped_column, named_column
from notemart.inputs.queries import Query
from notemart.inputs.settings import InputName, ReadingOptions, Source
from notemart.inputs.table import Table, column_name
from notemart.inputs.values import Column

Columns = dict[str, Column]


def source_columns(name: InputName, source: Source, table: Table, options: ReadingOptions) -> list[Columns]:
    """One set of columns, or for a wide file one set for each of its wide columns."""
    contract = CONTRACTS[name]
    columns = {
        target: Column(table, table.rows[heading], heading)
        for target, heading in unmapped_headings(name, source, table, options).items()
    }
    for target, expression in source.columns.items():
        if target not in contract.columns and not contract.has_attributes:
            raise NotemartError(f"inputs.{name} has no column '{target}'. It has: {', '.join(contract.columns)}.")
        columns[column_name(target)] = mapped_column(table, target, expression, options.time_zone)
    if not source.wide or not contract.wide:
        return [columns]

    heading_target, cell_target = contract.wide
    column_sets = []
    for heading, wide_column in source.wide.items():
        unpivoted = columns | {
            heading_target: Column(table, pl.repeat(heading, table.rows.height, eager=True), heading),
            cell_target: mapped_column(table, heading, wide_column.value, options.time_zone),
        }
        if time := wide_column.occurred_at:
            unpivoted["occurred_at"] = mapped_column(table, f"the time of {heading}", time, options.time_zone)
        if name == "notes":
            unpivoted["note_id"] = _wide_note_ids(table, unpivoted, heading)
        column_sets.append(unpivoted)
    return column_sets


def unmapped_headings(name: InputName, source: Source, table: Table, options: ReadingOptions) -> dict[str, str]:
    """The table's columns that need no mapping, by their standard names. Attributes keep their own names."""
    contract = CONTRACTS[name]
    mapped = set(map(column_name, source.columns))
    if source.wide and contract.wide:
        mapped.update(contract.wide)
    found = headings.standard_headings(table, [column for column in contract.columns if column not in mapped])
    given = mapped | found.keys()
    in_use = {*found.values(), *filter(None, (named_column(table, text) for text in source.columns.values()))}

    if name == "labels" and "weight" in found and not _is_sampling_weight(source, table, found):
        del found["weight"]
    if "patient_id" in contract.columns and "patient_id" not in given:
        has_case_link = name != "cases" and "case_id" in given
        if patient_heading := _patient_heading(table, in_use, has_case_link, options):
            found["patient_id"] = patient_heading
    notes_are_their_own_cases = name == "notes" and not {"case_id", "patient_id"} & (mapped | found.keys())
    if notes_are_their_own_cases and options.has_tasks and (candidates := headings.case_id_candidates(table, in_use)):
        raise headings.unclear_id(table, "case_id", candidates)

    if not contract.has_attributes:
        return found
    if ambiguous := table.repeated.intersection(options.attributes) - mapped:
        raise table.missing_column(min(ambiguous))
    return {column: column for column in table.columns} | found


def _is_sampling_weight(source: Source, table: Table, found: dict[str, str]) -> bool:
    """In a table of clinical data, `weight` is the patient's. It is a label's only in a table of nothing but labels."""
    read = set()
    for expression in source.expressions:
        heading = named_column(table, expression)
        read |= {heading} if heading else Query(f"select ({expression}\n)").columns
    has_a_row_for_each_label = {"task", "value"} <= found.keys()
    has_other_columns = bool(set(table.columns) - read - {*found.values(), "patient_id", "stratum"})
    return found["weight"] not in read and (has_a_row_for_each_label or not has_other_columns)


def _patient_heading(table: Table, in_use: set[str], has_case_link: bool, options: ReadingOptions) -> str | None:
    """The column that holds the patient's id under another name, such as `MRN`."""
    candidates = headings.patient_id_candidates(table, in_use)
    # If the cases name their patients, this file's own ids for them are not needed, and may be of another kind.
    if not candidates or (has_case_link and options.cases_name_patients()):
        return None
    if len(candidates) == 1 and headings.is_plainly_a_patient_id(candidates[0]):
        return candidates[0]
    if options.has_tasks:
        raise headings.unclear_id(table, "patient_id", candidates)
    return None


def _wide_note_ids(table: Table, columns: Columns, heading: str) -> Column:
    """Each note of a wide file is named after its row's id and its heading."""
    for key in ("note_id", "case_id", "patient_id"):
        if key in columns:
            return replace(columns[key], cells=columns[key].ids() + f":{heading}")
    raise table.missing_column("case_id")
