"""The method `merged` in a study and its marts. A script of mentions stands in for a model."""

import polars as pl
import pytest
from extraction.asking import warehouse_of
from support import build_of, write

from notemart.core.errors import NotemartError
from notemart.extraction.mentions import UNLIKELY, Mention, no_answer
from notemart.extraction.methods.exported import ExportedMethod
from notemart.study.loading import load_study
from notemart.study.plan import Plan

EF, URETER = "ejection_fraction", "left_ureter_abnormal"
STUDY = """
reports: {echo: {note_types: echo%s}, renal: {note_types: renal}}
extractors: {merged: {merged: [model, rules]}, rules: , model: {exported: script}}
"""
# Each note's type and text, and what the model finds: words, a value and a probability.
NOTES = {
    "agreed": ("echo", "<b>LVEF</b> 58%.", [("58", 58.2, 0.9)]),
    "disputed": ("echo", "LVEF 55%. HR 70.", [("70", 70, 0.9)]),
    "missed": ("echo", "LVEF 45%.", []),
    "found": ("echo", "<p>The pump ejects 40 of each hundred.</p>", [("40", 40, 0.96)]),
    "unsure": ("echo", "The patient is 62.", [("62", 62, 0.6)]),
    "faint": ("echo", "The patient is 63.", [("63", 63, 0.1)]),
    "unread": ("echo", "LVEF ___%.", []),
    "failed": ("echo", "LVEF 30%.", None),
    "kidney": ("renal", "Left hydroureter.", []),
}


class Script:
    def read(self, texts):
        scripts = {
            text.replace("<b>", "").replace("</b>", "").strip("</p>"): found for _, text, found in NOTES.values()
        }
        return [self.mentions(text, scripts[text.strip()]) for text in texts]

    def mentions(self, text, found):
        if found is None:
            return [Mention("", left_out=no_answer("it refused"))]
        return [
            Mention(EF, text.index(words), text.index(words) + len(words), value, probability=probability)._replace(
                left_out=UNLIKELY if probability < 0.5 else None
            )
            for words, value, probability in found
        ]


def marts_of(folder, prefer=""):
    """The model reads echo reports only."""
    notes = pl.DataFrame(
        [(name, *note[:2]) for name, note in NOTES.items()], ["note_id", "note_type", "text"], orient="row"
    )
    with pytest.MonkeyPatch.context() as patch:
        readers = {"echo": [("model", Script())], "renal": []}
        patch.setattr(ExportedMethod, "readers", lambda _, context, __: iter(readers[context.report]))
        warehouse = warehouse_of(folder, STUDY % prefer, notes=notes)
        warehouse["extractions"]
    return warehouse


@pytest.fixture(scope="module")
def marts(tmp_path_factory):
    return marts_of(tmp_path_factory.mktemp("merged"))


def preferred(marts, field):
    rows = marts["preferred_values"].filter(field=field)
    return rows.select("note_id", "method", "value_number", "status", "given_by").rows_by_key("note_id", unique=True)


def test_merged_leads_the_wide_marts_and_no_member_adds_what_it_turned_down(marts):
    assert preferred(marts, EF) == {
        "agreed": ("merged", 58, "stated", "rules, model"),
        "disputed": ("merged", 55, "stated", "rules"),
        "missed": ("merged", 45, "stated", "rules"),
        "found": ("merged", 40, "stated", "model"),
        "unread": ("merged", None, "unread", "rules"),
        "failed": ("merged", 30, "stated", "rules"),
    }
    assert preferred(marts, URETER) == {"kidney": ("merged", None, "stated", "rules")}
    turned_down = marts["extracted_mentions"].filter(method="merged")
    assert turned_down.select("note_id", "value_number", "left_out").rows() == [("unsure", 62, UNLIKELY)]


def test_a_merged_value_keeps_its_place_in_the_note_as_stored(marts):
    values = marts["extracted_values"].filter(method="merged").drop_nulls("span_start")
    assert values.filter(note_id="found")["evidence"].item() == "40"
    for note, start, end, evidence in values.select("note_id", "span_start", "span_end", "evidence").rows():
        assert NOTES[note][1][start:end] == evidence


def test_the_queue_has_the_most_doubtful_first_and_no_method_that_did_not_answer(marts):
    queue = marts["extraction_disagreements"].sort("rank", "method")
    assert queue["note_id"].unique(maintain_order=True).to_list() == ["unread", "disputed", "unsure", "missed", "found"]
    assert queue.filter(note_id="disputed").select("method", "value", "differing_values").rows() == [
        ("merged", "55.0", 2),
        ("model", "70.0", 2),
        ("rules", "55.0", 2),
    ]


def test_only_merged_tells_of_unread_values(marts):
    assert [message.split(" in ")[0] for message in marts.macro("notice_unread_values")["message"]] == [
        "The method merged could not read 1 value"
    ]


def test_a_study_can_still_prefer_a_member(tmp_path):
    values = preferred(marts_of(tmp_path, ", prefer: model"), EF)
    assert [values[note][:2] for note in ("disputed", "unsure", "missed")] == [
        ("model", 70),
        ("model", 62),
        ("merged", 45),
    ]


SWITCHED = """
reports: {renal: }
extractors: {rules: , model: {exported: m, enabled: false}, merged: {merged: [rules, model]}}
tasks: {bladder_abnormal: {kind: binary, purpose: phenotype, label: {reference: true}}}
models: {rules: {extracted: rules}, model: {extracted: model}, merged: {extracted: merged}}
"""


@pytest.mark.parametrize("switch", [None, "model", "merged"])
def test_merged_and_its_model_run_when_two_members_do(tmp_path, switch):
    plan = Plan(load_study(str(write(tmp_path, study=SWITCHED) / "study.yml"), [switch] if switch else []))
    expected = ["rules", "model", "merged"] if switch else ["rules"]
    assert list(plan.methods()) == [model for _, model in plan.runs()] == expected


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ("rules", "extractors.m.merged: list two or more extractors"),
        ("[rules, rules]", "each once"),
        ("[]", "at least 1 item"),
        ("[rules, rule]", "unknown extractor 'rule'. The nearest valid choice is 'rules'"),
        ("[rules, m]", "'m' is itself merged"),
    ],
)
def test_faulty_members_are_named(tmp_path, members, message):
    with pytest.raises(NotemartError, match=message):
        build_of(tmp_path, f"extractors: {{rules: , m: {{merged: {members}}}}}")
