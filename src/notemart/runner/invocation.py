"""Calls dbt in this process."""

import gc
import os
import pickle
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from notemart.core.cache import fingerprint
from notemart.core.errors import NotemartError
from notemart.core.files import written_whole
from notemart.core.project import PROJECT_DIR
from notemart.runner.fingerprints import dbt_project_fingerprint
from notemart.runner.log import BuildLog, without_cells

STUDY_MODEL = "model.notemart.notemart__study"
LEFT_OUT_TAG = "left_out"
NEW_RELATIONS = {"table": "notemart_new_table", "view": "notemart_new_view"}  # in macros/new_relations.sql
# dbt's own log and run_results.json copy DuckDB's errors, with the cells that they quote.
SILENT = ("--log-level", "none", "--log-level-file", "none", "--no-write-json", "--no-use-colors")


class Dbt:
    """The parsed project, ready to run once in a new warehouse."""

    def __init__(self, warehouse: Path, work: Path, log: BuildLog, memory: str) -> None:
        self.work, self.log = work, log
        os.environ["NOTEMART_WAREHOUSE"] = str(warehouse)
        os.environ["NOTEMART_WAREHOUSE_MEMORY"] = memory
        with _without_garbage_collection():
            from dbt.cli.main import dbtRunner

            self.runner = dbtRunner(callbacks=[log.record])
            self.manifest = self.runner.manifest = self._parsed_project()

    def run(self, study_settings: Mapping[str, str], selection: str, left_out: Container[str]) -> list[str]:
        """Returns what went wrong. `study_settings` take the place of those that the study's model has from vars.

        dbt's tests are not run. They only repeat the checks, which stop a run by themselves.
        """
        self.manifest.nodes[STUDY_MODEL].config.meta.update(study_settings)
        for node in self.manifest.nodes.values():
            node.config.materialized = NEW_RELATIONS.get(node.config.materialized, node.config.materialized)
            if node.name in left_out:
                node.tags.append(LEFT_OUT_TAG)  # dbt finds one tag far sooner than a hundred names
        (self.work / "target" / "run_results.json").unlink(missing_ok=True)  # an earlier release wrote it
        try:
            outcome = self._invoke(
                "run", "--no-populate-cache", "--select", selection, "--exclude", f"tag:{LEFT_OUT_TAG}"
            )
        finally:
            _close_warehouse()
        if outcome.success:
            return []
        errors = [_cause(result.message) for result in outcome.result or [] if result.status == "error"]
        return list(dict.fromkeys(errors)) or [without_cells(str(outcome.exception))]

    def _parsed_project(self) -> Any:
        """dbt would parse again for each output folder and each change of a var. Given no var, one parse serves all.

        It is kept in the account's own cache, or else in the output folder, and holds nothing of any study. dbt runs
        the code in a manifest, so a pickle of one is trusted no further than dbt's own file would be.
        """
        installation = fingerprint(str(PROJECT_DIR))[:16]
        name = f"{installation}-{dbt_project_fingerprint()}.pickle"
        places = [folder / name for folder in (*_account_cache(), self.work / "target")]
        for path in places:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                return pickle.loads(path.read_bytes())
        outcome = self._invoke("parse", "--no-partial-parse")
        if not outcome.success:
            raise NotemartError(f"dbt cannot parse the project in {PROJECT_DIR}: {outcome.exception}")
        for path in places:
            with suppress(OSError):
                for outdated in path.parent.glob(f"{installation}-*.pickle"):
                    outdated.unlink(missing_ok=True)
                with written_whole(path) as partial:
                    partial.write_bytes(pickle.dumps(outcome.result))
                break
        return outcome.result

    def _invoke(self, *command: str) -> Any:
        paths = {
            "--project-dir": PROJECT_DIR,
            "--profiles-dir": PROJECT_DIR,
            "--target-path": self.work / "target",
            "--log-path": self.work / "logs",
        }
        return self.runner.invoke([*command, *SILENT, *(str(word) for pair in paths.items() for word in pair)])


def _account_cache() -> list[Path]:
    """The account's cache folder, or no folder for a service account without a home."""
    with suppress(RuntimeError):
        if (folder := user_cache_path("notemart")).is_absolute():
            return [folder]
    return []


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """dbt's modules and manifest are a million objects that stay until the end. Collections would walk them in vain."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _close_warehouse() -> None:
    """dbt-duckdb keeps its connection until the process ends."""
    from dbt.adapters.duckdb import DuckDBConnectionManager

    with suppress(Exception):  # it has no narrower error for a connection that was never opened
        DuckDBConnectionManager.env().close()


def _cause(message: str) -> str:
    """Our own message, without the traceback that dbt wraps around it."""
    message = without_cells(message)
    own = re.search(r"NotemartError: (.*)|(No space left on device|File too large)", message, re.DOTALL)
    if not own:
        return message
    return "\n".join(line.strip() for line in (own[1] or own[2]).strip().splitlines())
