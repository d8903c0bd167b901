"""One small build of SYNTHETIC notes, for the mart term_mentions and all that follows from it."""

import json

import duckdb
import numpy as np
import polars as pl
import pytest
from support import BIN, build, build_of, built_once, command, write

from notemart.steps.documents import read_documents

STUDY = """
synthetic: true
partial: true
text:
  text:
  diagnoses: {code_systems: icd10cm}
rules:
  gout: {terms: gout}
  twice: {terms: [heart ... enlarge*], min_count: 2}
  early: {terms: [gout, "podagra, tophus"]}
  coded: {terms: gout, field: diagnoses}
  unused: {terms: foot}
  sepsis: {terms: septicaemia}
  shock: {terms: [septicaemia, shock]}
cohorts:
  gout: gout
  twice: twice
  coded: coded
  surely_septic: {model: words, task: was_septic, threshold: {ppv: 0.99}}
tasks:
  flare: {purpose: prediction}
  tossed: {purpose: phenotype}
  turns_septic: {purpose: prediction, label: {rule: sepsis}}
  was_septic: {purpose: phenotype, label: {rule: sepsis}}
models:
  terms: {rule: gout, tasks: flare}
  early: {rule: early, tasks: flare}
  words: {features: {tfidf: [text, diagnoses]}, learner: logistic, tasks: [was_septic, tossed]}
  alike: {rule: shock, tasks: was_septic}
freeze: {septic: {model: words, task: was_septic}}
folds: {count: 2, repeats: 1}
"""
BEFORE, AFTER = "2021-03-01 09:00", "2021-03-09 09:00"
NOTES = [
    ("padded", BEFORE, " \r\n\t 😀 Zoë has gout.\n"),
    ("denied", BEFORE, "No gout. Her brother has gout. No gout."),
    ("late", AFTER, "Gout in the left foot."),
    ("pooled", BEFORE, "The heart is enlarged " + "very " * 90),
    ("pooled", AFTER, "Heart enlargement."),
    ("once", BEFORE, "The heart is enlarged. The heart is not enlarged."),
    ("late", BEFORE, "Feels well."),
    *((f"well {number}", BEFORE, f"Well on day {number}.") for number in range(20)),
    ("well 0", BEFORE, "Has septicaemia today."),
    ("well 1", "2021-03-05", "Has septicaemia."),
    ("well 2", AFTER, "History of septicaemia."),
    ("well 3", AFTER, "The septicaemia has resolved."),
    ("well 4", AFTER, "Indication: septicaemia."),
    ("well 5", AFTER, "No septicemia."),
    *((f"well {number}", AFTER, "Has septicaemia.") for number in range(10, 20)),
    *((f"well {number}", AFTER, "Went home.") for number in (0, 1, 6, 7)),
]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    def make(folder):
        notes = pl.DataFrame(NOTES, ["case_id", "written_at", "text"], orient="row").with_row_index("note_id")
        cases = notes.select("case_id").unique(maintain_order=True).with_columns(index_at=pl.lit("2021-03-05 12:00"))
        has_flare = ~pl.col("case_id").str.contains(r"\d\d")
        labels = cases.select("case_id", task=pl.lit("flare"), value=has_flare.cast(pl.Int8))
        tosses = np.random.default_rng(0).random(cases.height) < 0.3
        labels = pl.concat([labels, labels.with_columns(task=pl.lit("tossed"), value=pl.Series(tosses).cast(pl.Int8))])
        codes = "case_id,code_system,code,description\nonce,icd10cm,M10.0,Gout\nonce,icd10cm,M10.9,Gout\n"
        codes += "once,icd10cm,A41.9,Septicaemia\n"
        write(folder, study=STUDY, notes=notes, cases=cases, labels=labels, codes=codes)
        return build(folder / "study.yml", folder, folder / "out")

    return built_once(tmp_path_factory, "term_mentions", make)


def test_spans_point_into_the_notes_as_stored(run):
    mentions = run.mart("term_mentions").drop_nulls("note_id")
    assert "padded" in mentions["case_id"]
    for note_id, start, end, evidence in mentions.select("note_id", "span_start", "span_end", "evidence").rows():
        assert NOTES[int(note_id)][2][start:end] == evidence


def test_the_mentions_that_count_give_the_cohorts_exactly(run):
    explained = run.query("""
        select rule, case_id from term_mentions where counts and rule in ('gout', 'twice', 'coded')
        group by all having count(*) >= if(rule = 'twice', 2, 1)
    """)
    members = run.mart("cohort_members")
    expected = [("coded", "once"), ("gout", "late"), ("gout", "padded"), ("twice", "pooled")]
    assert sorted(explained.rows()) == members.select("cohort", "case_id").rows() == expected
    assert members.filter(cohort="twice")["evidence"].item() == NOTES[3][2][:200]


def test_a_dropped_mention_has_its_cue(run):
    denied = run.mart("term_mentions", rule="gout", case_id="denied")
    assert denied.select("mention", "assertions", "counts").rows() == [
        (1, "negated", False),
        (2, "other_person", False),
        (3, "negated", False),
    ]
    assert denied["cue"][0] == "No" and "brother" in denied["cue"][1]


def test_a_late_note_counts_only_where_a_rule_also_serves_a_phenotype(run):
    assert run.mart("term_mentions", case_id="late").select("rule", "counts", "left_out").rows() == [
        ("early", False, "not known by index_at"),
        ("gout", True, "not known by index_at"),
        ("unused", True, None),
    ]


def test_a_mention_in_a_code_has_the_code_and_no_span(run):
    coded = run.mart("term_mentions", rule="coded").select("mention", "code", "span_start", "evidence")
    assert coded.rows() == [(1, "icd10cm:M100", None, "Gout"), (2, "icd10cm:M109", None, "Gout")]


def test_a_missed_case_shows_its_dropped_mentions(run):
    evidence = dict(run.mart("model_disagreements", model="terms").select("case_id", "evidence").rows())
    assert evidence["denied"].startswith('Dropped "gout" (negated: No); "gout" (other_person: ')
    assert evidence["late"] == 'Dropped "Gout" (not known by index_at)'
    assert evidence["once"] is None


def test_a_predictions_label_is_a_new_event_after_index_at(run):
    labels = dict(run.warehouse("select case_id, label from notemart__task_labels where task = 'turns_septic'").rows())
    assert [labels[f"well {number}"] for number in range(20)] == [*"0" * 8, None, None, *"1" * 10]
    assert "no text after index_at, so the rule sepsis gives no label" in run.mart("attrition")["reason"]
    mentions = run.mart("term_mentions", rule="sepsis")
    assert mentions["counts"].all()
    assert set(mentions.filter("counts_as_outcome")["case_id"]) == {f"well {number}" for number in range(10, 20)}


def test_a_phenotypes_models_read_none_of_the_terms_of_its_label(run, tmp_path):
    with duckdb.connect(run.out / "work" / "warehouse.duckdb", read_only=True) as warehouse:
        tables = warehouse.table("notemart__documents"), warehouse.table("notemart__texts")
        documents = read_documents(build_of(tmp_path), *tables).filter(timeframe="phenotype")
    unmasked = run.warehouse("select * rename (text as unmasked_text) from notemart__unmasked_documents")
    documents = documents.join(unmasked, on=["case_id", "field", "timeframe"])
    assert not documents["text"].str.contains("(?i)septic|A41").any()
    assert documents.filter(case_id="well 0").select("text", "unmasked_text").row(0) == (
        "Has today.\n\nWell on day 0.\n\nWent home.",
        "Has septicaemia today.\n\nWell on day 0.\n\nWent home.",
    )
    assert documents.filter(field="diagnoses")["codes"].to_list() == [["icd10cm:M100", "icd10cm:M109"]]
    assert "alike for was_septic: the rule shock reads terms that define the label" in run.output
    manifest = json.loads((run.out / "frozen/septic/model.json").read_bytes())
    assert manifest["masked_terms"] == {"diagnoses": ["septicaemia"], "text": ["septicaemia"]}


def test_a_study_that_applies_a_frozen_model_masks_what_it_learnt_without(run, tmp_path):
    applied = build_of(tmp_path, json.dumps({"frozen": {"septic": str(run.out / "frozen/septic")}}))
    assert applied.plan.masked_terms() == {"diagnoses": ["septicaemia"], "text": ["septicaemia"]}


def test_a_cohort_that_cannot_reach_its_ppv_is_refused(run):
    assert run.mart("cohort_members", cohort="surely_septic").is_empty()
    (message,) = run.mart("notices", subject="threshold")["message"]
    assert "surely_septic is refused" in message and "can reach with 95% confidence is 0." in message


def test_labels_from_a_coin_toss_get_no_review_queue(run):
    assert run.mart("label_review_queue").is_empty()
    assert run.mart("notices")["message"].str.starts_with("Task tossed has no review queue").sum() == 1


def test_a_list_that_is_read_as_a_phrase_is_reported(run):
    assert """Rule early: 'podagra, tophus' is one phrase, and no list.""" in run.output


def test_the_command_find_counts_what_the_build_did(run):
    found = command(BIN / "notemart", "find", "gout", "--out", run.out, out=run.out)
    assert "The rule counts 2 mentions, and finds 2 cases." in found.output
    assert "[gout].  (cue: No)" in found.output
