"""The shipped report type `labs`. The sentences are synthetic."""

from collections import defaultdict
from random import Random

import pytest

import notemart
from notemart.extraction.rules import Rules
from notemart.extraction.teaching.teacher import checked
from notemart.extraction.teaching.templates import sampled_row, written
from notemart.extraction.values import extracted_rows
from notemart.study.loading import load_study

RULES = Rules(load_study("labs").reports["labs"].type)


def in_order(text):
    rows = extracted_rows(RULES, RULES.report_type.columns, [text]).drop_nulls("position").sort("position")
    values = defaultdict(list)
    for field, value in rows.select("field", "value_number").rows():
        values[field].append(round(value, 1))
    return {field: numbers if len(numbers) > 1 else numbers[0] for field, numbers in values.items()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "T 98.6 P 72 R 16 BP 120/80",
            {"temperature": 37, "heart_rate": 72, "respiratory_rate": 16, "systolic_bp": 120, "diastolic_bp": 80},
        ),
        ("Na 140 K 4.1 Ca 9.1 Mg 2.0", {"sodium": 140, "potassium": 4.1, "calcium": 9.1, "magnesium": 2}),
        ("BUN/Cr 20/1.1, H/H 10.2/31", {"bun": 20, "creatinine": 1.1, "hemoglobin": 10.2, "hematocrit": 31}),
        ("WBC-7.2 Hgb-11.0* Plt Ct-245", {"wbc": 7.2, "hemoglobin": 11, "platelets": 245}),
        ("RR 30, 37.1C, 98% on room air", {"respiratory_rate": 30, "oxygen_saturation": 98}),
        ("Hb 132, creat 88, bili 17", {"hemoglobin": 13.2, "creatinine": 1, "bilirubin": 1}),
        ("Hb 13.2, creat 1.0, bili 17", {"hemoglobin": 13.2, "creatinine": 1, "bilirubin": 17}),
        ("CRP (C-reactive protein), 2.5 mg/dL; albumin, 31 g/L", {"crp": 25, "albumin": 3.1}),
        ("Temperature 98 °F (36.7 °C)", {"temperature": 36.7}),
        ("Platelets 31K, so he was given two units.", {"platelets": 31}),
        ("WBC 1,200 with an ANC of 500", {"wbc": 1.2, "neutrophils": 0.5}),
        ("Platelets 310,000/mL", {"platelets": 310}),
        ("WBC 9 with 38 segs 3 bands", {"wbc": 9, "neutrophils_percent": 38, "bands_percent": 3}),
        ("Neutrophils 4.1 x10^9/L (62%)", {"neutrophils": 4.1, "neutrophils_percent": 62}),
        (
            "Pulse and blood pressure were 72 bpm and 120/80 mmHg, respectively.",
            {"heart_rate": 72, "systolic_bp": 120, "diastolic_bp": 80},
        ),
        ("He denied pain and had a BP of 140/90.", {"systolic_bp": 140, "diastolic_bp": 90}),
        ("Sodium\t130\tL\t135-145\tmmol/L\nCreatinine (umol/L)   88   60-110", {"sodium": 130, "creatinine": 1}),
        ("CRP\t2.1\tH\t0-0.5\tmg/dL\nBilirubin 17 (3-20 umol/L)", {"crp": 21, "bilirubin": 1}),
        ("Platelet Count 45 150 - 400 K/uL", {"platelets": 45}),
        ("Creat 88, glucose 99", {"creatinine": 1, "glucose": 99}),
        ("Na   K   Cr\n140  4.1  1.2", {"sodium": 140, "potassium": 4.1, "creatinine": 1.2}),
        ("Urine sodium 20, serum sodium 128.", {"sodium": 128}),
        ("BP: (100-140)/(60-80) 132/72", {"systolic_bp": 132, "diastolic_bp": 72}),
        ("Temp:  [36.5 °C (97.7 °F)-37.2 °C (99 °F)] 36.8 °C (98.2 °F)", {"temperature": 36.8}),
        ("Test  Low  High  Result\nSodium  135  145  128", {"sodium": 128}),
        ("Test  Reference  Result\nSodium  135-145  128\nCRP  <5  <1", {"sodium": 128, "crp": 1}),
        ("Vital  Min  Max  Last\nHR  60  110  72", {"heart_rate": 72}),
        ("HR in the 80s", {"heart_rate": 84.5}),
        ("HR 80's-90's, hold metoprolol", {"heart_rate": 89.5}),
        ("BP 180s/100s", {"systolic_bp": 184.5, "diastolic_bp": 104.5}),
        ("Glucose in the 200s", {"glucose": 249.5}),
        ("K 5.9. Repeat K 4.2.", {"potassium": [5.9, 4.2]}),
        ("K 5.9 (hemolyzed), repeat 4.2", {"potassium": [5.9, 4.2]}),
        ("Hgb 7.1. Repeat 2 view chest film.", {"hemoglobin": 7.1}),
        ("Labs notable for K 6, otherwise fine.", {"potassium": 6}),
        ("Tc 37.0, Tmax 38.9", {"temperature": [38.9, 37]}),
        ("Hgb dropped to 6.8, s/p 2u pRBC, now 8.9.", {"hemoglobin": [6.8, 8.9]}),
        ("Goal sats 88-92%, currently 91%.", {"oxygen_saturation": 91}),
        ("Labs significant for CRP > 200.", {"crp": 200}),
        ("After a fall hemoglobin of 8.2 was noted.", {"hemoglobin": 8.2}),
        ("His calcium is 9.4, and I would like to see him again.", {"calcium": 9.4}),
        ("We would operate, as her calcium is 11.2.", {"calcium": 11.2}),
        ("He had a fever of 39 °C for 3 days.", {"temperature": 39}),
    ],
)
def test_notes_flowsheets_and_tables(text, expected):
    assert in_order(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Creatinine rose from 1.0 to 2.3 and then fell to 1.4 mg/dL.", [1, 2.3, 1.4]),
        ("Creatinine 2.3, up from 1.0. Her baseline creatinine is 0.8.", [0.8, 1, 2.3]),
        ("Creatinine was 1.0. She fell ill. At that time her creatinine was 2.3.", [1, 2.3]),
        ("Creatinine is 2.3. Last year her creatinine was 1.0.", [1, 2.3]),
        ("Creatinine 2.3. Creatinine the next day 1.8. Creatinine prior to discharge was 1.1.", [2.3, 1.8, 1.1]),
        ("Cr 2.3 (baseline 1.0)", [1, 2.3]),
        ("Cr 1.0 -> 1.4 -> 2.3", [1, 1.4, 2.3]),
        ("Creatinine was 2.1 on admission and 1.0 at discharge.", [2.1, 1]),
        ("Creatinine 177 umol/L, which later fell to 18.", [2, 0.2]),
        ("Creatinine fell by 0.5 to 1.2 (normal 0.6-1.1).", 1.2),
        ("Test   01/02   01/03   01/04\nCreatinine   1.0   1.4   2.3", [1, 1.4, 2.3]),
        ("Test   01/04   01/03   01/02\nCreatinine   2.3   1.4   1.0", [1, 1.4, 2.3]),
        ("Creatinine   1.0   0.6   1.2", 1),
        ("Discharge creatinine 1.1; admission creatinine 2.9.", [2.9, 1.1]),
        ("Discharge Cr 1.1 admission Cr 2.9", [2.9, 1.1]),
        ("Creatinine 1.2 on discharge, peaked at 3.4", [3.4, 1.2]),
        ("Discharge Cr 1.1 (peak 3.4, admission 2.9).", [2.9, 3.4, 1.1]),
        ("Creatinine 1.1 (2.9 on admission)", [2.9, 1.1]),
        ("Creatinine improved to 1.1 from a peak of 3.4.", [3.4, 1.1]),
        ("Creatinine was 1.0 and peaked at 3.4.", [1, 3.4]),
        ("DISCHARGE LABS:\nCr 1.1\n\nADMISSION LABS:\nCr 2.9", [2.9, 1.1]),
        ("Cr 1.1 at discharge, peak 3.4. At follow-up Cr was 0.9.", [3.4, 1.1, 0.9]),
        ("On admission Cr was 2.9. At discharge Cr 1.1. He came back. On admission Cr was 5.0.", [2.9, 1.1, 5]),
        ("Creatinine 2.9. Repeat 2.5; recheck was 2.0.", [2.9, 2.5, 2]),
        ("Cr up 2.3 from 1.5", [1.5, 2.3]),
        ("Cr up 0.4 from 1.5, now 1.9", [1.5, 1.9]),
    ],
)
def test_values_are_kept_in_the_order_of_time(text, expected):
    assert in_order(text) == {"creatinine": expected}


@pytest.mark.parametrize(
    "text",
    [
        "Potassium 8 mEq daily, albumin 25 g IV, calcium 500 mg, sodium 2 g diet.",
        "HbA1c 7.2%, creatinine clearance 15, creatine kinase 20, fetal heart rate 140.",
        "Pulmonary artery pressure 45/20 mmHg.",
        "CSF showed WBC 120/µL and glucose 30 mg/dL.",
        "Transfuse if hemoglobin < 7. Goal BP 130/80. Keep sats above 92%.",
        "Platelets 2,000 and WBC 300.",
        "There was a 2 g/dL drop in hemoglobin.",
        "Hemoglobin was normal and haptoglobin was 20 g/L.",
        "His mother's hemoglobin was 8 g/dL.",
        "The tumour was T1c, and stained for p63 and p40.",
        "It was negative for CK20, p63, and EGFR.",
        "Creatinine rise of 0.3. Creatinine bump of 0.5. Hgb dropped 2 g/dL. Delta Hgb 2.",
        "Insulin sliding scale: glucose 151-200 give 2 units",
        "For BG 201-250, 4 units. Tylenol for temp > 38.5. Transfuse for Hgb < 7.",
        "Replete K to 4 and Mg to 2.",
        "Normal sodium is 135-145. The normal range for potassium is 3.5 to 5.0.",
        "A potassium of 7 would be dangerous.",
        "No fever above 38 °C.",
        "Her pulse is good for someone in her 80s.",
    ],
)
def test_other_numbers_are_not_values(text):
    assert in_order(text) == {}


def test_a_dose_is_not_flagged_as_unread():
    assert notemart.extract(["Calcium 500 mg daily, and potassium 20 mEq twice a day."], "labs").is_empty()


def test_the_last_value_stands_and_all_can_be_had():
    note = ["Creatinine 1.0 on arrival. Creatinine 2.3 today. Sodium 40 mmol/L."]
    settled = notemart.extract(note, "labs").select("field", "value_number", "status").sort("field")
    assert settled.rows() == [("creatinine", 2.3, "stated"), ("sodium", 40, "implausible")]
    every = notemart.extract(note, "labs", every_value=True).select("field", "position", "value_number")
    assert every.rows() == [("creatinine", 1, 1), ("creatinine", 2, 2.3), ("sodium", None, 40)]
    assert notemart.extract(note, {"based_on": "labs", "settle": "first"})["value_number"].to_list() == [40, 1]


def test_the_templates_can_teach_it():
    random = Random(0)
    rows = [sampled_row(RULES.lexicon, random) for _ in range(10)]
    reports = [checked(row, written(row, RULES.lexicon, random), RULES) for row in rows]
    assert sum(not report.dropped_because for report in reports) >= 8
