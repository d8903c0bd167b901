"""The marts of a paper's tables, from a synthetic study's files, against polars and scikit-learn."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest
from report_pages import rendered, rows_of, text_of
from scipy import special
from sklearn.linear_model import LogisticRegression
from support import build_of

from benchmarks.simulations._warehouse import Warehouse

MARTS = ("case_flow", "baseline_characteristics", "predictors", "predictor_weights", "sample_sizes", "top_terms")
STUDY = """
version: 2
text: {text: letter, history: {note_types: history, known_beforehand: true}}
code_sets: {kidney: {icd10cm: [N18*, Z99.2]}}
rules:
  dialysis: {any: kidney, to_day: 0}
  frail: {terms: [frail, falls], field: history}
tasks: {died: {only: {unit: icu}, exclude: dialysis, predict_at: 24 hours}}
models:
  plain: {features: {covariates: [age_years, sex, grade]}, learner: {name: logistic, c: inf}}
  labs: {features: {measurements: {names: [lactate], window: 24 hours, summaries: [last]}}, learner: logistic}
  words: {features: {tfidf: {fields: text, ngrams: 1}, rules: frail}, learner: logistic, listed: false}
  told: {features: {tfidf: {fields: text, ngrams: 1}}, learner: logistic}
  both: {average: [plain, words]}
  score: {imported: risk}
folds: {count: 2, repeats: 1, inner: 2}
evaluation: {temporal: 2020-09-01, slices: [record, bed_id]}
privacy: {names: [ward]}
"""
COUNT = 600


@pytest.fixture(scope="module")
def cases():
    random = np.random.default_rng(0)
    age, is_male = random.normal(60, 15, COUNT).round(1), random.random(COUNT) < 0.5
    place = pl.int_range(COUNT, eager=True)
    return pl.DataFrame(
        {
            "case_id": [f"c{n:03}" for n in place],
            "patient_id": [f"p{n % 450}" for n in place],
            "index_at": [datetime(2020, 1, 1, 9) + timedelta(days=n * 7 % 365) for n in place],
            "age_years": age,
            "sex": np.where(is_male, "M", "F"),
            "grade": random.choice([1, 2, 3], COUNT),
            "record": [f"R-{n}" for n in place],
            "bed_id": 100 + place % 7,
            "unit": np.where(place < 40, "clinic", "icu"),
            "risk": np.where(place % 3, np.nan, random.random(COUNT)),
            "lactate": np.where(place % 4, random.lognormal(size=COUNT).round(2), np.nan),
            "has_dialysis": place.is_between(30, 64),
            "is_labelled": place < 570,
            "died": (random.random(COUNT) < special.expit((age - 70) / 15 + 0.5 * is_male)).astype(int),
        }
    ).fill_nan(None)


@pytest.fixture(scope="module")
def analysed(cases):
    return cases.filter("is_labelled", ~pl.col("has_dialysis"), unit="icu")


@pytest.fixture(scope="module")
def built(cases, tmp_path_factory):
    at = pl.col("index_at") + timedelta(hours=2)
    letters = pl.when(died=1).then(pl.lit("seen in shock by Zqxwell on the ward")).otherwise(pl.lit("seen stable"))
    histories = pl.when(pl.col("age_years") > 75).then(pl.lit("Frail.")).otherwise(pl.lit("Well."))
    notes = pl.concat(
        cases.select("case_id", note_id=kind + pl.col("case_id"), note_type=pl.lit(kind), written_at=at, text=text)
        for kind, text in (("letter", letters), ("history", histories))
    )
    files = {
        "cases": cases.drop("lactate", "has_dialysis", "is_labelled", "died").with_columns(
            ended_at=pl.col("index_at") + timedelta(days=4)
        ),
        "notes": notes,
        "labels": cases.filter("is_labelled").select("case_id", task=pl.lit("died"), value="died"),
        "codes": cases.filter("has_dialysis").select(
            "case_id", code_system=pl.lit("icd10cm"), code=pl.lit("N18.6"), coded_at=at - timedelta(days=9)
        ),
        "measurements": cases.drop_nulls("lactate").select(
            "case_id", measured_at=at, name=pl.lit("lactate"), value="lactate", unit=pl.lit("mmol/L")
        ),
    }
    build = build_of(tmp_path_factory.mktemp("tables"), STUDY, **files)
    row = pl.DataFrame(build.to_row())
    inputs = ("cases", "notes", "codes", "labels", "measurements", "label_corrections", "reference_values")
    no_models = {f"own_{name}": pl.DataFrame({"unused": [1]}) for name in inputs}
    return build, Warehouse(study=row, checked_inputs=row, checked_study=row, **no_models)


@pytest.fixture(scope="module")
def marts(built):
    return built[1]


def test_the_flow_ends_with_the_analysed_cases_and_agrees_with_attrition(marts, cases, analysed):
    flow = marts["case_flow"].sort("step")
    in_unit = cases.filter(unit="icu")
    remaining = [cases, in_unit, in_unit.remove("has_dialysis"), analysed]
    assert flow["cases"].to_list() == [len(rows) for rows in remaining]
    assert (flow["patients"][0], flow["patients"][-1]) == (450, analysed["patient_id"].n_unique())
    assert flow["events"].to_list() == [None, None, None, analysed["died"].sum()]
    left_out = marts["attrition"].filter(unit="case").select("reason", "n")
    assert dict(flow[1:].select("reason", "left_out").rows()) == dict(left_out.rows())


def test_the_later_cases_of_the_baseline_table_are_those_that_were_tested(marts, analysed):
    """Any other split would differ from it by the cases that are left out, which can be few."""
    tested = marts["temporal_split"].filter(part="tested")["n"].item()
    sizes = dict(marts["baseline_characteristics"].select("slice", "cases").rows())
    assert tested < (analysed["index_at"] >= datetime(2020, 9, 1)).sum()
    assert (sizes["period=earlier"], sizes["period=later"]) == (len(analysed) - tested, tested)


def test_a_number_that_is_sliced_by_its_values_is_counted_by_them(marts, analysed):
    beds = marts["baseline_characteristics"].filter(slice="all", characteristic="bed_id")
    counts = dict(analysed["bed_id"].cast(pl.String).value_counts().rows()) | {"(missing)": 0}
    assert dict(beds.select("level", "n").rows()) == counts


@pytest.mark.parametrize(
    ("name", "is_in"), [("all", True), ("outcome=1", pl.col("died") == 1), ("period=later", pl.col("part") == "tested")]
)
def test_the_baseline_table_is_that_of_the_analysed_cases(marts, analysed, name, is_in):
    table = marts["baseline_characteristics"].filter(slice=name)
    own = analysed.join(marts["temporal_cases"].select("case_id", "part"), on="case_id").filter(is_in)
    assert set(table["cases"]) == {len(own)}
    for column in ("age_years", "lactate", "risk"):
        present, missing = table.filter(characteristic=column).sort("position").to_dicts()
        quartiles = [own[column].quantile(share, "linear") for share in (0.25, 0.5, 0.75)]
        assert [present[key] for key in ("lower_quartile", "median", "upper_quartile")] == pytest.approx(quartiles)
        assert (present["n"], missing["n"]) == (own[column].count(), own[column].null_count())
    for column in ("sex", "grade"):
        counts = dict(own[column].cast(pl.String).value_counts().rows()) | {"(missing)": 0}
        assert dict(table.filter(characteristic=column).select("level", "n").rows()) == counts
    assert set(table.filter(characteristic="record")["level"]) == {"(other)", "(missing)"}
    assert table.filter(characteristic="lactate")["unit"][0] == "mmol/L"
    assert table.filter(kind="time")["median"].drop_nulls().to_list() == [3]


def test_each_predictor_says_whether_its_timing_was_checked(marts):
    predictors = marts["predictors"]
    timings = dict(predictors.filter(role="predictor").select("name", "timing").rows())
    assert {name for name, timing in timings.items() if timing == "checked"} == {"lactate", "text"}
    assert {name for name, timing in timings.items() if timing == "assumed"} == {
        *("age_years", "sex", "grade", "frail", "risk")
    }
    assert set(predictors.filter(model="both")["member"]) == {"plain", "words"}
    assert "frail, falls" in predictors.filter(name="frail")["terms"].item()
    assert predictors.filter(role="exclusion")["codes"].item() == "any of kidney (icd10cm: N18*, Z99.2)"


def test_weights_are_log_odds_for_a_standard_deviation_or_a_flag(marts, analysed):
    columns = analysed.select("age_years", "grade", is_male=pl.col("sex") == "M").to_numpy().astype(float)
    age, grade, male = LogisticRegression(C=np.inf, tol=1e-9, max_iter=999).fit(columns, analysed["died"]).coef_[0]
    weights = marts["predictor_weights"].filter(model="plain").sort("rank")
    (sex,) = (name for name in weights["predictor"] if name.startswith("sex"))
    expected = {"age_years": age * columns[:, 0].std(), "grade": grade * columns[:, 1].std()}
    expected[sex] = male if sex == "sex: m" else -male
    assert dict(weights.select("predictor", "weight").rows()) == pytest.approx(expected, abs=1e-3)
    assert weights.select("predictor", "direction", "scale").row(0) == ("age_years", "raises", "log odds")


def test_sample_sizes_count_the_columns_and_the_cases_that_were_scored(marts, analysed):
    sizes = {row["model"]: row for row in marts["sample_sizes"].to_dicts()}
    events = analysed["died"].sum()
    assert (sizes["plain"]["events"], sizes["plain"]["parameters"], sizes["plain"]["to_fit"]) == (events, 3, "enough")
    assert sizes["plain"]["events_per_parameter"] == pytest.approx(events / 3)
    assert (sizes["both"]["parameters"], sizes["both"]["text_parameters"]) == (3, 9)
    assert (sizes["both"]["to_fit"], sizes["score"]["to_fit"]) == ("too few for its text", "nothing is fitted")
    assert analysed.drop_nulls("risk")["died"].sum() < 100 <= events
    assert (sizes["plain"]["to_judge"], sizes["score"]["to_judge"]) == ("enough", "too few")


def test_the_page_has_each_table_and_no_name(built, marts):
    given = {name: marts[name].to_dicts() for name in MARTS}
    page = rendered(built[0], COUNT, **given)
    assert all(f'id="{anchor}-died"' in page for anchor in ("flow", "baseline", "predictors", "weights", "size"))
    assert "25 left out: excluded by the rule dialysis" in text_of(page)
    assert rows_of(page, ".baseline")[0][-2].startswith("Later cases")
    assert {"zqxwell", "ward"} <= set(marts["top_terms"]["term"])
    terms = text_of(page).split("Terms that raise the score,")[1].split("Terms that lower")[0]
    assert "shock" in terms and "ward" not in terms
    assert "zqxwell" not in page.lower() and "R-1" not in page
    assert "Terms that" not in rendered(built[0], COUNT, has_patient_ids=False, **given)
