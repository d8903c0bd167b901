"""Numbers and units, in report types as a user would write them. The sentences are synthetic."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import notemart
from notemart.core.errors import NotemartError
from notemart.extraction.locating import Locator
from notemart.extraction.numerals import ONES, TENS
from notemart.extraction.report_types import ReportType
from notemart.extraction.rules import Rules
from notemart.extraction.settling import settled
from notemart.study.report_types import report_type_definition


def rules_of(**definition):
    return Rules(ReportType.model_validate(report_type_definition(definition, "type")))


RULES = rules_of(
    fields={
        "count": {"names": "tally", "range": [0, 10**9]},
        "weight": {"names": "weight", "unit": "g", "range": [300, 7000]},
        "size": {"names": "lesion", "unit": "mm", "range": [1, 200]},
        "cells": {"names": "cell count", "unit": "10^9/L", "range": [0.5, 900]},
        "level": {"names": "level", "unit": "mg/dL", "range": [0.1, 25]},
        "calcium": {"names": "calcium", "unit": "mg/dL", "range": [4, 20], "molar_mass": 40, "valence": 2},
        "warmth": {"names": "temperature", "unit": "°F", "range": [80, 110]},
        "share": {"names": "share", "unit": "%", "range": [1, 100]},
        "clearance": {"names": "clearance", "unit": "mL/min/1.73 m2", "range": [1, 200]},
        "load": {"names": "load", "unit": "copies/mL", "range": [1, 10**8]},
        "points": {"names": "index", "unit": "points", "range": [0, 100]},
        "grade": {"names": "NYHA", "range": [1, 4]},
        "coma": {"names": "GCS", "range": [3, 15]},
        "upper": {"names": "pressure", "unit": "mmHg", "range": [40, 300]},
        "lower": {"names": "pressure", "unit": "mmHg", "range": [10, 200]},
    }
)


def values(text, rules=RULES):
    found = settled(rules.mentions(text), rules.report_type.columns)
    return {mention.field: mention.value_number if status == "stated" else status for mention, status in found}


def stated(text, rules=RULES):
    return {field: value for field, value in values(text, rules).items() if not isinstance(value, str)}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("1,250", 1250),
        ("1,250.5", 1250.5),
        ("1.250,5", 1250.5),
        ("1.250.000", 1_250_000),
        ("245 000", 245_000),
        ("245\u202f500", 245_500),
        ("2,45,000", 245_000),
        ("1.250", 1.25),
        ("0,125", 0.125),
        ("12,5", 12.5),
        ("7·4", 7.4),
        ("140,4.2", 140),
        ("10,20,30", 10),
        ("112 120/80", 112),
        ("2¾", 2.75),
        ("2-1/2", 2.5),
        ("two and a half", 2.5),
        ("one oh five", 105),
        ("two thousand five hundred and ten", 2510),
        ("ninety-eight point six", 98.6),
        ("245K", 245_000),
        ("on 3/4 was 17", 17),
        ("at 10:30 was 17", 17),
    ],
)
def test_numerals(written, expected):
    assert values(f"Tally {written}") == {"count": expected}


@given(st.integers(0, 10**9 - 1), st.sampled_from([",", "\u00a0", "\u2009"]))
def test_any_grouped_number_is_read_whole(number, separator):
    assert values(f"Tally {number:,}.".replace(",", separator)) == {"count": number}


@given(st.integers(1, 9), st.integers(0, 9), st.integers(1, 9), st.sampled_from([" ", " and "]))
def test_any_spoken_number_is_read_whole(hundreds, tens, ones, join):
    small = ONES.split()
    rest = small[10 * tens + ones] if tens < 2 else f"{TENS.split()[tens - 2]} {small[ones]}"
    assert values(f"tally {small[hundreds]} hundred{join}{rest}") == {"count": 100 * hundreds + 10 * tens + ones}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Weight 3.250 g", {"weight": 3250}),
        ("Level 1,250 mg/dL", {"level": 1.25}),
        ("Weight 7 lb", {"weight": 3175.14659}),
        ("Weight (kg): 3.2", {"weight": 3200}),
        ("A 2-cm lesion", {"size": 20}),
        ("Lesion 8 mm x 1.2 cm x 5 mm", {"size": 12}),
        ("Lesion 3 by 4 cm", {"size": 40}),
        ("Lesion 1/2 inch", {"size": 12.7}),
        ("Lesion 0.8 cm to 12 mm", {"size": 10}),
        ("Lesion 0.8", {"size": 8}),
        *[
            (f"Cell count {written}", {"cells": 12.3})
            for written in (
                *("12.3 × 10^9/L", "12.3x109/l", "12.3 ×10³/µL", "12.3×103/mm3", "12.3 K/uL", "12.3 10*9/L"),
                *("12,300/mm³", "12,300 cells per cubic millimeter", "12300", "12.3 G/L", "(x10^9/L) 12.3 H"),
            )
        ],
        ("Level 21 mg L-1", {"level": 2.1}),
        ("Level 2.1 mg%", {"level": 2.1}),
        ("Level 2.1 mg/100 mL", {"level": 2.1}),
        ("Level 2.1 mg", {"level": 2.1}),
        ("Level 21 L mg/L (30-50)", {"level": 2.1}),
        ("Calcium 2.5 mmol/L", {"calcium": 10}),
        ("Calcium 5 mEq/L", {"calcium": 10}),
        ("Temperature 37 °C", {"warmth": 98.6}),
        ("Temperature 37 degrees", {"warmth": 98.6}),
        ("Clearance 45 ml/min", {"clearance": 45}),
        ("Load 2 x 10^4 copies/mL", {"load": 20_000}),
        ("Index 12 points", {"points": 12}),
        ("NYHA class III symptoms", {"grade": 3}),
        ("NYHA II-III", {"grade": 2.5}),
        ("He is in class IV NYHA.", {"grade": 4}),
        ("GCS 14/15", {"coma": 14}),
        ("GCS 4+5+6", {"coma": 15}),
        ("Pressure 120/80 mm Hg", {"upper": 120, "lower": 80}),
        ("Pressure 120 over 80", {"upper": 120, "lower": 80}),
        ("Pressure 30 mmHg", {}),
        ("Level and calcium were 2 and 9 mg/dL.", {"level": 2, "calcium": 9}),
        ("Level, zinc, and share were 2, 9, and 40%, respectively.", {"level": 2, "share": 40}),
    ],
)
def test_units_scores_and_lists(text, expected):
    assert stated(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        "Level 7 mmol/L",
        "Level 88",
        "Level 5 mg daily",
        "Level 5 mg/kg",
        "Level 5 mg/sachet",
        "Level 3 days later",
        "Level (mmol/L): 7",
        "Share 53 mmol/mol",
        "Share 5 x10^9/L",
        "Tally 40 mg",
        "Tally 3 weeks ago",
        "Load 500 IU/mL",
        "Cell count 5/hpf",
        "GCS I think was fine",
    ],
)
def test_a_number_that_cannot_be_converted_is_not_stated(text):
    assert stated(text) == {}


@pytest.mark.parametrize("name", ["HbA1c", "hba1c"])
@pytest.mark.parametrize("written", ["HbA1c", "HBA1C", "hba1c"])
def test_a_name_with_digits_matches_in_any_letter_case(name, written):
    assert values(f"{written} 7.2", rules_of(fields={"a1c": {"names": name, "range": [3, 20]}})) == {"a1c": 7.2}


def test_a_unit_that_cannot_be_converted_is_flagged():
    assert values("Level 7 mmol/L") == {"level": "unread"}


BODY = rules_of(
    fields={
        "height": {"names": "height", "unit": "cm", "range": [30, 250]},
        "weight": {"names": ["weight", "wt"], "unit": "kg", "range": [0.3, 400]},
        "loss": {"names": "blood loss", "unit": "mL", "range": [0, 9000]},
        "time": {"names": "duration", "unit": "min", "range": [0.1, 2000]},
        "fev1": {"names": "FEV1", "unit": "L", "range": [0.2, 8]},
    }
)


@given(
    st.integers(2, 7),
    st.integers(0, 11),
    st.sampled_from(["{} feet {} inches", "{}'{}\"", "{}’ {}”", "{}'{}", "{} ft. {} in.", "{} foot {}", "{}-foot-{}"]),
)
def test_feet_and_inches_are_added_up(feet, inches, form):
    expected = pytest.approx({"height": (12 * feet + inches) * 2.54})
    assert values(f"Height {form.format(feet, inches)}", BODY) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Weight 7 lb 8 oz", {"weight": 3.402}),
        ("Weight 7 lbs. 8 oz.", {"weight": 3.402}),
        ("Weight 7 pounds and 8 ounces", {"weight": 3.402}),
        ("Weight 12 st 4 lb", {"weight": 78.018}),
        ("Wt 180#", {"weight": 81.647}),
        ("Height 70 in Weight 80 kg", {"height": 177.8, "weight": 80}),
        ("Height 170 in the clinic", {"height": 170}),
        ('She wrote "height 170" there.', {"height": 170}),
        ("Weight on 1st day 3.2 kg", {"weight": 3.2}),
        ("Duration 2 h 30 min", {"time": 150}),
        ("Duration 2h30", {"time": 150}),
        ("Duration 30s", {"time": 0.5}),
        ("Weight loss of 10 kg", {}),
        ("Weight down 3 kg", {}),
        ("Weight gain: 5 lb", {}),
        ("A 20-pound weight loss", {}),
        ("He has lost 10 kg in weight.", {}),
        ("Weight down to 70 kg", {"weight": 70}),
        ("Weight is down about 2 kg to 70 kg.", {"weight": 70}),
        ("Blood loss of 300 mL", {"loss": 300}),
        ("Pred  Actual  %Pred\nFEV1  3.20  2.10  66", {"fev1": 2.1}),
        ("Pred Actual %Pred\nFEV1 (L) 3.20 2.10 66%", {"fev1": 2.1}),
        ("Actual  Pred  %Pred\nFEV1  2.10  3.20  66", {"fev1": 2.1}),
        ("Predicted FEV1 3.2 L, actual FEV1 2.1 L", {"fev1": 2.1}),
    ],
)
def test_compound_quantities_changes_and_columns(text, expected):
    assert values(text, BODY) == pytest.approx(expected, abs=0.001)


def test_a_row_that_does_not_fit_its_header_is_unread():
    assert values("Pred  LLN  Actual  %Pred\nFEV1  3.20  2.10  66", BODY) == {"fev1": "unread"}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"range": [5, 1]}, r"the lowest number comes first, as in \[1, 5\]"),
        ({"range": "0-9"}, r"in square brackets, as in \[0, 9\]"),
        ({"settle": "max"}, "valid choices are 'conflict', 'first', 'highest', 'last' and 'lowest'"),
    ],
)
def test_a_faulty_setting_is_explained(setting, message):
    with pytest.raises(NotemartError, match=message):
        notemart.extract(["Pain 3"], {"fields": {"pain": {"names": "pain", "range": [0, 9], **setting}}})


def test_units_can_be_added_by_size_and_by_name():
    rules = rules_of(
        fields={
            "depth": {"names": "depth", "unit": "cm", "range": [0, 500]},
            "dose": {"names": "dose", "unit": "Gy", "range": [0, 90]},
            "stack": {"names": "stack", "unit": "sheets", "range": [0, 9000]},
        },
        units={"length": {"hand*": 101.6}, "paper": {"sheet*": 1, "ream*": 500}},
        unit_names={"gray": "gy", "centigray": "cgy"},
    )
    assert values("Depth 2 hands. Stack 3 reams. Dose 4500 cGy.", rules) == {"depth": 20.32, "stack": 1500, "dose": 45}


SENTENCES = st.sampled_from(
    [f"Share {written}%." for written in ("58", "57.6", "57.64", "55-60", "50-60", ">55", ">50", "<60", "30", "150")]
)


@given(st.data(), st.lists(SENTENCES, min_size=2, max_size=4), st.sampled_from(["conflict", "lowest", "highest"]))
def test_the_order_of_mentions_does_not_change_the_result(data, sentences, settle):
    fields = {"share": RULES.report_type.fields["share"].model_copy(update={"settle": settle})}

    def result(ordered):
        ((mention, status),) = settled(RULES.mentions(" ".join(ordered)), fields)
        return mention.value_number, mention.range_low, mention.range_high, status

    assert result(data.draw(st.permutations(sentences))) == result(sentences)


@pytest.mark.parametrize(
    ("settle", "expected"), [("first", 1.1), ("last", 1.4), ("lowest", 1.1), ("highest", 2.3), ("conflict", None)]
)
def test_repeated_values_are_settled_as_asked(settle, expected):
    own_type = {"fields": {"level": {"names": "level", "unit": "mg/dL", "range": [0, 25], "settle": settle}}}
    found = notemart.extract(["Level 2.3, up from 1.1. The level is now 1.4 mg/dL."], own_type)
    assert found["value_number"].to_list() == [expected]


def test_a_class_cannot_be_settled_like_a_number():
    with pytest.raises(NotemartError, match="only a number"):
        notemart.extract(["Rash."], {"fields": {"rash": {"names": "rash", "classes": ["yes"], "settle": "last"}}})


@pytest.mark.parametrize(
    ("text", "field", "claim", "expected"),
    [
        ("Weight 3,250 g", "weight", "3.25 kg", 3250),
        ("NYHA class III", "grade", "III", 3),
        ("Pressure 120/80", "lower", "120/80", 80),
        ("Pressure 120/80", "lower", "120", None),
        ("Level 7 mmol/L", "level", "7", None),
    ],
)
def test_a_models_claim_is_checked_with_the_same_quantities(text, field, claim, expected):
    located = Locator(RULES, text).located(field, claim)
    assert (None if located.left_out else located.value_number) == expected


PIECES = [
    *" ,./-+=x^():½³µ°%",
    "0",
    "1",
    "10",
    "250",
    "999999999999",
    "one",
    "hundred",
    "point",
    "oh",
    "IV",
    "per",
    "mg",
]


@given(st.lists(st.sampled_from([*PIECES, "L", "cm", "sq", "GCS", "level", "pressure", "and"]), max_size=25))
def test_any_numbers_are_read_without_an_error(pieces):
    for text in ("".join(pieces), " ".join(pieces)):
        assert all(0 <= mention.span_start < mention.span_end <= len(text) for mention in RULES.mentions(text))
