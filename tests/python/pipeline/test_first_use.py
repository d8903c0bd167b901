import polars as pl
import pytest
from cohorts import planted
from support import BIN, build, build_of, command, write

from notemart.core import limits
from notemart.core.errors import NotemartError
from notemart.drafting.first_study import write_first_study
from notemart.steps.build import Build
from notemart.steps.inputs import read_input
from notemart.study.loading import load_study


def test_init_maps_a_wide_file_to_a_study_that_runs(tmp_path):
    columns = {
        "Visit ID": "case_id",
        "MRN": "patient_id",
        "Died?": pl.col("sick").cast(bool),
        "Letter: {text}": pl.format("{} in bay {}", "text", "days"),
    }
    write(tmp_path / "data", **{"ward export": planted(60).select(**columns)})
    command(
        BIN / "notemart", "init", "--data", "data", "--known-beforehand", "Letter: {text}", out=tmp_path, cwd=tmp_path
    )
    assert (
        "never overwritten"
        in command(BIN / "notemart", "init", "--data", "data", out=tmp_path, cwd=tmp_path, fails=True).output
    )
    run = build(tmp_path / "study.yml", tmp_path / "data", tmp_path / "out")
    assert run.metric("died", "words", "auroc") > 0.9 and run.mart("study_info")["patients"].item() == 30


def test_init_recognises_standard_files(demo, tmp_path):
    write_first_study(demo.out.parent / "data", tmp_path / "study.yml")
    study = load_study(str(tmp_path / "study.yml"))
    assert {name: task.kind for name, task in study.tasks.items()} == {
        "long_stay": "binary",
        "stay_days": "continuous",
        "fontan": "binary",
        "reoperation": "binary",
    }
    assert study.kdigo and "baseline" in study.models


@pytest.mark.parametrize(("limit", "name"), [("FILE_BYTES", "cases"), ("NOTE_CHARACTERS", "notes"), ("CASES", "cases")])
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit, name):
    settings = build_of(tmp_path, notes="note_id,text\n1,long\n", cases="case_id\n1\n2\n3\n")
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(NotemartError, match="limit"):
        read_input(settings, name)


def test_a_study_that_aliases_blow_up_is_refused(tmp_path):
    study = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(9))
    with pytest.raises(NotemartError, match="limit"):
        build_of(tmp_path, study)


def test_init_finds_outcomes_beside_the_text_and_their_positive_class(tmp_path):
    rows = planted(60).select(
        "text",
        note_id="case_id",
        **{"30-day mortality": pl.when(pl.int_range(60) < 20).then(pl.lit("alive")).otherwise(pl.lit("dead"))},
    )
    (write(tmp_path, notes=rows) / "README.txt").write_text("About this export.")
    write_first_study(tmp_path, tmp_path / "first.yml")
    settings = Build(load_study(str(tmp_path / "first.yml")), tmp_path, tmp_path / "out")
    assert settings.study.tasks["outcome_30_day_mortality"].classes == ["alive", "dead"]
    assert len(read_input(settings, "labels")) == len(read_input(settings, "notes")) == 60
