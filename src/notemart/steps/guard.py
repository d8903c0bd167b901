"""What surrounds each of the package's Python models. The macro `py_script_comment` applies it."""

import os
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa

from notemart.core.errors import NotemartError
from notemart.core.privacy import LEFT_OUT
from notemart.core.progress import say
from notemart.steps.build import Build
from notemart.study.schema import Study

Model = Callable[[Any, duckdb.DuckDBPyConnection], Any]

# These speak of the machine or of a query. Any other message may quote a cell or a note.
HARMLESS_ERRORS = (
    ImportError,
    MemoryError,
    duckdb.BinderException,
    duckdb.CatalogException,
    duckdb.IOException,
    duckdb.OutOfMemoryException,
)


def guarded(model: Model, is_empty_run: bool) -> Model:
    """The model, with errors that are fit for dbt's log, and with no work to do under `dbt build --empty`."""

    def run(dbt: Any, session: duckdb.DuckDBPyConnection) -> Any:
        dbt.is_empty_run = is_empty_run
        try:
            rows = _on_blank_study(model, dbt, session) if is_empty_run else model(dbt, session)
            # Handed an Arrow table, dbt-duckdb imports pandas, which costs more than most models do.
            return session.from_arrow(rows) if isinstance(rows, pa.Table | pa.RecordBatchReader) else rows
        except Exception as error:
            message = safe_message(error)
        # Raised outside the handler, because dbt also logs every error that led to this one.
        raise NotemartError(message)

    return run


def safe_message(error: Exception) -> str:
    """What can be said of an error without quoting the data."""
    if os.environ.get("NOTEMART_SHOW_ERRORS"):
        say("".join(traceback.format_exception(error)))
    if isinstance(error, NotemartError):
        return str(error)
    if isinstance(error, HARMLESS_ERRORS) or (isinstance(error, OSError) and error.errno):
        return f"{type(error).__name__}: {error}"
    places = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
    return (
        f"An unexpected {type(error).__name__}, at {' > '.join(places[1:])}. {LEFT_OUT} "
        "Set NOTEMART_SHOW_ERRORS=1 to see it on the console."
    )


def _on_blank_study(model: Model, dbt: Any, session: duckdb.DuckDBPyConnection) -> Any:
    """dbt does not empty a Python model's inputs. A study that asks for nothing gives each table its columns.

    Its folders are temporary, so the run cannot touch a real file, cache, publication or frozen model.
    """
    with TemporaryDirectory() as folder:
        blank = Build(Study(name="blank"), Path(folder), Path(folder))
        dbt.ref = partial(_blank_if_study, dbt.ref, session.from_arrow(blank.to_row()))
        return model(dbt, session)


def _blank_if_study(
    ref: Callable[[str], duckdb.DuckDBPyRelation], blank: duckdb.DuckDBPyRelation, name: str
) -> duckdb.DuckDBPyRelation:
    """Several models pass on the study's row, so it is known by its columns."""
    relation = ref(name)
    return blank if {"settings", "out_dir"} <= set(relation.columns) else relation
