"""`notemart build`: runs the dbt models that a study needs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from notemart.core.errors import NotemartError
from notemart.core.files import private_folder
from notemart.core.progress import say
from notemart.core.runtime import sql_memory
from notemart.publishing.publication import MANIFEST
from notemart.publishing.summary import summary
from notemart.runner.command import BuildCommand
from notemart.runner.dry_run import dry_run_summary
from notemart.runner.invocation import Dbt
from notemart.runner.last_build import LastBuild
from notemart.runner.log import BuildLog
from notemart.runner.selection import absent_parts, create_empty_tables, unneeded_tables
from notemart.runner.warehouse import (
    OUTGOING_TEXTS,
    discard_leftovers,
    discard_unfinished,
    keep_warehouse,
    last_good,
    start_warehouse,
)
from notemart.steps.build import Build
from notemart.steps.earlier_rounds import bind_earlier_rounds
from notemart.steps.start import start_build
from notemart.study.loading import find_study

UNCHANGED = "Nothing has changed since the last build, so its publication stands. To build anyway, add --force."
WHOLE_PROJECT = "package:notemart"
UP_TO_SENDING = "+notemart__outgoing_texts"


@contextmanager
def alone_in(out: Path) -> Iterator[Path]:
    """Yields the work folder, while no other command works in this output folder."""
    work = private_folder(private_folder(out) / "work")
    try:
        lock = FileLock(work / "build.lock").acquire(timeout=0)
    except Timeout:
        raise NotemartError(f"Another build is running in {out}.") from None
    with lock:
        yield work


def build_study(
    study: str, data: str, out: Path, switched_on: Sequence[str], *, dry_run: bool, force: bool, verbose: bool
) -> str:
    """Returns what is left to tell the user."""
    study_file = find_study(study)
    with alone_in(out.expanduser().resolve()) as work:
        build = start_build(study, data, str(out), switched_on)
        bind_earlier_rounds(build.out, build.study, last_good(work))
        if dry_run:
            return _Run(build, study_file, switched_on, verbose).dry_run()
        last_build = LastBuild(build, list(switched_on))
        if not force and last_build.is_up_to_date():
            discard_leftovers(work)
            return f"{UNCHANGED}\n{summary(build.out)}"
        last_build.forget()
        _Run(build, study_file, switched_on, verbose).publish()
        last_build.record()
        BuildCommand(study, data, list(switched_on), str(Path.cwd())).record(build.out)
        return ""


class _Run:
    """One call of dbt, in a new warehouse."""

    def __init__(self, build: Build, study_file: Path, switched_on: Sequence[str], verbose: bool) -> None:
        self.build, self.verbose = build, verbose
        self.work = build.out / "work"
        self.warehouse = start_warehouse(self.work)
        self.study_settings = {
            "study": str(study_file),
            "data": str(build.data),
            "out": str(build.out),
            "switched_on": " ".join(switched_on),
            "own_warehouse": str(self.warehouse),
        }

    def publish(self) -> None:
        earlier = _published_at(self.build.out)
        failures = self._build(WHOLE_PROJECT)
        if failures and _published_at(self.build.out) == earlier:
            raise self._error(failures, has_published=False)
        # Freezing can still fail once the marts are published. The warehouse goes with the marts.
        keep_warehouse(self.work)
        discard_leftovers(self.work)
        if failures:
            raise self._error(failures, has_published=True)

    def dry_run(self) -> str:
        if failures := self._build(UP_TO_SENDING):
            raise self._error(failures, has_published=False)
        outgoing = dry_run_summary(self.build.plan, self.warehouse, self.work / OUTGOING_TEXTS)
        discard_unfinished(self.work)
        return outgoing

    def _build(self, selection: str) -> list[str]:
        failures = self._run_dbt(selection, sql_memory())
        # A few kinds of query cannot work on disk. The cache spares the second run whatever was costly.
        if any("Out of Memory" in failure for failure in failures) and not os.environ.get("NOTEMART_SQL_MEMORY"):
            say("A query needs more memory than a build usually takes, so the build starts again with all of it.")
            start_warehouse(self.work)
            failures = self._run_dbt(selection, memory="80%")
        return failures

    def _run_dbt(self, selection: str, memory: str) -> list[str]:
        with (private_folder(self.work / "logs") / "dbt.log").open("w", encoding="utf-8") as file:
            dbt = Dbt(self.warehouse, self.work, BuildLog(file, self.verbose), memory)
            unneeded = unneeded_tables(dbt.manifest.nodes, absent_parts(self.build))
            create_empty_tables(self.warehouse, unneeded)
            return dbt.run(self.study_settings, selection, left_out=unneeded)

    def _error(self, failures: list[str], has_published: bool) -> NotemartError:
        where = f"dbt's log is in {self.work / 'logs'}."
        if not has_published:
            where = f"Nothing was published. {where} The tables built so far are in {self.warehouse}."
        return NotemartError("\n".join([*failures, where]))


def _published_at(out: Path) -> int | None:
    manifest = out / "current" / MANIFEST
    return manifest.stat().st_mtime_ns if manifest.exists() else None
