"""A structure is the subject only for as long as the text is about it, and what cannot be read is flagged."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import notemart
from benchmarks.batches import shipped_rules
from notemart.extraction.settling import settled

OTHER_MATTERS = [
    "Angiography showed severe stenosis of the circumflex artery.",
    "He needed mechanical ventilation for two days.",
    "Medications: furosemide 40 mg daily.",
    "There is moderate prostatic hypertrophy.",
    "She has acid regurgitation after meals.",
    "MRI shows marked narrowing of the lumbar canal.",
    "The liver is enlarged and echogenic, with a small cyst.",
    "Chest film: calcified granuloma and thickened pleura.",
    "Extremities: no clubbing or cyanosis.",
    "The nasal septum deviates by 4 mm.",
]
SUMMARIES = {
    "echo": "Echo: EF 40%. The aortic valve is calcified. There is moderate stenosis. The mitral valve is normal.",
    "renal": "Left kidney: pelvis 12 mm. The central calyces are dilated. The right ureter is normal.",
}
STATEMENTS = {
    "echo": [
        "EF 45%",
        "AR moderate",
        "thickened mitral leaflets",
        "concentric LVH",
        "dilated left atrium",
        "severe TR",
    ],
    "renal": [
        "dilated right ureter",
        "the left central calyces are dilated",
        "echogenic left kidney",
        "bladder normal",
        "the right parenchyma is normal",
        "left ureter not seen",
        "right APD 4 mm",
    ],
}
OWN_TYPE = {
    "structures": {"arteries": {"ica": "ica", "eca": "eca"}},
    "fields": {"ica_stenosis": {"of": "ica", "names": "stenosis", "classes": ["none", "mild", "severe"]}},
}


def settled_values(report_type, text):
    rules = shipped_rules(report_type)
    found = settled(rules.mentions(text), rules.report_type.columns)
    return {mention.field: (mention.value_text, mention.value_number, status) for mention, status in found}


def values(text, report_type):
    rows = notemart.extract([text], report_type).remove(status="default").iter_rows(named=True)
    return {row["field"]: row["value_text"] or row["value_number"] or row["status"] for row in rows}


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(OTHER_MATTERS), max_size=4),
    st.lists(st.sampled_from(OTHER_MATTERS), max_size=4),
    st.sampled_from([" ", "\n", "\n\n"]),
    st.sampled_from(sorted(SUMMARIES)),
)
def test_the_rest_of_a_letter_changes_nothing(before, after, gap, report_type):
    summary = SUMMARIES[report_type]
    assert settled_values(report_type, gap.join([*before, summary, *after])) == settled_values(report_type, summary)


@pytest.mark.parametrize("join", [", ", " and "])
@pytest.mark.parametrize("report_type", STATEMENTS)
def test_two_statements_in_a_sentence_are_read_as_they_are_apart(report_type, join):
    for first, second in permutations(STATEMENTS[report_type], 2):
        together, apart = f"{first}{join}{second}.", f"{first}.\n\n{second}."
        assert settled_values(report_type, together) == settled_values(report_type, apart), together


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Echo last week showed an EF of 35%.", {"ejection_fraction": 35}),
        ("Echo last week showed an EF of 35% and mild MR. The EF is 50%.", {"ejection_fraction": 50}),
        ("The previous echo, last week, showed an EF of 35%.", {}),
        ("An echo in 2015 showed an EF of 35%.", {}),
        ("Indication: 3-week-old with aortic stenosis.", {}),
    ],
)
def test_a_recent_study_counts_if_the_text_has_no_other(text, expected):
    assert values(text, "echo") == expected


def test_a_subject_ends_in_a_type_without_keywords():
    assert values("The ICA is tortuous. There is severe stenosis.", OWN_TYPE) == {"ica_stenosis": "severe"}
    assert values("The ICA is tortuous. The lumbar spine has severe stenosis.", OWN_TYPE) == {}


def test_what_a_user_adds_to_a_shipped_type_is_read_anywhere():
    fields = {"bnp": {"names": "bnp", "range": [1, 70000]}, "lvedd": {"of": "lv", "names": "lvedd", "range": [20, 90]}}
    text = "He has gout in the knee. His BNP is 420. He has a cough. LVEDD 58."
    assert values(text, {"based_on": "echo", "fields": fields}) == {"bnp": 420, "lvedd": 58}


@pytest.mark.parametrize(
    ("report_type", "text", "field", "evidence"),
    [
        ("echo", "LVEF ___%.", "ejection_fraction", "LVEF ___%"),
        ("echo", "LVEF XXXX.", "ejection_fraction", "LVEF XXXX"),
        ("echo", "AV peak/mean gradient 40/___ mmHg", "av_mean_gradient", "mean gradient 40/___ mmHg"),
        ("echo", "Ejection fraction 45 mL.", "ejection_fraction", "Ejection fraction 45 mL"),
        ("echo", "Echo: mean gradient 40 mmHg.", "av_mean_gradient", "mean gradient 40 mmHg"),
        ("labs", "Temp 98.6 HR ___ RR 16", "heart_rate", "HR ___"),
        ("renal", "The left ureter is voluminous.", "left_ureter_abnormal", "ureter is voluminous"),
        ("renal", "Pelvis 4 mm on the right and ___ mm on the left.", "left_pelvis_diameter", None),
        ("renal", "The renal pelvis is 12 mm.", "left_pelvis_diameter", "renal pelvis is 12 mm"),
    ],
)
def test_what_cannot_be_read_is_unread(report_type, text, field, evidence):
    row = notemart.extract([text], report_type).filter(field=field).row(0, named=True)
    assert (row["status"], row["value_number"], row["value_text"]) == ("unread", None, None)
    assert row["evidence"] == text[row["span_start"] : row["span_end"]] == (evidence or row["evidence"])


@pytest.mark.parametrize(
    ("report_type", "text"),
    [
        ("echo", "The ejection fraction could not be assessed."),
        ("echo", "Prior study: LVEF ___%."),
        ("echo", "Mitral valve: mean gradient ___ mmHg."),
        ("renal", "The ureters are not seen. The bladder is partly filled. The left kidney is bulky."),
        ("renal", "The left ureter is voluminous. The left ureter is dilated."),
    ],
)
def test_nothing_is_unread_where_nothing_was_missed(report_type, text):
    assert notemart.extract([text], report_type).filter(status="unread").is_empty()


def test_a_doubt_does_not_become_the_default():
    own_type = {"fields": {"fracture": {"names": "fracture", "classes": ["yes", "no"], "default": "no"}}}
    statuses = notemart.extract(["Possible fracture.", "Normal bones."], own_type)["status"]
    assert statuses.to_list() == ["unread", "default"]
