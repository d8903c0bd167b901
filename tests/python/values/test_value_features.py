"""Models on measurements and extracted values, frozen ones too. All data is synthetic."""

import json
from textwrap import dedent
from zipfile import ZipFile

import numpy as np
import polars as pl
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score
from support import build_of
from value_studies import INDEX_AT, ValueStudy, results, ward

from notemart.core.errors import NotemartError
from notemart.prediction.fitting import FittedScorer
from notemart.prediction.normal_scores import NormalScores
from notemart.steps.frozen import freeze_models, score_with_frozen_models

STUDY = """
tasks: {sick: {}}
folds: {count: 3, repeats: 1}
models: {labs: {features: {measurements: all}, learner: logistic}}
freeze: {kept: {model: labs, task: sick, for_another_site: true}}
"""
ECHO = STUDY.replace("measurements: all", "extracted: echo") + "reports: {echo: {note_types: echo}}"


def ward_results(cohort):
    """Creatinine twice for most and a sentinel for one, a test in two units, a rare one, and one that comes later."""
    return [
        results(cohort),
        results(cohort[10:], value=pl.col("level") + pl.int_range(pl.len()) % 5 / 10, hours=-3),
        results(cohort[1], value=9999999, hours=-5),
        results(cohort[::2], "MCHC", pl.int_range(pl.len()), "g/dL"),
        results(cohort[1::2], "MCHC", pl.int_range(pl.len()), "%"),
        results(cohort[:10], "Ammonia", pl.int_range(pl.len())),
        results(cohort, "Autopsy", pl.col("sick"), hours=2),
    ]


def fitted(study, train=None):
    experiment = study.experiment()
    trial = experiment.final_trial("sick")
    trial.train = trial.train[train or slice(None)]
    return FittedScorer(study.build.study.models["labs"], trial).fit_on_all(), trial


def column_names(predictor):
    return [name for feature in predictor.features for name in feature.column_names()]


def freeze(study):
    """The frozen model's folder, and its scores of its own training cases."""
    columns = dict.fromkeys(("task", "model", "slice", "class", "metric", "value", "ci_low", "ci_high", "n"), pl.String)
    predictions = study.scores().with_columns(weight=1.0)
    relation = study.warehouse.connection.from_arrow(predictions.to_arrow())
    freeze_models(study.build, study.experiment(), pl.DataFrame(schema=columns), relation)
    return study.build.out / "frozen/kept", frozen_scores(study, study.build.out / "frozen/kept")


def frozen_scores(study, folder):
    build = build_of(study.build.data / "scoring", f"frozen: {{kept: {folder}}}")
    tables = {name: table.to_arrow() for name, table in study.experiment().tables.items() if name != "documents"}
    relations = {name: study.warehouse.connection.from_arrow(table) for name, table in tables.items()}
    scores = score_with_frozen_models(build, relations, pl.DataFrame(schema={"part": pl.String, "name": pl.String}))
    return pl.DataFrame(scores).sort("case_id")["score"].to_list()


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    return ValueStudy(tmp_path_factory.mktemp("labs"), STUDY, ward(), measurements=ward_results(ward()))


@pytest.fixture(scope="module")
def frozen(labs):
    return freeze(labs)


def test_normal_scores_follow_the_ranks():
    numbers = np.random.default_rng(0).lognormal(0, 1, 500).round(2)
    expected = stats.norm.ppf((stats.rankdata(numbers) - 0.5) / 500)
    scale = NormalScores.of(numbers)
    assert np.abs(scale.apply(numbers) - expected).mean() < 0.02
    assert scale.apply(np.array([-5, np.nan, 1e9])) == pytest.approx([expected.min(), 0, expected.max()], abs=0.02)
    assert NormalScores.of(88.4 * numbers + 3).apply(88.4 * numbers + 3) == pytest.approx(scale.apply(numbers))


def test_a_scale_for_another_site_keeps_no_value_of_the_outermost_patients():
    assert NormalScores.of(np.arange(100.0), outermost=11).quantiles[[0, -1]].tolist() == [10, 89]
    assert not NormalScores.of(np.arange(21.0), outermost=11).varies


def test_a_sentinel_does_not_spoil_a_linear_model(labs):
    scores = labs.scores()
    assert roc_auc_score(scores["sick"], scores["score"]) > roc_auc_score(scores["sick"], scores["level"]) - 0.03


def test_common_names_give_columns_that_do_not_repeat_each_other(labs):
    predictor, trial = fitted(labs)
    creatinine = [f"Creatinine, {summary} in 30 days (mg/dL)" for summary in ("last", "highest", "mean")]
    mchc = [[f"MCHC, last in 30 days ({unit})", f"MCHC ({unit}), missing in 30 days"] for unit in ("%", "g/dL")]
    assert column_names(predictor) == [*creatinine, "Creatinine, count in 30 days", *mchc[0], *mchc[1]]
    for feature in predictor.features:
        assert feature.transform(trial.outcome.cases, trial.train).shape[1] == len(feature.column_names())
    assert "MCHC is given in % and g/dL" in labs.warehouse.macro("notice_units_kept_apart")["message"].item()


def test_test_rows_change_nothing_that_is_learnt(labs, tmp_path):
    """They bring a new name, wild values, and so many rows in µmol/L that it becomes the commonest unit."""
    cohort, tested = labs.cohort, labs.cohort[80:]
    added = [results(tested, value=1e5, unit="µmol/L", hours=-hours) for hours in range(11, 19)]
    other = ValueStudy(tmp_path, STUDY, cohort, measurements=[*ward_results(cohort), *added, results(tested, "Zinc")])
    assert "µmol/L" in other.summaries()["unit"]
    before, after = (fitted(study, slice(80)) for study in (labs, other))
    scores = [predictor.scores(trial.outcome.cases, trial.train) for predictor, trial in (before, after)]
    assert scores[0] == pytest.approx(scores[1], abs=1e-6)


def test_a_fit_is_cached_by_the_values_that_it_read(labs):
    def key(table):
        experiment = labs.experiment()
        experiment.tables["value_summaries"] = table
        return FittedScorer(labs.build.study.models["labs"], experiment.final_trial("sick")).fit_key

    summaries = labs.summaries()
    assert key(summaries) == key(summaries.reverse().remove(name="Ammonia"))
    assert key(summaries) != key(summaries.with_columns(pl.col("mean") + 1))


def test_copies_of_a_case_that_explain_its_text_keep_its_values(labs):
    predictor, trial = fitted(labs)
    cases = trial.outcome.cases
    copies = cases.rewritten([3, 3], "text", pl.DataFrame({"text": ["a", "b"], "text_hash": ["a", "b"]}), [])
    assert predictor.scores(copies, np.arange(2)) == pytest.approx(predictor.scores(cases, np.array([3, 3])))


def test_a_frozen_model_converts_another_sites_units(frozen, tmp_path):
    folder, scores = frozen
    rows = pl.concat(ward_results(ward())).with_columns(pl.col("value").cast(pl.Float64))
    in_moles = rows.filter(name="Creatinine").with_columns(pl.col("value") / 0.011312, unit=pl.lit("umol/l"))
    measurements = [in_moles.with_columns(name=pl.lit("CREATININE")), rows.remove(name="Creatinine")]
    site = ValueStudy(tmp_path, f"frozen: {{kept: {folder}}}", ward(), measurements=measurements)
    assert site.gaps() == {} and site.warehouse["values_left_out"].is_empty()
    assert "measurements" in site.build.plan.inputs_needed()
    assert frozen_scores(site, folder) == pytest.approx(scores, abs=1e-6)
    assert roc_auc_score(ward()["sick"], scores) > 0.9
    reads = json.loads((folder / "model.json").read_bytes())["reads"]["values"]
    assert [(read["name"], read["unit"]) for read in reads] == [
        ("Creatinine", "mg/dL"),
        ("MCHC", "%"),
        ("MCHC", "g/dL"),
    ]


@pytest.mark.parametrize(
    ("count", "name", "unit", "reason"),
    [
        (30, "Creatinine", None, "it reads Creatinine in mg/dL, but the input gives it in no unit"),
        (30, "Kreatinin", "mg/dL", "no case has 'Creatinine' in the 30 days up to index_at, which most of its"),
        (3, "Kreatinin", "mg/dL", ""),
    ],
)
def test_a_frozen_model_refuses_or_reports_what_it_cannot_read(frozen, tmp_path, count, name, unit, reason):
    cohort = ward(count, seed=1)
    site = ValueStudy(tmp_path, f"frozen: {{kept: {frozen[0]}}}", cohort, measurements=results(cohort, name, unit=unit))
    if reason:
        assert site.gaps()["kept"].startswith(reason)
    else:
        assert site.gaps() == {}
        assert (
            site.warehouse.macro("notice_absent_values")["message"]
            .item()
            .startswith("No case has 'Creatinine', 'MCHC (%)', 'MCHC (g/dL)' in")
        )


def test_a_frozen_model_is_refused_where_a_usual_name_comes_only_in_a_unit_that_it_passed_over(tmp_path):
    cohort = ward(60)
    rows = [results(cohort), results(cohort[:2], unit=None), results(cohort[:8], "Rare assay")]
    folder, _ = freeze(ValueStudy(tmp_path / "here", STUDY, cohort, measurements=rows))
    site = ValueStudy(tmp_path, f"frozen: {{kept: {folder}}}", cohort, measurements=results(cohort, unit=None))
    assert site.gaps()["kept"].startswith("no case has 'Creatinine (mg/dL)' in")
    # Nor does a model for another site name a test that only a few patients had.
    assert b"Rare assay" not in ZipFile(folder / "predictor.skops").read("schema.json")


def echo_notes(cohort):
    """A report before index_at whose findings follow `sick`, an earlier normal one, and one that comes too late."""
    notes = []
    for case_id, sick, level in cohort.select("case_id", "sick", "level").rows():
        finding = f"LVEF {60 - 5 * min(round(level), 9)}%. {'Severe' if sick else 'No'} aortic stenosis."
        for day, text in (("01", "LVEF 65%."), ("03", finding), ("05", "LVEF 10%. Mild aortic stenosis.")):
            notes.append((case_id + day, case_id, "echo", f"{INDEX_AT:%Y-%m}-{day}", text))
    return pl.DataFrame(notes, ["note_id", "case_id", "note_type", "written_at", "text"], orient="row")


def test_extracted_values_are_features_of_a_frozen_model(tmp_path):
    cohort = ward(60)
    study = ValueStudy(tmp_path / "here", ECHO, cohort, notes=echo_notes(cohort))
    of_first_case = study.summaries().filter(case_id=cohort["case_id"][0])
    low = 60 - 5 * round(cohort["level"][0])
    assert of_first_case.filter(name="ejection_fraction").select(
        "unit", "lowest", "highest", "last", "count"
    ).rows() == [("%", low, 65, low, 2)]
    assert of_first_case.filter(last=1)["name"].to_list() == ["av_stenosis: severe"]
    assert "echo av_stenosis: severe, in the last report in 365 days" in column_names(fitted(study)[0])

    folder, scores = freeze(study)
    site = ValueStudy(tmp_path / "there", f"frozen: {{kept: {folder}}}", cohort, notes=echo_notes(cohort))
    assert frozen_scores(site, folder) == scores and roc_auc_score(cohort["sick"], scores) == 1
    assert site.warehouse["value_failures"].is_empty() and study.warehouse["value_failures"].is_empty()
    reworded = echo_notes(cohort).with_columns(pl.col("text").str.replace("LVEF", "Pump"))
    site = ValueStudy(tmp_path / "reworded", f"frozen: {{kept: {folder}}}", cohort, notes=reworded)
    assert "gave 'ejection_fraction', which most of its" in site.warehouse["value_failures"]["message"].item()
    with pytest.raises(NotemartError, match="another definition of the report type 'echo'"):
        build_of(tmp_path, f"{{frozen: {{kept: {folder}}}, reports: {{echo: {{type: renal}}}}}}")


def test_a_model_cannot_read_what_was_extracted_from_its_labels_words_or_nothing_at_all(tmp_path):
    study = """
    reports: {echo: {note_types: echo}}
    rules: {stenosis: {terms: aortic stenosis}}
    tasks: {sick: {purpose: phenotype, label: {rule: stenosis}}}
    models:
      every_field: {features: {extracted: echo}}
      other_field: {features: {extracted: {report: echo, fields: ejection_fraction}}}
      unstated: {features: {extracted: {report: echo, fields: mv_regurgitation}}}
    """
    failures = ValueStudy(tmp_path, dedent(study), ward(3), notes=echo_notes(ward(3))).warehouse["value_failures"]
    leak, nothing = failures.sort("check_name")["message"]
    assert leak.startswith("The model every_field reads av_stenosis, extracted from the words that define the label")
    assert nothing.startswith("Cannot run the model unstated: no echo report in its window gave any value")


def test_an_undated_report_stops_a_prediction_before_anything_is_extracted(tmp_path):
    study = ValueStudy(tmp_path, ECHO, ward(3), notes=echo_notes(ward(3)).drop("written_at"))
    assert study.gaps()["labs"].startswith("some echo reports cannot be placed before the prediction")
    assert "extractions" not in study.warehouse.built


@pytest.mark.parametrize(
    ("study", "message"),
    [
        (ECHO.replace("extracted: echo", "extracted: eco"), "unknown report 'eco'"),
        (ECHO.replace("extracted: echo", "extracted: {report: echo, fields: ejection}"), "unknown field 'ejection'"),
        (ECHO + "\nextractors: {rules: {enabled: false}}", "the rules must be the only extractor"),
        (STUDY.replace(": all", ": {names: sodium, units: {urea: mg/dL}}"), "'urea' is not among this feature's names"),
        (STUDY.replace(": all", ": {window: 24}"), "write a number and its unit"),
    ],
    ids=["report", "field", "extractor", "unit", "window"],
)
def test_faults_of_the_study_are_named(tmp_path, study, message):
    with pytest.raises(NotemartError, match=message):
        build_of(tmp_path, study)
