"""Language models and embedders are given the plain text. The notes are synthetic."""

import json

import duckdb
import polars as pl
import pytest
from extraction.asking import service_study, values
from loopback import said, serving
from support import build_of

import notemart
from notemart.frozen.manifest import RULE_ENGINES
from notemart.steps.extractions import outgoing_reports
from notemart.study.frozen_models import fill_frozen_models


def test_a_service_is_sent_the_scrubbed_plain_text_and_its_evidence_is_found_in_the_stored_one(tmp_path):
    stored = r"{\rtf1{\info{\author Clerk}}Phone 617-{\b 555}-0134. \b EF\b0  4\i 0%}"
    sent = []

    def answer(_, text):
        sent.append(text)
        return said({"values": [{"field": "ejection_fraction", "value": "40", "evidence": "EF 40%"}]})

    with serving(chat=answer) as service:
        build = build_of(tmp_path, service_study(service.url, "{llm: m}") + "reports: {echo: echo}")
        notes = duckdb.from_arrow(pl.DataFrame({"report": ["echo"], "text": [stored]}).to_arrow())
        listed = outgoing_reports(build, notes)["text"].to_pylist()
        found = values(build, [stored]).filter(status="stated")
    start, end, evidence = found["span_start", "span_end", "evidence"].row(0)
    assert sent == listed == ["Phone ############. EF 40%"]
    assert evidence == stored[start:end] == r"4\i 0%"


def test_a_note_with_markup_has_the_vector_of_its_plain_one(tmp_path):
    (tmp_path / "glove.txt").write_text("heart 1 0\nlung 0 1\n")
    vectors = notemart.embed(["heart", "<p>he<b>art</b> <s>lung</s></p>"], {"vectors_file": tmp_path / "glove.txt"})
    assert vectors.tolist() == [[1, 0], [1, 0]]


@pytest.mark.parametrize(
    ("engines", "study", "reads_markup"),
    [({"terms": 1}, {}, True), ({"terms": 1}, {"models": {"new": {}}}, False), (RULE_ENGINES, {}, False)],
)
def test_a_model_that_was_frozen_on_notes_as_stored_keeps_them_where_it_alone_reads(
    tmp_path, engines, study, reads_markup
):
    definitions = {"text": {"text": {}}, "tasks": {}, "rules": {}, "embedders": {}}
    manifest = {"format_version": 2, "rule_engines": engines, "reads": {"vectors": []}, "definitions": definitions}
    (tmp_path / "model.json").write_text(json.dumps(manifest))
    tree = study | {"frozen": {"old": str(tmp_path)}}
    fill_frozen_models(tree, [tmp_path])
    assert tree["text"]["text"].get("as_stored", False) == reads_markup
