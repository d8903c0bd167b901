"""The data folder may itself be the folder of notes, with a subfolder for each patient."""

import polars as pl
import pytest

from notemart.drafting.first_study import write_first_study
from notemart.steps.build import Build
from notemart.steps.inputs import read_input
from notemart.study.loading import load_study


@pytest.mark.parametrize("name", ["notes", "letters"])
def test_the_lines_that_init_drafts_work_on_patients_subfolders(tmp_path, name):
    data, study = tmp_path / name, tmp_path / "study.yml"
    for note in ("p1/a.txt", "p1/b.txt", "p2/a.txt"):
        (data / note).parent.mkdir(parents=True, exist_ok=True)
        (data / note).write_text("A synthetic note.")
    write_first_study(data, study)
    draft = study.read_text()
    assert "docs/first-cohort.md" in draft and not load_study(study).tasks
    for key in ("inputs", "rules", "tasks", "models", "cohorts"):
        draft = draft.replace(f"# {key}:", f"{key}:")
    study.write_text(draft)
    build = Build(load_study(study), data, tmp_path / "out")
    assert list(build.study.cohorts) == ["finding"]
    assert sorted(pl.DataFrame(read_input(build, "notes"))["patient_id"]) == ["p1", "p1", "p2"]
