import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from review_studies import draw_sample, ids, study

from notemart.cli.sampling import _strata_lines
from notemart.core.errors import NotemartError
from notemart.review.drawing import drawn_cases
from notemart.review.expected_widths import expected_widths
from notemart.review.samples import samples_folder, stored_samples
from notemart.review.strata import TIERS
from notemart.review.verdict_log import Verdict, VerdictLog
from notemart.review.weights import weighted_charts
from notemart.steps.sampling import plan_sample


def charts_by_stratum(sample):
    return dict(sample.drawn.group_by("stratum").len().rows())


def noisy_texts(count):
    return [" ".join(f"w{word}" for word in row) for row in np.random.default_rng(0).integers(50, size=(count, 5))]


def test_misses_that_read_like_the_flagged_cases_are_drawn_most(tmp_path):
    texts = noisy_texts(2000)
    texts[:110] = [
        f"{text} {'gout' if number < 100 else 'podagra'} colchicine" for number, text in enumerate(texts[:110])
    ]
    sample = draw_sample(study(2000, terms=range(100), texts=texts), tmp_path, "gout", 200)
    drawn = charts_by_stratum(sample)
    assert [drawn[name] for name in ["flagged", *TIERS]] == pytest.approx([70, 50, 30, 50], abs=2)
    assert set(sample.frame.filter(pl.col("case_id").is_in(ids(range(100, 110))))["stratum"]) == {next(iter(TIERS))}
    assert (1 / sample.drawn["probability"]).sum() == pytest.approx(2000)


@pytest.mark.parametrize(
    ("built", "size", "expected"),
    [
        (study(1000), 50, {"all": 50}),
        (study(300, terms=range(300)), 50, {"flagged": 50}),
        (study(1000, codes=range(50)), 100, {"flagged": 35, "unflagged": 65}),
        (study(1000, codes=range(50), texts=noisy_texts(1000)), 100, {"flagged": 35, "unflagged": 65}),
        (study(1000, codes=range(600)), 100, {"flagged": 60, "unflagged": 40}),
        (study(1000, codes=range(4)), 100, {"flagged": 4, "unflagged": 96}),
        (study(30, codes=range(4)), 100, {"flagged": 4, "unflagged": 26}),
        (study(1000, codes=range(50)), 1, {"all": 1}),
        (study(1000, codes=range(40), terms=range(20, 60)), 4, {"flagged": 2, "unflagged": 2}),
        (study(1000, codes=range(52), terms=range(50)), 100, {"flagged": 35, "unflagged": 65}),
        (
            study(2000, codes=range(80), terms=range(40, 120)),
            103,
            {f"flagged by {name}": 12 for name in ("codes and terms", "codes only", "terms only")} | {"unflagged": 67},
        ),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_the_allocation(tmp_path, built, size, expected):
    assert charts_by_stratum(draw_sample(built, tmp_path, "gout", size)) == expected


def test_a_rare_predicted_class_gets_more_than_its_share(tmp_path):
    predictions = pl.DataFrame({"model": "m", "case_id": ids(range(1000)), "predicted": ["a"] * 900 + ["b"] * 100})
    built = study(1000, kind="multiclass", labels=["a", "b", "c"], predictions=predictions)
    assert charts_by_stratum(draw_sample(built, tmp_path, "gout", 100)) == {"predicted a": 75, "predicted b": 25}


def test_a_patient_is_drawn_whole_in_the_stratum_of_their_highest_case(tmp_path):
    sample = draw_sample(study(3000, terms=range(0, 300, 3), cases_each=3), tmp_path, "gout", 120)
    assert sample.frame.filter(stratum="flagged")["case_id"].to_list() == ids(range(300))
    assert sample.drawn["unit"].rle().struct.field("len").to_list() == [3] * 40


def test_each_case_is_drawn_as_often_as_its_probability_says(tmp_path):
    built = study(400, terms=[0, 1, 40, 80, 120], cases_each=np.resize([40, 1, 2, 1], 400))
    plan = plan_sample(built, tmp_path, "gout", 30)
    draws = [drawn_cases(plan.frame, 30, seed) for seed in range(100)]
    frame = draw_sample(built, tmp_path, "gout", 30).frame
    assert frame.filter(case_id="00000")["share"].item() == 1
    assert frame.filter(case_id="00002")["share"].item() == pytest.approx(4 / 38)
    chances = frame.select(
        "case_id", chance=(pl.col("probability") / pl.col("share")).max().over("stratum") * frame["share"]
    )
    totals = [(1 / chances.filter(pl.col("case_id").is_in(drawn.implode()))["chance"]).sum() for drawn in draws]
    assert np.mean(totals) == pytest.approx(400, rel=0.08)


def test_the_numbers_shown_are_those_that_are_drawn_and_near_the_size(tmp_path):
    built, before = study(3000, terms=range(0, 300, 7), cases_each=np.resize([1, 6, 1, 2, 5], 3000)), 0
    for _ in range(4):
        lines = list(_strata_lines(plan_sample(built, tmp_path, "gout", 50)))
        shown = np.sum([list(map(int, line.split()[-2:])) for line in lines[3:5]], axis=0)
        after = draw_sample(built, tmp_path, "gout", 50).drawn.height
        assert shown.tolist() == [before, after - before] and abs(after - before - 50) <= 5
        before = after
    assert "43 are flagged" in lines[-1]


def test_no_position_gives_a_stratum_away(tmp_path):
    frame = plan_sample(study(5000, codes=range(100)), tmp_path, "gout", 100).frame
    is_flagged = np.array([drawn_cases(frame, 100, seed) < "00100" for seed in range(30)])
    assert is_flagged.reshape(30, 4, 25).mean(axis=(0, 2)) == pytest.approx([0.35] * 4, abs=0.05)


def test_a_sample_grows_in_its_strata_and_new_cases_get_their_own(tmp_path):
    first = draw_sample(study(1000, codes=range(100)), tmp_path, "gout", 40)
    grown = draw_sample(study(1000, codes=range(500, 600)), tmp_path, "gout", 60)
    assert grown.name == "gout-1" and grown.frame["stratum"].equals(first.frame["stratum"])
    assert grown.drawn["case_id"].head(40).equals(first.drawn["case_id"])
    assert sorted(grown.drawn["probability"].unique()) == pytest.approx([65 / 900, 0.35])

    later = draw_sample(study(1500, codes=range(1400, 1450)), tmp_path, "gout", 50)
    new = later.drawn.filter(draw=3)
    assert set(new["stratum"]) == {"flagged; new at draw 3", "unflagged; new at draw 3"}
    assert (1 / new["probability"]).sum() == pytest.approx(500)


def test_a_sample_of_everyone_cannot_grow(tmp_path):
    draw_sample(study(10), tmp_path, "gout", 10)
    with pytest.raises(NotemartError, match="already holds every patient"):
        draw_sample(study(10), tmp_path, "gout", 5)


def test_the_seed_repeats_a_draw_and_a_new_sample_keeps_only_blind_verdicts(tmp_path):
    built, log = study(60, codes=range(10)), VerdictLog(tmp_path)
    first = draw_sample(built, tmp_path, "gout", 30).drawn["case_id"]
    assert first.equals(draw_sample(built, tmp_path / "other", "gout", 30).drawn["case_id"])
    verdict = {"task": "gout", "reviewer": "ann", "value": "1", "rules": {"a": "1"}}
    log.append([Verdict(use="validate", sample="gout-1", case_id=case, **verdict) for case in first])
    log.append([Verdict(use="train", sample="gout-training", case_id=case, **verdict) for case in ids(range(60))])

    second = draw_sample(study(60, codes=range(12), version="2"), tmp_path, "gout", 30, is_new=True)
    carried = log.standing(built.fingerprints).filter(sample="gout-2")
    assert set(carried["case_id"]) == set(first) & set(second.drawn["case_id"]) != set(first)
    assert set(carried["rules"]) == {'{"a": "2"}'}

    # Alone, the carried charts are those that the rule was fitted to. Each counts when the reading gets to it.
    order, known = second.drawn["case_id"].to_list(), set(carried["case_id"])
    unread = [case for case in order if case not in known]
    for count in (0, 5, len(unread)):
        verdicts = pl.DataFrame({"case_id": [*known, *unread[:count]], "label": "1"})
        reached = order[: order.index(unread[count])] if unread[count:] else order
        assert set(weighted_charts(second.frame, verdicts)["case_id"]) == set(reached)


@settings(max_examples=12)
@given(
    st.integers(1, 80),
    st.sets(st.integers(0, 79)),
    st.integers(1, 9),
    st.lists(st.integers(1, 30), min_size=1, max_size=2),
)
def test_any_draws_reach_every_stratum_and_never_repeat_a_chart(tmp_path_factory, cases, flagged, cases_each, sizes):
    built, out = (
        study(cases, codes=[case for case in flagged if case < cases], cases_each=cases_each),
        tmp_path_factory.mktemp("out"),
    )
    for size in sizes:
        sample = draw_sample(built, out, "gout", size)
        if sample.drawn["unit"].n_unique() == sample.frame["unit"].n_unique():
            break
    assert sample.frame.height == cases
    assert set(sample.drawn["stratum"]) == set(sample.frame["stratum"])
    assert sample.drawn["probability"].is_between(0, 1, "right").all()
    assert cases_each > 1 or sample.drawn.height == min(cases, sum(sizes))


def test_the_widths_to_expect_are_those_of_a_binomial_where_nothing_is_flagged(tmp_path):
    frame = plan_sample(study(3000), tmp_path, "gout", 300).frame
    widths = expected_widths(frame, pl.Series([], dtype=pl.String), [300], 0).row(0, named=True)
    assert widths["ppv"] is None
    assert widths["prevalence"] == pytest.approx(2 * 1.96 * (0.1 * 0.9 / 300 * 0.9) ** 0.5, rel=0.15)


def test_a_draw_records_its_labels_and_keeps_its_carried_charts_when_a_row_is_deleted(tmp_path):
    given = pl.DataFrame({"case_id": ids([3]), "given_label": "1", "labellers": 1})
    built = study(60, codes=range(10), labels_input=given)
    first = draw_sample(built, tmp_path, "gout", 30)
    assert first.labelled == [{"00003"}]
    details = {"use": "validate", "sample": "gout-1", "task": "gout", "reviewer": "ann", "value": "0"}
    VerdictLog(tmp_path).append([Verdict(case_id=case, **details) for case in first.drawn["case_id"]])
    before = draw_sample(built, tmp_path, "gout", 30, is_new=True).drawn.select("case_id", "is_carried")
    file = samples_folder(tmp_path) / "gout-2/draw-001/drawn.csv"
    pl.read_csv(file, infer_schema=False)[1:].write_csv(file)
    after = stored_samples(tmp_path, built.fingerprints)[-1].drawn.select("case_id", "is_carried")
    assert after.equals(before[1:]) and after["is_carried"].n_unique() == 2
