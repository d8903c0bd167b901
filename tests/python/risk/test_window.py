"""Who is at risk, and with which label."""

from itertools import product
from math import inf
from typing import NamedTuple

import polars as pl
import pytest
from follow_up import START, at, fates, messages, warehouse_of

from notemart.core.errors import NotemartError

BEFORE = "outcome at or before the prediction"
SAME_DAY = "outcome on the day of the prediction, at no stated hour"
EARLY = "outcome before the window at risk opened"
ENDED = "stay or follow-up ended before the prediction"
ENDED_THAT_DAY = "stay or follow-up ended on the day of the prediction, at no stated hour"
LOST = "lost to follow-up"
ONGOING = "no end of stay or follow-up yet"
FROM_CASES = "inputs: {labels: {from: cases, wide: {death: {value: died, occurred_at: died_at}}}}"


class Case(NamedTuple):
    """Its times are hours after index_at."""

    ended: int | None
    followed: int | None
    events: tuple[int, ...]
    is_transferred: bool


class Task(NamedTuple):
    predict_at: int
    gap: int
    closes: int | None
    in_hospital: bool

    @property
    def yaml(self):
        window = [f"opens: {self.predict_at + self.gap} h", f"in_hospital: {self.in_hospital}"]
        window += [f"closes: {self.closes} h"] if self.closes else []
        at_risk = f"at_risk: {{{', '.join(window)}}}, " if self.closes or self.in_hospital else ""
        return f"{{{at_risk}predict_at: {self.predict_at} h, lost_if: {{went: elsewhere}}}}"


def expected_fate(case, task, data_ends):
    """The manual's rules, for one case."""
    first = min(case.events, default=inf)
    known_ends = [end for end in (case.ended, case.followed) if end is not None]
    if task.in_hospital:
        follow_up_ends = min(known_ends, default=None)
    else:
        follow_up_ends = case.ended if case.followed is None else case.followed
    limit = task.closes or inf
    closes = min(limit, case.ended) if task.in_hospital and case.ended is not None else limit
    has_window = task.closes or task.in_hospital

    if first <= task.predict_at:
        return BEFORE
    if case.events and task.predict_at + task.gap < first <= closes:
        return "1"
    if (has_window or task.predict_at) and follow_up_ends is not None and follow_up_ends <= task.predict_at:
        return ENDED
    if first <= task.predict_at + task.gap:
        return EARLY
    if case.is_transferred:
        seen_until = max(min(known_ends, default=-inf), first if case.events else -inf)
        is_seen = seen_until > limit or min(known_ends, default=None) == limit
        return "0" if is_seen else LOST
    if case.events or not has_window:
        return "0"
    if follow_up_ends is None:
        return "0" if data_ends >= limit else ONGOING
    return "0" if follow_up_ends >= closes else LOST


def test_every_combination_of_times_has_the_fate_that_the_rules_give(tmp_path):
    ends = [None, -30, 0, 10, 24, 50, 72, 100]
    events = [(), *((hour,) for hour in (-30, -6, 0, 10, 24, 25, 36, 50, 51, 72, 73, 101)), (60, 10), (200, 60)]
    cases = [Case(*values) for values in product(ends, ends, events, (False, True))]
    settings = product((-6, 0, 24), (0, 12), (None, 72, 240), (False, True))
    tasks = [task for task in map(Task._make, settings) if task.closes or task.in_hospital or not task.gap]

    case_rows = [
        (number, START, at(case.ended), at(case.followed), "Elsewhere" if case.is_transferred else "home")
        for number, case in enumerate(cases)
    ]
    label_rows = [
        (number, int(hour is not None), at(hour)) for number, case in enumerate(cases) for hour in case.events or [None]
    ]
    labels = pl.DataFrame(label_rows, ["case_id", "value", "occurred_at"], orient="row")
    names = pl.DataFrame({"task": [f"t{number}" for number in range(len(tasks))]})
    study = "tasks:\n" + "".join(f"  t{number}: {task.yaml}\n" for number, task in enumerate(tasks))
    columns = ["case_id", "index_at", "ended_at", "followed_until", "went"]
    case_table = pl.DataFrame(case_rows, columns, orient="row", infer_schema_length=None)
    warehouse = warehouse_of(tmp_path, study, cases=case_table, labels=labels.join(names, how="cross"))
    for number, task in enumerate(tasks):
        expected = {str(position): expected_fate(case, task, 100) for position, case in enumerate(cases)}
        found = fates(warehouse, f"t{number}")
        assert [(cases[int(key)], found[key], fate) for key, fate in expected.items() if found[key] != fate] == [], task

    flow = warehouse["task_cases"]
    assert flow["step"].is_null().equals(flow["excluded_because"].is_null() & flow["label"].is_not_null())
    known = warehouse["case_outcomes"].join(flow.filter(pl.col("step").is_null()), on=["task", "case_id"])
    assert known.filter(pl.col("closes_at").is_not_null())["known_at"].null_count() == 0
    assert known.filter(label="1").select((pl.col("known_at") == pl.col("occurred_at")).all()).item()


def stays(folder, task, rows, more="", **files):
    """Each row is a case's id, index_at, ended_at, died and died_at."""
    cases = "case_id,index_at,ended_at,died,died_at\n" + "\n".join(rows)
    return warehouse_of(folder, f"{FROM_CASES}\ntasks: {{death: {task}}}\n{more}", cases=cases, **files)


def test_a_date_without_a_time_stands_for_any_hour_of_its_day(tmp_path):
    rows = {
        "died on the day of the prediction,2021-03-01 08:30,2021-03-02 15:00,1,2021-03-02": SAME_DAY,
        "left on the day of the prediction,2021-03-01 08:30,2021-03-02,0,": ENDED_THAT_DAY,
        "left the day before,2021-03-01 08:30,2021-03-01,0,": ENDED,
        "dates alone,2021-03-01,2021-03-02,1,2021-03-02": SAME_DAY,
        "died on the day of discharge,2021-03-01 08:30,2021-03-04,1,2021-03-04 23:00": "1",
        "dated the day of discharge,2021-03-01 08:30,2021-03-04 01:00,1,2021-03-04": "1",
        "died the day after discharge,2021-03-01 08:30,2021-03-04,1,2021-03-05": "0",
        "died on the last day,2021-03-01 08:30,2021-03-20,1,2021-03-08": "1",
        "died a day later,2021-03-01 08:30,2021-03-20,1,2021-03-09": "0",
    }
    warehouse = stays(tmp_path, "{predict_at: 24 hours, at_risk: [in_hospital, 7 days]}", rows)
    assert fates(warehouse) == {row.split(",")[0]: fate for row, fate in rows.items()}
    (notice,) = messages(warehouse, "notice_outcomes_just_after_stays")
    assert "in 1 case" in notice

    rows = ["to the last day,2021-03-01 08:30,2021-03-08,0,", "a day short,2021-03-01 08:30,2021-03-07,0,"]
    rows += ["a day case,2021-03-01 08:30,2021-03-01,0,"]
    assert list(fates(stays(tmp_path, "{at_risk: 7 days}", rows)).values()).count(LOST) == 2


def test_a_discharge_does_not_end_the_follow_up_of_an_outcome_that_is_known_beyond_it(tmp_path):
    rows = [f"home,{START},{at(50)},0,", f"died at home,{START},{at(50)},1,{at(99)}"]
    assert fates(stays(tmp_path, "{at_risk: 7 days}", rows)) == {"home": LOST, "died at home": "1"}
    beyond = stays(tmp_path, "{at_risk: {closes: 7 days, beyond_stay: true}}", rows)
    assert fates(beyond) == {"home": "0", "died at home": "1"}


def test_the_end_of_a_stay_must_be_on_the_clock_of_the_other_times(tmp_path):
    task, rows = "{predict_at: 24 hours}", ["left at 21 hours,2021-03-01 08:00,2021-03-02T05:00-05:00,0,"]
    with pytest.raises(NotemartError, match=r"column ended_at: .* State the `time_zone`"):
        fates(stays(tmp_path, task, rows))
    assert fates(stays(tmp_path, task, rows, "time_zone: America/New_York")) == {"left at 21 hours": ENDED}
    rows = ["dated,2021-03-01 08:00,,0,", "only ended,,2021-03-02T05:00Z,0,"]
    assert "UTC offset" in messages(stays(tmp_path, task, rows), "check_one_clock")[0]
    assert messages(stays(tmp_path, task, rows[1:]), "check_one_clock") == []


def test_offsets_are_exact_times(tmp_path):
    rows = ["at the moment,0,1440,1,1440", "a minute later,0,1441,1,1441", "left,0,1440,0,", "stayed,0,1441,0,"]
    warehouse = stays(tmp_path, "{predict_at: 24 hours, at_risk: in_hospital}", rows, "offsets: minutes")
    assert fates(warehouse) == {"at the moment": BEFORE, "a minute later": "1", "left": ENDED, "stayed": "0"}


UNTIMED = [f"early death,{START},{at(5)},1,", f"late death,{START},{at(50)},1,", f"home,{START},{at(50)},0,"]


def test_without_times_a_stay_that_had_ended_is_left_out_and_other_labels_are_taken_at_their_word(tmp_path):
    warehouse = stays(tmp_path, "{predict_at: 24 hours}", UNTIMED)
    assert fates(warehouse) == {"early death": ENDED, "late death": "1", "home": "0"}
    assert "no time in 1 case" in messages(warehouse, "notice_untimed_outcomes")[0]
    assert messages(warehouse, "check_timed_outcomes") == []


def test_an_event_without_the_time_that_others_have_stops_a_task_that_needs_it(tmp_path):
    rows = [*UNTIMED, f"timed,{START},{at(50)},1,{at(50)}"]
    assert (
        "1 case with the outcome" in messages(stays(tmp_path, "{predict_at: 1 day}", rows), "check_timed_outcomes")[0]
    )
    plain = stays(tmp_path, "binary", rows)
    assert messages(plain, "check_timed_outcomes") == [] and len(messages(plain, "notice_untimed_outcomes")) == 1
    assert fates(plain) == {"early death": "1", "late death": "1", "home": "0", "timed": "1"}


def test_a_phenotype_ignores_times(tmp_path):
    assert fates(stays(tmp_path, "{purpose: phenotype}", [f"a,{START},{at(-9)},1,{at(-9)}"])) == {"a": "1"}


def test_a_study_that_starts_at_discharge_keeps_its_cases(tmp_path):
    rows = [f"back,{START},{START},1,{at(100)}", f"later,{START},{START},1,{at(800)}", f"not back,{START},{START},0,"]
    warehouse = stays(tmp_path, "{predict_at: 1 day, at_risk: 30 days}", rows)
    assert fates(warehouse) == {"back": "1", "later": "0", "not back": "0"}
    assert "for 1 case" in messages(warehouse, "notice_assumed_follow_up")[0]


def test_a_current_patient_is_in_the_population_without_a_label(tmp_path):
    rows = [f"current,{START},,,", f"no event so far,{START},,0,", f"left early,{START},{at(3)},,", "undated,,,0,"]
    warehouse = stays(tmp_path, "{predict_at: 24 hours, at_risk: in_hospital}", rows)
    assert fates(warehouse) == {
        "current": "no label",
        "no event so far": ONGOING,
        "left early": ENDED,
        "undated": "no index_at",
    }
    assert dict(warehouse["task_labels"].select("case_id", "label").rows()) == {
        "current": None,
        "no event so far": None,
    }


@pytest.mark.parametrize(
    ("task", "rows", "message"),
    [
        ("{predict_at: 1 day}", [f"a,{START},{at(9)},0,"], f'reason is "{ENDED}"'),
        ("{at_risk: 30 days}", ["a,,,1,", "b,,,0,"], 'reason is "no index_at"'),
        ("{at_risk: 30 days}", [f"a,{START},{at(9)},0,"], f'reason is "{LOST}"'),
    ],
)
def test_times_that_leave_no_case_are_an_error(tmp_path, task, rows, message):
    assert message in messages(stays(tmp_path, task, rows), "check_cases_at_risk")[0]


def test_losses_and_doubtful_times_have_notices(tmp_path):
    rows = [f"lost,{START},{at(9)},0,", f"kept,{START},{at(9)},1,{at(20)}", f"backwards,{START},{at(-50)},0,"]
    warehouse = stays(tmp_path, "{at_risk: 2 days, lost_if: {died: [0, typo]}}", rows)
    assert "for 1 case of 2 (50%)" in messages(warehouse, "notice_lost_to_follow_up")[0]
    assert "in 1 case" in messages(warehouse, "notice_outcomes_after_follow_up")[0]
    assert "leaves out 1 case" in messages(warehouse, "notice_ends_before_index")[0]
    assert 'no case has "typo" as its died' in messages(warehouse, "notice_unmatched_losses")[0]
    assert messages(warehouse, "check_cases_at_risk") == messages(warehouse, "check_known_attributes") == []
    misnamed = stays(tmp_path, "{lost_if: {went: away}}", rows)
    assert "lost_if: cases has no values in a column went" in messages(misnamed, "check_known_attributes")[0]


def test_a_verdict_cannot_undo_the_window(tmp_path):
    # The end of the stay, the label, its time and the verdict; then the label that judges and the one that trains.
    cases = {
        "missed": (100, 0, None, 1, ("0", "1")),
        "mistaken": (100, 1, 30, 0, ("1", "0")),
        "too late": (100, 1, 90, 1, ("0", "0")),
        "lost": (30, 0, None, 0, (None, None)),
        "lost and then found": (30, 0, None, 1, (None, None)),
        "unlabelled and short": (30, None, None, 0, (None, None)),
        "unlabelled event": (30, None, None, 1, ("1", "1")),
        "too early": (100, 1, -5, 0, None),
    }
    rows = [
        f"{name},{START},{at(end)},{'' if label is None else label},{at(hour) or ''}"
        for name, (end, label, hour, *_) in cases.items()
    ]
    verdicts = "".join(f"{name},death,{values[3]},1\n" for name, values in cases.items())
    warehouse = stays(tmp_path, "{at_risk: 3 days}", rows, label_corrections=f"case_id,task,value,round\n{verdicts}")
    found = {case: (label, corrected) for _, case, label, corrected, *_ in warehouse["task_labels"].rows()}
    assert found == {name: values[4] for name, values in cases.items() if values[4]}
    assert "for 4 cases" in messages(warehouse, "notice_verdicts_outside_window")[0]


def test_labellers_vote_on_the_event_and_its_earliest_time_stands(tmp_path):
    rows = [
        ("twice by one", "ann", 1, 30), ("twice by one", "ann", 1, -5),
        ("outvoted", "ann", 1, -5), ("outvoted", "ann", 1, 30),
        ("outvoted", "bo", 0, None), ("outvoted", "cy", 0, None),
        ("one gave the time", "ann", 1, None), ("one gave the time", "bo", 1, 90),
        ("tied", "ann", 1, 30), ("tied", "bo", 0, None),
        ("a time on a negative", "ann", 0, -5),
    ]  # fmt: skip
    labels = "".join(f"{case},death,{value},{labeller},{at(hour) or ''}\n" for case, labeller, value, hour in rows)
    cases = pl.DataFrame({"case_id": sorted({row[0] for row in rows}), "index_at": START, "ended_at": at(100)})
    header = "case_id,task,value,labeller,occurred_at\n"
    warehouse = warehouse_of(tmp_path, "tasks: {death: {at_risk: 3 days}}", cases=cases, labels=header + labels)
    assert fates(warehouse) == {
        "twice by one": BEFORE,
        "outvoted": "0",
        "one gave the time": "0",
        "tied": "labels conflict",
        "a time on a negative": "0",
    }


def test_a_number_needs_follow_up_or_a_time_in_the_window(tmp_path):
    rows = {
        f"known already,{START},{at(100)},0,{at(-1)}": BEFORE,
        f"in the window,{START},{at(40)},0,{at(30)}": "0.0",
        f"too late,{START},{at(100)},2,{at(90)}": "measured after the window at risk",
        f"followed,{START},{at(100)},3,": "3.0",
        f"not followed,{START},{at(40)},3,": LOST,
    }
    warehouse = stays(tmp_path, "{kind: continuous, at_risk: 3 days}", rows)
    assert fates(warehouse) == {row.split(",")[0]: fate for row, fate in rows.items()}
