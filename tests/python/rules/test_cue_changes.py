"""A study, a rule and a report type can add and remove cues."""

import polars as pl
import pytest
from support import build_of, write

import notemart
from notemart.core.errors import NotemartError
from notemart.extraction.rules import Rules
from notemart.rules.corpus import Corpus

STUDY = """
cues:
  negated: {before: zilch}
rules:
  gout: {terms: gout}
  own:
    terms: gout
    cues:
      negated: [{after: nope}, {remove: without}]
      uncertain: {headings: musings}
reports: {echo: echo}
"""
TEXTS = ["Zilch gout.", "Gout nope.", "Without gout.", "Musings:\nGout", "No gout.", "Gout."]


def counted(rule):
    return Corpus(pl.DataFrame({"text": TEXTS})).mentions(rule)["counts"].to_list()


def test_a_rules_cues_add_to_the_studys(tmp_path):
    rules = build_of(tmp_path, STUDY).study.rules
    assert counted(rules["gout"]) == [False, True, False, True, False, True]
    assert counted(rules["own"]) == [False, False, True, False, False, True]


def test_the_studys_cues_add_to_a_report_types(tmp_path):
    rules = Rules(build_of(tmp_path, STUDY).study.reports["echo"].type)
    assert [mention.value_text for mention in rules.mentions("Zilch aortic stenosis.")] == ["none"]
    assert [mention.left_out for mention in rules.mentions("At that time the LVEF was 30%.")] == ["historical"]


def test_an_including_study_keeps_the_included_cues(tmp_path):
    write(tmp_path, study=STUDY)
    (tmp_path / "study.yml").rename(tmp_path / "base.yml")
    rules = build_of(tmp_path, "include: base.yml\ncues: {negated: {after: nope}}").study.rules
    assert counted(rules["gout"])[:2] == [False, False]


@pytest.mark.parametrize("text", ["Gout was not seen.", "Her dad had gout."])
def test_a_cue_is_removed_as_the_mart_shows_it(text):
    (assertion,), cue = notemart.find([text], "gout").select("assertions", "cue").row(0)
    assert notemart.find([text], "gout", cues={assertion: {"remove": cue}})["counts"].item()


def test_words_anywhere_in_a_note_yield_to_their_own_exceptions():
    cues = {"uncertain": {"in_note": "teaching case", "unless_before": "confirmed"}}
    mentions = notemart.find(["Gout. Confirmed gout. Possible confirmed gout. A teaching case."], "gout", cues=cues)
    assert mentions["cue"].to_list() == ["teaching case", None, "Possible"]


def test_a_rule_without_cues_keeps_its_cache_keys(tmp_path):
    assert "cues" not in build_of(tmp_path, "rules: {gout: {terms: gout}}").study.rules["gout"].model_dump()


@pytest.mark.parametrize(
    ("cues", "message"),
    [
        ("{negated: {remove: zilch}}", "'zilch' is not a cue of `negated`"),
        ("{negated: {before: <relativ> lacks}}", "there is no word list <relativ>"),
        ("{negated: {before: no ...}}", "must start and end with a word"),
        ("{negated: {before: (only)}}", "must start and end with a word"),
        ("{negated: {after: 'off the table, not a feature'}}", "is not one phrase"),
        ("{negated: {after: off the tab*}}", "is not one phrase"),
        ("{negated: {after: off (the table}}", "is not one phrase"),
        ("{negated: {befor: zilch}}", "unknown key 'befor'"),
        ("{negated: zilch}", "under `before` or `after`"),
        ("{denied: {before: zilch}}", "'denied' is not allowed"),
    ],
)
def test_a_faulty_cue_is_named_once_with_its_line(tmp_path, cues, message):
    with pytest.raises(NotemartError, match=message) as raised:
        build_of(tmp_path, f"rules: {{gout: {{terms: gout}}}}\ncues: {cues}")
    assert str(raised.value).startswith("study.yml, line 2: cues") and "\n" not in str(raised.value)
