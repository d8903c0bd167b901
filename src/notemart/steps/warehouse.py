"""Opens the warehouse of a finished build, for the commands that read it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from notemart.core.errors import NotemartError


@contextmanager
def opened(warehouse: Path) -> Iterator[DuckDBPyConnection]:
    if not warehouse.is_file():
        raise NotemartError(f"{warehouse} does not exist. Build the study first, or name its output folder with --out.")
    try:
        with duckdb.connect(warehouse, read_only=True) as connection:
            connection.execute("set enable_progress_bar = false")  # it would come first in a command's output
            yield connection
    except (duckdb.IOException, duckdb.CatalogException):
        raise NotemartError(f"{warehouse} is in use, or holds no finished build. Build the study first.") from None
    except duckdb.BinderException as error:
        raise NotemartError(f"{warehouse} was built by another release. Build the study again.") from error


def output_folder(warehouse: Path) -> Path:
    """Where its build looks for samples, verdicts and corrections."""
    with opened(warehouse) as connection:
        return Path(connection.sql("select out_dir from notemart__study").pl().item())
