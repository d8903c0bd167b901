"""Whatever stops a build, the last publication stays whole, and the next build gives the right marts."""

import os
import resource
import shutil
import subprocess
import sys
import time

import duckdb
import polars as pl
from support import BIN, MARKER, ROOT, Run, assert_same_marts, command, write

NO_NETWORK = """
import os, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os.write(2, f"a connection was tried: {arguments}".encode())
        os._exit(9)
sys.addaudithook(refuse)
"""


def started(folder, **settings):
    words = [BIN / "notemart", "build", folder / "study.yml", "--data", folder, "--out", folder / "out"]
    words += ["--force", "--verbose"]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **settings)


def leaks(out):
    """Files that are not meant to hold patient data, and hold the marker."""
    files = [*out.glob("work/logs/*"), *out.glob("work/target/**/*.*"), *out.glob("current/report.html")]
    assert len(files) > 20
    return [path for path in files if path.is_file() and MARKER.encode() in path.read_bytes()]


def test_killed_builds_a_second_build_a_full_disk_and_a_damaged_cache(small, rebuilt, tmp_path):
    current = tmp_path / "out" / "current"
    for stage in ("notemart__read_notes", "notemart__scores", "notemart__publication"):
        with started(tmp_path) as run:
            next(line for line in run.stdout if "START" in line and f"{stage} " in line)
            if stage == "notemart__read_notes":
                assert "Another build is running" in rebuilt(fails=True).output
            time.sleep(0.3)
            run.kill()
        assert pl.read_parquet(current / "parquet/predictions.parquet").equals(small.marts()["predictions"])
        assert Run(tmp_path / "out", 0, "").warehouse("from notemart__case_notes").height == 150

    # Writes fail at a size, as they do on a full disk.
    with started(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (6_000_000,) * 2)) as run:
        run.communicate()
    assert run.returncode and (current / "report.html").read_text().endswith("</html>")

    for number, path in enumerate(sorted(one for one in (tmp_path / "out/cache/v1").glob("*/**/*.*") if one.is_file())):
        if number % 2 or path.suffix == ".parquet":
            path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with duckdb.connect(current / "marts.duckdb", read_only=True) as reader:
        again = rebuilt()
        assert reader.sql("select cases from study_info").fetchall() == [(150,)]
    assert_same_marts(small, again)


def test_a_cold_build_as_on_windows_opens_no_connection_and_leaks_no_note(small, rebuilt, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(f"{NO_NETWORK}import windows; windows.refuse_as_windows()")
    shutil.copy(ROOT / "tests/python/windows.py", tmp_path / "site")
    (tmp_path / "out" / "cache").rename(tmp_path / "old cache")
    (tmp_path / "out" / "frozen").rename(tmp_path / "old frozen")
    run = rebuilt(env={"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])})
    assert not (run.out / "current").is_symlink() and (run.out / "frozen/first/model.json").exists()
    assert_same_marts(small, run)
    assert "Embedded 0" not in run.output and MARKER not in run.output and not leaks(run.out)


def test_a_failing_build_leaks_no_note(rebuilt, tmp_path):
    with (tmp_path / "study.yml").open("a") as study:
        study.write("inputs: {notes: {from: notes, columns: {written_at: 'cast(text as timestamp)'}}}")
    run = rebuilt(fails=True)
    assert "does not fit the query" in run.output and MARKER not in run.output and not leaks(run.out)
    assert f"Nothing was published. dbt's log is in {run.out / 'work/logs'}" in run.output
    log = (run.out / "work/logs/dbt.log").read_text(encoding="utf-8")
    assert "Failure in model notemart__read_notes" in log and "does not fit the query" in log


def test_pruning_removes_what_a_deleted_note_left(rebuilt, tmp_path):
    notes, cache = pl.read_csv(tmp_path / "notes.csv"), tmp_path / "out/cache/v1"
    notes.filter(~pl.col("text").str.contains(MARKER)).write_csv(tmp_path / "notes.csv")
    frozen, older = (tmp_path / "out/frozen/first/model.json").read_bytes(), set(cache.glob("fits/*"))
    run = rebuilt()
    assert "Pruned" in command(BIN / "notemart", "cache", "--prune", "--out", run.out, out=run.out).output
    assert set(pl.read_parquet(cache / "vectors/*/*.parquet")["text_hash"]) == set(
        run.warehouse("from notemart__documents")["text_hash"]
    )
    assert set(cache.glob("fits/*")) and not older <= set(cache.glob("fits/*"))
    assert (tmp_path / "out/frozen/first/model.json").read_bytes() == frozen


def test_a_build_that_runs_out_of_its_usual_memory_starts_again_with_more(tmp_path):
    write(tmp_path, study="rules: {gout: {terms: gout}}\ncohorts: gout", notes="note_id,text\n1,Gout.\n")
    program = "from notemart import cli; from notemart.core import runtime; runtime.SQL_BYTES_A_CORE = 9; cli.main()"
    words = "build", tmp_path / "study.yml", "--data", tmp_path, "--out", tmp_path / "out"
    run = command(sys.executable, "-c", program, *words, out=tmp_path / "out")
    assert "starts again" in run.output and run.mart("cohort_members").height == 1
