"""`notemart review sample` and its sheet, on the demo's warehouse. Samples go to a folder of the test's own."""

import re
import shutil
import zipfile

import duckdb
import polars as pl
import pytest
from review_studies import NO_FINGERPRINTS, study

from notemart.cli import main
from notemart.cli.sampling import sample_task
from notemart.core.errors import NotemartError
from notemart.review.agreement import double_readings
from notemart.review.rounds import stored_rounds
from notemart.review.sample_sheet import sheet_rows
from notemart.review.samples import stored_samples
from notemart.review.verdict_log import UNNAMED, Verdict, VerdictLog
from notemart.steps.review import import_verdicts


@pytest.fixture(scope="module")
def warehouse(demo):
    return demo.out / "work/warehouse.duckdb"


@pytest.fixture(scope="module")
def drawn(warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    sample_task(warehouse, folder, "fontan", 30, folder / "sample.xlsx", is_new=False, is_dry_run=False)
    return folder


@pytest.fixture
def out(drawn, tmp_path):
    return shutil.copytree(drawn, tmp_path / "out")


@pytest.fixture
def send(warehouse, out):
    """Imports the sheet with its first rows filled in."""

    def fill_and_import(verdicts, name="sample.csv", keep="*", by=None, **columns):
        rows = read(out / "sample.xlsx")
        rows = rows.with_columns(verdict=pl.Series(verdicts + [None] * (rows.height - len(verdicts))), **columns)
        rows.select(keep).write_csv(out / name)
        return import_verdicts(warehouse, out / name, out, by)

    return fill_and_import


def read(sheet):
    return pl.read_excel(sheet, infer_schema_length=0)


def standing(out):
    return VerdictLog(out).standing(NO_FINGERPRINTS)


def test_the_sheet_is_blind_and_in_the_order_of_reading(out):
    rows, (sample,) = read(out / "sample.xlsx"), stored_samples(out, NO_FINGERPRINTS)
    assert rows["case_id"].equals(sample.drawn["case_id"])
    assert rows.columns[:7] == ["order", "case_id", "task", "choices", "verdict", "reviewer", "comment"]
    assert rows.columns[7:] == ["passages", "notes", "codes", "sample", "fingerprint"]
    assert rows.sort("passages").sort("order").equals(rows)
    with zipfile.ZipFile(out / "sample.xlsx") as book:
        assert not any(b"flagged" in book.read(name) for name in book.namelist())


def test_every_mention_is_marked_alike():
    built = study(1, codes=[0], texts=["No gout.\nMother has gout. " + "x " * 200 + "Gout again."])
    row = sheet_rows(built.task("gout"), built.charts, pl.Series(["00000"])).row(0, named=True)
    first, second = row["passages"].split("\n\n")
    assert first.startswith("[clinic] No [[gout]]. Mother has [[gout]]. x") and first.endswith("...")
    assert second.endswith("x [[Gout]] again.")
    assert (row["codes"], row["choices"]) == ("icd10cm M10.9 Gout", "no, yes, unsure")


@pytest.mark.parametrize("keep", [pl.all(), pl.col("case_id", "task", "verdict")], ids=["whole", "three columns"])
def test_a_sheet_is_imported_again_as_it_fills(out, send, keep):
    assert re.search(r"3 of \d+ charts read, 1 unsure", send(["Yes", "0", "unsure"], keep=keep))
    said = send(["no", "0", "unsure", None, "y"], keep=keep)
    assert "Stored 2 verdicts, 1 in place of" in said and "1 chart before the last verdict" in said
    assert "Stored 0 verdicts" in send(["no", "0", "unsure", None, "y"], "renamed.csv", keep)
    verdicts, (sample,) = standing(out), stored_samples(out, NO_FINGERPRINTS)
    assert verdicts["value"].to_list() == ["0", "unsure", "0", "1"] and verdicts["reviewer"].n_unique() == 1
    assert all(entry.rules == sample.draws[0].rules != {} for entry in VerdictLog(out).entries())
    assert not stored_rounds(out, {})


def test_an_unnamed_sheet_is_never_a_second_reviewer_and_a_later_save_replaces_it(out, send):
    send(["yes", "no"])
    assert "replaces 1 verdict of a sheet that named no reviewer" in send(["yes", "yes"], "later.csv")
    assert standing(out).select("reviewer", "value").rows() == [(UNNAMED, "1")] * 2
    send(["yes", "no", "no"], "finished.csv", reviewer=pl.when(pl.int_range(pl.len()) == 0).then(pl.lit("Ann")))
    assert "Stored 0 verdicts" in send(["yes", "yes"], "later.csv")
    assert standing(out).select("reviewer", "value").rows() == [("Ann", "1"), ("Ann", "0"), ("Ann", "0")]
    assert double_readings(VerdictLog(out).lines(NO_FINGERPRINTS)).is_empty()


def test_a_second_reviewers_copy_never_replaces_a_named_first(out, send):
    send(["yes", "no"], by="ann")
    with pytest.raises(NotemartError, match="Say whose it is"):
        send(["yes", "yes"], "copy.csv")
    assert "Reviewers differ on 1 chart" in send(["yes", "yes"], "copy.csv", by="bob")
    assert dict(standing(out)["reviewer"].value_counts().rows()) == {"ann": 2, "bob": 2}


@pytest.mark.parametrize(("first", "again"), [("Ann", "Ann"), (None, "Ann"), (None, None), ("Ann", None)])
def test_an_unchanged_row_never_undoes_a_later_verdict(out, send, first, again):
    send(["yes", "no"], by=first)
    chart = standing(out).select("use", "sample", "task", "case_id").row(0, named=True)
    VerdictLog(out).append([Verdict(reviewer="Ann", value="0", **chart)])
    send(["yes", "no"], by=again)
    assert standing(out)["value"].to_list() == ["0", "0"]
    send(["unsure", "no"], by="Ann")
    assert standing(out).filter(case_id=chart["case_id"])["value"].item() == "unsure"


def test_a_name_in_another_case_is_the_same_reviewer(out, send):
    send(["yes", "no"], by="Ann Lee")
    send(["yes", "no"], by="ann  lee")
    send(
        ["yes", "no"],
        reviewer=pl.Series(["ANN LEE", "ann lee"]).extend_constant(None, read(out / "sample.xlsx").height - 2),
    )
    assert standing(out)["reviewer"].to_list() == ["Ann Lee"] * 2


@pytest.mark.parametrize("keep", [pl.all(), pl.col("case_id", "task", "verdict")], ids=["whole", "three columns"])
def test_an_earlier_samples_sheet_stays_whole_with_that_sample(warehouse, out, send, keep):
    sample_task(warehouse, out, "fontan", 60, None, is_new=True, is_dry_run=False)
    first, second = (sample.drawn["case_id"].to_list() for sample in stored_samples(out, NO_FINGERPRINTS))
    assert set(first) & set(second)
    send(["yes"] * len(first), keep=keep)
    assert standing(out)["sample"].to_list() == ["fontan-1"] * len(first)

    pl.DataFrame({"case_id": first + second, "task": "fontan", "verdict": "no"}).write_csv(out / "mixed.csv")
    with pytest.raises(NotemartError, match="mixes the charts of several samples"):
        import_verdicts(warehouse, out / "mixed.csv", out)


def test_a_warehouse_alone_names_its_own_folder(warehouse, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("os.umask", lambda mask: mask)
    monkeypatch.chdir(tmp_path)
    own, copy = tmp_path / "own", shutil.copy(warehouse, tmp_path)
    with duckdb.connect(copy) as connection:
        connection.execute("update notemart__study set out_dir = ?", [str(own)])
    assert main(["review", "sample", "fontan", "--size", "10", "--warehouse", copy]) == 0
    assert f"notemart serve --out {own} --warehouse {copy}" in capsys.readouterr().out
    (sample,) = stored_samples(own, NO_FINGERPRINTS)
    sample.drawn.select("case_id", task=pl.lit("fontan"), verdict=1).write_csv("read.csv")
    assert main(["review", "import", "read.csv", "--warehouse", copy]) == 0
    assert standing(own).height == sample.drawn.height and not (tmp_path / "out").exists()


def test_a_queues_sheet_corrects_labels_even_on_a_samples_chart(out, send):
    assert "as round 1" in send(["yes"], keep=pl.col("case_id", "task", "verdict", "suggested"), suggested=1)
    assert standing(out).is_empty()


def test_a_bad_row_stores_nothing(warehouse, out, send, tmp_path):
    with pytest.raises(NotemartError, match=r"first at line .*nor `unsure`"):
        send(["yes", "perhaps"])
    send(["yes"])
    with pytest.raises(NotemartError, match="no stored sample holds this chart"):
        import_verdicts(warehouse, out / "sample.csv", tmp_path / "another")
    assert standing(out).height == 1 and not (tmp_path / "another").exists()


def test_the_command_draws_only_when_it_should(warehouse, out, send, capsys, monkeypatch):
    monkeypatch.setattr("os.umask", lambda mask: mask)

    def review(*words):
        main(["review", "--out", str(out), "sample", "--warehouse", str(warehouse), "fontan", *map(str, words)])
        return "".join(capsys.readouterr())

    assert "never overwritten" in review("--size", 10, "--sheet", out / "sample.xlsx")
    assert "must end in .xlsx" in review("--size", 10, "--sheet", out / "more.csv")
    assert "1 or more" in review("--size", 0)
    assert "intervals to expect" in review("--size", 10, "--dry-run")
    send(["yes", "no"])
    review("--sheet", out / "rest.xlsx")
    assert read(out / "rest.xlsx")["case_id"].equals(read(out / "sample.xlsx")["case_id"][2:])
