"""What the methods that learn are given of reference_values."""

import pytest
from extraction.asking import warehouse_of

from notemart.core.errors import NotemartError
from notemart.extraction.context import Reference
from notemart.extraction.methods.rules import RulesMethod

STUDY = """
reports:
  scan:
    type:
      fields:
        depth: {names: depth, range: [10, 99]}
        width: {names: width, range: [10, 99]}
        cyst: {names: cyst, classes: [yes, no], default: no}
"""
NOTES = "note_id,patient_id,text\na,p1,<p>Depth 12.</p>\nb,,A cyst.\nc,p1,Width 30.\n"


@pytest.fixture
def given(monkeypatch):
    """The references in each context that the rules are given."""
    seen, readers = [], RulesMethod.readers
    monkeypatch.setattr(RulesMethod, "readers", lambda *given: seen.append(given[1].references) or readers(*given))
    return seen


def test_a_method_is_given_each_listed_report_with_its_patient_and_known_values(tmp_path, given):
    truth = "note_id,field,value\na,depth,12\nb,cyst,Yes\nb,depth,?\nb,width,wide\n"
    warehouse_of(tmp_path, STUDY, notes=NOTES, reference_values=truth)["extractions"]
    assert given == [
        [
            Reference("<p>Depth 12.</p>", "p1", {"cyst": "no", "depth": 12.0, "width": None}, ("Width 30.",)),
            Reference("A cyst.", "b", {"cyst": "yes"}),
        ]
    ]


def known(tmp_path, truth, settings=""):
    values = warehouse_of(tmp_path, STUDY + settings, notes=NOTES, reference_values=truth)["true_values"]
    assert values["is_valid"].all()
    return {(note, field): text for note, field, text in values.select("note_id", "field", "value_text").rows()}


WIDE = "Note ID,MRN,Depth,Cyst\na,p1,12,\nb,,NA,Yes\nc,p1,?,no\n"
UNKNOWN = "files: {reference_values: {empty_means: unknown}}"


def test_a_wide_file_needs_no_mapping_and_says_nothing_of_a_field_that_it_lacks(tmp_path):
    assert known(tmp_path, WIDE) == {
        ("a", "depth"): "12",
        ("a", "cyst"): "no",
        ("b", "depth"): None,
        ("b", "cyst"): "yes",
        ("c", "cyst"): "no",
    }


@pytest.mark.parametrize("truth", [WIDE, "note_id,field,value\na,Depth,12\na,cyst,\nb,cyst,yes\nc,cyst,no\n"])
def test_a_study_can_say_that_a_gap_is_unknown(tmp_path, truth):
    assert known(tmp_path, truth, UNKNOWN) == {("a", "depth"): "12", ("b", "cyst"): "yes", ("c", "cyst"): "no"}


def test_a_mapped_wide_file_lists_every_stated_value_unless_gaps_are_unknown(tmp_path):
    mapping = "inputs: {reference_values: {from: reference_values, wide: {depth: mm}}}\n"
    truth = "note_id,mm\na,12\n"
    assert known(tmp_path / "all", truth, mapping) == {("a", "depth"): "12", ("a", "width"): None, ("a", "cyst"): "no"}
    assert known(tmp_path / "some", truth, mapping + UNKNOWN) == {("a", "depth"): "12"}


def test_a_file_with_no_column_of_a_field_is_refused(tmp_path):
    with pytest.raises(NotemartError, match="field"):
        known(tmp_path, "note_id,mm\na,12\n")
