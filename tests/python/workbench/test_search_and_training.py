"""The Search screen and the Training queue, on synthetic notes in place of the demo's."""

import threading
import time
from dataclasses import replace

import polars as pl
import pytest
from keyboard import activate, answer, enter, follow, shown_case, sign_in, tab_to
from playwright.sync_api import expect
from served import TASK, text_of

from notemart.review.training import TrainingSample
from notemart.rules import search
from notemart.workbench.note_index import NoteIndex
from notemart.workbench.queues.training import Training

ATTACK = "<img src=x onerror='window.attacked=1'><script>window.attacked=1</script>"


def give_notes(served, texts):
    """One note for each of the task's first cases, none of which has a label. Returns those cases."""
    cases = served.built.tasks[TASK].cases.unique("patient_id", keep="first", maintain_order=True).head(len(texts))
    notes = pl.DataFrame({"note_id": [f"n{number}" for number in range(len(texts))], "text": texts}).select(
        "note_id",
        note_type=pl.when(pl.int_range(pl.len()) == 0).then(pl.lit(ATTACK)).otherwise(pl.lit("letter")),
        written_at=pl.lit(None, pl.Datetime),
        text="text",
        stored_text=pl.lit(None, pl.String),
    )
    served.alter(charts=replace(served.built.charts, notes=notes, case_notes=notes.select("note_id", cases["case_id"])))
    flags = served.built.tasks[TASK].flags.join(cases, on="case_id", how="semi")
    served.alter_task(cases=cases, flags=flags, given_labels={})
    return cases["case_id"].to_list()


def until_refitted(served):
    refitter = Training(served.workbench.study, served.built.tasks[TASK]).refitter
    while refitter.is_running:
        time.sleep(0.01)


def test_a_search_by_keyboard(served, address, new_page, monkeypatch):
    texts = [f"Has pneumonia of the lingula {ATTACK}", "No pneumonia.", "Had pnuemonia.", "Infiltrate of the lingula."]
    give_notes(served, [*texts, "Pneumonia vaccine given."])
    page = new_page(address)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    follow(page, "Search")
    enter(page, page.get_by_label("Terms").first, "(pneumonia")
    expect(page.get_by_role("alert")).to_contain_text("must start and end with a word")
    enter(page, page.get_by_label("Terms").first, "pneumonia")
    expect(page.locator("#headline")).to_contain_text("3 of 5 notes")
    expect(page.get_by_role("region", name="negated").locator("mark")).to_have_text("pneumonia")

    expect(page.locator("#suggestions")).to_contain_text("pnuemonia")
    page.keyboard.press("1")
    expect(page.locator("#headline")).to_contain_text("4 of 5 notes")
    page.keyboard.press("/")
    enter(page, page.get_by_label("Unless"), "pneumonia vaccine")
    expect(page.get_by_role("region", name="unless")).to_be_visible()
    page.keyboard.press("c")
    expect(page.locator("#copied")).to_have_text("Copied")
    assert "- pnuemonia\n    unless: [pneumonia vaccine]" in page.evaluate("navigator.clipboard.readText()")

    activate(page, page.get_by_role("button", name="of the lingula"))
    expect(page.locator("#note .whole")).to_have_text(texts[0])
    expect(page.locator("#similar .row").first).to_contain_text("has none of the terms")
    assert page.locator("body img, body script").count() == 0 and page.evaluate("window.attacked") is None
    page.keyboard.type("j\n")
    expect(page.locator("#note .whole")).to_have_text(texts[3])
    page.keyboard.press("Escape")

    monkeypatch.setattr(search, "WORK_OF_A_SAMPLE", 1)
    page.keyboard.press("/")
    activate(page, page.get_by_text("Note types"))
    tab_to(page, page.get_by_label("letter (4)"))
    page.keyboard.type(" \n")
    expect(page.locator("#counts")).to_contain_text("These are estimates, from a random 1 note")
    page.keyboard.press("x")
    expect(page.locator("#counts .all")).to_have_text("All mentions 3 3 3", use_inner_text=True)


def test_a_search_shows_nothing_of_a_sample_until_it_is_read(served):
    cases = give_notes(served, [f"Has gout, says doctor{number}." for number in range(14)])
    drawn = served.draw(10)
    hidden, shown = ([f"n{row}" for row, case in enumerate(cases) if (case in drawn) == side] for side in (True, False))

    def ask(view, **fields):
        return served.request("POST", f"/search/{view}", terms="gout", **fields)

    results = ask("results")
    assert "in 14 of 14 notes" in text_of(results) and "the 10 notes of its patients are left out" in text_of(results)
    for page in (results, ask("similar", note_id=shown[0])):
        assert f'value="{shown[1]}"' in page.text and not any(f'value="{note}"' in page.text for note in hidden)
    assert {ask(view, note_id=hidden[0]).status_code for view in ("note", "similar")} == {400}

    served.reader("Ann").answer_all("1")
    assert "the 2 notes of its patients are left out" in text_of(ask("results"))
    served.reader("Ben").answer_all("1")
    assert "left out" not in text_of(ask("results")) and ask("note", note_id=hidden[0]).status_code == 200


@pytest.mark.parametrize("terms, message", [(" , ", "at least one term"), ("zebra", "No note has these words")])
def test_an_empty_search_says_what_to_do(served, terms, message):
    assert message in text_of(served.request("POST", "/search/results", terms=terms))


def test_training_by_keyboard(served, address, new_page):
    give_notes(served, [f"Seen by doctor{number}." for number in range(6)])
    page = sign_in(new_page(address), "Ann")
    follow(page, f"Training of {TASK}")
    first, second = answer(page, "y"), answer(page, "n")
    page.keyboard.press("z")
    expect(page.locator("#chart h1")).to_have_text(second)
    until_refitted(served)
    page.reload()
    assert shown_case(page) == second
    entry = ("train", f"{TASK}-training")
    assert served.log("use", "sample", "case_id", "value") == [
        (*entry, first, "1"),
        (*entry, second, "0"),
        (*entry, second, None),
    ]


def test_training_offers_each_text_once_and_no_patient_of_a_validation_sample(served):
    texts = [f"Seen by doctor{number % 8}." for number in range(24)]
    text_by_case = dict(zip(give_notes(served, texts), texts, strict=True))
    drawn = served.draw(10)
    ann = served.reader("Ann", "training")
    until_refitted(served)
    read = ann.answer_all("0")
    assert not set(read) & set(drawn) and "No chart is left to learn from" in ann.text
    assert sorted(map(text_by_case.get, read)) == sorted({text_by_case[case] for case in text_by_case.keys() - drawn})


def test_no_reviewer_waits_for_a_refit_and_its_failure_is_shown(served, monkeypatch, capsys):
    give_notes(served, [f"Seen by doctor{number}." for number in range(6)])
    may_end = threading.Event()

    def failing_fit(*_):
        may_end.wait()
        raise ValueError("a secret")

    monkeypatch.setattr(TrainingSample, "offers", failing_fit)
    ann, ben = served.reader("Ann", "training"), served.reader("Ben", "training")
    assert len({ann.answer("1"), ben.answer("0"), ann.case, ben.case}) == 4
    may_end.set()
    until_refitted(served)
    console = capsys.readouterr().err
    assert "goes on without this refit" in console and "secret" not in console and ann.answer("1")


def test_a_build_with_the_same_notes_keeps_their_index(served):
    index, charts = served.workbench.study.index, served.built.charts
    assert NoteIndex(charts, index).words is index.words
    assert len(NoteIndex(replace(charts, notes=charts.notes.head(3)), index).words.result()) == 3
