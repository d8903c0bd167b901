"""From samples, verdicts and given labels to each task's labels and design, through the dbt models without dbt."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import build_of

from benchmarks.simulations._warehouse import Warehouse, blank
from notemart.core.cache import Cache
from notemart.core.errors import NotemartError
from notemart.review.designs import sample_cases
from notemart.review.expectations import check_labels
from notemart.review.fingerprints import FINGERPRINT_SCHEMA
from notemart.review.rounds import ROUND_COLUMNS, store_round
from notemart.review.samples import TRAITS, Draw, Sample, frame_of, store_draw
from notemart.review.settings import DEFAULT_LIMITS, Limit
from notemart.review.verdict_log import UNSURE, Verdict, VerdictLog, standing_verdicts
from notemart.steps.inputs import read_input

STUDY = """
rules: {gout: {terms: gout}}
tasks: {gouty: {purpose: phenotype}}
"""
NO_FINGERPRINTS = pl.DataFrame(schema=FINGERPRINT_SCHEMA)
UNUSED = """case_attributes documents excluded_cases unanswered_cases derived_labels rule_matches data_gaps case_codes
    scores frozen_scores case_fingerprints"""


def built(folder, labels="", cases=range(100), study=STUDY, **tables):
    """`labels` are the lines of labels.csv."""
    files = {"labels": f"case_id,task,value,weight\n{labels}"} if labels else {}
    row = pl.DataFrame(build_of(folder, study, **files).to_row())
    ids = pl.DataFrame({"case_id": [str(case) for case in cases]}).with_columns(patient_id="case_id")
    no_times = dict.fromkeys(("index_at", "ended_at", "followed_until"), pl.lit(None, pl.Datetime))
    ids = ids.with_columns(has_patient_id=True, **no_times)
    empty = {name: blank(name) for name in [*UNUSED.split(), "own_labels", "own_label_corrections"]}
    return Warehouse(**(empty | {"study": row, "checked_study": row, "cases": ids} | tables))


def lines(cases, value=1, weight=""):
    return "".join(f"{case},gouty,{value},{weight}\n" for case in cases)


def draw(
    folder, drawn, cases=range(100), name="gouty-1", number=1, fingerprints=NO_FINGERPRINTS, labelled=(), traits=None
):
    """Cases under 10 are flagged, and those from 100 came later."""
    strata = ["flagged" if case < 10 else "rest" if case < 100 else f"later {case // 20}" for case in cases]
    frame = pl.DataFrame({"case_id": map(str, cases), "stratum": strata, "prior": 0.5, "unit": cases, "share": 1.0})
    ids = pl.Series([str(case) for case in drawn])
    details = Draw("gouty", "", 0, {})
    store_draw(folder / "out", name, number, details, frame, ids, fingerprints, (), map(str, labelled), traits)


def read(folder, cases, value="1", **details):
    details = {"use": "validate", "sample": "gouty-1", "task": "gouty", "reviewer": "ann"} | details
    VerdictLog(folder / "out").append([Verdict(case_id=str(case), value=value, **details) for case in cases])


def weights(warehouse):
    return dict(warehouse["task_labels"].drop_nulls("label").select(pl.col("case_id").cast(int), "weight").rows())


def design(warehouse):
    return warehouse["task_designs"].select("design", "sample", "slice", "cases").row(0)


def test_the_latest_sample_with_a_label_in_every_stratum_judges_and_all_else_trains(tmp_path):
    draw(tmp_path, [0, 10])
    draw(tmp_path, [1, 11, 12], name="gouty-2")
    read(tmp_path, [0, 10])
    read(tmp_path, [1], sample="gouty-2")
    read(tmp_path, [11], UNSURE, sample="gouty-2")
    assert weights(built(tmp_path, lines([50]))) == {0: 10, 10: 90}

    read(tmp_path, [12], sample="gouty-2")
    warehouse = built(tmp_path, lines([50]))
    assert weights(warehouse) == {1: 10, 12: 90} and design(warehouse) == ("sample", "gouty-2", "all", 100)
    labels = warehouse["task_labels"]
    assert set(labels.drop_nulls("corrected_label")["case_id"]) == {"0", "1", "10", "12", "50"}
    assert labels.filter(case_id="11").select("label", "weight", "read_weight").row(0) == (None, None, 45)


def test_cases_that_left_the_population_leave_the_frame(tmp_path):
    draw(tmp_path, [0, 1, 10])
    read(tmp_path, [0, 1, 10])
    assert weights(built(tmp_path, cases=range(1, 50))) == {1: 9, 10: 40}


def test_a_sample_stands_for_the_population_until_a_tenth_is_newer_and_again_once_it_has_grown(tmp_path):
    draw(tmp_path, [0, 10])
    read(tmp_path, [0, 10])
    assert design(built(tmp_path, cases=range(110)))[2:] == ("all", 110)
    draw(tmp_path, [100], range(100, 120), number=2)
    assert design(built(tmp_path, cases=range(120)))[2:] == ("sampled", 100)
    read(tmp_path, [100])
    assert weights(built(tmp_path, cases=range(120))) == {0: 10, 10: 90, 100: 20}


def test_a_later_draws_cases_join_only_when_each_of_its_strata_has_a_label(tmp_path):
    draw(tmp_path, [0, 10])
    draw(tmp_path, [100, 120], range(100, 140), number=2)
    read(tmp_path, [0, 10, 100])
    warehouse = built(tmp_path, cases=range(140))
    assert weights(warehouse) == {0: 10, 10: 90} and design(warehouse)[2:] == ("sampled", 100)
    assert warehouse["task_designs"]["reason"].item().endswith("Read on")
    read(tmp_path, [120])
    assert design(built(tmp_path, cases=range(140)))[2:] == ("all", 140)


def test_charts_that_were_picked_from_a_sample_only_train_until_the_gaps_are_filled(tmp_path):
    order = [0, *range(10, 70)]
    traits = pl.DataFrame([(str(case), 0, 1 - case % 2, 0, 0, 0) for case in order], TRAITS, orient="row")
    draw(tmp_path, order, traits=traits)
    read(tmp_path, range(12, 70, 2))
    assert "read out of order" in built(tmp_path)["task_designs"]["reason"].item()
    read(tmp_path, [0, 10])
    warehouse = built(tmp_path)
    assert weights(warehouse) == {0: 10, 10: 90} and warehouse["task_labels"]["corrected_label"].count() == 31
    assert "29 of them cannot count yet" in warehouse.macro("notice_next_review_step")["message"].item()
    read(tmp_path, order)
    assert len(weights(built(tmp_path))) == 61


def test_given_labels_that_all_lie_in_an_unread_sample_are_its_verdicts(tmp_path):
    draw(tmp_path, [0, 1, 10, 11])
    warehouse = built(tmp_path, lines([0, 1, 10]), study=f"{STUDY}cohorts: gout")
    assert weights(warehouse) == {0: 5, 1: 5, 10: 90}
    assert warehouse["task_designs"]["edited_rules"].item() == "gout"  # the draw knew no rule
    assert weights(built(tmp_path, lines([0, 1]))) == {}
    assert weights(built(tmp_path, lines([0, 10, 50]))) == {0: 1, 10: 1, 50: 1}


def test_labels_that_were_there_before_their_charts_were_drawn_are_no_verdicts(tmp_path):
    draw(tmp_path, [0, 1, 10, 11], labelled=[0, 10, 50])
    assert design(built(tmp_path, lines([0, 10])))[0] == "none"
    assert weights(built(tmp_path, lines([0, 10, 50, 1, 11]))) == {1: 10, 11: 90}
    # 11 came together with a label outside the sample, and growing it over that one changes nothing.
    draw(tmp_path, [12], cases=[100], number=2, labelled=[0, 10, 50, 11, 12])
    assert built(tmp_path, lines([0, 10, 50, 11, 12, 1]))["review_progress"]["read"].sum() == 1


def test_a_verdict_stands_over_a_given_label_and_the_other_labels_still_count(tmp_path):
    draw(tmp_path, [0, 1, 10, 11])
    read(tmp_path, [0], "0")
    draw(tmp_path, [2, 12], name="gouty-2", labelled=[0, 1, 10])
    warehouse = built(tmp_path, lines([0, 1, 10, 2]))
    assert weights(warehouse) == {0: 5, 1: 5, 10: 90}
    assert warehouse["task_labels"].filter(case_id="0")["label"].item() == "0"


def test_correcting_a_training_verdict_does_not_make_it_judge(tmp_path):
    read(tmp_path, [50], use="train", sample="gouty-training")
    read(tmp_path, [50, 60], "0", use="correct", sample="gouty-doubted", round=1)
    warehouse = built(tmp_path, lines([0]))
    assert weights(warehouse) == {0: 1, 60: 1}
    assert warehouse["task_labels"].filter(case_id="50")["corrected_label"].item() == "0"


@pytest.mark.parametrize("classes", ["['1', '2']", "['1', '0']", "[absent, present]"])
def test_a_workbench_correction_keeps_its_meaning_whatever_the_classes_are_called(tmp_path, classes):
    for case, suggested in [("0", "1"), ("1", "0")]:
        read(tmp_path, [case], case, use="correct", sample="gouty-doubted", round=1, suggested=suggested)
    verdicts = built(tmp_path, study=STUDY.replace("phenotype", f"phenotype, classes: {classes}"))["verdicts"]
    assert sorted(verdicts.select("case_id", "verdict", "suggested").rows()) == [("0", "0", "1"), ("1", "1", "0")]


def test_agreement_is_of_the_verdicts_that_were_given_blind(tmp_path):
    def bob(case, value, second):
        read(tmp_path, [case], value, reviewer="bob", at=f"2024-01-01T00:00:{second:02}+00:00")

    draw(tmp_path, range(4))
    read(tmp_path, range(4), "0")
    read(tmp_path, range(4), "1")  # mended before anyone else had read them
    bob(0, "0", 0), bob(0, None, 2), bob(0, "1", 3)  # a slip
    bob(1, "0", 4), bob(1, None, 40), bob(1, "1", 41)  # an undo on second thoughts
    bob(2, "0", 42), bob(2, "1", 43)  # a mended sheet
    bob(3, "0", 44)
    read(tmp_path, [3], "0")
    assert built(tmp_path)["review_agreement"].select("double_read", "agreed").row(0) == (4, 1)


def test_the_tenth_sample_is_later_than_the_ninth(tmp_path):
    for number in (9, 10):
        draw(tmp_path, [0, 10], name=f"gouty-{number}")
    warehouse = built(tmp_path)
    assert set(warehouse["review_progress"]["sample_number"]) == {9, 10}
    assert "gouty-10" in warehouse.macro("notice_next_review_step")["message"].item()


def test_samples_and_verdicts_follow_their_text_when_row_numbers_move(tmp_path):
    def fingerprints(first):
        return pl.DataFrame(
            [(str(text - first), f"text {text}") for text in range(first, 100)], FINGERPRINT_SCHEMA, orient="row"
        )

    draw(tmp_path, [0, 5, 10], fingerprints=fingerprints(0))
    for case in (0, 5, 10):
        read(tmp_path, [case], fingerprint=f"text {case}")
    warehouse = built(tmp_path, cases=range(99), case_fingerprints=fingerprints(1))
    assert weights(warehouse) == {4: 9, 9: 90}
    assert warehouse["sample_verdicts"].height == 3


def test_verdicts_of_classes_that_the_task_has_lost_are_refused(tmp_path):
    read(tmp_path, [0], "severe", use="train", sample="gouty-training")
    with pytest.raises(NotemartError, match="no class of the task gouty"):
        built(tmp_path)["task_labels"]


def test_the_workbenchs_corrections_are_a_round_and_imports_come_after_it(tmp_path):
    details = {"use": "correct", "sample": "gouty-doubts", "round": 3, "suggested": "0"}
    read(tmp_path, [0, 1, 2], "0", **details)
    read(tmp_path, [1], UNSURE, **details)
    read(tmp_path, [2], None, **details)
    corrections = pl.DataFrame(read_input(build_of(tmp_path, STUDY), "label_corrections"))
    assert corrections.select("case_id", "value", "round", "labeller", "suggested").rows() == [
        ("0", "0", 3, "ann", "0")
    ]
    assert store_round(tmp_path / "out", corrections.select(ROUND_COLUMNS), last_built_round=0) == 4


def test_a_few_distinct_weights_are_strata_and_relative_ones_become_cases(tmp_path):
    warehouse = built(tmp_path, lines(range(5), 1, 0.2) + lines(range(10, 15), 0, 1.8))
    assert weights(warehouse) == pytest.approx(dict.fromkeys(range(5), 2) | dict.fromkeys(range(10, 15), 18))
    assert warehouse["task_labels"]["stratum"].drop_nulls().n_unique() == 2
    varied = built(tmp_path, "".join(lines([case], 1, 10 + case) for case in range(12)))
    assert weights(varied) == {case: 10 + case for case in range(12)}
    assert varied["task_labels"]["stratum"].count() == 0 and design(varied) == ("weights", None, "all", 100)


@pytest.mark.parametrize(
    ("labels", "problem"),
    [
        (lines([0], 1, 2) + lines([1]), "1 case with a label that has none"),
        (lines([0], 1, 2) + lines([0], 1, 3), "1 case with different ones"),
        (lines([0], 1, 1) + lines([1], 1, 0.1), "look like chances of being drawn"),
    ],
)
def test_each_labelled_case_needs_one_weight(tmp_path, labels, problem):
    assert problem in built(tmp_path, labels).macro("check_label_weights")["message"].item()


def test_strata_do_nothing_in_a_file_of_only_the_sampled_cases(tmp_path):
    flagged = pl.DataFrame({"case_id": map(str, range(50)), "rule": "gout", "timeframe": "phenotype"})
    study = STUDY.replace("phenotype", "phenotype, strata: gout")
    warehouse = built(tmp_path, lines(range(1, 100)), study=study, rule_matches=flagged)
    assert design(warehouse)[0] == "none"
    assert "`strata` do nothing" in warehouse.macro("notice_only_the_sample")["message"].item()


def test_a_file_of_only_the_sample_says_what_its_numbers_of_cases_rest_on(tmp_path):
    warehouse = built(tmp_path, lines(range(50), 1, 2) + lines(range(50, 100), 0, 18))
    assert "hold only if each weight" in warehouse.macro("notice_only_the_sample")["message"].item()
    assert warehouse["prevalence"].select("value", "cases", "population").row(0) == (0.1, 100, 1000)


def test_several_skipped_models_are_listed_in_a_sentence(tmp_path):
    skipped = pl.DataFrame({"part": "model", "name": ["a", "b", "c"], "task": "t", "reason": "why"})
    warehouse = built(tmp_path, skipped_parts=skipped.with_columns(awaits_labels=True))
    assert warehouse.macro("notice_skipped_parts")["message"].item() == "Skipped the models a, b and c for t: why."


def test_strata_are_named_by_rules_and_attributes(tmp_path):
    study = STUDY.replace("phenotype", "phenotype, strata: [gout, site]")
    ids = pl.int_range(100, eager=True).cast(pl.String)
    tables = {
        "rule_matches": pl.DataFrame({"case_id": ids[:10], "rule": "gout", "timeframe": "phenotype"}),
        "case_attributes": pl.DataFrame({"case_id": ids[:70], "name": "site", "value": "north"}),
    }
    warehouse = built(tmp_path, lines([0, 1, 10, 70]), study=study, **tables)
    assert weights(warehouse) == {0: 5, 1: 5, 10: 60, 70: 30}
    assert warehouse["task_labels"].filter(case_id="70")["stratum"].item() == "gout=no, site=(missing)"
    assert design(built(tmp_path, lines([0, 10]), study=study, **tables)) == ("strata", None, "sampled", 70)
    gaps = pl.DataFrame({"part": "strata of", "name": "gouty", "task": "gouty"})
    assert design(built(tmp_path, lines([0, 10]), study=study, data_gaps=gaps, **tables))[0] == "none"


@pytest.mark.parametrize(
    ("labels", "study", "fault"),
    [
        ("", STUDY, None),
        ("0,asthma,1,\n", STUDY, None),
        ("0,gouty,,\n", STUDY, None),
        ("0,gouty_2,1,\n", STUDY, None),
        ("0,goutt,1,\n", STUDY, 'given for "goutt"'),
        ("0,Gou ty,1,\n", STUDY, 'given for "gou ty"'),
        ("500,gouty,1,\n", STUDY, "no case in its population has a label"),
        ("", "tasks: {gouty: binary}", "set `purpose: phenotype`"),
    ],
)
def test_a_phenotype_may_wait_for_labels_but_a_mistake_is_still_one(tmp_path, labels, study, fault):
    lacks_data, awaits, reason = (
        built(tmp_path, labels, study=study)["task_models"].select("lacks_data", "awaits_labels", "skip_reason").row(0)
    )
    assert (lacks_data, awaits) == (bool(fault), not fault)
    assert (fault or "waits for labels") in reason


def test_the_yaml_that_a_notice_shows_makes_the_rule_a_model(tmp_path):
    study = f"{STUDY}cohorts: gout\n"
    addition = built(tmp_path, study=study).macro("notice_unjudged_rules")["message"].item().split("`")[1]
    warehouse = built(tmp_path, study=study + addition)
    assert warehouse.macro("notice_unjudged_rules").is_empty()
    assert warehouse["task_models"].filter(pl.col("skip_reason").is_null())["model"].to_list() == ["gout_rule"]


def test_a_drawn_sample_is_to_be_read_and_one_without_a_sure_verdict_to_grow(tmp_path):
    def next_step():
        return built(tmp_path).macro("notice_next_review_step")["message"].item()

    draw(tmp_path, [0, 10])
    assert "0 of the 2 charts" in next_step() and "notemart serve" in next_step()
    read(tmp_path, [0])
    read(tmp_path, [10], UNSURE)
    assert "a stratum has no sure verdict" in next_step()


def test_labels_from_one_site_are_unlike_the_rest_but_a_few_gaps_are_not(tmp_path):
    sites = pl.DataFrame({"case_id": map(str, range(100)), "name": "site", "value": ["north"] * 50 + ["south"] * 50})
    warehouse = built(tmp_path, lines(range(40)), case_attributes=sites)
    assert design(warehouse)[2:] == ("labelled", 40)
    assert "more of them are in site=north" in warehouse["task_designs"]["reason"].item()
    assert design(built(tmp_path, lines(range(92)), case_attributes=sites))[2:] == ("all", 100)


def test_weights_that_account_for_a_part_of_the_population_stand_for_that_part(tmp_path):
    flagged = pl.DataFrame({"case_id": map(str, range(40)), "rule": "gout", "timeframe": "phenotype"})
    only_flagged = lines(range(20), weight=2)
    assert design(built(tmp_path, only_flagged, rule_matches=flagged)) == ("weights", None, "sampled", 40)
    relative = lines(range(20), weight=1) + lines(range(50, 60), weight=3)
    assert design(built(tmp_path, relative, rule_matches=flagged)) == ("weights", None, "all", 100)


def test_a_frozen_models_scores_show_that_the_labels_were_picked(tmp_path):
    scores = pl.DataFrame({"case_id": map(str, range(100)), "score": range(100), "class": "1", "score_kind": "margin"})
    scores = scores.with_columns(task=pl.lit("gouty"), model=pl.lit("first"))
    assert design(built(tmp_path, lines(range(70, 100)), frozen_scores=scores))[2] == "labelled"
    assert design(built(tmp_path, lines(range(1, 100, 3)), frozen_scores=scores))[2] == "all"


def test_prevalence_and_drift_are_checked_with_the_weights(tmp_path):
    """Both sites have a prevalence of 10%, and the north's cases were sampled nine times as often as its others."""
    cells = [("north", "1", 1.0)] * 200 + [("north", "0", 9.0)] * 200 + [("south", "1", 5.0)] * 40
    labels = pl.DataFrame(cells + [("south", "0", 5.0)] * 360, ["slice", "label", "weight"], orient="row")
    labels = labels.with_row_index("case_id").with_columns(has_design=True)
    limits = DEFAULT_LIMITS | {"max_prevalence": Limit(warn=0.2)}

    def failed(labels):
        results = check_labels("gouty", labels, ["1"], labels, limits, Cache(tmp_path))
        return {check for check, *_, success, _ in results if not success}

    assert failed(labels) == set()
    assert failed(labels.with_columns(weight=1.0)) == {"max_prevalence", "drift"}


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(["0", "1", UNSURE, None]), st.booleans()), min_size=1)
)
def test_the_weights_of_a_judging_sample_add_up_to_its_population(cases):
    rows = pl.DataFrame(cases, {"stratum": pl.String, "value": pl.String, "stays": pl.Boolean}, orient="row")
    rows = rows.with_row_index("unit").with_columns(case_id=pl.col("unit").cast(pl.String), prior=0.5, share=1.0)
    sample = Sample("t-1", [Draw("t", "", 0, {})], frame_of(rows, rows.with_columns(draw=1, is_carried=False)), [set()])
    verdicts = [
        Verdict(use="validate", sample="t-1", task="t", case_id=case_id, reviewer="ann", value=value)
        for case_id, value in rows.select("case_id", "value").rows()
    ]
    population = rows.filter("stays").with_columns(given_label=pl.lit(None, pl.String), labellers=pl.lit(None, int))
    found = sample_cases("t", [sample], standing_verdicts(verdicts, NO_FINGERPRINTS), population, {})
    labelled_strata = set(population.filter(pl.col("value").is_in(["0", "1"]))["stratum"])
    assert found["judges"].any() == (bool(labelled_strata) and labelled_strata == set(population["stratum"]))
    if found["judges"].any():
        assert found["weight"].sum() == pytest.approx(population.height) == found["read_weight"].sum()
