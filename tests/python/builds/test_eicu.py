"""The study eicu on the public demo, beside the same figures from its raw files."""

import polars as pl
import pytest
from report_pages import text_of
from sklearn.metrics import roc_auc_score
from support import shared

DAY = 24 * 60


def table(name):
    rows = pl.read_csv(shared(f"data/eicu_demo/{name}.csv.gz"), infer_schema_length=None)
    return rows.with_columns(case_id=pl.col("patientunitstayid").cast(pl.String))


@pytest.fixture(scope="module")
def with_apache():
    predictions = table("apachepatientresult").filter(pl.col("predictedhospitalmortality") >= 0, apacheversion="IV")
    return (
        table("patient")
        .join(predictions, on="case_id")
        .select(
            "case_id",
            year="hospitaldischargeyear",
            risk="predictedhospitalmortality",
            died=pl.col("hospitaldischargestatus") == "Expired",
            stayed=pl.col("hospitaldischargeoffset") > DAY,
        )
    )


def test_the_stays_are_those_still_in_hospital_after_a_day(eicu, with_apache):
    stays = with_apache.filter("stayed")
    assert (stays.height, stays["died"].sum()) == (1524, 110)
    for model in ("apache", "labs", "words", "combined"):
        analysed = eicu.mart("predictions", model=model).drop_nulls("label")
        assert dict(analysed.select("case_id", pl.col("label") == "1").rows()) == dict(stays["case_id", "died"].rows())


def test_the_flow_accounts_for_every_other_stay(eicu, with_apache):
    gone = with_apache.filter(stayed=False)
    assert dict(eicu.mart("attrition", unit="case")["reason", "n"].rows()) == {
        "outside the population, by has_apache": table("patient").height - with_apache.height,
        "outcome at or before the prediction": gone.filter(died=True).height,
        "stay or follow-up ended before the prediction": gone.filter(died=False).height,
    }


def test_apache_ranks_well_and_overstates_the_risk(eicu, with_apache):
    died, risk = with_apache.filter("stayed")["died", "risk"]
    auroc, ratio = (eicu.metric("death", "apache", metric) for metric in ("auroc", "observed_to_expected"))
    assert (auroc, ratio) == pytest.approx((roc_auc_score(died, risk), died.sum() / risk.sum()))
    assert (round(auroc, 3), round(ratio, 2)) == (0.845, 0.64)


def test_labs_and_text_come_near_apache_and_the_gap_has_an_interval(eicu):
    apache, labs, combined = (eicu.metric("death", model, "auroc") for model in ("apache", "labs", "combined"))
    assert labs >= 0.75 and combined >= 0.80
    gap = eicu.mart("model_comparisons", metric="auroc", family="primary", slice="all").row(0, named=True)
    assert (gap["model_a"], gap["model_b"], gap["difference"]) == (
        "apache",
        "combined",
        pytest.approx(apache - combined),
    )
    assert gap["ci_low"] < gap["difference"] < gap["ci_high"]


def test_only_the_diagnoses_of_the_first_day_are_read(eicu):
    entries = [table("diagnosis")["diagnosisoffset"], table("admissiondx")["admitdxenteredoffset"]]
    assert eicu.mart("attrition", unit="note")["n"].item() == sum((minutes > DAY).sum() for minutes in entries)


def test_it_is_validated_on_the_later_year_and_on_pools_of_hospitals(eicu, with_apache):
    by_part = dict(eicu.mart("temporal_split")["part", "n"].rows())
    assert by_part["trained on"] == with_apache.filter("stayed", year=2014).height
    assert eicu.mart("temporal_metrics", model="combined", metric="auroc", slice="all")["n"].item() == by_part["tested"]
    left_out = eicu.mart("site_transfer", model="combined", metric="auroc", is_left_out=True)
    assert left_out["ci_low"].count() == left_out.height > 1


def test_the_baseline_table_has_the_score_and_both_extremes_of_a_test(eicu, with_apache):
    stays = with_apache.filter("stayed")
    cells = eicu.mart("baseline_characteristics", slice="all").drop_nulls("median")
    assert cells.filter(kind="imported score")["median"].item() == pytest.approx(stays["risk"].median(), abs=1e-6)
    first_day = table("lab").filter(pl.col("labresultoffset").is_between(0, DAY), labname="sodium")
    by_stay = first_day.join(stays, on="case_id").group_by("case_id")
    expected = [extremes["labresult"].median() for extremes in (by_stay.max(), by_stay.min())]
    assert cells.filter(characteristic="sodium").sort("position")["median"].to_list() == expected


def test_the_report_says_that_the_comparison_is_not_like_for_like(eicu):
    text = text_of((eicu.out / "current/report.html").read_text(encoding="utf-8"))
    assert "not like for like" in text and "One threshold is not one operating point" in text
    briers = [eicu.metric("death", model, "brier") for model in ("combined", "apache")]
    assert f"(lower is better) {briers[0]:.3f}" in text and f"{briers[0] - briers[1]:+.3f} (" in text
    mean = eicu.mart("model_metrics", model="combined", metric="auroc", slice="all")["repeat_mean"].item()
    assert f"{mean:.2f} for “Age, blood tests and diagnoses”" in text
