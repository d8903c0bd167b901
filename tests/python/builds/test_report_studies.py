import polars as pl
import pytest
from sklearn.metrics import cohen_kappa_score
from support import ROOT, build, write

ECHO = {
    "a": "Größe 180 cm.\r\nLVEF 35–40 %.\r\nMild MR. AVA 1.2 cm².",
    "b": "EF 60%. Severe MR. IVSd 1.0 cm.",
    "c": "EF 30%. EF 65%. No MR.",
}
TRUTH = """note_id,field,value
a,ejection_fraction,"37,5"
a,mv_regurgitation,Mild
a,av_area,?
b,ejection_fraction,55
b,mv_regurgitation,severe
c,ejection_fraction,65
c,mv_regurgitation,trace
"""
GRADES = {
    "Left pelvis 4 mm AP. Right pelvis 3 mm AP.": ("normal", False),
    "Left pelvis 12 mm AP. Right pelvis 3 mm AP.": ("P1", False),
    "Left central calyceal dilation. Right renal agenesis.": ("P1", True),
    "Left pelvis 15 mm AP. Right pelvis 3 mm AP.": ("P2", False),
    "Right hydroureter.": ("P2", False),
    "Left pelvis 11 mm AP, with cortical thinning.": ("P3", False),
    "Left pelvis 2 mm AP, with cortical thinning. Right pelvis 3 mm AP.": ("normal", False),
    "Left pelvis 4 mm AP. Right pelvis 3 mm AP. The left ureter is voluminous.": (None, None),
    "Left pelvis ___ mm AP. Right pelvis 3 mm AP.": (None, None),
    "Left pelvis 12 mm AP. Right pelvis 3 mm AP. The right ureter is voluminous.": ("P1", True),
}


@pytest.fixture(scope="module")
def echo(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("echo"), reference_values=TRUTH)
    for name, text in ECHO.items():
        (folder / f"{name}.txt").write_bytes(text.encode("cp1252" if name == "a" else "utf-8"))
    return build("echo", folder, folder / "out")


def test_a_folder_of_reports_can_be_queried_by_field(echo):
    assert echo.query("select note_id from echo_reports where ejection_fraction < 40")["note_id"].to_list() == ["a"]
    assert echo.mart("extraction_disagreements").select("note_id", "status").rows() == [("c", "conflict")]
    for note, start, end, evidence in (
        echo.mart("extracted_values").select("note_id", "span_start", "span_end", "evidence").rows()
    ):
        assert ECHO[note][start:end] == evidence


def test_every_number_has_its_position(echo):
    numbers = echo.mart("extracted_mentions", note_id="c", field="ejection_fraction").sort("position")
    assert numbers.select("position", "value_number").rows() == [(1, 30), (2, 65)]


def test_accuracy_counts_invented_values(echo):
    whole = echo.mart("extraction_accuracy", field="all").select(
        "correct", "incorrect", "missed", "invented", "precision", "recall"
    )
    assert whole.row(0) == (3, 2, 1, 1, 0.5, 0.5)
    # One of three reports was read right.
    field = echo.mart("extraction_accuracy", field="ejection_fraction", slice="all")
    assert field.select("recall_ci_low", "recall_ci_high").row(0) == pytest.approx((0.0084, 0.9057), abs=1e-4)
    assert field.select("precision_ci_low", "precision_ci_high").row(0) == pytest.approx((0.0126, 0.9874), abs=1e-4)
    expected = cohen_kappa_score(["mild", "severe", "trace"], ["mild", "severe", "none"])
    assert echo.mart("extraction_accuracy", field="mv_regurgitation")["kappa"].item() == pytest.approx(expected)


def test_utd_grades_and_a_shared_leaderboard(tmp_path):
    notes, truth = (
        pl.read_csv(ROOT / f"benchmarks/reports/renal_5_{name}.csv", infer_schema=False) for name in ("notes", "labels")
    )
    notes = pl.concat([notes, pl.DataFrame({"note_id": list(GRADES), "text": list(GRADES)})])
    labelled = {"note_id": list(GRADES)[-3], "field": "left_ureter_abnormal", "value": "yes"}
    truth = pl.concat([truth, pl.DataFrame([labelled])])
    write(tmp_path, study="include: utd\nfolds: {count: 3, repeats: 1}", notes=notes, reference_values=truth)
    run = build(tmp_path / "study.yml", tmp_path, tmp_path / "out")
    grades = {
        note: tuple(grade)
        for note, *grade in run.mart("utd_grades", side="report").select("note_id", "grade", "is_lower_bound").rows()
    }
    assert {text: grades[text] for text in GRADES} == GRADES
    unread = "Left pelvis 4 mm AP. Right pelvis 3 mm AP. The left ureter is voluminous."
    wide = run.mart("renal_reports", note_id=unread)
    assert wide.select("left_ureter_abnormal", "right_ureter_abnormal", "flagged_fields").row(0) == (None, "no", 1)
    assert run.mart("utd_grades", note_id=unread).sort("side").select("grade", "reason").rows() == [
        (None, "a finding or a diameter is unread"),
        (None, "a finding or a diameter is unread"),
        ("normal", None),
    ]
    notices = " ".join(run.mart("notices")["message"])
    assert "rules could not read" in notices and "rules has no score for 1 case of left_ureter_abnormal" in notices
    task = "left_central_calyceal_dilation"
    assert run.metric(task, "rules", "accuracy") > 0.9 > run.metric(task, "svm", "accuracy")
