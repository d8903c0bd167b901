"""Each command and its options."""

import argparse
import atexit
import gc
import os
from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from notemart.cli.finding import find_terms
from notemart.cli.pruning import cache_summary
from notemart.core.durations import Duration
from notemart.core.errors import ERROR_PREFIX, NotemartError
from notemart.core.progress import say, show
from notemart.core.version import __version__
from notemart.runner.building import build_study
from notemart.runner.warehouse import last_good
from notemart.steps.warehouse import output_folder

DEFAULT_OUT = Path("out")


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    os.umask(0o077)
    gc.set_threshold(50_000)  # dbt and torch hold millions of objects, which frequent collections walk in vain
    atexit.register(gc.freeze)  # as would the last one
    try:
        if result := options.command(options):
            show(result)
    except (NotemartError, OSError) as error:
        say(f"{ERROR_PREFIX}{error}")
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="notemart", description="Clinical notes and codes to measured tables.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True)
    with_out = argparse.ArgumentParser(add_help=False)
    with_out.add_argument(
        "--out", type=Path, default=DEFAULT_OUT, metavar="DIR", help="the study's output folder (default: out)"
    )
    with_warehouse = argparse.ArgumentParser(add_help=False)
    with_warehouse.add_argument(
        "--out", type=Path, metavar="DIR", help="the study's output folder (default: out, or that of --warehouse)"
    )
    with_warehouse.add_argument(
        "--warehouse", type=Path, metavar="FILE", help="the DuckDB file, after a plain dbt build"
    )

    init = commands.add_parser("init", help="look at your files and write a first study")
    init.add_argument("study", type=Path, nargs="?", default="study.yml", help="the file to write (default: study.yml)")
    init.add_argument("--data", type=Path, default=".", metavar="DIR", help="the folder that holds your files")
    init.add_argument(
        "--outcome", action="append", default=[], metavar="NAME", help="a candidate, a column, or COLUMN=VALUE"
    )
    init.add_argument("--purpose", choices=["prediction", "phenotype"], help="a phenotype may read notes of any date")
    init.add_argument("--predict-at", type=_hours, metavar="TIME", help="the time after index_at, such as '24 hours'")
    init.add_argument(
        "--known-beforehand",
        action="append",
        default=[],
        metavar="NAME",
        help="an undated column or type of note that is always written before the prediction",
    )
    init.add_argument("--cases", metavar="TABLE", help="the table that has a row for each case")
    init.set_defaults(command=_init)

    build = commands.add_parser("build", parents=[with_out], help="build a study and publish its marts")
    build.add_argument("study", help="a study file, or the name of a shipped study")
    build.add_argument("--data", default="", metavar="DIR", help="the folder that holds the study's files")
    build.add_argument(
        "--with", dest="on", action="append", default=[], metavar="NAME", help="switch on what the study has off"
    )
    build.add_argument("--dry-run", action="store_true", help="show what would be sent to services, and stop")
    build.add_argument("--force", action="store_true", help="build even if nothing has changed")
    build.add_argument("--verbose", action="store_true", help="show dbt's log as it is written")
    build.set_defaults(command=_build)

    find = commands.add_parser(
        "find", parents=[with_warehouse], help="show how the last build's notes mention some terms, without a build"
    )
    find.add_argument(
        "terms", nargs="+", metavar="TERM", help="a word, a stem such as 'calcif*', or a phrase in quotes"
    )
    find.add_argument("--fuzzy", action="store_true", help="also match misspellings and plurals")
    find.add_argument("--any-language", action="store_true", help="also read notes that are not in English")
    find.add_argument("--unless", action="append", default=[], metavar="PHRASE", help="a phrase that does not count")
    find.add_argument("--note-type", action="append", default=[], metavar="TYPE", help="search only notes of this type")
    find.add_argument("--examples", type=int, default=3, metavar="N", help="examples of each assertion (default: 3)")
    find.set_defaults(command=_find)

    review = commands.add_parser(
        "review", parents=[with_warehouse], help="draw a validation sample, export doubtful labels, or import verdicts"
    )
    review.add_argument("action", choices=["sample", "export", "import"])
    review.add_argument(
        "subject", metavar="TASK|SHEET", help="the task or report type to sample, or the .xlsx file to export or import"
    )
    sampling = review.add_argument_group("sample")
    sampling.add_argument("--size", type=int, metavar="N", help="charts or reports to draw. A later draw adds N")
    sampling.add_argument("--sheet", type=Path, metavar="FILE", help="write the unread charts to this .xlsx file")
    sampling.add_argument("--new", action="store_true", help="start a new sample, as after editing a rule")
    sampling.add_argument("--dry-run", action="store_true", help="show the strata and the widths to expect, and stop")
    exporting, importing = review.add_argument_group("export"), review.add_argument_group("import")
    exporting.add_argument("--top", type=int, metavar="N", help="export only the N most doubtful labels")
    importing.add_argument("--reviewer", metavar="NAME", help="the reviewer of the rows that name none")
    review.set_defaults(command=_review)

    serve = commands.add_parser("serve", parents=[with_warehouse], help="search and review charts in your browser")
    serve.add_argument("--port", type=int, default=0, metavar="N", help="the port (default: any free one)")
    serve.set_defaults(command=_serve)

    cache = commands.add_parser("cache", parents=[with_out], help="show the cache's size")
    cache.add_argument("--prune", action="store_true", help="remove all that the last finished build does not need")
    cache.set_defaults(command=lambda given: cache_summary(given.out, given.prune))
    return parser


def _hours(given: str) -> float:
    try:
        return TypeAdapter(Duration).validate_python(given)
    except ValidationError as error:
        raise argparse.ArgumentTypeError(error.errors()[0]["msg"]) from None


def _init(given: argparse.Namespace) -> str:
    # Every other command starts sooner without these.
    from notemart.drafting.draft import Choices
    from notemart.drafting.first_study import write_first_study

    choices = Choices(given.outcome, given.purpose, given.cases, given.predict_at, given.known_beforehand)
    return write_first_study(given.data, given.study, choices)


def _build(given: argparse.Namespace) -> str:
    return build_study(
        given.study, given.data, given.out, given.on, dry_run=given.dry_run, force=given.force, verbose=given.verbose
    )


def _warehouse(given: argparse.Namespace) -> Path:
    return (given.warehouse or last_good(_out(given) / "work")).expanduser()


def _out(given: argparse.Namespace) -> Path:
    """A warehouse names its own folder, so that what is stored is where its next build looks."""
    if given.warehouse and not given.out:
        return output_folder(given.warehouse.expanduser())
    return (given.out or DEFAULT_OUT).expanduser()


def _find(given: argparse.Namespace) -> str:
    settings = {key: getattr(given, key) for key in ("terms", "unless", "fuzzy", "any_language")}
    return find_terms(_warehouse(given), settings, given.note_type, given.examples)


def _review(given: argparse.Namespace) -> str:
    warehouse = _warehouse(given)
    if given.action == "sample":
        from notemart.cli.sampling import sample_task  # every other command starts sooner without it

        return sample_task(warehouse, _out(given), given.subject, given.size, given.sheet, given.new, given.dry_run)
    if given.size is not None or given.sheet or given.new or given.dry_run:
        raise NotemartError("--size, --sheet, --new and --dry-run belong to `notemart review sample`.")
    from notemart.steps.review import export_queue, import_verdicts  # every other command starts sooner without it

    if given.action == "export":
        return export_queue(warehouse, Path(given.subject), given.top)
    return import_verdicts(warehouse, Path(given.subject), _out(given), given.reviewer)


def _serve(given: argparse.Namespace) -> None:
    from notemart.workbench.server import serve  # every other command starts sooner without it

    serve(_warehouse(given), _out(given).resolve(), given.port)
