"""What the methods that learn are given of reference_values."""

import pytest
from extraction.asking import warehouse_of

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
            Reference("<p>Depth 12.</p>", "p1", {"cyst": "no", "depth": 12.0, "width": None}),
            Reference("A cyst.", "b", {"cyst": "yes"}),
        ]
    ]
