"""What users stored with release 0.1.0 still opens, and gives the same scores. make_fixtures.py made the archives."""

import json
import re
import shutil
import tarfile
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from support import Run, build, build_of

from notemart.frozen.manifest import RULE_ENGINES
from notemart.steps.extractions import methods_at_work
from notemart.study.plan import Plan

STORED = Path(__file__).parent / "v1"
SCORES = ["task", "model", "class", "case_id", "label", "score", "predicted"]


def unpacked(folder, *archives):
    for name in archives:
        with tarfile.open(STORED / f"{name}.tar.xz") as archive:
            archive.extractall(folder)
    for study in STORED.glob("*.yml"):
        shutil.copy(study, folder)
    return folder


def assert_same_scores(found, stored):
    assert stored.height > 500
    assert_frame_equal(found.select(SCORES), stored.select(SCORES), check_row_order=False, abs_tol=1e-5)


@pytest.fixture(scope="module")
def nightly(tmp_path_factory):
    folder = unpacked(tmp_path_factory.mktemp("nightly"), "inputs", "models")
    return build("nightly.yml", "new_data", folder / "out", cwd=folder)


def test_frozen_models_of_every_kind_give_the_same_scores(nightly):
    stored = pl.read_parquet(nightly.out.parent / "frozen_predictions.parquet")
    assert stored["model"].n_unique() == 23
    assert_same_scores(nightly.mart("frozen_predictions"), stored)


def test_frozen_models_are_tested_for_drift_by_the_bins_that_they_stored(nightly):
    drift = nightly.mart("score_drift", period="all")
    assert drift["model"].n_unique() == 23
    assert drift["p_value"].is_between(0, 1).all() and drift["verdict"].null_count() == 0


def test_a_study_is_rebuilt_from_its_cache_and_corrections_over_its_publication(tmp_path):
    unpacked(tmp_path, "inputs", "models", "cache", "publication")
    published = Run(tmp_path / "out", 0, "")
    stored = {name: published.mart(name) for name in ("predictions", "label_review_rounds")}
    run = build("study.yml", "data", tmp_path / "out", cwd=tmp_path)
    assert set(re.findall(r"Embedded (\S+) text|(\S+) new fit", run.output)) == {("0", ""), ("", "0")}
    assert_same_scores(run.mart("predictions"), stored["predictions"])
    assert run.mart("label_review_rounds").equals(stored["label_review_rounds"])
    assert stored["label_review_rounds"]["n"].sum() == 3


def test_an_exported_student_opens_and_writes_the_same_answer(tmp_path, monkeypatch):
    monkeypatch.chdir(unpacked(tmp_path, "inputs", "models"))
    study = "reports: {scan: {type: {fields: {depth: {names: depth, range: [10, 99], unit: mm}}}}}"
    method, context = next(methods_at_work(build_of(tmp_path, study + "\nextractors: {own: {exported: student}}")))
    _, student = next(method.readers(context, []))
    assert student.model.answers(["depth mm today", "calm at home"], 4) == ["in in in in"] * 2


def test_the_build_says_which_frozen_models_read_rules_that_have_changed(nightly):
    assert re.findall(r"Rules of codes have changed since (\w+) was frozen", nightly.output) == ["codes"]
    changed_terms = re.findall(r"Rules of terms have changed since (\w+) was frozen", nightly.output)
    assert sorted(changed_terms) == ["cascade", "codes", "stack", "terms"]


@pytest.mark.parametrize(
    ("recorded", "expected"),
    [({}, ["planned", "hypothetical"]), ({"rule_engines": RULE_ENGINES}, ["planned"])],
)
def test_a_rule_that_was_frozen_with_its_own_ignoring_keeps_its_meaning(tmp_path, recorded, expected):
    path = unpacked(tmp_path, "models") / "out" / "frozen" / "terms" / "model.json"
    manifest = json.loads(path.read_bytes()) | recorded
    manifest["definitions"]["rules"]["failing"]["ignoring"] = ["planned"]
    path.write_text(json.dumps(manifest))
    study = build_of(tmp_path, "version: 2\nfrozen: {terms: out/frozen/terms}").study
    assert study.rules["failing"].ignoring == expected


def test_a_frozen_model_goes_on_without_its_embedders_saved_prompt(tmp_path):
    study = build_of(unpacked(tmp_path, "models"), "frozen: {vectors: out/frozen/vectors}").study
    settings = Plan(study).embedder("tiny").model_dump(exclude_unset=True)
    assert settings == {"model": "encoder", "prefix": "", "arithmetic": "float32"}
