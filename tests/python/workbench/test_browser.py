"""Each job in headless Chromium, by keyboard alone."""

import re
import signal
from dataclasses import replace

import polars as pl
from keyboard import activate, answer, enter, follow, shown_case, sign_in
from playwright.sync_api import expect
from served import TASK, serving
from support import write

from notemart.runner.command import BuildCommand

ATTACK = "<img src=x onerror='window.attacked=1'><script>window.attacked=1</script>"


def reading(page, name, queue="Validation"):
    follow(sign_in(page, name), f"{queue} of {TASK}")
    return page


def test_a_sample_is_drawn_read_and_estimated(served, address, new_page):
    page = sign_in(new_page(address), "Ann")
    card = page.get_by_role("region", name=TASK)
    activate(page, card.get_by_text("Draw a validation sample"))
    enter(page, card.get_by_label("Charts to draw"), "30")
    expect(card).to_contain_text("intervals to expect")
    assert served.workbench.study.samples() == []
    with page.expect_navigation():
        activate(page, card.get_by_role("button", name=re.compile(r"Draw \d+ charts")))
    follow(page, "Review")

    first = shown_case(page)
    page.keyboard.type("cyes, no or unsure? z")
    page.keyboard.press("Enter")
    assert answer(page, "y") == first
    second, third = answer(page, "n"), answer(page, "u")
    for case in (third, second, first):
        page.keyboard.press("z")
        expect(page.locator("#chart h1")).to_have_text(case)
    expect(page.get_by_label("Comment")).to_have_value("yes, no or unsure? z")
    answer(page, "n")
    assert served.log("case_id", "value", "comment") == [
        *[(first, "1", "yes, no or unsure? z"), (second, "0", ""), (third, "unsure", "")],
        *[(third, None, ""), (second, None, ""), (first, None, ""), (first, "0", "yes, no or unsure? z")],
    ]

    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Next and previous highlight")
    page.keyboard.press("Escape")
    read = 1 + len(served.reader("Ann").answer_all("1"))
    follow(page, "Progress")
    expect(page.get_by_role("region", name=TASK)).to_contain_text(f"{read} of {read}")
    expect(page.get_by_role("table", name="Accuracy")).to_contain_text("term_rule")


def test_the_key_that_leads_to_the_terms_types_nothing_there(address, new_page):
    page = sign_in(new_page(address), "Ann")
    follow(page, "Search")
    terms = page.locator("[name=terms]")
    expect(terms).to_be_focused()
    page.keyboard.type("/s/p fontan")
    expect(terms).to_have_value("s/p fontan")


def test_a_held_or_doubled_key_gives_one_verdict(served, address, new_page):
    cases = served.draw(10)
    page = reading(new_page(address), "Ann")
    shown_case(page)
    page.keyboard.down("y")
    expect(page.locator("#chart h1")).to_have_text(cases[1])
    shown_case(page)
    page.keyboard.down("y")  # which now repeats
    page.keyboard.up("y")

    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.keyboard.type("nn")
    expect(page.locator("#chart h1")).to_have_text(cases[2])
    page.keyboard.press("n")
    expect(page.locator("#news")).to_contain_text("was not counted")
    assert served.log("case_id", "value") == [(cases[0], "1"), (cases[1], "0")]


def test_two_reviewers_read_at_once_and_settle_their_disagreement(served, address, new_page):
    cases = served.draw(10)
    ann = sign_in(new_page(address), "Ann")
    follow(ann, "Agreement")
    with ann.expect_navigation():
        enter(ann, ann.get_by_label("Percent of the charts to read twice"), "50")
    follow(ann, "Review")
    assert shown_case(ann) == cases[0]
    ben = reading(new_page(address), "Ben")
    assert shown_case(ben) == cases[1]
    assert [answer(ann, "y"), answer(ann, "y")] == cases[:2]
    ben.keyboard.type("cOnly her brother\n")
    answer(ben, "n")
    assert [shown_case(ann), shown_case(ben)] == cases[2:4]

    follow(ann, "Agreement")
    expect(ann.locator(".figures")).to_contain_text(re.compile(r"Same verdict\s*0%"))
    follow(ann, "Settle 1 disagreement")
    expect(ann.locator(".opinion")).to_have_text(["Ann: yes", "Ben: no Only her brother"])
    answer(ann, "n")
    expect(ann.locator("#chart")).to_contain_text("No disagreement is open")
    assert served.log("case_id", "value", "settles")[-1] == (cases[1], "0", True)


def test_notes_are_text_and_their_highlights_are_a_key_apart(served, address, new_page):
    case = served.draw(10)[0]
    charts = served.built.charts
    texts = [f"😀😀 {ATTACK} No Fontan.\n" + "A line.\n" * 200, "Had a TCPC."]
    notes = charts.notes.head(2).with_columns(
        text=pl.Series(texts), stored_text=pl.Series([None, f"<p>Had a <b>TCPC</b>.{ATTACK}"]), note_type=pl.lit(ATTACK)
    )
    served.alter(charts=replace(charts, notes=notes, case_notes=notes.select("note_id", case_id=pl.lit(case))))
    served.alter_task(kind="multiclass", labels=["a", "b", ATTACK], classes=["a", "b", ATTACK])
    page = reading(new_page(address), ATTACK[:40])
    shown_case(page)
    assert page.locator(".text:visible").all_text_contents() == texts
    for key, word in [("j", "Fontan"), ("j", "TCPC"), ("k", "Fontan")]:
        page.keyboard.press(key)
        expect(page.locator("mark:focus")).to_have_text(word)
        expect(page.locator("mark:focus")).to_be_in_viewport()
    page.keyboard.press(".")
    expect(page.locator(".note:focus")).to_contain_text("2 of 2")
    page.keyboard.press("s")
    assert page.locator(".text:visible").all_text_contents() == [texts[0], notes["stored_text"][1]]
    assert page.locator("body img, body script").count() == 0
    answer(page, "3")
    assert served.log("value") == [(ATTACK,)] and page.evaluate("window.attacked") is None


def test_no_verdict_is_lost_when_the_server_is_killed(served, new_page):
    doubted = served.built.doubted.filter(task=TASK)["case_id"].to_list()
    with serving(served.out) as (process, first_address):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{43}", first_address)
        stranger = new_page(first_address.partition("?")[0])
        assert stranger.locator("body").inner_text().startswith("Open the whole address")
        page = reading(new_page(first_address), "Ann", "Doubted labels")
        expect(page.locator(".opinion").last).to_contain_text("A model suggests")
        assert [answer(page, "y"), answer(page, "n")] == doubted[:2]
        process.kill()
    shown_case(page)
    page.keyboard.type("cKeep this\ny")
    expect(page.get_by_role("alert")).to_contain_text("The verdict was NOT saved")
    expect(page.get_by_label("Comment")).to_have_value("Keep this")
    assert shown_case(page) == doubted[2]
    assert served.log("case_id", "value") == [(doubted[0], "1"), (doubted[1], "0")]

    with serving(served.out) as (process, address):
        assert address.partition("?")[2] != first_address.partition("?")[2]
        page = reading(new_page(address), "Ann", "Doubted labels")
        assert shown_case(page) == doubted[2]
        page.keyboard.press("z")
        expect(page.locator("#chart h1")).to_have_text(doubted[1])
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        assert process.stdout.read().splitlines()[1:] == []


def test_reading_goes_on_during_a_rebuild_and_the_new_build_is_taken_up(served, address, new_page, tmp_path):
    cases = served.draw(10)
    command = BuildCommand("study.yml", ".", [], str(write(tmp_path / "data", notes="note_id,text\n1,Effusion.\n")))
    command.record(served.out)
    reader, page = reading(new_page(address), "Ann"), new_page(address)
    follow(page, "Progress")
    activate(page, page.get_by_role("button", name="Rebuild"))
    expect(page.locator("#build")).to_contain_text("'study.yml' is neither a study file", timeout=120_000)

    write(tmp_path / "data", study="{name: tiny, rules: {wet: {terms: effusion}}, cohorts: wet}")
    with page.expect_response(re.compile("/rebuild")):
        activate(page, page.get_by_role("button", name="Rebuild"))
    (served.out / "work/last_command.json").unlink()
    assert answer(reader, "y") == cases[0]
    expect(page.locator("#build")).to_contain_text("The build has finished", timeout=300_000)
    expect(page.locator("main")).to_contain_text("This study has no task")
    assert served.built.build.study.name == "tiny" and BuildCommand.recorded(served.out) == command
