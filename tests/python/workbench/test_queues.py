import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import duckdb
import polars as pl
from served import TASK, text_of

from notemart.review.rounds import ROUND_COLUMNS, logged_corrections, store_round
from notemart.review.verdict_log import Verdict, VerdictLog
from notemart.workbench import state


def test_a_note_without_a_type_is_headed_by_its_id(served):
    charts = served.built.charts
    served.alter(charts=replace(charts, notes=charts.notes.with_columns(note_type=None)))
    case = served.draw(12)[0]
    assert f"Note {charts.chart(case, []).notes[0].note_id}" in served.reader("Ann").text


def test_a_verdict_is_stored_with_its_reviewer_time_and_rules(served):
    cases = served.draw(12)
    ann = served.reader("  Ann  Lee ")
    assert ann.answer_all("1") == cases and "The whole sample has been read" in ann.text
    first = VerdictLog(served.out).entries()[0]
    assert (first.use, first.sample, first.reviewer, first.case_id) == ("validate", "fontan-1", "Ann Lee", cases[0])
    assert set(first.rules) == {"fontan_codes", "fontan_terms"} and first.at.endswith("+00:00")
    assert served.reader("ann lee").case is None


def test_reviewers_at_once_share_only_every_fifth_chart(served):
    cases = served.draw(20)
    with ThreadPoolExecutor() as pool:
        read = list(pool.map(lambda name: served.reader(name).answer_all("0"), ["Ann", "Ben", "Cy"]))
    assert sorted(case for own in read for case in own) == sorted(cases + cases[4::5])
    assert all(len(set(own)) == len(own) for own in read)


def test_a_reload_keeps_the_chart_and_an_abandoned_one_comes_back(served, monkeypatch):
    cases = served.draw(10)
    assert [served.reader(name).case for name in ("Ann", "Ben", "Ben")] == [cases[0], cases[1], cases[1]]
    monkeypatch.setattr(state, "CLAIM_SECONDS", -1)
    assert served.reader("Ann").case == served.reader("Cy").case == cases[0]


def test_what_is_sent_for_validation_depends_on_no_label_model_or_other_verdict(served):
    cases = served.draw(10)
    served.request("POST", f"/agreement/{TASK}/share", percent=100)
    unread = served.reader("Ben").markup
    assert served.reader("Ann").answer("1", "a remark") == cases[0]
    task = served.built.tasks[TASK]
    served.alter_task(flags=task.flags.clear(), predictions=task.predictions.clear())
    served.alter(doubted=served.built.doubted.clear())
    assert served.reader("Ben").markup == unread
    assert not any(stratum in unread for stratum in served.workbench.study.sample_of(TASK).frame["stratum"].unique())


def test_the_second_reading_offers_only_the_share_that_another_has_read(served):
    cases = served.draw(20)
    ann = served.reader("Ann")
    for _ in range(12):
        ann.answer("0")
    assert served.reader("Ann", "second-reading").case is None
    assert served.reader("Ben", "second-reading").answer_all("0") == [cases[4], cases[9]]
    assert "Undefined while all verdicts are alike" in text_of(served.request("GET", "/agreement/"))


def test_a_settlement_can_be_taken_back_and_leaves_the_agreement_as_it_was(served):
    served.draw(10)
    served.reader("Ann").answer_all("1")
    served.reader("Ben").answer_all("unsure")
    judge = served.reader("Ann", "disagreements")
    disputed = judge.answer_all("0")
    assert "has been settled" in served.reader("Ben").post("undo").text
    assert judge.send("undo").case == disputed[1]
    page = text_of(served.request("GET", "/agreement/"))
    assert "Same verdict 0%" in page and "Settled 1 of 2" in page


def test_draws_and_imports_made_meanwhile_show_up(served):
    ann = served.reader("Ann")
    assert "no validation sample yet" in ann.text
    cases = served.draw(10)
    imported = Verdict(use="validate", sample="fontan-1", task=TASK, case_id=cases[0], reviewer="sheet", value="1")
    VerdictLog(served.out).append([imported])
    assert ann.send("next").case == cases[1]
    served.draw(10, is_new=True)
    assert "A new sample has been started" in ann.post("verdict", **ann.form, value="1").text


def test_a_log_that_is_cut_short_or_edited_is_read_afresh(served):
    cases = served.draw(10)
    ann, path = served.reader("Ann"), served.workbench.study.log.path
    ann.answer("1")
    path.write_bytes(path.read_bytes() + b'{"use": "vali')
    ann.answer("0")
    assert served.log("case_id") == [(cases[0],), (cases[1],)]
    path.write_bytes(path.read_bytes().partition(b"\n")[2])
    assert served.log("case_id") == [(cases[1],)]
    path.write_bytes(path.read_bytes() + b"{}\n")
    assert "Line 2 of" in text_of(served.request("GET", "/"))


def test_the_menu_leads_back_to_the_queue_that_was_being_read(served):
    served.draw(10)
    assert f"/review/{TASK}/validation?" in served.request("GET", "/review/").location
    served.reader("Ann", "doubted").answer("1")
    assert f"/review/{TASK}/doubted?" in served.request("GET", "/review/").location


def test_bad_requests_store_nothing(served):
    served.draw(10)
    ann = served.reader("Ann")
    refused = [
        ann.post("verdict", **ann.form, value="maybe"),
        ann.post("verdict", **ann.form | {"case_id": "other"}, value="1"),
        ann.post("verdict", value="1"),
        ann.post("undo"),
        served.request("POST", f"/review/{TASK}/validation/verdict", " ", **ann.form, value="1"),
        served.request("POST", f"/agreement/{TASK}/share", percent=101),
        served.request("POST", f"/sample/{TASK}/plan", size="many"),
        served.request("POST", f"/sample/{TASK}/draw", size=10, sample="fontan-1", number=1),
        served.request("POST", "/progress/rebuild"),
    ]
    assert {response.status_code for response in refused} == {400}
    assert served.log() == [] and len(served.workbench.study.sample_of(TASK).draws) == 1


def test_a_verdict_follows_its_chart_when_a_build_moves_the_row_numbers(served):
    ids = served.built.tasks[TASK].cases["case_id"]
    served.alter(fingerprints=pl.DataFrame({"case_id": ids, "fingerprint": "of " + ids}))
    served.draw(10)
    ann = served.reader("Ann")
    served.alter(fingerprints=pl.DataFrame({"case_id": ids.reverse(), "fingerprint": "of " + ids}))
    shown = ann.answer("1")
    assert served.log("case_id", "fingerprint") == [(ids.reverse()[ids.index_of(shown)], f"of {shown}")]


def test_doubted_labels_become_the_next_round_of_corrections(served):
    doubted = served.built.doubted.filter(task=TASK)
    from_sheet = pl.DataFrame({"case_id": doubted["case_id"][0], "task": TASK, "value": "1"})
    store_round(served.out, pl.DataFrame(from_sheet.to_dicts(), dict.fromkeys(ROUND_COLUMNS, pl.String)), 0)
    ann = served.reader("Ann", "doubted")
    assert ann.answer("1") == doubted["case_id"][1]
    assert ann.answer_all("unsure") == doubted["case_id"][2:].to_list()
    assert "Rebuild under Progress" in ann.text
    corrections = logged_corrections(served.out).select("case_id", "value", "suggested", "labeller", "round")
    assert corrections.rows() == [(doubted["case_id"][1], "1", doubted["suggested"][1], "Ann", 2)]


def test_a_doubted_label_is_not_shown_before_its_chart_is_read_blind(served):
    case = served.draw(10)[0]
    served.alter(doubted=served.built.doubted.head(1).with_columns(case_id=pl.lit(case)))
    assert served.reader("Ann", "doubted").case is None
    served.reader("Ann").answer("1")
    assert served.reader("Ann", "doubted").case == case


def test_the_warehouse_is_not_held_and_a_changed_one_is_taken_up(served):
    cases = served.draw(10)
    with duckdb.connect(served.warehouse) as building:
        building.execute("update notemart__read_notes set text = 'Rewritten.', plain_text = null")
        assert served.reader("Ann").answer("1") == cases[0]
    os.utime(served.warehouse)
    served.workbench.take_up_build()
    assert "Rewritten." in served.reader("Ann").text


def test_empty_screens_say_what_to_do_next(served):
    def page(path):
        return text_of(served.request("GET", path))

    assert "Draw one under Tasks" in page("/agreement/") and "Draw one under Tasks" in page("/progress/")
    assert "Build the study as you did before" in page("/progress/")
    served.draw(10)
    served.alter(charts=replace(served.built.charts, notes=served.built.charts.notes.clear()))
    assert "This case has no notes" in served.reader("Ann").text
    served.alter(doubted=served.built.doubted.clear())
    assert "No label is doubted" in served.reader("Ann", "doubted").text
    served.alter(tasks={}, reports={})
    assert all("This study has no task" in page(path) for path in ("/", "/agreement/", "/progress/"))
    assert "No chart waits" in page("/review/")


def test_a_stored_verdict_is_said_to_be_saved_even_if_the_next_chart_fails(served):
    served.draw(12)
    ann = served.reader("Ann")
    served.workbench.study.chart = lambda task, case_id: {}["the words of a note"]
    case = ann.answer("1")
    assert f"Saved “yes” for {case}" in ann.text and "No chart can be shown" in ann.text
    assert "words of a note" not in ann.text and served.log("case_id", "value") == [(case, "1")]
