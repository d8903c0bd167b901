"""What sentences assert. In a sample, [square brackets] mark what is asserted and {braces} what is not."""

import importlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, shared

from notemart.text.assertion import assertions_on
from notemart.text.cues import ASSERTIONS, shipped_lists

MARK = re.compile(r"[\[{]([^\]}]+)[\]}]")
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)
SHIPPED_LISTS = [(assertion, cue_list) for assertion in ASSERTIONS for cue_list in shipped_lists(assertion)]


def remarked(sample, assertion):
    """The sample with each mark as the engine would set it."""
    text = MARK.sub(r"\1", sample)
    marks = list(MARK.finditer(sample))
    assert marks

    def mark(match):
        start = match.start() - 2 * [other.start() for other in marks].index(match.start())
        is_asserted = assertion in assertions_on(text, start, start + len(match[1]))
        return f"[{match[1]}]" if is_asserted else f"{{{match[1]}}}"

    return MARK.sub(mark, sample)


@pytest.mark.parametrize(("assertion", "cue_list"), SHIPPED_LISTS, ids=[assertion for assertion, _ in SHIPPED_LISTS])
def test_each_list_of_cues_does_what_its_example_shows(assertion, cue_list):
    assert cue_list.example
    for example in cue_list.example:
        assert remarked(example, assertion) == example


@pytest.mark.parametrize(
    ("assertion", "sample"),
    [
        ("negated", "No rash. {Edema}."),
        ("negated", "There is no evidence of any significant degree of\n[edema]."),
        ("negated", "Denies [fever], [chills], [night sweats]."),
        ("negated", "No [stenosis] and mild {regurgitation}."),
        ("negated", "No [effusion] and the {heart} is enlarged."),
        ("negated", "No [cyanosis] and [clubbing] were noted."),
        ("negated", "No [stroke] ([CVA]) or [fall] (she has {vertigo})."),
        ("negated", "He has {asthma} (no [wheeze]) and {eczema}."),
        ("negated", "No [admissions] for {asthma} or {emphysema}."),
        ("negated", "No [fever] for three days, [cough] or [rash]."),
        ("negated", "No [blood] in the {stool}, [diarrhea] or [constipation]."),
        ("negated", "Neither ureter is [dilated]."),
        ("negated", "A scan without contrast showed a {stone}."),
        ("negated", "She had a {fever} and [cough] was absent."),
        ("negated", "In this man with {diabetes}, [rash] and [fever] were not seen."),
        ("negated", "[Thrombus] in the {graft} was not seen."),
        ("negated", "Her [HIV] test was negative."),
        ("hypothetical", "She had her [influenza] vaccine."),
        ("negated", "[ALL] was excluded."),
        ("negated", "The {biopsy} was negative for [cancer]."),
        ("negated", "{Embolism} cannot be ruled out."),
        ("negated", "No [recurrence] of {pain}."),
        ("negated", "A {non-smoker}."),
        ("negated", "[Fever]: no  {Cough}: yes"),
        ("negated", "[Jaundice]?\nNo"),
        ("negated", "[Apnea] ...... N"),
        ("negated", "Denies the following:\n- [headache]\n- [rash]\n\n{Cough} is worse."),
        ("negated", "67M no PMH p/w {chest pain}."),
        ("negated", "No [diabetes], h/o {stroke}."),
        ("negated", "No [fevers], {diarrhea} x3 overnight."),
        ("negated", "No [guarding], {tenderness} in the epigastrium."),
        ("negated", "No [chest pain], [dyspnea] on exertion, [orthopnea]."),
        ("hypothetical", "Contact a provider if:\n\nYou have a [fever].\n\nYou have [vomiting]."),
        ("hypothetical", "WHEN TO SEEK CARE\n[Fever] above 38.5"),
        ("other_person", "Strong family history of [stroke], and he has {hyperlipidemia}."),
        ("other_person", "The family history is positive for [gout] and [stroke]."),
        ("uncertain", "Likely {pneumonia}."),
        ("planned", "We will repair the {hernia}."),
        ("planned", "Scheduled for {hernia} [repair]."),
        ("planned", "Plan to start [insulin] for {diabetes}."),
        ("hypothetical", "Return to clinic in 3 months for {diabetes}."),
        ("other_person", "Her son, who is s/p [transplant], is well."),
        ("other_person", "Wife gives insulin for {diabetes}."),
        ("resolved", "The [fever] was treated and has resolved."),
        ("resolved", "She developed [pneumonia], which resolved."),
        ("resolved", "The {pneumonia} has not resolved."),
    ],
)
def test_scope(assertion, sample):
    assert remarked(sample, assertion) == sample


FINDINGS = st.lists(
    st.sampled_from(["fever", "chest pain", "rash", "shortness of breath", "melena", "night sweats", "edema"]),
    min_size=1,
    max_size=6,
    unique=True,
)


def listed(findings, join):
    *earlier, last = [f"[{finding}]" for finding in findings]
    return f"{', '.join(earlier)} {join} {last}" if earlier else last


@QUICK
@given(
    FINDINGS,
    st.sampled_from(["No %s", "She denies %s", "Negative for %s", "%s were not seen", "%s have been ruled out"]),
    st.sampled_from(["and", "or"]),
    st.sampled_from([".", ", but has {gout}.", "; {gout}.", ", and she has {gout}.", ". {Gout}."]),
    st.sampled_from([str, str.upper]),
)
def test_a_list_is_negated_whole_and_no_further(findings, frame, join, ending, letter_case):
    sample = letter_case(frame % listed(findings, join) + ending)
    assert remarked(sample, "negated") == sample


SMALL_WORDS = "no not if was has and or , : ( ) ; - ? the of for with mother history seen resolved plan . \n \t İ x"


@QUICK
@given(st.lists(st.sampled_from(SMALL_WORDS.split(" ")), max_size=14))
def test_no_row_of_small_words_reaches_into_the_next_section(words):
    before = f"{' '.join(words)} gout {' '.join(words)}."
    text = f"{before}\n\nEXAMINATION: Edema."
    for word in re.finditer(r"\w+", before):
        assert assertions_on(text, *word.span()) <= set(ASSERTIONS)
    assert assertions_on(text, len(text) - 6, len(text) - 1) == set()


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module("assertions")


def test_the_context_kit(benchmark):
    figures = benchmark.context_kit(shared("data/context_kit").parents[1])
    assert figures["negation_f1"] >= 0.97
    assert figures["hypothetical_f1"] >= 0.90
    assert figures["historical_f1"] >= 0.70


def test_the_case_reports_that_were_read(benchmark):
    figures = benchmark.case_reports(shared("data/maccrobat").parents[1])
    assert figures["negation_f1"] >= 0.90
    assert figures["wrongly_kept_or_dropped"] <= 0.06
