"""A study file of version 1 keeps its meaning, and one of version 2 means what it says."""

import pytest
from support import build_of

import notemart
from notemart import NotemartError
from notemart.study.loading import load_study
from notemart.study.schema import Study


def ignored(folder, study):
    return {name: rule.ignoring for name, rule in build_of(folder, study).study.rules.items()}


@pytest.mark.parametrize(
    ("version", "written", "meant"),
    [
        ("", "negated", ["negated", "resolved"]),
        ("version: 1", "[planned, historical]", ["planned", "historical", "hypothetical"]),
        ("version: 1", "[[negated], planned]", ["negated", "planned", "hypothetical", "resolved"]),
        ("version: 1", "[uncertain]", ["uncertain"]),
        ("version: 1", "[]", []),
        ("version: 1", "[negated, hypothetical]", ["negated", "hypothetical"]),
        ("version: 2", "[negated, planned]", ["negated", "planned"]),
    ],
)
def test_a_rules_own_ignoring(tmp_path, version, written, meant):
    assert ignored(tmp_path, f"{version}\nrules: {{gout: {{terms: gout, ignoring: {written}}}}}") == {"gout": meant}


def test_the_default_counts_what_the_patient_has_or_had(tmp_path):
    default = ["negated", "uncertain", "planned", "hypothetical", "other_person"]
    assert ignored(tmp_path, "rules: {gout: {terms: gout}}") == {"gout": default}


@pytest.mark.parametrize(
    ("outer", "inner", "expected"),
    [
        ("", "version: 2", {"inner": ["negated"], "outer": ["negated", "resolved"]}),
        ("version: 2", "", {"inner": ["negated", "resolved"], "outer": ["negated"]}),
    ],
)
def test_each_included_file_has_its_own_version(tmp_path, outer, inner, expected):
    (tmp_path / "inner.yml").write_text(f"{inner}\nrules: {{inner: {{terms: gout, ignoring: negated}}}}")
    study = f"{outer}\ninclude: inner.yml\nrules: {{outer: {{terms: gout, ignoring: negated}}}}"
    assert ignored(tmp_path, study) == expected


def test_a_list_is_not_widened_again_on_its_way_to_dbts_models(tmp_path):
    (tmp_path / "inner.yml").write_text("version: 2\nrules: {inner: {terms: gout, ignoring: negated}}")
    build = build_of(tmp_path, "version: 1\ninclude: inner.yml")
    assert Study.model_validate_json(build.settings_json).rules["inner"].ignoring == ["negated"]


def test_the_shipped_study_of_x_rays_still_drops_what_has_resolved():
    assert {tuple(rule.ignoring) for rule in load_study("openi").rules.values()} == {("negated", "resolved")}


def test_a_list_without_brackets_is_an_error_from_version_2(tmp_path):
    study = "rules:\n  failure:\n    terms: chf, hf"
    assert build_of(tmp_path, study).study.rules["failure"].terms == ["chf, hf"]
    with pytest.raises(NotemartError, match=r'line 3: rules.failure.terms: .* write \["chf", "hf"\]'):
        build_of(tmp_path, f"{study}\nversion: 2")


@pytest.mark.parametrize("terms", ["chf, hf", "chf,hf", ["gout", "chf; hf"], "chf|hf"])
def test_find_refuses_a_list_in_one_string(terms):
    with pytest.raises(NotemartError, match=r'write \["chf", "hf"\]'):
        notemart.find(["CHF."], terms)


def test_a_comma_in_a_number_makes_no_list():
    assert notemart.find(["Low 1,25-dihydroxy D."], "1,25 dihydroxy")["evidence"].to_list() == ["1,25-dihydroxy"]
