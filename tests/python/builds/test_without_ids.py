"""A wide export with no id of any kind, whose letters are near copies within each patient."""

import shutil

import duckdb
import numpy as np
import polars as pl
import pytest
from support import build, write

from notemart.core.errors import NotemartError
from notemart.drafting.first_study import write_first_study
from notemart.review.fingerprints import case_fingerprints
from notemart.review.rounds import stored_rounds
from notemart.steps.build import Build
from notemart.steps.earlier_rounds import bind_earlier_rounds
from notemart.steps.inputs import read_input
from notemart.steps.review import export_queue, import_verdicts
from notemart.study.loading import load_study
from notemart.study.plan import Plan

# As `notemart init` of release 0.1.0 wrote it.
STUDY = """
inputs:
  cases: {from: letters, columns: {case_id: row_number() over ()}}
  notes: {from: letters, columns: {case_id: row_number() over ()}, wide: letter}
  labels: {from: letters, columns: {case_id: row_number() over ()}, wide: outcome}
tasks: {outcome: {purpose: phenotype}}
models: {words: {features: {tfidf: text}}}
folds: {repeats: 1}
reports: {tte: echo}
freeze: {kept: {model: words, task: outcome}}
"""


def letters():
    random = np.random.default_rng(0)
    stories = [" ".join(f"word{'abcdefghij'[n % 10]}{n}" for n in random.integers(2000, size=80)) for _ in range(60)]
    outcomes = random.integers(2, size=60)
    rows = [(f"{stories[n // 4]}. Letter {n}. LVEF 55%.", outcomes[n // 4]) for n in range(240)]
    return pl.DataFrame(rows, ["letter", "outcome"], orient="row")


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("letters"), study=STUDY, letters=letters())
    return build(folder / "study.yml", folder, folder / "out")


def test_near_copies_share_a_fold_so_random_labels_are_not_learnt(first):
    folds = first.mart("folds").group_by((pl.col("case_id").cast(int) - 1) // 4).agg(pl.n_unique("fold"))
    assert folds["fold"].max() == 1 and first.metric("outcome", "words", "auroc") < 0.7
    assert first.mart("study_info").select("patients", "has_patient_ids").row(0) == (None, False)
    assert "240 cases of 240 had no patient id" in first.output


def test_the_wide_mart_of_a_type_holds_reports_of_any_name(first):
    assert first.mart("echo_reports")["ejection_fraction"].to_list() == [55] * 240


def test_verdicts_follow_their_text_when_a_patient_is_deleted(first, tmp_path):
    shutil.copytree(first.out.parent, tmp_path, symlinks=True, dirs_exist_ok=True)
    out, sheet = tmp_path / "out", tmp_path / "sheet.csv"
    warehouse = out / "work/warehouse.duckdb"
    sheet.write_text("case_id,task,verdict,labeller\n2,outcome,1,a\n10,outcome,1,a\n20,outcome,0,a\n20,outcome,1,b\n")
    import_verdicts(warehouse, sheet, out)
    with duckdb.connect(warehouse) as connection:  # random labels have no queue of their own
        connection.sql("insert into notemart__label_review_queue (task, case_id, rank) values ('outcome', '30', 1)")
    export_queue(warehouse, tmp_path / "before.xlsx", None)
    write(tmp_path, letters=letters().slice(4), study=STUDY + "frozen: kept")
    run = build(tmp_path / "study.yml", tmp_path, out)

    assert run.warehouse("select case_id, verdict from notemart__verdicts order by 1").rows() == [
        ("16", None),
        ("6", "1"),
    ]
    assert "Held back 1 verdict of round-001.csv, stored under the row numbers 2:" in run.output
    assert "reviewers differ on 1 label: 16. Each is disputed" in run.output
    # Ids that are row numbers say nothing of whom a frozen model saw.
    assert run.mart("frozen_predictions")["was_in_training"].to_list() == [None] * 236
    auroc = run.mart("frozen_metrics", metric="auroc").row(0, named=True)
    assert auroc["value"] is None and "unknown" in auroc["reason"]

    export_queue(warehouse, tmp_path / "after.xlsx", 1)
    assert pl.read_excel(tmp_path / "after.xlsx", infer_schema_length=0)["case_id"].item() == "16"
    stale = (
        pl.read_excel(tmp_path / "before.xlsx", infer_schema_length=0).filter(pl.col("case_id").cast(int) > 4).head(1)
    )
    stale.drop("fingerprint").with_columns(verdict=pl.lit("1")).write_csv(sheet)  # as release 0.1.0 exported it
    with pytest.raises(NotemartError, match="now belongs to another text"):
        import_verdicts(warehouse, sheet, out)
    stale.with_columns(verdict=pl.lit("1")).write_csv(sheet)
    import_verdicts(warehouse, sheet, out)
    assert int(stored_rounds(out, {})[-1].rows["case_id"].item()) == int(stale["case_id"].item()) - 4


@pytest.mark.parametrize("is_from_the_release", [True, False])
def test_verdicts_that_the_release_stored_on_row_numbers(first, tmp_path, is_from_the_release):
    shutil.copytree(first.out.parent, tmp_path, symlinks=True, dirs_exist_ok=True)
    write(tmp_path / "out/corrections/v1", **{"round-001": "case_id,task,value,round\n10,outcome,1,1\n"})
    with duckdb.connect(tmp_path / "out/work/warehouse.duckdb") as warehouse:
        fingerprint = warehouse.sql("select fingerprint from notemart__case_fingerprints where case_id = '10'").pl()
        if is_from_the_release:
            warehouse.execute("alter table notemart__study drop column numbers_its_cases")
        bind_earlier_rounds(tmp_path / "out", load_study(str(tmp_path / "study.yml")), warehouse)
    (stored,) = stored_rounds(tmp_path / "out", {})
    assert stored.rows["fingerprint"].item() == (fingerprint.item() if is_from_the_release else "unknown")


@pytest.mark.parametrize("copies", [1, 2])
def test_init_makes_ids_that_outlive_a_deleted_row(tmp_path, copies):
    def ids(rows):
        write(tmp_path, letters=rows)
        notes = read_input(Build(load_study(str(tmp_path / "first.yml")), tmp_path, tmp_path / "out"), "notes")
        return pl.DataFrame(notes)["case_id"].to_list()

    rows = pl.concat([letters()] * copies)
    write_first_study(write(tmp_path, letters=rows), tmp_path / "first.yml")
    before = ids(rows)
    assert len(set(before)) == rows.height and ids(rows.slice(1))[:239] == before[1:240]
    assert not Plan(load_study(str(tmp_path / "first.yml"))).numbers_its_cases


def test_patients_with_the_same_note_are_told_apart():
    def fingerprints(*ages):
        rows = duckdb.sql("select unnest(?) as value, 'age' as name, 'Well.' as text", params=[list(ages)])
        rows = rows.select("*, (row_number() over ())::varchar as case_id, case_id as patient_id")
        return case_fingerprints(rows, rows, rows)["fingerprint"].to_list()

    before, after = fingerprints("70", "30"), fingerprints("30", "55")
    assert after[0] == before[1] and before[0] not in after
