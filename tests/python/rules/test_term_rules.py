import importlib

import polars as pl
import pytest
from support import ROOT, shared

from notemart.rules.corpus import Corpus
from notemart.study.loading import load_study
from notemart.text.assertion import assertions_on


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She has edema.", set()),
        ("No rash, cough or edema.", {"negated"}),
        ("No rash but edema.", set()),
        ("No rash. Edema.", set()),
        ("Edema is not seen.", {"negated"}),
        ("No change in the edema.", set()),
        ("Cannot exclude edema.", {"uncertain"}),
        ("Call if edema appears.", {"hypothetical"}),
        ("History of edema.", {"historical"}),
        ("Her brother has edema.", {"other_person"}),
        ("Her mother reports edema.", set()),
        ("FAMILY HISTORY:\nGout.\nEdema.", {"other_person", "historical"}),
        ("FAMILY HISTORY:\nGout.\n\nEXAM: Edema.", set()),
        ("There is no evidence of any significant degree of\nedema.", {"negated"}),
    ],
)
def test_what_a_sentence_asserts(text, expected):
    start = text.lower().index("edema")
    assert assertions_on(text, start, start + 5) == expected


@pytest.mark.parametrize(
    ("text", "is_case"),
    [
        ("Anterior fontanelle is flat.", False),
        ("Admitted for pre-Fontan catheterisation.", False),
        ("His sister had a Fontan.", False),
        ("S/p hemi-Fontan.", False),
        ("S/p Glenn, Fontan planned.", False),
        ("Had a Fontane operation in 2009.", True),
        ("Palliated by TCPC.", True),
        ("Fontan was postponed twice, and was carried out in June.", True),
        ("Her last operation was the Fontan when she was 4.", True),
        ("Fontan when she is 4.", False),
        ("No Fontan obstruction.", True),
        ("No thrombus in the Fontan.", True),
    ],
)
def test_fontan_terms(text, is_case):
    mentions = Corpus(pl.DataFrame({"text": [text]})).mentions(load_study("fontan").rules["fontan_terms"])
    assert mentions["counts"].any() == is_case


def test_negation_on_the_negex_kit(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    assert importlib.import_module("term_rules").negation_f1(shared("data/negex/Annotations-1-120-random.txt")) >= 0.93
