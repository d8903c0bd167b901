from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notemart.review.charts import ReviewTask
from notemart.review.samples import cases_of_same_patients
from notemart.review.training import TrainingSample, offers_by_rule
from notemart.review.word_matrix import WordMatrix

FILLERS = [f"word{number}" for number in range(40)]


def synthetic_texts(findings):
    random = np.random.default_rng(0)
    return [" ".join([finding, *random.choice(FILLERS, 6)]) for finding in findings]


def sample_of(texts, flagged=(), labels=("0", "1"), **changes):
    ids = [str(number) for number in range(len(texts))]
    flags = pl.DataFrame({"case_id": list(map(str, flagged))}, {"case_id": pl.String})
    cases = pl.DataFrame({"case_id": ids, "patient_id": ids})
    flags = flags.with_columns(source=pl.lit("terms"))
    task = ReviewTask("finding", "binary", list(labels), list(labels), cases, flags, pl.DataFrame(), [], {})
    return TrainingSample(replace(task, **changes), WordMatrix.of_texts(pl.Series(texts)))


def read(sample, truth, count):
    verdicts = {}
    while len(verdicts) < count and (offers := sample.offers(verdicts, (), 3)):
        verdicts |= {case: truth[int(case)] for case in offers}
    return verdicts


@pytest.mark.parametrize("start", [{"flagged": range(20)}, {"name": "gout"}], ids=["rule", "name"])
def test_a_rare_class_fills_much_of_the_sample(start):
    sample = sample_of(synthetic_texts(["gout"] * 20 + ["well"] * 980), **start)
    assert list(read(sample, "1" * 20 + "0" * 980, 12).values()).count("1") >= 3


def test_flags_of_models_are_no_guide():
    texts = synthetic_texts(["gout"] * 20 + ["well"] * 80)
    by_models = sample_of(texts, range(20)).task.flags.with_columns(source=pl.lit("models"))
    assert sample_of(texts, flags=by_models).offers({}, (), 9) == sample_of(texts).offers({}, (), 9)


@pytest.mark.parametrize("classes", [["0", "1"], ["0", "1", "2"]])
def test_the_least_certain_charts_come_first_from_verdicts_or_given_labels(classes):
    # Each class has its own word, except that reviewers have called "maybe" both 0 and 1.
    clear = [(f"sign{label}", label) for label in classes]
    truth = (clear * 3 + [("maybe", "0"), ("maybe", "1")]) * 10
    texts = [f"{word} only{number}" for number, (word, _) in enumerate(truth)]
    labels = {str(number): label for number, (_, label) in enumerate(truth[: len(truth) // 2])}
    offers = sample_of(texts, labels=classes).offers(labels, (), 10)
    assert [truth[int(case)][0] for case in offers] == ["maybe"] * 10
    assert sample_of(texts, labels=classes, given_labels=labels).offers({}, (), 10) == offers


def test_charts_like_the_only_example_are_offered():
    sample = sample_of(synthetic_texts(["gout tophus podagra flare"] * 4 + ["well"] * 500))
    verdicts = {"0": "1"} | {str(number): "0" for number in range(10, 20)}
    assert {"1", "2", "3"} & set(sample.offers(verdicts, (), 2))


def test_nothing_is_learnt_from_reserved_cases():
    texts, reserved = synthetic_texts(["gout", "well"] * 50), [str(number) for number in range(40)]
    labels = {case: str(1 - int(case) % 2) for case in reserved}
    expected = sample_of(texts).offers({}, reserved, 10)
    assert sample_of(texts, given_labels=labels).offers({}, reserved, 10) == expected
    assert sample_of(texts).offers(labels, reserved, 10) == expected


CASES = st.sampled_from([str(number) for number in range(12)])


@given(
    texts=st.lists(
        st.sampled_from(["", "gout", "Gout.", "no gout", "well", "is well", "a b"]), min_size=12, max_size=12
    ),
    verdicts=st.dictionaries(CASES, st.sampled_from(["0", "1", None, "a former class"])),
    reserved=st.sets(CASES),
)
@settings(max_examples=15)
def test_each_unread_wording_is_offered_once(texts, verdicts, reserved):
    words = [text.lower().strip(".") if text != "a b" else "" for text in texts]
    free = {words[number] for number in range(12) if str(number) not in reserved}
    sample = sample_of(texts, flagged=[0, 1])
    offers = sample.offers(verdicts, reserved, 12)
    assert sorted(words[int(case)] for case in offers) == sorted(free - {"", *(words[int(case)] for case in verdicts)})
    assert not reserved & {*offers, *offers_by_rule(sample.task, verdicts, reserved, 12)}


def test_the_rule_alone_offers_flagged_cases_and_others_in_turn():
    task = sample_of(synthetic_texts(["well"] * 50), flagged=range(5), given_labels={"0": "1"}).task
    offers = offers_by_rule(task, ["1", "49"], ["2"], 5)
    assert {offers[0], offers[2]} == {"3", "4"} and all(5 <= int(offers[place]) < 49 for place in (1, 3, 4))


def test_a_reserved_case_brings_its_patients_other_cases():
    patients = pl.DataFrame({"case_id": ["a", "b", "c"], "patient_id": ["1", "1", "2"]})
    assert cases_of_same_patients(["a", "gone"], patients) == {"a", "b"}
