"""The rules give the same rows in other processes as in this one."""

import os

import polars as pl
import pytest
from distributed import LocalCluster
from support import build_of

from notemart.core import text_store, workers
from notemart.rules.corpus import Corpus
from notemart.rules.settings import Rule
from notemart.steps.extractions import methods_at_work

TEXTS = pl.Series("text", [f"No gout. LVEF {40 + number}%. <b>Fever</b> on day {number}." for number in range(12)])
RULES = [Rule(terms="gout"), Rule(terms="fever", fuzzy=True)]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(text_store, "BYTES_IN_A_BATCH", 1000)


def read(folder, scheduler=None):
    cluster = f'scheduler: "{scheduler}"\nprivacy: {{allowed_hosts: 127.0.0.1}}' if scheduler else ""
    build = build_of(folder, f"reports: {{echo: echo}}\n{cluster}")
    method, context = next(methods_at_work(build))
    found = Corpus(TEXTS.to_frame(), build.cache, build.scheduler).mentions_by_text(RULES)
    found.append(method.rows(context, "rules", context.rules, TEXTS))
    assert all(rows["text_hash"].n_unique() == len(TEXTS) for rows in found)
    return [rows.rows() for rows in found]


def test_a_long_job_moves_to_other_processes_and_keeps_its_order(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 2)

    def run():
        numbers, processes = zip(*workers.in_processes(lambda number: (number, os.getpid()), range(9)), strict=True)
        assert numbers == tuple(range(9))
        return set(processes)

    assert run() == {os.getpid()}
    monkeypatch.setattr(workers, "SECONDS_ALONE", -1)
    assert run() - {os.getpid()}


def test_rules_give_the_same_rows_on_all_cores_and_on_a_cluster(tmp_path, monkeypatch, small_batches):
    alone = read(tmp_path / "alone")
    monkeypatch.setattr(workers, "SECONDS_ALONE", -1)
    assert read(tmp_path / "cores") == alone
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        # Only a worker can still read.
        monkeypatch.delattr("notemart.extraction.rules.Rules.mentions")
        monkeypatch.delattr("notemart.rules.terms.TermFinder.mentions")
        assert read(tmp_path / "cluster", cluster.scheduler_address) == alone
