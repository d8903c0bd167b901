import pytest
from support import build_of, write

from notemart.core.errors import NotemartError
from notemart.core.project import STUDIES_DIR
from notemart.study.loading import load_study
from notemart.study.plan import Plan
from notemart.study.schema import Study


@pytest.mark.parametrize("name", sorted(path.stem for path in STUDIES_DIR.glob("*.yml")))
def test_shipped_studies_survive_the_trip_through_the_warehouse(name):
    study = load_study(name)
    assert Study.model_validate_json(study.model_dump_json(exclude_unset=True, by_alias=True)) == study


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tasks: {a: binary}\nfols: 5", r"line 2: fols: unknown key 'fols'.*'folds'"),
        ("tasks:\n  a:\n    kind: binry", r"line 3: tasks.a.kind: 'binry'.*'binary'"),
        ("models:\n  m:\n    features: {tfidf: text}\n    learner: xgbost", r"line 4: models.m.learner.*'xgboost'"),
        ("models:\n  m:\n    features:\n      tfidf: [txt]", r"line 4: .*unknown text field 'txt'.*'text'"),
        ("models:\n  m: {average: [m]}", "line 2: models.m: is built from itself"),
        ("models:\n  m: {}", "line 2: models.m: give exactly one of"),
        ("tasks: {a: binary}\ntasks: {b: binary}", "line 2: the key 'tasks' appears twice"),
        ("tasks:\n\ta: binary", "line 2: not valid YAML"),
        ("version: 3", "reads study files of version '1' or '2'"),
        ("folds: 1", "folds.count: Input should be greater"),
        ("include: study.yml", "includes itself"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(NotemartError, match=message):
        build_of(tmp_path, text)


def test_scalars_stay_text(tmp_path):
    study = build_of(tmp_path, "tasks: {a: {kind: multiclass, classes: [0216, 745.30, NO]}}").study
    assert study.tasks["a"].classes == ["0216", "745.30", "NO"]


def test_a_study_extends_the_one_that_it_includes(tmp_path):
    study = build_of(tmp_path, "include: vitaldb\nfolds: {repeats: 9}").study
    assert (study.name, study.folds.count, study.folds.repeats, "icu" in study.tasks) == ("study", 5, 9, True)


def test_with_switches_a_model_on(tmp_path):
    write(tmp_path, study="tasks: {a: binary}\nmodels: {slow: {features: {tfidf: text}, enabled: false}}")
    path = str(tmp_path / "study.yml")
    assert Plan(load_study(path)).runs() == []
    assert Plan(load_study(path, ["slow"])).runs() == [("a", "slow")]
    with pytest.raises(NotemartError, match="nearest valid choice is 'slow'"):
        load_study(path, ["slw"])


def test_names_can_stand_alone_or_among_mappings(tmp_path):
    study = "rules: {a: aki}\ncohorts: a\ninputs: {labels: {from: f, wide: [died, {icu: days > 0}]}}"
    (tmp_path / "study.yml").write_text(study)
    found = load_study(str(tmp_path / "study.yml"))
    assert found.cohorts["a"].rule == "a" and list(found.inputs["labels"][0].wide) == ["died", "icu"]
    assert found.inputs["labels"][0].expressions == ["died", "days > 0"]
