"""The Values screen, on the demo's reports."""

import json
from dataclasses import replace

import polars as pl
import pytest
from bs4 import BeautifulSoup
from keyboard import activate, enter, follow, shown_case, sign_in
from playwright.sync_api import expect
from served import text_of

from notemart.cli.sampling import sample_task
from notemart.review.reports.samples import latest_sample
from notemart.review.reports.verdicts import ValueLog

STORED = "<p>🫀 Echo &lt;img src=x onerror=alert(1)&gt;</p><p>🫀 <b>LVEF</b> 55%. Mild MR. AVA ___ cm2.</p>"


def draw(served, name, size):
    assert f"sample {name}-1" in sample_task(served.workbench.warehouse, served.out, name, size, None, False, False)
    return latest_sample(served.out, name, served.built.reports[name].notes).note_ids


def alter(served, **changes):
    served.alter(reports=served.built.reports | {"echo": replace(served.built.reports["echo"], **changes)})


def doubts_on(note_ids):
    said = {"field": "av_area", "method": "second_reader", "value": "0.7", "status": "stated", "evidence": "AVA"}
    return pl.DataFrame([said | {"note_id": note_id} for note_id in note_ids])


def send(served, reviewer, path, **fields):
    """The page that comes back, and the verdict that would accept its report."""
    response = served.request("POST", f"/values/echo/{path}", reviewer, **fields)
    assert response.status_code == 200, response.text
    page = BeautifulSoup(response.text, "html.parser")
    values = {row["data-field"]: json.loads(row["data-proposed"]) for row in page.select(".field")}
    return response, {one["name"]: one["value"] for one in page.select("input[name]")} | {"values": json.dumps(values)}


def test_reviewers_get_different_reports_and_the_sample_shows_no_doubts(served):
    first, second, third = sample = draw(served, "echo", 3)
    others = [note_id for note_id in served.built.reports["echo"].notes["note_id"] if note_id not in sample]
    alter(served, doubts=doubts_on([first, others[1], others[0]]))
    (page, ann), (_, bob) = (send(served, name, "validation/next") for name in ("Ann", "Bob"))
    assert (ann["note_id"], bob["note_id"]) == (first, second)
    assert not any(word in page.text for word in ("second_reader", "doubt", "confidence"))
    assert send(served, "Bob", "validation/verdict", **bob)[1]["note_id"] == third
    assert "only the first 0 count" in text_of(served.request("GET", "/progress/"))
    assert "Other reviewers have the last" in text_of(send(served, "Ann", "validation/verdict", **ann)[0])
    assert send(served, "Bob", "validation/undo")[1]["note_id"] == second

    page, doubtful = send(served, "Ann", "doubtful/next")
    assert doubtful["note_id"] == others[1] and "second_reader: 0.7" in text_of(page)
    assert send(served, "Ann", "doubtful/verdict", **doubtful)[1]["note_id"] == others[0]
    assert [(one.use, one.reviewer, one.note_id, bool(one.values)) for one in ValueLog(served.out).entries()] == [
        *[("validate", "Bob", second, True), ("validate", "Ann", first, True), ("validate", "Bob", second, False)],
        ("correct", "Ann", others[1], True),
    ]

    values = json.loads(ann["values"])
    faults = [{"ejection_fraction": bad} for bad in (500, "mild", True, float("nan"))] + [{"other": 1}]
    refused = [ann | {"values": json.dumps(values | fault)} for fault in faults]
    for form in [*refused, ann | {"text_hash": "of an older text"}, doubtful]:
        response = served.request("POST", "/values/echo/validation/verdict", **form)
        assert response.status_code == 400 and "Reload the page" in response.text
    assert len(ValueLog(served.out).entries()) == 4


def test_progress_shows_each_fields_accuracy_and_empty_screens_say_what_to_do(served, demo):
    assert "draw a validation sample" in text_of(served.request("GET", "/progress/"))
    assert "Draw one under Values" in text_of(send(served, "Ann", "validation/next")[0])
    accuracy = demo.mart("extraction_accuracy", report="echo", slice="all")
    alter(served, accuracy=accuracy)
    row = accuracy.filter(field="av_area").row(0, named=True)
    shown = "av area {recall:.0%} {recall_ci_low:.0%} to {recall_ci_high:.0%} {precision:.0%}".format(**row)
    assert shown in text_of(served.request("GET", "/progress/"))
    draw(served, "echo", 2)
    alter(served, notes=served.built.reports["echo"].notes.with_columns(text_hash=pl.lit("edited")))
    assert "Start a new sample" in text_of(send(served, "Ann", "validation/next")[0])
    served.alter(tasks={})
    assert "no task" not in text_of(served.request("GET", "/"))
    assert served.request("GET", "/review/").location.startswith("/values/")
    served.alter(reports={})
    assert "This study reads no reports" in text_of(served.request("GET", "/values/"))


@pytest.fixture
def one_echo(served):
    """The only echo report is STORED. Its valve area could not be read."""
    found = [
        ("ejection_fraction", 55.0, None, "stated", "<b>LVEF</b> 55%"),
        ("mv_regurgitation", None, "mild", "stated", "Mild MR"),
        ("av_area", None, None, "unread", "AVA ___ cm2"),
    ]
    rows = [("one", *value, STORED.index(words), STORED.index(words) + len(words)) for *value, words in found]
    notes = pl.DataFrame({"note_id": "one", "patient_id": "one", "text_hash": "hash", "text": STORED})
    alter(served, notes=notes, values=pl.DataFrame(rows, served.built.reports["echo"].values.schema, orient="row"))


def test_reports_are_drawn_and_corrected_by_keyboard(served, one_echo, address, new_page, monkeypatch):
    page = sign_in(new_page(address), "Ann")
    follow(page, "Values")
    card = page.get_by_role("region", name="echo reports")
    activate(page, card.get_by_text("Draw a validation sample"))
    enter(page, card.get_by_label("Reports to draw"), "5")
    with page.expect_navigation():
        activate(page, card.get_by_role("button", name="Draw 1 report for echo-1"))
    follow(page, "Validation of echo reports")
    news, log = page.locator("#news"), ValueLog(served.out)
    shown_case(page)
    expect(page.locator("mark")).to_have_text(["LVEF 55%", "Mild MR", "AVA ___ cm2"])
    expect(page.locator(".text.plain")).to_contain_text("<img src=x onerror=alert(1)>")

    page.keyboard.type("500\na")  # the key that was typed ahead of a refusal is dropped
    expect(news).to_contain_text("outside the field's range")
    page.keyboard.press("Escape")
    page.keyboard.type("a")
    expect(news).to_contain_text("First answer av area")
    expect(page.locator("mark.in-hand")).to_have_text("AVA ___ cm2")
    page.keyboard.type("ukmod sev\nkx/ivs\n12 mm\n/av sten\n3/mv str\n1z")
    expect(news).to_contain_text("Undone. mv structure: not stated")

    with monkeypatch.context() as patch:
        patch.setattr(ValueLog, "append", lambda *_: 1 / 0)
        page.keyboard.type("a")
        expect(page.locator("#alert")).to_contain_text("NOT saved")
    page.keyboard.type("a")
    expect(news).to_have_text("Saved one with 5 changes.")
    [saved] = log.entries()
    stated = {"av_area": "?", "mv_regurgitation": "moderate_severe", "ivs_thickness": 1.2, "av_stenosis": "mild"}
    assert {name: value for name, value in saved.values.items() if value} == pytest.approx(stated)
    assert (saved.reviewer, saved.units) == ("Ann", {"ivs_thickness": "cm"})

    page.keyboard.type("z")
    expect(page.locator(".field.changed")).to_have_count(5)
    assert log.entries()[-1].values is None

    first, second, *_ = draw(served, "renal", 3)
    follow(page, "Values")
    follow(page, "Validation of renal reports")
    assert shown_case(page) == first
    page.keyboard.type("w/left ureter\ny/right ureter\nxaa")
    expect(page.locator("#chart h1")).to_have_text(second)
    answered = {name: value for name, value in log.entries()[-1].values.items() if value != "?"}
    assert answered == {"left_ureter_abnormal": "yes", "right_ureter_abnormal": None} and len(log.entries()) == 3
