"""One build on synthetic notes with markup, and in Spanish."""

import polars as pl
import pytest
from support import build, built_once, write

SPANISH = "El paciente niega fiebre y no tiene tos desde el alta del hospital."
NOTES = [
    ("html", "html", "letter", "\n  <p>No cough</p><p>Has a <b>fe</b>ver<s> and gout</s></p>"),
    ("plain", "plain", "letter", "No cough\n\nHas a fever"),
    ("rtf", "rtf", "letter", r"{\rtf1{\fonttbl{\f0 Fever Sans;}}No fever\par}"),
    ("picture", "picture", "letter", r"{\rtf1{\pict 89504e}}"),
    ("spanish", "spanish", "letter", SPANISH),
    ("both 1", "both", "letter", SPANISH),
    ("both 2", "both", "letter", "Feels well."),
    ("scan", "html", "scan", " <table><tr><td>Left renal pelvis</td><td>12&nbsp;mm</td></tr></table>"),
    ("ecografia", "spanish", "scan", "Riñón izquierdo con dilatación de la pelvis y de los cálices. Vejiga normal."),
    ("empty scan", "plain", "scan", "<html><body></body></html>"),
]
STUDY = """
text: {text: letter, stored: {note_types: letter, as_stored: true}}
rules:
  fever: {terms: [fever, fiebre]}
  fiebre: {terms: fiebre, field: stored, any_language: true}
  gout: {terms: gout}
cohorts: [fever, fiebre]
reports: {renal: {type: renal, note_types: scan}}
tasks:
  given: {kind: binary, purpose: phenotype}
  derived: {kind: binary, purpose: phenotype, label: {rule: fever}}
  narrowed: {kind: binary, purpose: phenotype, label: {rule: fever}, exclude: gout}
models:
  by_rule: {rule: fever, tasks: given}
  by_flag: {features: {rules: fever}, learner: logistic, tasks: given}
  in_turn: {cascade: [by_rule, by_flag], tasks: given}
folds: {count: 2}
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    def make(folder):
        usual = [(f"n{n}", f"c{n}", "letter", f"Visit {n}. {'Has' if n % 2 else 'No'} fever.") for n in range(40)]
        notes = pl.DataFrame([*NOTES, *usual], ["note_id", "case_id", "note_type", "text"], orient="row")
        verdicts = [("spanish", "given", 0), *((f"c{n}", "given", n % 2) for n in range(40))]
        labels = pl.DataFrame(verdicts, ["case_id", "task", "value"], orient="row")
        write(folder, study=STUDY, notes=notes, labels=labels)
        return build(folder / "study.yml", folder, folder / "out")

    return built_once(tmp_path_factory, "exported_notes", make)


@pytest.mark.parametrize(
    ("name", "note_id", "evidence"),
    [("term_mentions", "html", "fe</b>ver"), ("extracted_values", "scan", "pelvis</td><td>12&nbsp;mm")],
)
def test_spans_point_into_the_note_as_stored(run, name, note_id, evidence):
    stored = {note_id: text for note_id, _, _, text in NOTES}[note_id]
    rows = run.mart(name).filter(note_id=note_id).drop_nulls("span_start")
    assert rows["evidence"].to_list() == [stored[start:end] for start, end in rows["span_start", "span_end"].rows()]
    assert rows["evidence"].str.ends_with(evidence).all() and rows.height == 1


def test_models_read_the_plain_text_unless_the_field_says_otherwise(run):
    documents = run.warehouse("select case_id, field, text from notemart__unmasked_documents")
    texts = {row[:2]: row[2] for row in documents.rows()}
    assert texts["html", "text"] == texts["plain", "text"] == texts["plain", "stored"]
    assert texts["html", "stored"].startswith("<p>")
    assert ("picture", "text") not in texts


def test_only_a_rule_for_any_language_reads_spanish(run):
    members = run.mart("cohort_members").filter(~pl.col("case_id").str.contains(r"\d"))
    assert set(members["cohort", "case_id"].rows()) == {
        *(("fever", "html"), ("fever", "plain")),
        *(("fiebre", "spanish"), ("fiebre", "both")),
    }


def test_a_rule_gives_a_spanish_case_no_label_and_no_score(run):
    query = "select case_id, label from notemart__task_labels where task = 'derived' and case_id in ('spanish', 'both')"
    assert dict(run.warehouse(query).rows()) == {"spanish": None, "both": "0"}
    scored = run.mart("predictions").filter(task="given", case_id="spanish")
    assert set(scored["model"]) == {"majority", "by_flag"}
    assert scored.filter(model="by_flag")["score"].item() == pytest.approx(0.5, abs=0.1)


def test_a_spanish_report_gets_no_default_and_no_grade(run):
    assert set(run.mart("extracted_values")["note_id"]) == {"scan"}
    assert run.mart("utd_grades").filter(note_id="ecografia")["grade"].to_list() == [None] * 3


def test_notes_and_cases_without_an_answer_are_counted(run):
    left_out = run.mart("attrition").filter(pl.col("reason").str.starts_with("not in English"))
    assert set(left_out["task", "unit", "n"].rows()) == {
        (None, "note", 3),
        ("derived", "case", 1),
        ("narrowed", "case", 1),
    }
    messages = " ".join(run.mart("notices").filter(subject="language")["message"])
    assert "3 notes not in English" in messages
    assert "The rule fever has no answer, neither yes nor no, for 1 case" in messages
