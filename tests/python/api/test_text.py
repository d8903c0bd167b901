import subprocess
import sys

import polars as pl
import pytest
from extraction.asking import values
from support import ROOT, build_of

import notemart
from notemart import NotemartError

FIND_COLUMNS = ["note_id", "span_start", "span_end", "evidence", "section", "assertions", "cue", "counts"]


def test_mentions_come_in_the_order_of_the_texts_with_their_spans_and_cues():
    texts = {"z": "İ. No Asthma. FAMILY HISTORY: asthma.", "blank": "", "a": "Asthma.", "copy": "Asthma."}
    found = notemart.find(texts, "asthma")
    assert found.columns == FIND_COLUMNS
    assert found.rows() == [
        ("z", 6, 12, "Asthma", None, ["negated"], "No", False),
        ("z", 30, 36, "asthma", "family history", ["other_person"], "FAMILY HISTORY", False),
        ("a", 0, 6, "Asthma", None, [], None, True),
        ("copy", 0, 6, "Asthma", None, [], None, True),
    ]


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("No Fontan.", {"ignoring": []}, [("No", True)]),
        ("History of Fontan.", {}, [("History of", True)]),
        ("History of Fontan.", {"ignoring": ("historical",)}, [("History of", False)]),
        ("A hemi-Fontan.", {"unless": "hemi fontan"}, [("hemi-Fontan", False)]),
        ("No Fontan leak.", {"implied_by": {"fontan leak"}}, [("No", True)]),
        ("A Fontane.", {}, []),
        ("A Fontane.", {"fuzzy": True}, [(None, True)]),
    ],
)
def test_find_takes_a_rules_settings(text, settings, expected):
    assert notemart.find([text], ["fontan"], **settings).select("cue", "counts").rows() == expected


def test_no_texts_give_empty_typed_frames():
    assert notemart.find([], "a", fuzzy=True).schema == notemart.find(pl.Series(["a"]), "a").schema
    assert notemart.extract([], "echo").schema == notemart.extract(["EF 55%"], "echo").schema
    assert notemart.extract([" \n"], "renal").is_empty()


def test_assertions_are_those_of_the_spans_own_sentence():
    text = "No rash.\n\nHistory of possible gout."
    assert notemart.assertions(text, 3, 7) == {"negated"}
    assert notemart.assertions(text, 30, 34) == {"historical", "uncertain"}
    assert notemart.assertions(text, 8, 10) == set()


@pytest.mark.parametrize("report_type", ["echo", "renal"])
def test_extract_gives_what_a_build_gives(tmp_path, report_type):
    texts = pl.read_csv(ROOT / f"benchmarks/reports/{report_type}_1_notes.csv")["text"].to_list()
    rows = values(build_of(tmp_path, f"reports: {{{report_type}: }}"), texts)
    built = rows.drop_nulls("status").drop("left_out", "position").rename({"probability": "confidence"})
    found = notemart.extract({str(position): text for position, text in enumerate(texts)}, report_type)
    assert found.height > len(texts)
    assert found.select(built.columns).sort("note_id", "field").equals(built.sort("note_id", "field"))


def test_extract_takes_a_definition():
    definition = {"fields": {"depth": {"names": "depth", "unit": "mm", "range": (10, 99)}}}
    found = notemart.extract(["Nothing.", "Depth 1.2 cm."], definition)
    assert found.select("note_id", "field", "value_number", "unit", "status").rows() == [
        (1, "depth", 12, "mm", "stated")
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: notemart.find("one text", "a"), "Put one text in a list"),
        (lambda: notemart.find(pl.DataFrame({"text": ["a"]}), "a"), "not a DataFrame"),
        (lambda: notemart.extract(["a", None], "echo"), "position 1 is None"),
        (lambda: notemart.find(["\ud800"], "a"), "not valid Unicode"),
        (lambda: notemart.find({"a": "a", 1: "b"}, "a"), "all strings or all whole numbers"),
        (lambda: notemart.find(["a"], []), "at least one term"),
        (lambda: notemart.find(["a"], ["..."]), "terms: '...' must start and end with a word"),
        (lambda: notemart.find(["a"], "a", fuzy=True), "nearest valid choice is 'fuzzy'"),
        (lambda: notemart.find(["a"], "a", min_count=2), "no bearing on mentions"),
        (lambda: notemart.find(["a"], "a", ignoring="negate"), "nearest valid choice is 'negated'"),
        (lambda: notemart.extract(["a"], "eco"), "nearest valid choice is 'echo'"),
        (lambda: notemart.extract(["a"], None), "name of a shipped report type"),
        (lambda: notemart.extract(["a"], {"fields": {"f": {"names": "f"}}}), "report_type.fields.f: give exactly one"),
        (lambda: notemart.assertions("gout", 2, 9), "outside the text"),
        (lambda: notemart.assertions("gout", -1, 2), "outside the text"),
        (lambda: notemart.assertions("gout", 0, 2.0), "whole numbers"),
        (lambda: notemart.assertions(None, 0, 1), "must be a string"),
    ],
)
def test_bad_arguments_are_refused_with_a_remedy(call, message):
    with pytest.raises(NotemartError, match=message):
        call()


def test_reading_text_imports_neither_dbt_nor_torch():
    program = """
import sys, notemart
assert "polars" not in sys.modules
assert notemart.find(["Gout."], "gout").height and notemart.extract(["EF 55%"], "echo").height
assert not {"dbt", "torch", "transformers", "sklearn"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
