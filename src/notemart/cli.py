"""The command line: a thin convenience over `dbt build`."""

import argparse
import json
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from notemart import __version__
from notemart.cache import private_folder
from notemart.errors import NotemartError
from notemart.labels.review import export_queue, import_verdicts
from notemart.progress import say
from notemart.project import PROJECT_DIR
from notemart.services.dry_run import dry_run_summary
from notemart.start import start_build
from notemart.study.loading import find_study


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="notemart", description="Clinical notes and codes to measured tables.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True)
    build = commands.add_parser("build", help="build a study and publish its marts")
    build.add_argument("study", help="a study file, or the name of a shipped study")
    build.add_argument("--data", default="", metavar="DIR", help="the folder that holds the study's files")
    build.add_argument("--out", default="out", metavar="DIR", help="where the marts and the cache go (default: out)")
    build.add_argument(
        "--with",
        dest="switched_on",
        action="append",
        default=[],
        metavar="NAME",
        help="switch on what the study has off",
    )
    build.add_argument("--dry-run", action="store_true", help="show what would be sent to services, and stop")
    build.add_argument("--verbose", action="store_true", help="show dbt's own output")
    build.set_defaults(command=_build)
    review = commands.add_parser("review", help="export doubtful labels as a sheet, or import its verdicts")
    review.add_argument("direction", choices=["export", "import"])
    review.add_argument("sheet", type=Path, help="an .xlsx file")
    review.add_argument("--out", type=Path, default="out", metavar="DIR", help="the study's output folder")
    review.add_argument("--top", type=int, metavar="N", help="export only the N most doubtful labels")
    review.add_argument("--warehouse", type=Path, metavar="FILE", help="the DuckDB file, after a plain dbt build")
    review.set_defaults(command=_review)
    options = parser.parse_args(arguments)
    os.umask(0o077)
    try:
        return options.command(options)
    except (NotemartError, OSError) as error:
        say(f"Error: {error}")
        return 1


def _build(options: argparse.Namespace) -> int:
    build = start_build(options.study, options.data, options.out, options.switched_on)
    work = private_folder(build.out / "work")
    variables = {
        "notemart_study": str(find_study(options.study)),
        "notemart_data": str(build.data),
        "notemart_out": str(build.out),
        "notemart_with": " ".join(options.switched_on),
    }
    try:
        with FileLock(work / "build.lock", timeout=0):
            selection = "+notemart__outgoing_texts" if options.dry_run else "package:notemart"
            failures = _dbt_build(work, variables, selection, options.verbose)
            if options.dry_run and not failures:
                print(dry_run_summary(build.study, work))
    except Timeout:
        raise NotemartError(f"Another build is running in {build.out}.") from None
    if failures:
        raise NotemartError("\n".join([*failures, f"Nothing was published. dbt's log is in {work / 'logs'}."]))
    return 0


def _review(options: argparse.Namespace) -> int:
    warehouse = options.warehouse or options.out / "work" / "warehouse.duckdb"
    if options.direction == "export":
        print(export_queue(warehouse, options.sheet, options.top))
    else:
        print(import_verdicts(warehouse, options.sheet, options.out))
    return 0


def _dbt_build(work: Path, variables: dict[str, str], selection: str, verbose: bool) -> list[str]:
    """Run dbt, and return what went wrong."""
    from dbt.cli.main import dbtRunner

    failed_checks = []

    def on_event(event: Any) -> None:
        if event.info.name == "JinjaLogInfo" and event.data.msg.startswith("error: "):
            failed_checks.append(event.data.msg.removeprefix("error: "))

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
    own = re.search(r"(?:NotemartError|Invalid Input Error): (.*)", message, re.DOTALL)
    return "\n".join(line.strip() for line in own[1].strip().splitlines()) if own else message


if __name__ == "__main__":
    sys.exit(main())
