"""A build has nothing to do only if all that it reads and writes is as the last good build left it."""

import os
import shutil

import duckdb
import polars as pl
import pytest
from support import write

from notemart.extraction.mentions import no_answer
from notemart.pretrained import hub
from notemart.runner import fingerprints, last_build
from notemart.runner.last_build import LastBuild
from notemart.steps.start import start_build

STUDY = """
include: common.yml
files: {letters: ../elsewhere/Letters.csv}
inputs:
  notes: [letters, reports]
  cases: {select: 'select * from "ward/stays"'}
privacy: {names_file: names.txt}
embedders: {words: {vectors_file: vectors.txt}}
quality: {suites: {suite.json: cases}}
rules: {effusion: {terms: effusion}}
tasks: {sick: {purpose: phenotype}}
models: {rule: {rule: effusion, enabled: false}}
"""
READ = [
    "data/reports/2020/a.txt",
    "data/ward/stays.csv",
    "data/names.txt",
    "data/vectors.txt",
    "data/suite.json",
    "data/Labels.csv.gz",
    "elsewhere/Letters.csv",
    "data/out/corrections/v1/round-001.csv",
    "data/out/samples/v1/sick-1/draw-001/drawn.csv",
    "data/out/samples/v1/verdicts.jsonl",
]
WRITTEN = [
    "data/out/current/marts.duckdb",
    "data/out/current/report.html",
    "data/out/frozen/first/model.json",
    "data/out/models/student/notemart.json",
]


def put(path, text="one"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


class Folder:
    """A study with its output folder inside its data folder. Stand-ins take the place of what dbt would write."""

    def __init__(self, root):
        self.root, self.data, self.out = root, root / "data", root / "data" / "out"

    def start(self, *switched_on):
        build = start_build(str(self.root / "study.yml"), str(self.data), str(self.out), switched_on)
        return LastBuild(build, list(switched_on))

    def finish(self, started, notices=(), dropped_because=()):
        for name in WRITTEN:
            put(self.root / name)
        put(self.out / "current/publication.json", '{"study": "study"}')
        (marts := self.out / "current/parquet").mkdir(exist_ok=True)
        pl.Series("subject", notices, pl.String).to_frame().write_parquet(marts / "notices.parquet")
        reasons = pl.Series("dropped_because", dropped_because, pl.String)
        reasons.to_frame().write_parquet(marts / "generated_reports.parquet")
        put(self.out / "work/build.lock", "")
        with duckdb.connect(self.out / "work/warehouse.duckdb") as warehouse:
            settings = self.start().settings
            warehouse.execute("create or replace table notemart__study as select ? as settings", [settings])
        started.build.cache.finish_build()
        started.forget()
        started.record()

    def build(self, **results):
        self.finish(self.start(), **results)

    def is_up_to_date(self, *switched_on):
        return self.start(*switched_on).is_up_to_date()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    resolved = {}
    for module in (hub, last_build):
        monkeypatch.setattr(module, "RESOLVED", resolved)
    write(tmp_path, study=STUDY)
    put(tmp_path / "common.yml", "seed: 1")
    for name in READ:
        put(tmp_path / name)
    built = Folder(tmp_path)
    built.build()
    assert built.is_up_to_date()
    return built


def test_the_same_content_and_unread_files_change_nothing(folder):
    for name in [*READ, "data/review.xlsx", "elsewhere/other.csv"]:
        put(folder.root / name)
    put(folder.root / "study.yml", f"# A comment.\n{STUDY}")
    assert folder.is_up_to_date()


def test_any_file_counts_when_edited_at_the_same_size_and_time_or_deleted(folder):
    for path in (folder.root / name for name in READ + WRITTEN):
        before = path.stat()
        path.write_text("two")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert not folder.is_up_to_date(), path
        path.unlink()
        assert not folder.is_up_to_date(), path
        put(path)
    assert folder.is_up_to_date()


def test_a_new_file_counts(folder):
    for name in ("reports/2021/b.txt", "codes.parquet", "measurements.sav", "out/corrections/v1/round-002.csv"):
        put(folder.data / name)
        assert not folder.is_up_to_date(), name
        (folder.data / name).unlink()


@pytest.mark.parametrize("study", ["{}", "inputs: {notes: .}"])
def test_a_data_folder_of_notes_counts_whole_but_for_the_output_in_it(folder, study):
    (folder.data / "Labels.csv.gz").unlink()
    put(folder.root / "study.yml", study)
    folder.build()
    assert folder.is_up_to_date()
    put(folder.data / "new/c.txt")
    assert not folder.is_up_to_date()


def test_the_study_its_includes_and_its_switches_count(folder):
    assert not folder.is_up_to_date("rule")
    put(folder.root / "common.yml", "seed: 2")
    assert not folder.is_up_to_date()


@pytest.mark.parametrize("lost", ["work/warehouse.duckdb", "work/last_build.json", "cache"])
def test_a_lost_warehouse_record_or_cache_counts(folder, lost):
    shutil.move(folder.out / lost, folder.root / "lost")
    assert not folder.is_up_to_date()


def test_an_edited_checkout_counts(folder, monkeypatch):
    monkeypatch.setattr(fingerprints, "PROJECT_DIR", folder.root / "project")
    put(folder.root / "project/models/a.sql", "select 1")
    folder.build()
    assert folder.is_up_to_date()
    put(folder.root / "project/models/a.sql", "select 2")
    assert not folder.is_up_to_date()


def test_another_version_of_a_library_counts(folder, monkeypatch):
    (folder.root / "site/polars-99.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(folder.root / "site")
    assert not folder.is_up_to_date()


def test_a_local_model_counts(folder):
    put(folder.root / "model/weights")
    hub.resolve_model(str(folder.root / "model"), None)
    folder.build()
    assert folder.is_up_to_date()
    put(folder.root / "model/weights", "two")
    assert not folder.is_up_to_date()


def test_a_hub_models_new_commit_counts(folder, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(folder.root / "hub"))

    def download(commit):
        put(folder.root / "hub/models--someone--model/refs/main", commit)
        put(folder.root / f"hub/models--someone--model/snapshots/{commit}/config.json", "{}")

    download("a" * 40)
    hub.resolve_model("someone/model", None)
    folder.build()
    assert folder.is_up_to_date()
    download("b" * 40)
    assert not folder.is_up_to_date()


@pytest.mark.parametrize("results", [{"notices": ["llm"]}, {"dropped_because": [no_answer("it refused")]}])
def test_a_build_that_lacks_an_answer_is_repeated(folder, results):
    folder.build(**results)
    assert not folder.is_up_to_date()


@pytest.mark.parametrize("sql", ["current_date - 30", "now ()", "age(born_at)"])
def test_a_study_that_reads_the_clock_is_always_built(folder, sql):
    put(folder.root / "study.yml", f"inputs: {{cases: {{from: ward/stays, columns: {{days: '{sql}'}}}}}}")
    folder.build()
    assert not folder.is_up_to_date()


@pytest.mark.parametrize(("name", "edit"), [("data/names.txt", "Another name"), ("common.yml", "seed: 2")])
def test_an_edit_during_a_build_counts_even_if_it_is_undone(folder, name, edit):
    started, original = folder.start(), (folder.root / name).read_text()
    put(folder.root / name, edit)
    folder.finish(started)
    put(folder.root / name, original)
    assert not folder.is_up_to_date()
