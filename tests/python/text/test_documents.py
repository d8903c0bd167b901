"""A note is held once, however many cases it is in."""

import polars as pl
from follow_up import warehouse_of
from support import build_of

from notemart.core import scratch
from notemart.steps import documents
from notemart.steps.documents import read_documents

STUDY = """
patient_rows: {days_after: 0}
text: {text: {note_types: letter, code_systems: icd10cm}}
tasks: {sick: {purpose: phenotype}}
models: {words: {features: {tfidf: text}}}
"""


def test_a_cases_text_is_its_notes_and_then_its_codes_in_any_size_of_piece(tmp_path, monkeypatch):
    texts = [" First. ", "<p>Second &amp; last.</p>", "First."]
    files = {
        "cases": "case_id,patient_id,index_at\na,p,2020-01-01 12:00\nb,p,2020-01-03 12:00\nc,p,2020-01-04 12:00\n",
        "notes": pl.DataFrame(
            {"note_id": [1, 2, 3], "patient_id": "p", "note_type": "letter", "text": texts}
        ).with_columns(written_at=pl.format("2020-01-0{} 09:00", "note_id")),
        "codes": "case_id,code_system,code,description\nc,icd10cm,I10,Hypertension\n",
    }
    warehouse = warehouse_of(tmp_path, STUDY, derives=True, **files)
    tables = warehouse.relation("documents"), warehouse.relation("texts")
    joined = "First.\n\nSecond & last.\n\nFirst."
    expected = {"a": "First.", "b": joined, "c": f"{joined}\n\nI10. Hypertension"}
    assert dict(warehouse["documents"].select("case_id", "characters").rows()) == {
        case: len(text) for case, text in expected.items()
    }
    assert dict(warehouse["unmasked_documents"].select("case_id", "text").rows()) == expected
    assert "First." not in str(warehouse["documents"].rows() + warehouse["document_parts"].rows())
    assert warehouse["notes"].sort("note_id")["text"].to_list() == texts
    for size in (scratch.PIECE_BYTES, 1):
        monkeypatch.setattr(scratch, "FETCHED_ROWS", 1)
        monkeypatch.setattr(scratch, "PIECE_BYTES", size)
        monkeypatch.setattr(documents, "PIECE_BYTES", size)
        assert dict(read_documents(build_of(tmp_path, STUDY), *tables).select("case_id", "text").rows()) == expected
