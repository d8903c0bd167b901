import json

import polars as pl
import pytest
from support import build, dbt, write

STUDY = """
tasks:
  strays: {limits: {labels_in_classes: {error: 5}}}
  sparse:
  rare: {limits: {min_prevalence: {warn: 0.05}}}
  common: {limits: {max_prevalence: {warn: 0.95}}}
  disputed: {purpose: phenotype}
  drifting:
  excused:
text: {text: {known_beforehand: true}}
models:
  m: {tasks: disputed, repeats: 1, threshold: 0.5, features: {tfidf: text}, learner: logistic}
  leaky: {tasks: drifting, repeats: 1, threshold: 0.5, features: {covariates: days}, learner: logistic}
quality:
  accepted: [{check: missing_rate, task: excused}]
  suites: {suite.json: cases}
"""
SUITE = [
    {"type": "expect_column_values_to_be_between", "kwargs": {"column": "days", "max_value": 5}, "severity": "warning"},
    {"type": "expect_column_values_to_be_unique", "kwargs": {"column": "case_id"}},
]


def faulty_study(folder, study):
    row = pl.int_range(120, eager=True)
    cases = pl.DataFrame({"case_id": row, "site": (row < 60).cast(int), "days": 10 * (row < 50).cast(int)})
    labels = cases.select(
        "case_id",
        strays=pl.when(row == 0).then(pl.lit("maybe")).otherwise(row % 2),
        sparse=pl.when(row < 40).then(row % 2),
        excused=pl.when(row < 40).then(row % 2),
        rare=(row < 2).cast(int),
        common=(row >= 2).cast(int),
        disputed=row % 2,
        drifting=(row < 50).cast(int),
    )
    first = labels.cast(pl.String).unpivot(index="case_id", variable_name="task").with_columns(labeller=pl.lit("a"))
    second = (
        first.filter(task="disputed")
        .head(20)
        .with_columns(value=(pl.int_range(20) // 10).cast(pl.String), labeller=pl.lit("b"))
    )
    notes = cases.select("case_id", note_id="case_id", text=pl.format("seen in bay b{}", pl.col("case_id") // 2))
    write(folder, study=study, cases=cases, notes=notes, labels=pl.concat([first, second]))
    (folder / "suite.json").write_text(json.dumps({"expectations": SUITE}))
    return folder / "study.yml", folder, folder / "out"


@pytest.fixture(scope="module")
def warned(tmp_path_factory):
    """Through plain dbt, which also runs the checks as tests."""
    study, data, out = faulty_study(tmp_path_factory.mktemp("faulty"), STUDY)
    variables = {"notemart_study": study, "notemart_data": data}
    return dbt("build", "--exclude-resource-type", "unit_test", out=out, variables=variables)


@pytest.mark.parametrize(
    ("check", "task", "advice"),
    [
        ("labels_in_classes", "strays", "list its `classes`"),
        ("missing_rate", "sparse", "Label more"),
        ("min_prevalence", "rare", "labels were exported"),
        ("max_prevalence", "common", "negatives were exported"),
        ("class_size", "rare", "fewer folds"),
        ("conflicting_labels", "disputed", "Give a verdict"),
        ("conflicting_text", "disputed", "Review them"),
        ("agreement", "disputed", "Agree on the definition"),
        ("drift", "drifting", "how they were collected"),
        ("leaking_covariate", "drifting", "Remove it"),
        ("expectations", "suites", "Correct the data"),
    ],
)
def test_each_check_finds_its_fault_and_says_what_to_do(warned, check, task, advice):
    assert advice in warned.mart("quality_failures", check_name=check, subject=task)["message"].item()
    assert f"Warning in test notemart__{check}_warning" in warned.output


def test_an_accepted_offender_is_listed_and_fails_nothing(warned):
    assert warned.mart("label_offenders", task="excused")["is_accepted"].to_list() == [True]
    assert warned.mart("quality_failures", subject="excused").is_empty()
    assert warned.mart("expectation_results", check_name="expectations").select("success", "observed").rows() == [
        (False, 50),
        (True, 0),
    ]


def test_a_limit_at_error_stops_the_build(tmp_path):
    run = build(*faulty_study(tmp_path, STUDY + "  limits: {missing_rate: 0.2, agreement: 0.8}"), fails=True)
    assert "Task sparse: the share of cases without a label" in run.output and "kappa is low" in run.output
    assert not (run.out / "current").exists()
