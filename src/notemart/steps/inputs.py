"""One standard input, typed, from all of its sources."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.core.errors import NotemartError
from notemart.core.scratch import Spill
from notemart.inputs.columns import unmapped_headings
from notemart.inputs.contract import CONTRACTS
from notemart.inputs.files import find_file, holds_only_reports
from notemart.inputs.findings import NeedsWholeTableError
from notemart.inputs.formats import format_not_read, relation_pieces
from notemart.inputs.mapping import is_passed_over, source_pieces, source_table, with_listed_types
from notemart.inputs.reading import read_rows
from notemart.inputs.scanning import in_one_piece, scanned
from notemart.inputs.settings import File, InputName, ReadingOptions, Source
from notemart.inputs.table import Table
from notemart.review.rounds import stored_rounds
from notemart.steps.build import Build
from notemart.study.tasks import STAGED_NAMES

Finish = Callable[[pl.DataFrame], pl.DataFrame]


@dataclass(frozen=True)
class _Origin:
    """Where some of an input's rows come from."""

    source: Source
    pieces: Callable[[], Iterable[Table]]
    whole: Callable[[], Table]
    prepared: Callable[[Table], Table] = lambda piece: piece


class _Rows(NamedTuple):
    file: str
    height: int  # without blank notes
    spill: Spill


def read_input(
    build: Build, name: InputName, model: DuckDBPyRelation | None = None, finish: Finish = lambda rows: rows
) -> pa.Table | pa.RecordBatchReader:
    """`model` holds the rows of the user's own dbt model, if a var names one. `finish` adds to each piece's rows."""
    options = _reading_options(build)

    def typed(origin: _Origin, pieces: Iterable[Table]) -> _Rows:
        file, count, spill = "", 0, Spill(build.scratch)
        for piece in pieces:
            rows = read_rows(name, [(origin.source, piece)], options)
            file, count = piece.file, count + (rows["text"].count() if name == "notes" else rows.height)
            spill.add(finish(rows), on_disk=piece.is_a_piece)
        return _Rows(file, count, spill)

    def rows_of(origin: _Origin) -> _Rows:
        if CONTRACTS[name].is_scanned:
            with suppress(NeedsWholeTableError):
                return scanned(origin.pieces, lambda pieces: typed(origin, map(origin.prepared, pieces)))
        return typed(origin, [origin.whole()])

    found = [rows_of(origin) for origin in _origins(build, name, model)]
    # Even a partial study must not take an export that failed for one that was left out.
    if found and not any(rows.height for rows in found) and name in build.plan.inputs_needed():
        files = " and ".join(rows.file for rows in found)
        raise NotemartError(f"There are no {name} in {files}. Export them again, or take this input out of the study.")
    blank = finish(read_rows(name, [], options))
    frames = (frame for rows in found for frame in rows.spill.frames())
    if not any(rows.spill.files for rows in found):
        return pl.concat([blank, *frames], how="diagonal").to_arrow()
    batches = (batch for frame in frames for batch in frame.select(blank.columns).to_arrow().to_batches())
    return pa.RecordBatchReader.from_batches(blank.to_arrow().schema, batches)


def is_given(build: Build, name: InputName) -> bool:
    """Whether anything could give the input rows, or an error."""
    if name in build.given_as_models:
        return True
    try:
        return bool(_sources(build, name) or (name == "label_corrections" and _stored_rounds(build)))
    except NotemartError:
        return True


def _origins(build: Build, name: InputName, model: DuckDBPyRelation | None) -> list[_Origin]:
    without_mapping, folder = Source.model_validate(name), build.data_folder
    origins = []
    if name not in build.given_as_models:
        for source in _sources(build, name):
            given = source, folder, CONTRACTS[name].columns
            origin = _Origin(source, partial(source_pieces, *given), partial(source_table, *given))
            origins.append(
                replace(origin, prepared=partial(with_listed_types, folder=folder)) if source.from_ else origin
            )
    elif model is not None:
        options = build.study.files.get(name, File())
        pieces = partial(relation_pieces, f"the model of notemart_{name}", model, options, keeps_lists=name == "codes")
        origins.append(_Origin(without_mapping, pieces, lambda: in_one_piece(pieces())))
    if name == "label_corrections":
        origins += [_Origin(without_mapping, list, partial(in_one_piece, [table])) for table in _stored_rounds(build)]
    return origins


def _sources(build: Build, name: InputName) -> list[Source]:
    """Those that the study lists, or else the file of the input's name, or else a data folder of notes."""
    if name in build.study.inputs:
        return [source for source in build.study.inputs[name] if not is_passed_over(source, build.data_folder)]
    if name in build.study.files or find_file(build.data, name):
        return [Source.model_validate(name)]
    for unread in build.data.glob(f"{name}.*"):
        if unread.suffix.lower() != ".txt" or not holds_only_reports(build.data):
            raise format_not_read(unread)
    if name == "notes" and not build.study.inputs and not build.given_as_models and holds_only_reports(build.data):
        return [Source.model_validate(str(build.data))]
    return []


def _reading_options(build: Build) -> ReadingOptions:
    tasks = build.study.tasks
    return ReadingOptions(
        time_zone=build.study.time_zone,
        has_tasks=bool(tasks),
        continuous_tasks=[name for name, task in tasks.items() if task.kind == "continuous"],
        attributes=build.plan.attributes_named(),
        numeric_attributes=build.plan.numeric_attributes(),
        cases_name_patients=cache(partial(_cases_name_patients, build)),
        has_predictions=any(task.purpose == "prediction" for task in tasks.values()),
        offsets=build.study.offsets.unit if build.study.offsets else None,
        staged_names=STAGED_NAMES if build.study.kdigo else (),
        report_fields={
            name: field.classes
            for reports in build.study.reports.values()
            for name, field in reports.type.columns.items()
        },
    )


def _cases_name_patients(build: Build) -> bool:
    options = _reading_options(build)
    return any(
        "patient_id" in origin.source.columns
        or "patient_id" in unmapped_headings("cases", origin.source, origin.whole(), options)
        for origin in _origins(build, "cases", None)
    )


def _stored_rounds(build: Build) -> list[Table]:
    tasks = build.study.tasks.items()
    class_names = {name: dict(zip(task.labels, task.classes, strict=True)) for name, task in tasks if task.classes}
    return stored_rounds(build.out, class_names)
