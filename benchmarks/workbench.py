"""The workbench on 100,000 notes of about 3 kB, through its real server: start-up, charts, searches and memory.

Usage: python benchmarks/workbench.py DATA FOLDER, where DATA holds the folder mtsamples.

The notes are SYNTHETIC: each joins three random passages of MTSamples. FOLDER keeps them and their build for the next
run, which starts by deleting FOLDER's samples. A time runs from the request to the last byte of the page's markup.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import numpy as np
import polars as pl
import psutil
from builds import build
from made_inputs import long_notes
from timing import timed

NOTES, NOTES_OF_A_CASE = 100_000, 4
VERDICTS = 30
SECONDS_TO_READ = 0.3  # a chart: as fast as the page takes keys
STUDY = """
version: 2
name: workbench
synthetic: true
rules:
  heart_failure: {terms: [heart failure, chf]}
tasks:
  heart_failure: {purpose: phenotype}
models:
  keywords: {rule: heart_failure}
"""
SEARCHES = {
    "rare": {"terms": "sarcoidosis"},
    "common": {"terms": "pain"},
    "in every note": {"terms": "the"},
    "phrases": {"terms": "heart failure, chf, heart ... enlarged, cardiomyopath*"},
    "fuzzy": {"terms": "hypertension, diabetes", "fuzzy": "on"},
}
NOTEMART = [sys.executable, "-m", "notemart.cli"]


def write_study(data: Path, folder: Path) -> None:
    notes = long_notes(data, NOTES).to_frame().with_row_index("note_id")
    notes = notes.with_columns(case_id=pl.col("note_id") // NOTES_OF_A_CASE)
    (folder / "data").mkdir(parents=True, exist_ok=True)
    notes.write_parquet(folder / "data/notes.parquet")
    notes.select("case_id", patient_id="case_id").unique().write_parquet(folder / "data/cases.parquet")
    (folder / "study.yml").write_text(STUDY)


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = psutil.Process(process.pid)
        self.origin, self.token = process.stdout.readline().strip().split("/?")

    def post(self, path: str, **fields: str) -> str:
        address = f"{self.origin}{path}?{self.token}&reviewer=benchmark"
        with build_opener(ProxyHandler({})).open(address, urlencode(fields).encode()) as response:
            return response.read().decode()

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def measure(self, name: str, path: str, **fields: str) -> str:
        """The CPU time is the whole server's, with whatever it does in the background."""
        cpu_before = self.cpu_seconds()
        seconds, page = timed(lambda: self.post(path, **fields))
        found = "".join(re.findall(r"The words are (in [\d,]+)", page))
        print(f"{name}: {seconds:.2f} s, {self.cpu_seconds() - cpu_before:.2f} CPU-s {found}", flush=True)
        return page

    def review(self, name: str, queue: str, goes_on: Callable[[int], bool] = lambda read: read < VERDICTS) -> None:
        """A chart with a highlight is a yes. Each time covers storing the verdict and giving the next chart."""
        path, cpu_before, times = f"/review/heart_failure/{queue}", self.cpu_seconds(), []
        first, page = timed(lambda: self.post(f"{path}/next"))
        while goes_on(len(times)):
            time.sleep(SECONDS_TO_READ)
            fields = dict(re.findall(r'name="(sample|case_id)" value="([^"]*)"', page))
            start = time.perf_counter()
            page = self.post(f"{path}/verdict", **fields, value=str(int("<mark" in page)))
            times.append(time.perf_counter() - start)
        print(
            f"{name}: first chart {first:.3f} s; the next {len(times)}, median {np.median(times):.3f} s and slowest "
            f"{max(times):.3f} s; {(self.cpu_seconds() - cpu_before) / len(times):.2f} CPU-s each",
            flush=True,
        )

    def report(self, moment: str) -> None:
        memory, load = self.process.memory_info().rss / 1e9, psutil.getloadavg()[0]
        print(f"{moment}: {memory:.2f} GB, {self.cpu_seconds():.1f} CPU-s so far, load {load:.1f}", flush=True)


@contextmanager
def serving(out: Path) -> Iterator[Server]:
    with subprocess.Popen([*NOTEMART, "serve", "--out", out], stdout=subprocess.PIPE, text=True) as process:
        try:
            seconds, server = timed(lambda: Server(process))
            server.report(f"started in {seconds:.1f} s")
            yield server
        finally:
            process.terminate()


def command(name: str, work: Callable[[], object]) -> None:
    cpu_before = sum(os.times()[2:4])
    seconds, _ = timed(work)
    print(f"{name}: {seconds:.0f} s, {sum(os.times()[2:4]) - cpu_before:.0f} CPU-s", flush=True)


def measure_server(server: Server) -> None:
    started = time.perf_counter()
    page = server.measure("first search", "/search/results", **SEARCHES["common"])
    note = {"note_id": re.findall(r'data-action="open" value="([^"]*)"', page)[0], **SEARCHES["common"]}
    server.measure("first fuzzy search", "/search/results", **SEARCHES["fuzzy"])
    server.review("validation, while the notes are being indexed", "validation", lambda read: read < 5)
    server.review("training, while the notes are being indexed", "training", lambda read: read < 5)
    server.post("/search/similar", **note)
    server.report(f"similar notes were ready {time.perf_counter() - started:.0f} s after the start")

    server.review("training", "training")
    server.review("validation", "validation")
    for name, fields in SEARCHES.items():
        server.measure(f"search, {name}", "/search/results", **fields)
    server.measure("suggestions", "/search/suggestions", **SEARCHES["phrases"])
    server.measure("whole note", "/search/note", **note)
    server.measure("similar notes", "/search/similar", **note)
    server.report("after the searches")
    with ThreadPoolExecutor(1) as other_tab:
        count = other_tab.submit(server.measure, "exact count, phrases", "/search/count", **SEARCHES["phrases"])
        server.review("validation, during that count", "validation", lambda read: not count.done() and read < VERDICTS)
    for term in ("cough", "fever", "edema", "nausea", "incision", "anesthesia", "history", "blood"):
        server.post("/search/results", terms=term)
    server.report("after eight more searches")
    second_draw = {"sample": "heart_failure-2", "number": "1", "size": "200", "new": "on"}
    server.measure("drawing a new sample of 200", "/sample/heart_failure/draw", **second_draw)


def main(data: Path, folder: Path) -> None:
    out = folder / "out"
    shutil.rmtree(out / "samples", ignore_errors=True)
    if not (folder / "study.yml").exists():
        write_study(data, folder)
    if not (out / "current").exists():
        command("build", lambda: build(folder / "study.yml", folder / "data", out))
    draw = [*NOTEMART, "review", "sample", "heart_failure", "--size", "200", "--out", out]
    command("drawing 200 charts", lambda: subprocess.run(draw, check=True, stdout=subprocess.DEVNULL))
    with serving(out) as server:
        measure_server(server)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
