"""Runs `notemart` or `dbt` in a process of its own, forked from one that has already imported the slow libraries.

Those imports are a third of a small build, and more with an embedder. The tests of the manual, of the wheel and of
what a build imports start the real program.
"""

import gc
import multiprocessing
import os
import sys
import tempfile
from importlib.metadata import entry_points
from pathlib import Path

# polars and DuckDB's connections are not among them, since a fork would lose their threads.
SLOW_IMPORTS = [
    "notemart.core.runtime",  # first, as it sets the libraries' switches
    "dbt.cli.main",
    "dbt.task.build",
    "dbt.adapters.duckdb",
    "great_expectations",
    "matplotlib.figure",
    "matplotlib.backends.backend_svg",
    "scipy.stats",
    "sklearn.linear_model",
    "sklearn.svm",
    "sentence_transformers",
]

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(SLOW_IMPORTS)


def run_forked(program, arguments, env, cwd):
    """The exit code, and all that was printed."""
    with tempfile.TemporaryDirectory() as folder:
        printed = [Path(folder, name) for name in ("stdout", "stderr")]
        process = processes.Process(target=_main, args=(program, arguments, env, cwd, printed))
        process.start()
        process.join()
        return process.exitcode, "".join(path.read_text(encoding="utf-8") for path in printed)


def _main(program, arguments, env, cwd, printed):
    gc.freeze()  # a collection would copy every page that it walks
    for stream, path in zip((sys.stdout, sys.stderr), printed, strict=True):
        with path.open("w") as file:
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv = [program, *arguments]
    sys.exit(entry_points(group="console_scripts")[program].load()())
