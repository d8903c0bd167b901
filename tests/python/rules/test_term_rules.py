from pathlib import Path

import polars as pl
import pytest

import notemart
from benchmarks.term_rules import accuracy
from notemart.rules.corpus import Corpus
from notemart.study.loading import load_study

PROBES = pl.read_csv(Path(__file__).with_name("term_probes.csv"))  # synthetic sentences, by kind of fault
# The share of each batch that was right when it joined this test.
FONTAN_BASELINES = {
    1: 59 / 60, 2: 58 / 60, 3: 60 / 60, 4: 59 / 60, 5: 58 / 60, 6: 57 / 60, 7: 77 / 80, 8: 80 / 80, 9: 69 / 70,
    10: 0.96, 11: 0.96, 12: 0.80, 13: 0.94, 14: 0.91,
}  # fmt: skip


@pytest.mark.parametrize(("kind", "term", "text", "expected"), PROBES.rows(), ids=PROBES["kind"].to_list())
def test_probe(kind, term, text, expected):
    mentions = notemart.find([text], [term], fuzzy=kind.startswith("fuzzy"))
    assert mentions["counts"].any() == bool(expected)


@pytest.mark.parametrize("batch", FONTAN_BASELINES)
def test_no_fontan_batch_loses_more_than_two_points(batch):
    assert accuracy(f"fontan_{batch}") >= FONTAN_BASELINES[batch] - 0.02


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
        ("Doing well since the Glenn. Dad is dreading the Fontan.", False),
        ("Glenn in 2011. Fontan in 2014.", True),
        ("SURGICAL HISTORY:\nGlenn\nFontan", True),
        ("No thrombus in the Fontan.", True),
    ],
)
def test_fontan_terms(text, is_case):
    mentions = Corpus(pl.DataFrame({"text": [text]})).mentions(load_study("fontan").rules["fontan_terms"])
    assert mentions["counts"].any() == is_case
