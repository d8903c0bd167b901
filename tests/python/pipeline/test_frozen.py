import json
import shutil

import numpy as np
import polars as pl
import pytest
from cohorts import planted
from sklearn.metrics import roc_auc_score
from support import MARKER, build, build_of, write

from notemart.cache import load_estimator
from notemart.errors import NotemartError
from notemart.text.ngrams import stable_hashes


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
        found = run.mart("frozen_metrics", model=model, metric="auroc").row(0, named=True)
        assert (found["n"], found["value"]) == (50, pytest.approx(roc_auc_score(new["label"].cast(int), new["score"])))
        assert found["value"] > 0.9 and found["value_at_freezing"] > 0.9
    drift = dict(run.mart("score_drift", model="shared").select("period", "stability_index").rows())
    assert drift["2024-02"] > 2 * drift["2024-01"]


def test_a_model_for_another_site_holds_no_rare_word_and_no_row(small):
    kept, shared = (load_estimator(small.out / "frozen" / name / "predictor.skops") for name in ("first", "shared"))
    marker = stable_hashes(pl.Series([MARKER]))
    assert np.isin(marker, kept.members[0].features[-1].vocabulary).all()
    assert not np.isin(marker, shared.features[-1].vocabulary).any() and shared.train is None
    manifest = json.loads((small.out / "frozen/shared/model.json").read_bytes())
    assert manifest["training_cases"] == 150 and "c0001" not in json.dumps(manifest)


def test_a_changed_rule_and_a_later_format_are_refused(small, tmp_path):
    shutil.copytree(small.out / "frozen/first", tmp_path / "first")
    with pytest.raises(NotemartError, match="another definition"):
        build_of(tmp_path, "frozen: first\nrules: {failing: {terms: calm}}")
    manifest = tmp_path / "first/model.json"
    manifest.write_text(manifest.read_text().replace('"format_version": 1', '"format_version": 2'))
    with pytest.raises(NotemartError, match="later release"):
        build_of(tmp_path, "frozen: first")


def test_a_frozen_model_brings_its_own_text_field(small, tmp_path):
    shutil.copytree(small.out / "frozen/shared", tmp_path / "shared")
    manifest = json.loads((tmp_path / "shared/model.json").read_bytes())
    manifest["definitions"]["text"]["text"] = {"note_types": ["preop"]}
    (tmp_path / "shared/model.json").write_text(json.dumps(manifest))
    assert build_of(tmp_path, "frozen: shared").study.text["text"].note_types == ["preop"]
