"""A task reads what was known at its moment of prediction. Synthetic files go through the product's SQL and Python."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from random import Random

import numpy as np
import polars as pl
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from support import ROOT, build_of

from benchmarks.simulations._warehouse import Warehouse, blank
from notemart.core.cache import fingerprint
from notemart.core.errors import NotemartError
from notemart.core.timeframes import WHOLE_RECORD, Timeframe
from notemart.prediction.design import design_of
from notemart.prediction.experiment import Experiment
from notemart.prediction.features.base import FeatureContext
from notemart.rules.settings import Rule
from notemart.steps.documents import read_documents
from notemart.steps.prediction import setup_of

STUDY = """
version: 2
tasks:
  early: {{predict_at: {minutes} minutes, exclude: septic}}
  late: {{predict_at: {later} minutes}}
text:
  letters: {{note_types: letter, known_beforehand: {vouched}}}
  diagnoses: {{code_systems: local, known_beforehand: {vouched}}}
code_sets: {{shock: {{local: S*}}}}
rules:
  septic: {{terms: sepsis, field: letters}}
  shocked: {{any: shock, known_beforehand: {vouched}}}
  never_shocked: {{none: shock, known_beforehand: {vouched}}}
patient_rows: {patient_rows}
reports: {{vitals: labs}}
extractors: {{rules: }}
models:
  words: {{features: {{tfidf: [letters, diagnoses]}}}}
  codes: {{features: {{bag_of_codes: diagnoses}}}}
  term_rule: {{features: {{rules: septic}}}}
  code_rules: {{features: {{rules: [shocked, never_shocked]}}}}
  labs: {{features: {{measurements: {{known_beforehand: {vouched}}}}}}}
  pulse: {{features: {{extracted: {{report: vitals, known_beforehand: {vouched}}}}}}}
"""
PATIENTS, EVENTS = 150, 750
DAY = 24 * 60
NEAR = (-3 * DAY, -DAY, -300, -1, 0, 1, 300, DAY, 2 * DAY, 45 * DAY)  # minutes from the moment


@dataclass(frozen=True)
class Event:
    """A note, a code and a measurement of one time. They name the `first` or `later` case, or only the `patient`."""

    number: int
    patient: int
    owner: str
    at: datetime  # midnight is a date without a time
    is_grave: bool


class Hospital:
    """Patients with two cases each, whose events crowd around the first one's moment of prediction."""

    def __init__(self, seed, minutes, vouched=False, patient_rows="{}"):
        self.random, self.minutes, self.vouched = Random(seed), minutes, vouched
        self.study = STUDY.format(minutes=minutes, later=minutes + 2 * DAY, vouched=vouched, patient_rows=patient_rows)
        # Either index_at or the moment is often midnight.
        starts = [self.random.choice([0, -minutes, self.random.randrange(DAY)]) for _ in range(PATIENTS)]
        self.index_at = [datetime(2021, 3, 4) + timedelta(minutes=start) for start in starts]

    def events(self, first_number):
        return [self.event(first_number + n, n % PATIENTS) for n in range(EVENTS)]

    def event(self, number, patient):
        at = self.index_at[patient] + timedelta(minutes=self.minutes + self.random.choice(NEAR))
        at = datetime.combine(at, time()) if self.random.random() < 0.3 else at
        owner = self.random.choice(["first", "first", "patient", "later"])
        return Event(number, patient, owner, at, is_grave=self.random.random() < 0.3)

    def is_known(self, event, minutes):
        """Whether the patient's first case may read it, by the manual."""
        index_at = self.index_at[event.patient]
        moment = index_at + timedelta(minutes=minutes)
        if event.owner == "later" or event.at > moment:
            return False
        has_time = event.at.time() != time()
        return has_time or event.at.date() < moment.date() or (self.vouched and event.at <= index_at)

    def late_addenda(self, events):
        """For some of the events' numbers, the time of a second line of the note, which the first case may not read."""
        drawn = [replace(self.event(event.number, event.patient), owner=event.owner) for event in events]
        return {addendum.number: addendum.at for addendum in drawn if not self.is_known(addendum, self.minutes)}

    def files(self, events, addenda=()):
        cases = [
            {"case_id": f"{case}{patient:03}", "patient_id": f"p{patient}", "index_at": index_at + timedelta(days)}
            for patient, index_at in enumerate(self.index_at)
            for case, days in (("first", 0), ("later", 40))
        ]
        notes, codes, measurements = [], [], []
        for event in events:
            case_id = None if event.owner == "patient" else f"{event.owner}{event.patient:03}"
            owner = {"case_id": case_id, "patient_id": f"p{event.patient}"}
            at = str(event.at).removesuffix(" 00:00:00")
            text = (
                f"Has {'sepsis' if event.is_grave else 'a cough'}, ref{event.number}. Pulse {50 + event.number % 90}."
            )
            note = owner | {"note_id": f"n{event.number}", "note_type": "letter"}
            notes.append(note | {"line": 1, "written_at": at, "text": text})
            if event.number in addenda:
                notes.append(note | {"line": 2, "written_at": str(addenda[event.number]), "text": " Has sepsis."})
            code = f"{'S' if event.is_grave else 'C'}{event.number}"
            codes.append(owner | {"code_system": "local", "code": code, "coded_at": at})
            # Were late rows to shape the list of names, those of an added test would lengthen it.
            name = "lactate" if event.number < EVENTS else "troponin"
            measurements.append(owner | {"measured_at": at, "name": name, "value": event.number, "unit": "mg/L"})
        files = {"cases": cases, "notes": notes, "codes": codes, "measurements": measurements}
        return {name: pl.DataFrame(rows) for name, rows in files.items()}


def warehouse_on(folder, study, **files):
    build = build_of(folder, study, **files)
    row = pl.DataFrame(build.to_row())
    no_models = {f"own_{name}": pl.DataFrame({"unused": [1]}) for name in ("cases", "notes", "codes", "measurements")}
    no_copies = pl.DataFrame(schema={"case_id": pl.String, "first_case_id": pl.String})
    no_services = {name: blank(name) for name in ("lessons", "outgoing_texts", "teaching_values", "report_patients")}
    return build, Warehouse(study=row, checked_inputs=row, near_copies=no_copies, **no_services, **no_models)


def documents_of(build, warehouse):
    return read_documents(build, warehouse.relation("documents"), warehouse.relation("texts"))


def features_of(build, warehouse):
    """For each task and model: the first cases' matrix, and all that its features learnt from half of them."""
    tables = {name: warehouse[name] for name in ("cases", "rule_matches", "value_summaries")}
    tables["documents"] = documents_of(build, warehouse)
    tables["unanswered"] = warehouse["unanswered_cases"]
    numbers = dict.fromkeys(("corrected_label_number", "weight", "prior"), pl.Float64)
    tables["task_labels"] = pl.DataFrame(schema=dict.fromkeys(("task", "case_id", "stratum"), pl.String) | numbers)
    outcomes = Experiment(setup_of(build), [], tables).outcomes
    first_cases, found = np.arange(PATIENTS), {}
    for task, model in build.plan.runs():
        cases, train = outcomes[task].cases, first_cases[::2]
        context = FeatureContext(cases, train, seed=0, min_patients=1, vector_source=None)
        features = [part for kind in build.study.models[model].features.values() for part in kind.features({}, context)]
        for feature in features:
            feature.fit(cases, train)
        matrix = design_of(features, cases, first_cases).x
        with np.printoptions(threshold=10**9, floatmode="unique"):
            dense = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
            found[task, model] = fingerprint(dense), repr([vars(feature) for feature in features])
    return found


def first_cases_of(rows):
    return rows.filter(pl.col("case_id").str.starts_with("first"))


@settings(max_examples=3, phases=[Phase.explicit, Phase.generate])
@example(seed=1, minutes=DAY, vouched=True, patient_rows="{}")
@example(seed=2, minutes=-10, vouched=False, patient_rows="{}")
@given(
    seed=st.integers(0, 2**32),
    minutes=st.integers(-3 * DAY, 3 * DAY),
    vouched=st.booleans(),
    patient_rows=st.sampled_from(["{}", "{days_before: 30, days_after: 30}"]),
)
def test_nothing_after_the_moment_changes_a_feature(tmp_path_factory, seed, minutes, vouched, patient_rows):
    hospital = Hospital(seed, minutes, vouched, patient_rows)
    events = hospital.events(first_number=0)
    known = [event for event in events if hospital.is_known(event, minutes)]
    moved = [hospital.event(event.number, event.patient) for event in events if event not in known]
    added = hospital.events(first_number=len(events))
    changed = known + [event for event in moved + added if not hospital.is_known(event, minutes)]
    addenda = hospital.late_addenda(known)

    folder = tmp_path_factory.mktemp("moment")
    before = features_of(*warehouse_on(folder, hospital.study, **hospital.files(events)))
    build, warehouse = warehouse_on(folder, hospital.study, **hospital.files(changed, addenda))
    after = features_of(build, warehouse)
    for (task, model), features in before.items():
        # The later task sees some of the same changes, so each kind of feature is shown to respond to them.
        is_unchanged = features == after[task, model]
        assert is_unchanged == (task == "early"), (task, model)

    # Nor is anything that was known held back.
    timeframe = build.study.tasks["early"].timeframe
    read = first_cases_of(documents_of(build, warehouse)).filter(timeframe=timeframe.name)
    for field in ("letters", "diagnoses"):
        numbers = (
            read.filter(field=field)["text"].str.extract_all(r"(ref|S|C)\d+").explode().str.extract(r"(\d+)").cast(int)
        )
        assert sorted(numbers) == [event.number for event in known]
    counts = first_cases_of(warehouse["value_summaries"]).filter(predict_at=timeframe.predict_at)
    assert counts.filter(name_key="lactate")["count"].sum() == len(known)
    grave = {f"first{event.patient:03}" for event in known if event.is_grave}
    assert set(first_cases_of(warehouse["excluded_cases"])["case_id"]) == grave
    matches = first_cases_of(warehouse["rule_matches"]).filter(rule="shocked", timeframe=timeframe.name)
    assert set(matches["case_id"]) == grave


THREE_MOMENTS = """
version: 2
tasks:
  before: {predict_at: -1 day, exclude: shocked}
  at_index: {exclude: shocked}
  also_at_index: {}
  after: {predict_at: 24 hours, exclude: shocked}
code_sets: {shock: {local: S}}
rules: {shocked: shock, since_index: {any: shock, from_day: 0}}
models: {m: {features: {tfidf: text, rules: since_index}}}
"""
TIMES = {  # index_at is noon of 4 March
    "two days before": "2021-03-02 12:00",
    "an hour before": "2021-03-04 11:00",
    "that day": "2021-03-04",
    "that evening": "2021-03-04 20:00",
    "the next day": "2021-03-05",
    "the next evening": "2021-03-05 20:00",
}


@pytest.fixture(scope="module")
def three_moments(tmp_path_factory):
    """Each case is named after the time of its one note and code. One more has no index_at."""
    rows = pl.DataFrame({"case_id": [*TIMES, "no index"], "at": [*TIMES.values(), "2021-03-01"]})
    return warehouse_on(
        tmp_path_factory.mktemp("three"),
        THREE_MOMENTS,
        cases=rows.select(
            "case_id", index_at=pl.when(pl.col("case_id") != "no index").then(pl.lit("2021-03-04 12:00"))
        ),
        notes=rows.select("case_id", note_id="case_id", written_at="at", text=pl.lit("Unwell.")),
        codes=rows.select("case_id", code_system=pl.lit("local"), code=pl.lit("S"), coded_at="at"),
    )[1]


def with_blank_parents(model, **given):
    """A warehouse in which all else that a dbt model reads is empty."""
    parents = re.findall(r"ref\('notemart__(\w+)'\)", (ROOT / "models" / model).read_text())
    return Warehouse(**given, **{name: blank(name) for name in set(parents) - set(given)})


def test_an_exclusion_by_codes_ignores_what_follows_its_tasks_moment(three_moments):
    excluded = three_moments["excluded_cases"].remove(case_id="no index")
    times = list(TIMES)
    for task, expected in {"before": times[:1], "at_index": times[:3], "after": times[:4]}.items():
        assert set(excluded.filter(task=task)["case_id"]) == set(expected)


@pytest.mark.parametrize(
    ("days", "hours", "ends_at_the_moment"),
    [
        ({"from_day": 0}, 24, True),
        ({"from_day": -365, "to_day": 0}, -48, True),
        ({"from_day": 0}, 0, False),
        ({"from_day": 1}, 24, False),
        ({"to_day": 7}, -48, False),
    ],
)
def test_an_exclusion_reads_past_the_moment_only_if_its_days_ask_for_that(days, hours, ends_at_the_moment):
    expected = Timeframe("exclusion", hours) if ends_at_the_moment else WHOLE_RECORD
    assert Rule(any=["shock"], **days).timeframe_as_exclusion(hours) == expected


def test_a_rules_days_count_from_index_at_and_end_at_the_moment(three_moments):
    matches = three_moments["rule_matches"].filter(rule="since_index")
    assert set(matches["timeframe"]) == {Timeframe("prediction", 24).name}
    assert set(matches["case_id"]) == {"that day", "that evening"}


def test_what_is_left_unread_is_counted_once_for_each_reason(three_moments):
    given = {
        name: three_moments[name] for name in ("study_fields", "documents", "document_parts", "cases", "case_notes")
    }
    warehouse = with_blank_parents("marts/run/notemart__attrition.sql", embeddings=blank("embeddings"), **given)
    assert dict(warehouse["attrition"].filter(field="text").select("reason", "n").rows()) == {
        "not known by 24 hours before index_at": 5,
        "not known by index_at": 4,
        "not known by 24 hours after index_at": 2,
        "its case has no index_at": 1,
        "undated": 1,
    }
    assert dict(warehouse["text_summary"].select("predict_at", "cases_with_text").rows()) == {-24: 1, 0: 2, 24: 4}


@pytest.mark.parametrize(("dated_only", "reason"), [(False, "undated"), (True, "it or its case has no date")])
def test_undated_text_is_never_read_and_is_a_gap_unless_the_field_is_dated_only(three_moments, dated_only, reason):
    given = {name: three_moments[name] for name in ("case_notes", "case_codes")}
    fields = three_moments["study_fields"].filter(predict_at=0).with_columns(dated_only=dated_only)
    warehouse = with_blank_parents("intermediate/text/notemart__document_parts.sql", study_fields=fields, **given)
    assert set(warehouse["document_parts"].filter(case_id="no index")["left_out"]) == {reason}


def test_the_gate_holds_each_document_against_its_own_moment(three_moments):
    assert three_moments.macro("check_no_text_after_index").is_empty()
    given = {name: three_moments[name] for name in ("study_fields", "cases")}
    all_at_index = three_moments["documents"].with_columns(timeframe=pl.lit("prediction"))
    assert Warehouse(documents=all_at_index, **given).macro("check_no_text_after_index")["n"].to_list() == [1]


def test_a_moment_needs_an_index_at(three_moments):
    assert three_moments.macro("check_has_index_at").is_empty()
    given = {name: three_moments[name] for name in ("study", "study_tasks")}
    undated = Warehouse(listed_cases=three_moments["listed_cases"].filter(case_id="no index"), **given)
    assert sorted(undated.macro("check_has_index_at")["subject"]) == ["after", "before"]


def test_a_field_that_is_empty_at_one_moment_is_a_gap_of_that_task_alone(three_moments):
    kept = three_moments["documents"].remove(timeframe=Timeframe("prediction", -24).name)
    given = {name: three_moments[name] for name in ("study_fields", "study_needs", "case_codes", "case_attributes")}
    gaps = with_blank_parents("intermediate/run/notemart__data_gaps.sql", documents=kept, **given)["data_gaps"]
    reason = "no case has text in the field text by 24 hours before index_at"
    assert gaps.select("task", "reason").rows() == [("before", reason)]


def test_tunings_and_clusterings_keep_to_one_moment(tmp_path):
    more = "tunings: {t: {recipe: multitask, model: any}}\n"
    more += "clusterings: {early: text, all: {fields: text, purpose: phenotype}}"
    plan = build_of(tmp_path, THREE_MOMENTS + more).plan
    assert plan.catalog.head_tasks("t", "at_index") == ["at_index", "also_at_index"]
    assert plan.catalog.head_tasks("t", "after") == ["after"]
    read = {name: timeframe for name, _, timeframe in plan.clusterings_run()}
    assert read == {"early": Timeframe("prediction", -24), "all": WHOLE_RECORD}


@pytest.mark.parametrize(
    "models",
    ["{m: {extracted: rules}}", "{m: {average: [e, e2]}, e: {extracted: rules, listed: false}, e2: {imported: x}}"],
)
def test_an_extractor_reads_the_latest_report_and_so_scores_no_prediction(tmp_path, models):
    with pytest.raises(NotemartError, match="phenotype tasks with classes"):
        build_of(tmp_path, f"reports: {{echo: echo}}\nextractors: {{rules: }}\ntasks: {{t: binary}}\nmodels: {models}")
