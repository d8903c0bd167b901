import shutil

import polars as pl
import pytest
from follow_up import fates, warehouse_of
from support import build, write


def test_postop_derives_its_outcomes_and_climbs_its_ladder(demo, tmp_path):
    shutil.copytree(demo.out.parent / "data", tmp_path, dirs_exist_ok=True)
    shutil.copytree(demo.out / "cache/v1/vectors", tmp_path / "out/cache/v1/vectors")
    ill = pl.read_csv(tmp_path / "labels.csv", infer_schema=False).filter(task="long_stay", value="1")
    codes = ill.select("case_id", code_system=pl.lit("ICD-10-CM"), code=pl.lit("j189"))
    study = "include: postop\ntext: {text: operation}\nfolds: {count: 3, inner: 2}"
    run = build(write(tmp_path, study=study, codes=codes) / "study.yml", tmp_path, tmp_path / "out")
    assert (
        run.mart("model_metrics", task="pneumonia", model="minilm", metric="auroc", slice="all")["events"].item()
        == ill.height
    )
    steps = run.mart("ladder_steps", task="aki", metric="auroc")
    assert steps["model"].to_list() == ["word2vec", "minilm"]
    assert (
        abs(steps["gain"][1] - (run.metric("aki", "minilm", "auroc") - run.metric("aki", "word2vec", "auroc"))) < 1e-9
    )
    assert (
        run.mart("model_comparisons", task="aki", model_a="calculator", model_b="minilm", metric="auroc")["n"].item()
        < 401
    )
    assert "albumin" in run.mart("predictors", task="aki", model="labs")["name"]
    assert "The code set dvt matches no code" in " ".join(run.mart("notices")["message"])


@pytest.mark.parametrize("ended_at", ["", "2021-03-04 10:00"])
def test_postop_keeps_its_labels_without_outcome_times_follow_up_or_labs(tmp_path, ended_at):
    cases = "case_id,index_at,ended_at,age_years,sex\n"
    cases += "".join(f"{case_id},2021-03-01 08:30,{ended_at},60,F\n" for case_id in "ab")
    warehouse = warehouse_of(
        tmp_path,
        "include: postop",
        derives=True,
        cases=cases,
        labels="case_id,task,value\na,death_30_days,1\nb,death_30_days,0\na,delirium,0\nb,delirium,1\n",
        codes="case_id,code_system,code,coded_at\na,icd10cm,J18.9,\nb,icd10cm,I26.99,2021-03-20\n",
        notes="note_id,case_id,written_at,text\n1,a,2021-02-20,Hip\n2,b,2021-02-20,Knee\n",
    )
    assert fates(warehouse, "death_30_days") == fates(warehouse, "pneumonia") == {"a": "1", "b": "0"}
    assert fates(warehouse, "delirium") == fates(warehouse, "pulmonary_embolism") == {"a": "0", "b": "1"}
    assert set(warehouse["data_gaps"].filter(part="model", task="delirium")["name"]) == {"labs", "calculator"}
