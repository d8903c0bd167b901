import json
import shutil
from functools import partial

import duckdb
import numpy as np
import polars as pl
import pytest
from cohorts import experiment_on, planted
from finetuning.tiny import edit_json, save_tiny
from sklearn.metrics import roc_auc_score
from support import MARKER, build, build_of, write

from benchmarks.simulations._warehouse import Warehouse
from notemart.core.errors import NotemartError
from notemart.core.timeframes import Timeframe
from notemart.frozen.scoring import frozen_scores, has_its_encoder
from notemart.prediction.cases import Cases
from notemart.prediction.storage import load_model
from notemart.prediction.vectors.pretrained import Pretrained
from notemart.steps.embeddings import encoder_for
from notemart.steps.frozen import freeze_models
from notemart.study.frozen_models import fill_frozen_models
from notemart.study.plan import Plan
from notemart.text.ngrams import stable_hashes


def assert_calibration_is_measured(run, model, new):
    ratio = run.mart("frozen_metrics", model=model, metric="observed_to_expected", slice="labelled").row(0, named=True)
    bins = run.mart("calibration_points", model=model, is_frozen=True)
    if new["score_kind"][0] == "margin":
        assert ratio["reason"] == "the scores are not probabilities" and bins.is_empty()
        return
    events = new["label"].cast(int)
    assert ratio["value"] == pytest.approx(events.sum() / new["score"].sum())
    assert ratio["ci_low"] < ratio["value"] < ratio["ci_high"] and bins["n"].sum() == new.height


def test_frozen_models_score_and_validate_without_a_fit(small, tmp_path):
    shutil.copytree(small.out / "frozen", tmp_path / "out/frozen")
    cohort = planted(90, seed=5).with_columns(
        patient_id=pl.when(pl.int_range(90) < 10).then("patient_id").otherwise("new" + pl.col("patient_id")),
        month=pl.int_range(90) // 60 + 1,
    )
    cohort = cohort.with_columns(
        text=pl.when(month=2).then(pl.lit("failing at home")).otherwise("text"), sick=pl.when(month=1).then("sick")
    )
    write(
        tmp_path,
        study="frozen: [first, shared]",
        cases=cohort.select("case_id", "patient_id", "x", index_at=pl.date(2024, pl.col("month"), 1)),
        notes=cohort.select("case_id", "text", note_id="case_id"),
        labels=cohort.select("case_id", task=pl.lit("sick"), value="sick"),
    )
    run = build(tmp_path / "study.yml", tmp_path, tmp_path / "out")
    assert "new fit" not in run.output and not (tmp_path / "out/cache/v1/fits").exists()
    for model in ("first", "shared"):
        rows = run.mart("frozen_predictions", model=model)
        assert (rows.height, rows["was_in_training"].sum()) == (90, 10)
        new = rows.filter(~pl.col("was_in_training")).drop_nulls("label")
        found = run.mart("frozen_metrics", model=model, metric="auroc", slice="labelled").row(0, named=True)
        assert (found["n"], found["value"]) == (50, pytest.approx(roc_auc_score(new["label"].cast(int), new["score"])))
        assert found["value"] > 0.9 and found["value_at_freezing"] > 0.9
        assert_calibration_is_measured(run, model, new)
    # February's cases have no labels yet and are unlike January's, so no figure is claimed for them.
    assert run.mart("frozen_metrics", slice="all")["value"].is_null().all()
    assert "Holds only for the labelled cases" in (run.out / "current/report.html").read_text(encoding="utf-8")
    drift = dict(run.mart("score_drift", model="shared").select("period", "stability_index").rows())
    assert drift["2024-02"] > 2 * drift["2024-01"]
    assert run.mart("score_drift", model="shared", period="2024-02")["verdict"].item() == "shifted"


def test_a_frozen_models_decision_curve_leaves_out_its_training_patients():
    keys = {"task": "sick", "model": "kept", "class": "1", "score_kind": "probability", "weight": 1.0}
    rows = pl.DataFrame(
        {"label": list("11100"), "score": [0.9, 0.8, 0.7, 0.6, 0.1], "was_in_training": [True, *[False] * 4], **keys}
    )
    designs = pl.DataFrame({"task": "sick", "slice": "all"})
    benefit = Warehouse(predictions=rows.clear(), frozen_predictions=rows, task_designs=designs)["net_benefit"]
    assert benefit.filter(threshold=0.5, is_frozen=True)["net_benefit"].item() == (2 - 1) / 4


def test_a_model_for_another_site_holds_no_rare_word_and_no_row(small):
    kept, shared = (load_model(small.out / "frozen" / name / "predictor.skops") for name in ("first", "shared"))
    marker = stable_hashes(pl.Series([MARKER]))
    assert np.isin(marker, kept.members[0].features[-1].vocabulary).all()
    assert not np.isin(marker, shared.features[-1].vocabulary).any() and shared.estimator.kind == "linear_svm"
    manifest = json.loads((small.out / "frozen/shared/model.json").read_bytes())
    assert manifest["training_cases"] == 150 and "c0001" not in json.dumps(manifest)


def test_a_changed_rule_and_a_later_format_are_refused(small, tmp_path):
    shutil.copytree(small.out / "frozen/first", tmp_path / "first")
    with pytest.raises(NotemartError, match="another definition"):
        build_of(tmp_path, "frozen: first\nrules: {failing: {terms: calm}}")
    manifest = tmp_path / "first/model.json"
    manifest.write_text(manifest.read_text().replace('"format_version": 2', '"format_version": 3'))
    with pytest.raises(NotemartError, match="later release"):
        build_of(tmp_path, "frozen: first")


def test_a_frozen_model_brings_its_own_text_field(small, tmp_path):
    shutil.copytree(small.out / "frozen/shared", tmp_path / "shared")
    manifest = json.loads((tmp_path / "shared/model.json").read_bytes())
    manifest["definitions"]["text"]["text"] = {"note_types": ["preop"]}
    (tmp_path / "shared/model.json").write_text(json.dumps(manifest))
    assert build_of(tmp_path, "frozen: shared").study.text["text"].note_types == ["preop"]


EXCLUDING = """
tasks: {sick: {exclude: esrd, predict_at: 90 minutes}}
text: {text: {known_beforehand: true}}
rules: {esrd: esrd}
patient_rows: {days_before: 30}
models: {words: {features: {tfidf: text}}}
freeze: {kept: {model: words, task: sick}}
"""


@pytest.fixture
def frozen_in(tmp_path):
    """Freezes a model through the library, and gives the output folder."""
    settings, experiment = experiment_on(tmp_path, EXCLUDING, planted(60))
    scores = duckdb.sql(
        "select 'sick' as task, 'words' as model, 1 as fold, '1' as class, 'p' as patient_id, 0.5::double as score, "
        "1::double as weight"
    )
    columns = ["task", "model", "slice", "class", "metric", "value", "ci_low", "ci_high", "n"]
    freeze_models(settings, experiment, pl.DataFrame(schema=dict.fromkeys(columns, pl.String)), scores)
    return tmp_path / "out/frozen"


def scored_by_kept(folder, declared="", has_ids=True):
    settings, experiment = experiment_on(folder, f"frozen: kept\n{declared}", planted(80), has_ids=has_ids)
    study = settings.study
    return frozen_scores(
        "kept", study.frozen["kept"], experiment, partial(encoder_for, settings), "kept" in study.new_patients
    )


@pytest.mark.parametrize("own", ["", "tasks: {sick: binary}"])
def test_a_frozen_model_keeps_its_window_its_moment_and_its_exclusions(frozen_in, own):
    study = build_of(frozen_in, f"frozen: kept\n{own}").study
    assert study.patient_rows.days_before == 30 and study.tasks["sick"].exclude == ["esrd"]
    assert ("esrd", Timeframe("exclusion", 1.5)) in Plan(study).rules_run()
    assert Plan(study).documents_read() == {("text", Timeframe("prediction", 1.5))}
    assert "Z99.2 before index_at" in study.code_sets["esrd"]["icd10cm"]
    with pytest.raises(NotemartError, match="predicts at 90 minutes after index_at"):
        build_of(frozen_in, "frozen: kept\ntasks: {sick: {predict_at: 0}}")
    with pytest.raises(NotemartError, match="other `patient_rows`"):
        build_of(frozen_in, "frozen: kept\npatient_rows: {days_before: 90}")


@pytest.mark.parametrize(
    ("has_file", "has_ids", "declared", "expected"),
    [
        (True, True, "", {True, False}),
        (False, True, "", {None}),
        (True, False, "", {None}),
        (False, True, "new_patients: kept", {False}),
        (True, True, "new_patients: kept", {True, False}),
    ],
)
def test_an_overlap_that_cannot_be_known_is_unknown(frozen_in, has_file, has_ids, declared, expected):
    if not has_file:
        (frozen_in / "kept.patients.npy").unlink()
    scores = scored_by_kept(frozen_in, declared, has_ids)
    assert scores.height == 80 and set(scores["was_in_training"]) == expected


def test_a_model_that_was_frozen_on_left_padded_vectors_still_scores(tmp_path):
    folder = save_tiny(tmp_path / "encoder", causal=True)
    edit_json(folder / "tokenizer_config.json", padding_side="left")
    settings = build_of(tmp_path, f'embedders: {{left: {{model: "{folder}", arithmetic: float32}}}}')
    encoder = encoder_for(settings, "left")
    vectors = pl.DataFrame({"embedder": ["left"], "encoder_key": [encoder.key]})
    cases = Cases("phenotype", {"cases": planted(2), "embeddings": vectors})
    keys = [encoder.key, encoder.earlier_keys[0], "other weights"]
    assert [
        has_its_encoder(Pretrained("left", key, "text"), cases, partial(encoder_for, settings)) for key in keys
    ] == [True, True, False]
    assert len(set(keys)) == 3


def test_the_overlap_is_unknown_where_the_release_stored_case_ids_for_patients(frozen_in):
    np.save(frozen_in / "kept.patients.npy", stable_hashes(planted(60)["case_id"]))
    edit_json(frozen_in / "kept/model.json", has_patient_ids=None)
    scores = scored_by_kept(frozen_in)
    assert set(scores["was_in_training"]) == {None}


def test_a_frozen_model_keeps_its_arithmetic_beside_a_study_that_has_another(tmp_path):
    def manifest(arithmetic):
        definitions = {"text": {}, "tasks": {}, "rules": {}, "embedders": {"default": {"arithmetic": arithmetic}}}
        folder = tmp_path / arithmetic
        folder.mkdir()
        stored = {"format_version": 2, "definitions": definitions, "reads": {"vectors": [["default", "text"]]}}
        (folder / "model.json").write_text(json.dumps(stored))
        return arithmetic

    tree = {"frozen": [manifest("float32"), manifest("bfloat16")], "embedders": {"default": "a/model"}}
    fill_frozen_models(tree, [tmp_path])
    assert tree["embedders"] == {
        "default": {"model": "a/model", "arithmetic": "float32"},
        "default_bfloat16": {"model": "a/model", "arithmetic": "bfloat16"},
    }
    assert tree["frozen"]["bfloat16"]["reads"]["vectors"] == [("default_bfloat16", "text")]


def test_a_frozen_model_scores_only_new_or_changed_cases(frozen_in, capsys):
    def scores(cohort):
        settings, experiment = experiment_on(frozen_in, "frozen: kept", cohort)
        rows = frozen_scores("kept", settings.study.frozen["kept"], experiment, partial(encoder_for, settings), True)
        return rows["score"].to_list(), capsys.readouterr().err

    cohort = planted(40).with_columns(text=pl.format("{} on day {}", "text", 10 + pl.int_range(40)))
    edited = cohort.with_columns(text=pl.when(pl.int_range(40) == 3).then(pl.lit("failing")).otherwise("text"))
    before, said = scores(cohort.head(38))
    assert "Scored 38 new" in said
    after, said = scores(edited)
    assert "Scored 3 new" in said and [row for row in range(38) if before[row] != after[row]] == [3]
    shutil.rmtree(frozen_in / "out/cache")
    assert scores(edited)[0] == after
