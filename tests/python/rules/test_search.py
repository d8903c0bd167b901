import re

import polars as pl
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from notemart.core.errors import NotemartError
from notemart.rules import search as searching
from notemart.rules.exploration import rule_as_yaml
from notemart.rules.search import NoteSearch
from notemart.rules.settings import Rule
from notemart.rules.term_patterns import any_term
from notemart.rules.vocabulary import vocabulary_of
from notemart.study.schema import Study
from notemart.text.assertion import folded

GOUT = Rule(terms=["gout"])


def search_of(texts, notes_of_a_case=1):
    notes = pl.DataFrame({"text": texts}).with_row_index("row")
    notes = notes.with_columns(
        note_id=pl.col("row").cast(pl.String),
        case_id=(pl.col("row") // notes_of_a_case).cast(pl.String),
        note_type=pl.when(pl.col("row") % 2 == 0).then(pl.lit("letter")),
    )
    return NoteSearch(notes.drop("case_id"), notes.select("case_id", "note_id"), lambda: vocabulary_of(notes["text"]))


def counts_of(exploration):
    return {name: exploration.counts(mentions) for name, mentions in exploration.groups_and_totals().items()}


PIECES = st.sampled_from(["Heart", "heart", "large", "LARGER", "éheart", "is ", "a b c ", " ", "-\n", "_", ". ", "2"])


@given(st.lists(st.lists(PIECES, max_size=8).map("".join), min_size=1, max_size=30))
@settings(max_examples=25)
def test_the_matching_notes_are_those_in_which_a_rule_sees_the_words(texts):
    search = search_of(texts)
    for terms in (["heart"], ["heart ... large*"], ["heart large", "larger"]):
        expected = [row for row, text in enumerate(texts) if any_term(terms, {}).search(folded(text))]
        assert sorted(search.matches(Rule(terms=terms)).rows) == expected


@given(st.lists(st.text("aÉß2_ -\n’", max_size=12), max_size=5))
@settings(max_examples=50)
def test_the_vocabulary_has_each_word_and_each_that_a_hyphen_cuts(texts):
    runs = [run.lower() for text in texts for run in re.findall(r"[aÉß]+(?:-\s+[aÉß]+)*", text)]
    words = {word for run in runs for word in [re.sub(r"-\s+", "", run), *re.split(r"-\s+", run)]}
    assert vocabulary_of(pl.Series(texts, dtype=pl.String)) == sorted(words)


def test_a_sample_estimates_and_the_exact_count_equals_one_reading_of_all(monkeypatch):
    monkeypatch.setattr(searching, "WORK_OF_A_SAMPLE", 100_000)
    texts = [f"Day {day}: {'no gout' if day < 150 else 'has gout'}." for day in range(600)] + ["Well."] * 100
    search = search_of(texts, notes_of_a_case=4)
    matches = search.matches(GOUT)
    assert (len(matches.rows), search.case_count(matches.rows)) == (600, 150) and 5 < matches.scale < 6
    assert search.sampled(matches).by_assertion()["negated"].notes * matches.scale == pytest.approx(150, abs=45)

    steps = list(search.exact_counts(matches))
    assert len(steps) == 6 and steps[-1] == (600, counts_of(search.explore(GOUT, matches.rows)))
    assert list(steps[-1][1]) == ["affirmed", "negated", "all", "counted"]


def test_the_exact_count_keeps_its_totals_last_when_an_assertion_turns_up_late(monkeypatch):
    monkeypatch.setattr(searching, "WORK_OF_A_SAMPLE", 1)
    search = search_of(["Has gout.", "No gout.", "Possible gout."])
    *_, (_, counts) = search.exact_counts(search.matches(GOUT))
    assert list(counts) == ["affirmed", "negated", "uncertain", "all", "counted"]


def test_note_types_and_fuzzy_narrow_and_widen():
    search = search_of(["Has pneumonia.", "Has pneumonia.", "Has pnuemonia."])
    assert list(search.matches(Rule(terms=["pneumonia"]), ["letter"]).rows) == [0]
    assert sorted(search.matches(Rule(terms=["pneumonia"], fuzzy=True)).rows) == [0, 1, 2]


def test_suggestions_count_all_notes_and_quote_no_hidden_one(monkeypatch):
    monkeypatch.setattr(searching, "WORK_OF_A_SAMPLE", 2000)
    texts = ["Secret pneumonias.", "Pneumonia, or pnuemonia.", *(f"Day {day}: pnuemonia." for day in range(90))]
    search = search_of(texts)
    matches = search.matches(Rule(terms=["pneumonia"]))
    assert [(found.term, found.notes, found.new_notes) for found in search.suggestions(matches, ["0"])] == [
        ("pnuemonia", 91, 90)
    ]
    hiding = search.sampled(matches, ["1"])
    assert hiding.total().notes == 1 and hiding.examples(5) == {"affirmed": []}


def test_many_terms_are_searched_and_an_endless_one_is_refused():
    search = search_of(["The heart is large."])
    many = [f"organ{number} ... large*" for number in range(20)]
    assert list(search.matches(Rule(terms=[*many, "heart ... large"])).rows) == [0]
    with pytest.raises(NotemartError, match="too many or too long"):
        search.matches(Rule(terms=["heart ... " * 300 + "large"]))


def test_the_yaml_is_a_study_with_that_rule_and_those_note_types():
    rule = Rule(terms=["gout", "type: 2"], unless=["pseudo gout"], fuzzy=True)
    study = Study.model_validate(yaml.safe_load(rule_as_yaml(rule, note_types=["ent / head, neck"])) | {"name": "gout"})
    assert study.rules["gout"] == rule.model_copy(update={"field": "gout_notes"})
    assert (study.text["gout_notes"].note_types, study.text["text"].note_types) == (["ent / head, neck"], [])
