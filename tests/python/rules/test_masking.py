import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import build_of

from notemart.rules.masking import masked_texts

TERMS = ["heart failure", "oedema", "decompensat*"]


def masked(text):
    return dict(masked_texts(pl.Series([text]), TERMS).rows()).get(text, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No HEART  failure, nor edema.", "No, nor."),
        ("Heart-failure clinic", "clinic"),
        ("Has heart fail-\nure and heart failrue today", "Has and today"),
        ("Decompensated", ""),
        (" Heart sounds normal. ", " Heart sounds normal. "),
    ],
)
def test_every_mention_and_spelling_is_taken_out(text, expected):
    assert masked(text) == expected


@given(st.lists(st.sampled_from(["seen", "Zoë", "😀", "İ", "today,", *TERMS[:2]]), min_size=1))
def test_a_masked_text_is_the_one_that_never_had_the_terms(words):
    assert masked(" ".join(words)) == " ".join(word for word in words if word not in TERMS)


def test_terms_are_masked_only_in_the_fields_that_their_phenotypes_models_read(tmp_path):
    study = """
    text: {text: , letters: letter, scans: scan}
    rules: {gout: {terms: gout, implied_by: tophus}, fever: {terms: fever}}
    tasks: {gout: {purpose: phenotype, label: {rule: gout}}, fever: {label: {rule: fever}}, other: {purpose: phenotype}}
    models: {a: {features: {tfidf: letters}}, b: {features: {tfidf: scans}, tasks: other}}
    """
    assert build_of(tmp_path, study).plan.masked_terms() == {"letters": ["gout", "tophus"]}
