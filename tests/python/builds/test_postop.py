import shutil

import polars as pl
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
    assert "The code set dvt matches no code" in " ".join(run.mart("notices")["message"])
