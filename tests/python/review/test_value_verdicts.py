"""Samples of reports and verdicts on their values, through the product's SQL and Python without dbt."""

import json
from collections import Counter
from dataclasses import replace

import polars as pl
import pytest
from support import build_of

from benchmarks.simulations._warehouse import Warehouse, blank
from notemart.core.errors import NotemartError
from notemart.extraction.lexicon import Lexicon
from notemart.extraction.lone_values import typed_number
from notemart.review.reports.drawing import plan_reports, store_reports
from notemart.review.reports.references import reviewed_values
from notemart.review.reports.samples import latest_sample, report_files
from notemart.review.reports.verdicts import ValueLog, ValueVerdict, standing_verdicts
from notemart.runner.named_files import files_named
from notemart.runner.selection import absent_parts
from notemart.steps.reviewed_reports import read_reports
from notemart.study.loading import load_study

EF = "ejection_fraction"
TEXTS = {f"n{number}": f"LVEF {40 + number}%. Mild MR." for number in range(8)} | {
    "marked up": "<p>🫀 𝒳 Echo &amp; Doppler</p><p>Mild <b>MR</b>. 🫀 LVEF&nbsp;55%. No AS or AR.</p>"
}


def built(folder, texts=TEXTS, **files):
    notes = pl.DataFrame({"note_id": list(texts), "text": list(texts.values())})
    build = build_of(folder, "{reports: {echo: echo}, extractors: {rules: }}", notes=notes, **files)
    row = pl.DataFrame(build.to_row())
    own = {f"own_{name}": pl.DataFrame({"unused": [1]}) for name in ("notes", "reference_values")}
    cases = notes.select("note_id", case_id="note_id", slice=pl.lit("all"))
    patients = notes.select("note_id", patient_id="note_id")
    unused = {name: blank(name) for name in ("lessons", "outgoing_texts")}
    return build, Warehouse(
        study=row, checked_inputs=row, report_cases=cases, report_patients=patients, **own, **unused
    )


@pytest.fixture(scope="module")
def echo(tmp_path_factory):
    build, warehouse = built(tmp_path_factory.mktemp("echo"))
    for name in ("preferred_values", "extraction_disagreements"):
        warehouse[name]
    warehouse.connection.from_arrow(blank("extraction_accuracy").to_arrow()).create("notemart__extraction_accuracy")
    return read_reports(warehouse.connection, build)["echo"]


def verdict(reports, note_id, use="validate", reviewer="Ann", **changes):
    report = reports.report(note_id)
    return ValueVerdict(
        use=use,
        report="echo",
        note_id=note_id,
        text_hash=report.text_hash,
        reviewer=reviewer,
        values={proposal.name: proposal.value for proposal in report.proposals} | changes,
        units={proposal.name: proposal.field.unit for proposal in report.proposals},
    )


def drawn(reports, out, size, **settings):
    store_reports(out, plan_reports(reports, out, size, seed=1, **settings))
    return latest_sample(out, "echo", reports.notes)


def test_verdicts_become_true_values_and_only_the_sample_reaches_the_headline(echo, tmp_path):
    out = built(tmp_path)[0].out
    first, second, _unread, out_of_turn = sample = drawn(echo, out, 4).note_ids
    picked, changed, *_ = [note_id for note_id in TEXTS if note_id not in sample]
    for one in (
        verdict(echo, first),
        verdict(echo, second, ejection_fraction=20.0, mv_regurgitation="?"),
        verdict(echo, out_of_turn, ejection_fraction=21.0),
        verdict(echo, picked, use="correct", ejection_fraction=22.0),
        verdict(echo, changed, use="correct"),
    ):
        ValueLog(out).append(one)
    read = dict(echo.values.filter(field=EF).select("note_id", "value_number").rows())
    given = pl.DataFrame({"note_id": [second, picked], "field": EF, "value": [read[second], read[picked]]})
    build, warehouse = built(tmp_path, TEXTS | {changed: "LVEF 10%."}, reference_values=given)

    truth = warehouse["true_values"]
    assert sorted(truth.filter(field=EF).select("note_id", "value_number").rows()) == sorted(
        [(first, read[first]), (second, 20), (out_of_turn, 21), (picked, 22)]
    )
    assert truth.filter(note_id=second, field="mv_regurgitation").is_empty()
    assert truth.filter(note_id=first, field="av_area")["value_text"].to_list() == [None]
    assert warehouse["teaching_values"].filter(note_id=picked, field=EF)["value_number"].item() == 22

    accuracy = warehouse["extraction_accuracy"].filter(field=EF)
    counts = {name: counts for name, *counts in accuracy.select("slice", "correct", "incorrect").rows()}
    assert counts == {"random_sample": [1, 1], "given": [1, 0], "all": [2, 1], "picked": [0, 2]}
    interval = accuracy.filter(slice="random_sample").select("recall_ci_low", "recall_ci_high").row(0)
    assert interval == pytest.approx((0.0126, 0.9874), abs=1e-4)  # Clopper and Pearson's, for 1 of 2
    [notice] = warehouse.macro("notice_set_aside_values")["message"]
    assert notice.startswith("Set aside the verdicts on 1 report of echo")

    assert "value_verdicts" not in absent_parts(build)
    assert len(report_files(out)) == 2 and set(report_files(out)) <= set(files_named(build))
    assert all(path.stat().st_mode & 0o077 == 0 for path in (out / "samples").rglob("*") if path.suffix != ".lock")
    assert not any("LVEF" in path.read_text() for path in report_files(out))


def test_a_verdict_follows_its_text_and_an_undo_takes_it_back(echo):
    kept, undone = verdict(echo, "n0"), verdict(echo, "n1")
    entries = [kept, undone, verdict(echo, "n2"), undone.model_copy(update={"values": None})]
    moved = echo.notes.remove(note_id="n2").with_columns(note_id="moved " + pl.col("note_id"))
    current, set_aside = standing_verdicts(entries, "echo", moved)
    assert [one.note_id for one in current] == ["moved n0"] and [one.note_id for one in set_aside] == ["n2"]


def test_reviewers_who_differ_and_fields_that_changed_give_no_value(echo):
    fields = echo.type.columns

    def answers(*verdicts, **edits):
        return {
            value.field: (value.answer, value.value_text) for value in reviewed_values(verdicts, None, fields | edits)
        }

    ann, bob = verdict(echo, "n0"), verdict(echo, "n0", reviewer="Bob", ejection_fraction=50.0)
    assert answers(ann, bob)[EF] == ("unsure", None) and answers(ann, bob)["mv_regurgitation"] == ("sure", "mild")
    assert answers(ann, bob.model_copy(update={"use": "correct"}))[EF] == ("sure", "40.0")
    edited = answers(
        ann,
        added=fields[EF],
        ejection_fraction=fields[EF].model_copy(update={"unit": "fraction"}),
        mv_regurgitation=fields["mv_regurgitation"].model_copy(update={"classes": ["no", "yes"]}),
        av_stenosis=fields["av_stenosis"].model_copy(update={"default": "none"}),
    )
    assert {name for name, (answer, _) in edited.items() if answer == "outdated"} == {"added", EF, "mv_regurgitation"}
    assert edited["av_stenosis"] == ("sure", "none")


def test_every_report_has_the_same_chance_and_no_patient_fills_a_sample(echo, tmp_path):
    patients = ["long stay"] * 40 + [f"twice {number // 2}" for number in range(40)] + list(map(str, range(40)))
    ids = [f"{number:03}" for number in range(120)]
    reports = replace(echo, notes=pl.DataFrame({"note_id": ids, "patient_id": patients, "text_hash": ids}))
    draws = [
        [int(note_id) for note_id, _ in plan_reports(reports, tmp_path, 40, seed).stored.drawn] for seed in range(300)
    ]
    for length in (20, 40):  # half read, and read to the end
        thirds = Counter(number // 40 for draw in draws for number in draw[:length])
        assert [thirds[third] / thirds.total() for third in range(3)] == pytest.approx([1 / 3] * 3, abs=0.04)
    assert all(40 <= len(draw) < 45 for draw in draws)
    assert all(number ^ 1 in draw for draw in draws for number in draw if 40 <= number < 80)


def test_a_sample_grows_or_starts_again_and_is_never_overwritten(echo, tmp_path):
    plan = plan_reports(echo, tmp_path, 3, seed=1)
    first, grown = drawn(echo, tmp_path, 3), drawn(echo, tmp_path, 100)
    assert grown.note_ids[:3] == first.note_ids and sorted(grown.note_ids) == sorted(TEXTS)
    with pytest.raises(NotemartError, match="never overwritten"):
        store_reports(tmp_path, plan)
    for size, message in ((1, "already holds every report"), (0, "at least 1")):
        with pytest.raises(NotemartError, match=message):
            drawn(echo, tmp_path, size)
    again = drawn(echo, tmp_path, 2, is_new=True)
    assert (again.name, len(again.note_ids)) == ("echo-2", 2)
    larger = replace(echo, notes=pl.concat([echo.notes, echo.notes.head(1).with_columns(note_id=pl.lit("new"))]))
    assert "gained 1 report" in plan_reports(larger, tmp_path, 1, seed=1).description

    file = report_files(tmp_path)[0]
    assert json.loads(file.read_text())["format_version"] == 1
    file.write_text("{")
    with pytest.raises(NotemartError, match="is damaged"):
        latest_sample(tmp_path, "echo", echo.notes)


def test_highlights_lie_on_their_words_in_a_note_with_markup_and_wide_characters(echo):
    report = echo.report("marked up")
    pieces = list(report.pieces())
    assert "".join(text for text, _ in pieces) == report.text and "<b>" not in report.text

    def marked(name):
        return "".join(text for text, fields in pieces if name in fields)

    assert (marked("mv_regurgitation"), marked(EF)) == ("Mild MR", "LVEF 55%")
    assert marked("av_stenosis").endswith("AS") and marked("av_regurgitation").endswith("AR")


@pytest.fixture(scope="module")
def number():
    types = [load_study(name).reports[name].type for name in ("echo", "labs")]
    lexicons = {name: lexicon for lexicon in map(Lexicon, types) for name in lexicon.type.fields}
    return lambda name, typed: typed_number(typed, name, lexicons[name].type.fields[name], lexicons[name])


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        *((EF, typed, 55) for typed in ("55", "55%", "55 %", "50-60", ">55", "55,0", "fifty five")),
        *(("ivs_thickness", typed, 1.2) for typed in ("1.2", "12 mm", "12mm", "1,2 cm", "12")),
        *(("global_longitudinal_strain", typed, -18) for typed in ("-18", "18", "−18%")),
        ("av_area", ".8", 0.8),
        ("av_peak_velocity", "420 cm/s", 4.2),
        ("temperature", "98.6 F", 37),
        ("creatinine", "88.4 umol/L", 1),
        ("platelets", "245,000", 245),
    ],
)
def test_a_typed_number_is_converted_to_its_fields_unit(number, name, typed, expected):
    assert number(name, typed) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "is not a number") for typed in ("", "normal", "__", "nan")),
        *((typed, "outside the field's range") for typed in ("550", "550%", "0")),
        ("55 cm", "does not convert"),
        ("55 furlongs", "“furlongs” is not a unit"),
        ("55 60", "“60” is not a unit"),
    ],
)
def test_a_typed_number_that_does_not_fit_is_refused_with_its_cause(number, typed, cause):
    with pytest.raises(NotemartError, match=f"{cause}.* from 5 to 95 %"):
        number(EF, typed)
