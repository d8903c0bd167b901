"""The reader's windows, targets and decoding, without a model."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import build_of

from benchmarks.batches import shipped_rules
from notemart.core.errors import NotemartError
from notemart.extraction.context import Reference
from notemart.extraction.reader.decoding import Calibration, Peak, mentions_in
from notemart.extraction.reader.examples import LONGEST_EXAMPLE, valued_examples
from notemart.extraction.reader.folds import reference_folds
from notemart.extraction.reader.hints import FIRST_OF_EACH_HINT, HINTS, SIDES
from notemart.extraction.reader.numbers import ReportText
from notemart.extraction.reader.reading import TrainedReader
from notemart.extraction.reader.tokens import WINDOW, tokenised
from notemart.extraction.settling import settled
from notemart.extraction.teaching.marked import Label

EF = Label("ejection_fraction")


def by_words(texts, **_):
    offsets = [[word.span() for word in re.finditer(r"\w+|\S", text)] for text in texts]
    return {"input_ids": [[0] * len(spans) for spans in offsets], "offset_mapping": offsets}


def prepared(kind, text):
    lexicon = shipped_rules(kind).lexicon
    return ReportText(text, lexicon), tokenised(by_words, [text], lexicon)[0]


def token_at(tokens, text, word):
    return tokens.within(text.index(word), text.index(word) + 1)[0]


def hinted_sides(text, hint, *words):
    _, tokens = prepared("renal", text)
    values = (tokens.hints - FIRST_OF_EACH_HINT)[:, list(HINTS).index(hint)]
    return [SIDES[values[token_at(tokens, text, word)]] for word in words]


def decoded(kind, text, *pointed):
    """The settled values, if the network points at these words with these scores."""
    report, tokens = prepared(kind, text)
    peaks = [Peak(label, token_at(tokens, text, word), score) for label, word, score in pointed]
    values = settled(mentions_in(report, tokens, peaks, Calibration()), report.lexicon.type.columns)
    return {
        value.field: (status, value.value_text or value.value_number) for value, status in values if status != "default"
    }


@given(st.integers(0, 5 * WINDOW))
def test_one_window_answers_for_each_token(length):
    _, tokens = prepared("echo", "a " * length)
    answered = [position for seen, own in tokens.windows() for position in range(length)[seen][own]]
    assert answered == list(range(length))
    assert all(len(tokens[seen]) <= WINDOW for seen, _ in tokens.windows())


def test_a_side_reaches_beyond_a_window_and_turns_at_the_other_one():
    text = "Left kidney. " + "It is seen. " * WINDOW + "cyst. The opposite kidney has a stone."
    assert hinted_sides(text, "last_side", "cyst", "stone") == ["left", "right"]


@pytest.mark.parametrize("row", ["{}    {}    {}", "{}\t{}\t{}", "| {} | {} | {} |"])
def test_a_cell_has_the_side_of_its_column(row):
    cells = [("", "Right", "Left"), ("Length", "49", "58"), ("Ureter", "dilated", "not seen")]
    text = "\n".join(row.format(*own) for own in cells) + "\nThe bladder is full."
    sides = hinted_sides(text, "column_side", "Ureter", "dilated", "seen", "bladder")
    assert sides == ["none", "right", "left", "none"]


@pytest.mark.parametrize(
    ("kind", "text", "field", "word", "expected"),
    [
        ("echo", "Septum 11 mm", "ivs_thickness", "11", ("stated", 1.1)),
        ("echo", "Pumping of 55-60%", "ejection_fraction", "55", ("stated", 57.5)),
        ("echo", "Pumping of fifty five percent", "ejection_fraction", "fifty", ("stated", 55)),
        ("echo", "Pumping of 550%", "ejection_fraction", "550", ("implausible", 550)),
        ("echo", "Pumping of 55 mmHg", "ejection_fraction", "55", ("unread", None)),
        ("echo", "Pumping is good", "ejection_fraction", "good", ("unread", None)),
        ("renal", "Depth (cm): 1.2", "left_pelvis_diameter", "1", ("stated", 12)),
        ("renal", "Depths 1.2 and 0.8 cm", "left_pelvis_diameter", "1", ("stated", 12)),
        ("renal", "Depth (cm)   0.6   1.2", "left_pelvis_diameter", "1", ("stated", 12)),
        ("renal", "Length (cm) 5.2, APD 4", "left_pelvis_diameter", "4", ("stated", 4)),
        ("renal", "Left APD 4, 5.2 cm long", "left_pelvis_diameter", "4", ("stated", 4)),
        ("renal", "Left APD: 4   5.2 cm", "left_pelvis_diameter", "4", ("stated", 4)),
    ],
)
def test_a_number_comes_from_the_text_in_the_fields_unit(kind, text, field, word, expected):
    assert decoded(kind, text, (Label(field), word, 5)) == {field: expected}


def test_the_likelier_of_two_values_counts_and_two_sure_ones_conflict():
    text = "EF 35% is written here in one place, and then much further on it is 60%"
    assert decoded("echo", text, (EF, "35", 1), (EF, "60", 6)) == {EF.field: ("stated", 60)}
    assert decoded("echo", text, (EF, "35", 7), (EF, "60", 7.5)) == {EF.field: ("conflict", None)}
    assert decoded("echo", text, (EF, "35", 5), (EF, "60", 12)) == {EF.field: ("stated", 60)}
    assert decoded("echo", text, (EF, "35", -1)) == {}


def test_mentions_of_one_value_add_up():
    text = "EF 55% by eye, 55.2% by discs and 55.0% in 3D, but it is written elsewhere that it is 35%"
    pointed = [(EF, "55%", 4), (EF, "55.2", 4), (EF, "55.0", 4), (EF, "35", 4.1)]
    assert decoded("echo", text, *pointed) == {EF.field: ("stated", 55.2)}


@pytest.mark.parametrize("text", ["Creatinine 2.3, up from 1.0.", "Creatinine 2.3 at discharge and 1.0 on admission."])
def test_a_tests_last_result_is_the_latest_and_not_the_last_written(text):
    report, tokens = prepared("labs", text)
    peaks = [Peak(Label("creatinine"), token_at(tokens, text, digit), 9) for digit in "21"]
    reader = TrainedReader(None, Calibration(), shipped_rules("labs"))
    mentions = reader._in_time(mentions_in(report, tokens, peaks, Calibration()), text)
    assert [value.value_number for value, _ in settled(mentions, report.lexicon.type.columns)] == [2.3]


def test_a_number_has_one_measure_but_can_have_both_sides():
    gradients = [(Label("av_mean_gradient"), "12", 2), (Label("lvot_peak_gradient"), "12", 4)]
    assert decoded("echo", "Gradient 12 mmHg", *gradients) == {"lvot_peak_gradient": ("stated", 12)}
    sides = [(Label(f"{side}_pelvis_diameter"), "5", 3) for side in ("left", "right")]
    assert len(decoded("renal", "Both 5 mm", *sides)) == 2


def test_a_reference_teaches_only_what_it_knows():
    text = "Septum 11 mm. Pumping of 55%."
    report, tokens = prepared("echo", text)
    values = {"ivs_thickness": 1.1, "ejection_fraction": 62.0, "av_area": None, "av_stenosis": "mild"}
    (example,) = valued_examples(report, tokens, values, {})
    eleven, other = token_at(tokens, text, "11"), token_at(tokens, text, "55")
    assert [example.judge(Label("ivs_thickness"), token) for token in (eleven, other)] == [True, False]
    assert example.judge(EF, other) is None  # its value is not in the text
    assert (example.judge(Label("av_area"), eleven), example.judge(Label("av_area_index"), eleven)) == (False, None)
    assert [example.judge(Label("av_stenosis", grade), 0) for grade in ("mild", "present", "severe")] == [
        True,
        None,
        False,
    ]


def test_a_long_reference_is_taught_in_parts():
    report, tokens = prepared("echo", "word " * (2 * LONGEST_EXAMPLE + 5) + "EF 55%")
    mild = Label("av_stenosis", "mild")
    parts = list(valued_examples(report, tokens, {EF.field: 55.0, mild.field: "mild"}, {mild: LONGEST_EXAMPLE + 1}))
    assert [[label for label, _ in part.right] for part in parts] == [[], [mild], [EF]]
    assert parts[0].judge(mild, 3) is None


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 8)), max_size=25), st.integers(2, 5))
def test_no_patient_and_no_text_is_in_two_folds(pairs, count):
    words = np.random.default_rng(0).choice(list("abcdefgh"), (13, 30, 6))
    references = [Reference(" ".join(map("".join, words[text])), f"p{patient}", {}) for text, patient in pairs]
    folds = reference_folds(references, count, seed=0)
    assert sorted(reference[:2] for fold in folds for reference in fold) == sorted(pair[:2] for pair in references)
    for key in (lambda reference: reference.text, lambda reference: reference.patient_id):
        assert sum(len(set(map(key, fold))) for fold in folds) == len(set(map(key, references)))


@pytest.mark.parametrize("evaluation", ["{site_transfer: true}", "{temporal: {by: year, from: 2020}}"])
def test_a_reader_is_not_judged_on_a_site_or_period_whose_labels_it_learnt(tmp_path, evaluation):
    study = f"include: utd\nevaluation: {evaluation}\nextractors: {{reader: {{enabled: true, reader: {{passes: %d}}}}}}"
    with pytest.raises(NotemartError, match="comes from a reader that learns the labels"):
        build_of(tmp_path, study % 8)
    assert ("bladder_abnormal", "merged") in build_of(tmp_path, study % 0).plan.runs()


def test_it_must_be_far_surer_in_a_text_without_a_keyword():
    reader = TrainedReader(None, Calibration(), shipped_rules("echo"))
    on_the_subject, off_it = (
        reader._calibration_for(text) for text in ("Mitral valve normal.", "Adenoid hypertrophy.")
    )
    assert on_the_subject == Calibration() and off_it.intercept == pytest.approx(-3, abs=0.01)
