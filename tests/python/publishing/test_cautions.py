"""The report says what its own tables show to be weak, in the study's words, and its checklist claims no more."""

import pytest
from bs4 import BeautifulSoup
from report_pages import figure_rows, rendered, risk_marts, rows_of, text_of, with_subgroups
from support import build_of

from notemart.core.errors import NotemartError

pytestmark = pytest.mark.usefixtures("no_charts")

STUDY = """
titles: {index_at: admission, in_icu: In intensive care, wbc_x_1000: White cells}
about: {source: "A <b>register</b>.", ethics: Waived., funding: " "}
tasks: {outcome: {predict_at: 24 hours}}
models: {risk: {title: Risk, features: {covariates: age_years}, threshold: 0.2}}
evaluation: {resamples: 100}
"""
KEYS = {"task": "outcome", "model": "risk"}
SEXES = {"sex=F": (200, 60, 200), "sex=M": (200, 60, 200)}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    return build_of(tmp_path_factory.mktemp("cautions"), STUDY)


@pytest.fixture(scope="module")
def marts(build):
    return with_subgroups(risk_marts(build), SEXES)


def cautions(page):
    return [item.text for item in BeautifulSoup(page, "html.parser").select("#results .cautions li")]


def statuses(page):
    return {item: status for item, _, _, status, *_ in rows_of(page, "#checklist")[1:]}


def flow(left_out):
    first = {"task": "outcome", "step": 0, "cases": 400 + left_out}
    reason = "outside the population, by in_icu"
    return [first, first | {"step": 1, "reason": reason, "left_out": left_out, "cases": 400, "events": 120}]


def measured(missing, quartiles=(7.4, 10.52, 14.885)):
    keys = {"task": "outcome", "slice": "all", "cases": 400, "kind": "measurement", "characteristic": "WBC x 1000"}
    keys["summary"] = "last in the 24 hours up to 24 hours after index_at"
    values = dict(zip(("lower_quartile", "median", "upper_quartile"), quartiles, strict=True))
    cells = [{"position": 1, "n": 400 - missing} | values, {"position": 2, "level": "(missing)", "n": missing}]
    read = {"role": "predictor", "kind": "measurement", "name": "WBC x 1000", "transform": "as normal scores"}
    return {"baseline_characteristics": [keys | cell for cell in cells], "predictors": [KEYS | read]}


def later(events):
    parts = {"trained on": (150, 120 - events), "tested": (250, events)}
    keys = {"task": "outcome", "split_by": "year", "split_at": "2021"}
    split = [keys | {"part": part, "n": n, "events": count} for part, (n, count) in parts.items()]
    return {"temporal_split": split, "temporal_metrics": figure_rows(250, events)}


def sized(to_fit, **counts):
    return [KEYS | {"cases": 400, "events": 120, "to_fit": to_fit, "to_judge": "enough"} | counts]


def test_a_study_without_these_weaknesses_has_no_caution(build, marts):
    sound = {"case_flow": flow(20), "sample_sizes": sized("enough"), **measured(200), **later(100)}
    assert cautions(rendered(build, 420, **marts, **sound)) == []


def test_each_weakness_stands_in_the_summary_and_the_limits(build, marts):
    weak = {"case_flow": flow(200), "sample_sizes": sized("too few"), **measured(201), **later(99)}
    page = rendered(build, 600, **marts, **weak)
    assert cautions(page) == [
        "There are too few events for the predictors of “Risk”.",
        "The test on later cases has under 100 cases with the rarer outcome.",
        "Only 400 of the 600 cases were analysed.",
        "Over half of the cases lack White cells.",
    ]
    assert all(text_of(page).count(words) == 2 for words in cautions(page))
    assert "A missing measurement or extracted value was filled once" in text_of(page)


def test_pools_and_a_lone_subgroup_are_not_claimed_as_comparisons(build):
    pools = {f"site=small sites {number}": (200, 60, 200) for number in (1, 2)}
    sites = [{"task": "outcome", "site": str(n), "pool": f"small sites {n % 2 + 1}", "sites": 15} for n in range(30)]
    lone = {"sex=F": (380, 115, 380), "sex=M": (20, 5, 20)}
    page = rendered(build, 400, **with_subgroups(risk_marts(build), pools | lone), site_pools=sites)
    assert cautions(page) == ["No single site has figures of its own.", "Performance cannot be compared by Sex."]
    assert (statuses(page)["23a"], statuses(page)["23b"]) == ("Partly here", "Partly here")
    assert "come from 30 sites" in text_of(page) and rows_of(page, ".subgroups")[1][1] == "Pool 1 (15 sites)"
    assert "not given by subgroup" in cautions(rendered(build, 400, **risk_marts(build)))[0]


def test_the_page_speaks_in_the_studys_titles(build, marts):
    text = text_of(rendered(build, 600, **marts, case_flow=flow(200), **measured(100)))
    assert "200 left out: not eligible by “In intensive care”" in text and "120 with the outcome (30%)" in text
    assert "At 24 hours after admission." in text and "the last in the first 24 hours after admission" in text
    assert "index time" not in text and "a tuned logistic regression" in text


@pytest.mark.parametrize(
    ("quartiles", "shown"),
    [
        ((7.4, 10.52, 14.885), "10.5 [7.4, 14.9]"),
        ((7.321, 7.38, 7.43), "7.38 [7.32, 7.43]"),
        ((136, 139, 142), "139 [136, 142]"),
        ((0.0011, 0.002, 0.0043), "0.0020 [0.0011, 0.0043]"),
        ((0.5, 0.5, 0.5), "0.5 [0.5, 0.5]"),
        ((0, 0, 0), "0 [0, 0]"),
    ],
)
def test_quartiles_share_the_decimals_that_tell_them_apart(build, quartiles, shown):
    page = rendered(build, 420, case_flow=flow(20), **measured(100, quartiles))
    assert rows_of(page, ".baseline")[-1][1].replace("\N{NO-BREAK SPACE}", " ") == shown


def test_no_number_of_cases_is_claimed_for_a_text(build, marts):
    sizes = sized("too few for its text", text_parameters=5000, cases_needed=794_732)
    page = rendered(build, 400, **marts, **measured(100), sample_sizes=sizes)
    assert rows_of(page, ".sizes")[1][-3:] == ["Unknown", "In doubt, for its text", "Meets the minimum"]


@pytest.mark.parametrize(("kind", "is_explained"), [("probability", True), ("margin", False)])
def test_a_fixed_risk_is_put_as_false_alarms(build, marts, kind, is_explained):
    scored = marts | {"predictions": [row | {"score_kind": kind} for row in marts["predictions"]]}
    text = text_of(rendered(build, 400, **scored))
    assert ("risk of 0.2 is to accept up to 4 false alarms" in text) == is_explained
    assert "A threshold that is chosen" not in text


def test_the_authors_words_are_shown_as_theirs(build, marts, tmp_path):
    page = rendered(build, 400, **marts)
    assert "Source A <b>register</b>." in text_of(page) and "Ethics Waived." in text_of(page)
    assert [statuses(page)[item] for item in ("5a", "17", "18a")] == [*["Authors' words"] * 2, "Authors to write"]
    with pytest.raises(NotemartError, match="ethic"):
        build_of(tmp_path, "about: {ethic: Waived.}")


def test_only_the_terms_that_the_page_uses_are_explained(build, marts):
    terms = {term.text for term in BeautifulSoup(rendered(build, 400, **marts), "html.parser").select("#glossary dt")}
    assert {"AUPRC", "PPV", "Platt scaling"} <= terms and not {"TF-IDF", "RMSE"} & terms
