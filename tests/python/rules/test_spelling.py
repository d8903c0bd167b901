"""Fuzzy matching finds a word's misspellings and other forms, and never another word."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import notemart
from notemart.text.spelling import is_same_word, other_spellings
from notemart.text.words import is_word, words_starting_with


def is_found(term, written):
    return not notemart.find([f"Has {written}."], term, fuzzy=True).is_empty()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("hypertension", "hypotension"),
        ("dysphagia", "dysphasia"),
        ("ureteral stricture", "urethral stricture"),
        ("ileum", "ilium"),
        ("graves", "gravis"),
        ("aids", "aid"),
        # The word list lacks at least one of each of these.
        ("hypertension", "hyperextension"),
        ("hyperlucency", "hypolucency"),
        ("ventriculostomy", "ventriculotomy"),
        ("ureteroscopic", "urethroscopic"),
        ("intramural", "intradural"),
    ],
)
def test_one_word_is_never_taken_for_another(one, other):
    assert not is_found(one, other) and not is_found(other, one)


def test_a_term_that_is_no_word_matches_no_real_word():
    assert not is_word("fontan") and is_found("fontan", "Fontane")
    assert not is_word("dysphadia") and not is_found("dysphadia", "dysphagia")


@pytest.mark.parametrize(
    ("term", "written"),
    [("hypertension", "hypotention"), ("hypertension", "hypotensin"), ("dysphagia", "dysphaia")],
)
def test_a_misspelling_that_is_as_near_to_another_word_is_not_the_terms(term, written):
    assert not is_found(term, written)


@pytest.mark.parametrize(
    ("term", "written"),
    [("hypertension", "hypertention"), ("pneumonia", "pnuemonia"), ("diabetes", "diabetis"), ("abscess", "abcess")],
)
def test_a_misspelling_is_found(term, written):
    assert is_found(term, written)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("haematuria", "hematuria"),
        ("oedema", "edema"),
        ("tumour", "tumors"),
        ("diarrhoea", "diarrhea"),
        ("catheterisation", "catheterization"),
        ("pleural effusion", "pleural effusions"),
        ("metastasis", "metastases"),
        ("thrombus", "thrombi"),
        ("varix", "varices"),
        ("sjögren", "sjogren"),
    ],
)
def test_the_forms_of_a_word_match_each_other(one, other):
    assert is_found(one, other) and is_found(other, one)


@given(st.sampled_from("dehnpu").flatmap(lambda letter: st.sampled_from(words_starting_with(letter))))
def test_among_real_words_only_the_same_word_matches(word):
    assert all(is_same_word(word, other) for other in other_spellings(word, words_starting_with(word[0])))
