"""The teacher's marks stay true, however a text is varied."""

from functools import cache
from random import Random

import polars as pl
import pytest
from extraction.asking import service_study
from hypothesis import given
from hypothesis import strategies as st
from loopback import said, serving
from support import build_of

from benchmarks.batches import REPORTS, shipped_rules
from notemart.core.errors import NotemartError
from notemart.core.project import PHRASINGS_DIR
from notemart.extraction.reader.numbers import ReportText
from notemart.extraction.teaching.course import Course
from notemart.extraction.teaching.marked import Label, Marked
from notemart.extraction.teaching.phrasings import Wordings, read_phrasings
from notemart.extraction.teaching.teacher import Teacher
from notemart.extraction.teaching.templates import marked_report, sampled_row
from notemart.extraction.teaching.variation import Variation
from notemart.steps.extractions import methods_at_work

KINDS = ("echo", "renal", "labs")


@cache
def bank(kind):
    return read_phrasings(PHRASINGS_DIR / kind, shipped_rules(kind).report_type.columns)


def variations(kind, written, **wordings):
    variation = Variation(Wordings(**wordings), shipped_rules(kind).lexicon, Random(0))
    varied = {variation.reworded(Marked.parse(written)) for _ in range(60)}
    return {(marked.text, *(mark.label for mark in marked.marks)) for marked in varied}


def course_of(folder, study, **teacher):
    _, context = next(methods_at_work(build_of(folder, study)))
    return Course(context, Teacher(**teacher))


@pytest.mark.parametrize("kind", KINDS)
def test_a_shipped_bank_has_every_field_and_says_that_it_is_synthetic(kind):
    assert bank(kind).fields == set(shipped_rules(kind).report_type.columns)
    assert all(path.read_text("utf-8").startswith("Synthetic") for path in (PHRASINGS_DIR / kind).glob("*.txt"))


@pytest.mark.parametrize("kind", ["echo", "renal"])
def test_no_bank_holds_a_report_that_scores_the_reader(kind):
    def squeezed(text):
        return "".join(text.split())[:150]

    scored = [pl.read_csv(REPORTS / f"{kind}_{number}_notes.csv")["text"] for number in (12, 14, 15, 16)]
    shared = {squeezed(report.text) for report in bank(kind).reports} & set(map(squeezed, pl.concat(scored)))
    count = len(shared)  # so that a failure shows no unread report
    assert count == 0


@given(st.sampled_from(KINDS), st.randoms(use_true_random=False))
def test_a_templates_mark_is_on_its_number(kind, random):
    lexicon = shipped_rules(kind).lexicon
    row = sampled_row(lexicon, random)
    report = marked_report(row, lexicon, Random(random.getrandbits(32)))
    assert {mark.label.field for mark in report.marks} == set(row)
    text = ReportText(report.text, lexicon)
    for (name, class_name), start, _ in report.marks:
        if class_name:
            assert class_name == row[name]
        else:
            assert text.number_at(start, name, lexicon.type.columns[name]).value_number == pytest.approx(
                float(row[name])
            )


def test_a_grade_changes_with_its_class_unless_it_is_said_twice():
    grades = [{"mild": ["mild"], "severe": ["severe"]}, {"mild": ["grade 1"], "severe": ["grade 3"]}]
    assert variations("echo", "{mild MR|mv_regurgitation=mild}. Mild TR", grades=grades) == {
        ("mild MR. Mild TR", Label("mv_regurgitation", "mild")),
        ("severe MR. Mild TR", Label("mv_regurgitation", "severe")),
    }
    assert len(variations("echo", "{grade 1 (mild) dysfunction|lv_diastolic_function=mild}", grades=grades)) == 1
    assert len(variations("echo", "MR fell from severe to {mild|mv_regurgitation=mild}", grades=grades)) == 1


def test_a_range_keeps_its_order_and_a_small_size_its_side_of_a_threshold():
    assert len(variations("echo", "EF {55-59|ejection_fraction}%, ureter 0.2 cm")) == 1
    assert len(variations("echo", "EF {55|ejection_fraction}%")) == 10


@pytest.mark.parametrize(
    "field", ["{unit: ng/mL, range: [0, 0.5]}", "{unit: '%', range: [3, 15]}", "{range: [20, 1e7]}"]
)
def test_templates_write_varied_and_readable_numbers_for_any_range(tmp_path, field):
    study = f"reports: {{own: {{type: {{fields: {{level: {{names: level, {field[1:]}}}}}}}}}"
    lexicon = course_of(tmp_path, study).lexicon
    values = set()
    for seed in range(60):
        if row := sampled_row(lexicon, Random(seed)):
            report = marked_report(row, lexicon, Random(seed))
            found = ReportText(report.text, lexicon).number_at(
                report.marks[0].start, "level", lexicon.type.fields["level"]
            )
            assert (found.value_number, found.range_low) == (float(row["level"]), None)
            values.add(found.value_number)
    assert len(values) > 10


def test_a_changed_field_costs_the_shipped_bank_only_its_own_marks():
    fields = shipped_rules("echo").report_type.columns
    fields["av_stenosis"] = fields["av_stenosis"].model_copy(update={"classes": ["none", "present"]})
    changed = read_phrasings(PHRASINGS_DIR / "echo", fields, skips_misfits=True)
    assert len(changed.reports) == len(bank("echo").reports)
    assert changed.fields == set(fields) - {"av_stenosis"}


def test_sides_are_mirrored_with_their_marks_or_not_at_all():
    sides = [("left", "right")]
    assert variations("renal", "left {megaureter|left_ureter_abnormal=yes}", sides=sides) == {
        ("left megaureter", Label("left_ureter_abnormal", "yes")),
        ("right megaureter", Label("right_ureter_abnormal", "yes")),
    }
    assert len(variations("renal", "Lt {megaureter|left_ureter_abnormal=yes}, right normal", sides=sides)) == 1


def test_a_synonym_in_capitals_leaves_the_ordinary_word():
    varied = variations("echo", "as before, AS", synonyms=[["AS", "aortic stenosis"]])
    assert varied == {("as before, AS",), ("as before, aortic stenosis",)}
    assert len(variations("echo", "READ AS NORMAL", synonyms=[["AS", "aortic stenosis"]])) == 1


def test_the_shipped_bank_teaches_nothing_of_a_field_that_it_lacks(tmp_path):
    study = "reports: {echo: {type: {based_on: echo, fields: {rvsp: {names: rvsp, unit: mmHg, range: [5, 150]}}}}}"
    reports = course_of(tmp_path, study).reports(60, seed=0)
    with_the_field = [report for report in reports if any(mark.label.field == "rvsp" for mark in report.marked.marks)]
    assert with_the_field and not any(report.unknown for report in with_the_field)
    assert {report.unknown for report in reports} == {frozenset(), frozenset(["rvsp"])}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("== lines\nEF {55|ejection}", "own.txt, line 2: 'ejection' is not a field"),
        ("== lines\n\n{mild AS|av_stenosis=slight}", "line 3: a mark of av_stenosis takes one of none, trace"),
        ("== lines\nEF {55|ejection_fraction", "a brace is not part of a mark"),
        ("== sentences\nEF 55", "a block is `report`"),
        ("EF {55|ejection_fraction}", "own.txt has no block"),
    ],
)
def test_a_fault_in_the_users_phrasings_is_named(tmp_path, text, message):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/own.txt").write_text(text)
    with pytest.raises(NotemartError, match=message):
        course_of(tmp_path, "reports: {echo: echo}", phrasings=str(tmp_path / "mine")).reports(3, seed=0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_users_phrasings_are_taught(tmp_path, encoding):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/own.txt").write_text(
        "== lines\r\nPumpleistung {55|ejection_fraction} %\r\n", encoding, newline=""
    )
    reports = course_of(tmp_path, "reports: {echo: echo}", phrasings=str(tmp_path / "mine")).reports(90, seed=0)
    assert sum("pumpleistung" in report.marked.text.lower() for report in reports) >= 3


def test_an_llm_teachers_unknown_wording_reaches_the_reader(tmp_path):
    def chat(*request):
        asked = str(request).split("Values:")[1]
        return said({"text": "The pump empties by 61%." if "ejection_fraction=61" in asked else "EF 20%."})

    teacher = "{llm: m, examples: examples.csv, rows: rows.csv}"
    with serving(chat=chat) as service:
        study = service_study(service.url, f"{{reader: {{llm_reports: 2}}, teacher: {teacher}}}")
        files = {"examples": "text\nEF 50%\n", "rows": "ejection_fraction\n61\n62\n"}
        method, context = next(methods_at_work(build_of(tmp_path, study + "reports: {echo: echo}", **files)))
        reports = method.training_reports(context)
    assert {(report.text, report.dropped_because) for report in reports} == {
        ("The pump empties by 61%.", None),
        ("EF 20%.", "a value was changed"),
    }
