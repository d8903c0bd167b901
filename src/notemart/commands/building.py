"""`notemart build`: a thin convenience over `dbt build`."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from notemart.cache import private_folder
from notemart.errors import NotemartError
from notemart.project import PROJECT_DIR
from notemart.services.dry_run import dry_run_summary
from notemart.start import start_build
from notemart.study.loading import find_study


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


def build_study(study: str, data: str, out: str, switched_on: Sequence[str], dry_run: bool, verbose: bool) -> str:
    study_file = find_study(study)
    with alone_in(Path(out).expanduser().resolve()) as work:
        build = start_build(study, data, out, switched_on)
        variables = {
            "notemart_study": str(study_file),
            "notemart_data": str(build.data),
            "notemart_out": str(build.out),
            "notemart_with": " ".join(switched_on),
        }
        published = (build.out / "current").resolve()
        failures = _dbt_build(work, variables, "+notemart__outgoing_texts" if dry_run else "package:notemart", verbose)
        if failures:
            outcome = "Nothing was published. " * (published == (build.out / "current").resolve())
            raise NotemartError("\n".join([*failures, f"{outcome}dbt's log is in {work / 'logs'}."]))
        return dry_run_summary(build.study, work) if dry_run else ""


def _dbt_build(work: Path, variables: dict[str, str], selection: str, verbose: bool) -> list[str]:
    """Run dbt, and return what went wrong."""
    from dbt.cli.main import dbtRunner

    failed_checks = []

    def on_event(event: Any) -> None:
        if event.info.name == "JinjaLogInfo" and event.data.msg.startswith("error: "):
            failed_checks.append(event.data.msg.removeprefix("error: "))

    # The warehouse is rebuilt whole. Starting afresh leaves no deleted note in it, and no damage from a killed run.
    for stale in work.glob("warehouse.duckdb*"):
        stale.unlink() if stale.is_file() else None
    os.environ["NOTEMART_WAREHOUSE"] = str(work / "warehouse.duckdb")
    settings = {
        "--project-dir": PROJECT_DIR,
        "--profiles-dir": PROJECT_DIR,
        "--target-path": work / "target",
        "--log-path": work / "logs",
        "--log-level": "info" if verbose else "none",
        "--select": selection,
        "--indirect-selection": "cautious",
        "--exclude-resource-type": "unit_test",
        "--vars": json.dumps(variables, ensure_ascii=False),
    }
    outcome = dbtRunner(callbacks=[on_event]).invoke(
        ["build", *(str(word) for pair in settings.items() for word in pair)]
    )
    if outcome.success:
        return []
    errors = [_cause(result.message) for result in outcome.result or [] if result.status == "error"]
    return list(dict.fromkeys(failed_checks + errors)) or [str(outcome.exception or "A dbt test failed.")]


def _cause(message: str) -> str:
    """Our own message, without the traceback that dbt wraps around it."""
    own = re.search(
        r"(?:NotemartError|Invalid Input Error): (.*)|(No space left on device|File too large)", message, re.DOTALL
    )
    return "\n".join(line.strip() for line in (own[1] or own[2]).strip().splitlines()) if own else message
