"""A seeded cohort of children's heart operations, in which the text carries risk that the covariates lack."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import polars as pl

from notemart.demo.course import course_of
from notemart.demo.records import Row, codes, history, kidney_readings, reports

CASE_COUNT = 500
UNLABELLED_COUNT = 20  # the last cases, whose outcomes are not known yet
MISLABELLED_EVERY = 60  # these cases have the wrong Fontan label, for the review queue to find
MARK = "SYNTHETIC NOTE."


@dataclass(frozen=True)
class Operation:
    group: str
    risk: float
    code: str
    diagnoses: tuple[str, ...]
    names: tuple[str, ...]


OPERATIONS = (
    Operation(
        "septal",
        -1.6,
        "Q21.1",
        ("Secundum atrial septal defect", "Sinus venosus defect"),
        ("Atrial septal defect closure with patch", "Atrial septal defect closure by suture"),
    ),
    Operation(
        "septal",
        -0.7,
        "Q21.0",
        ("Perimembranous ventricular septal defect", "Muscular ventricular septal defect"),
        ("Ventricular septal defect closure", "Patch repair of ventricular septal defect"),
    ),
    Operation(
        "outflow",
        0.3,
        "Q21.3",
        ("Tetralogy of Fallot", "Tetralogy of Fallot with pulmonary stenosis"),
        ("Tetralogy repair with transannular patch", "Valve-sparing tetralogy repair"),
    ),
    Operation(
        "outflow",
        -0.8,
        "T82.857A",
        ("Cardiac conduit failure", "Pulmonary conduit stenosis"),
        ("Conduit replacement", "Replacement of right ventricle to pulmonary artery conduit"),
    ),
    Operation(
        "valve",
        -0.2,
        "Q23.0",
        ("Aortic valve stenosis", "Aortic regurgitation"),
        ("Aortic valve repair", "Aortic valve replacement with pulmonary autograft"),
    ),
    Operation(
        "complex",
        0.7,
        "Q23.4",
        ("Hypoplastic left heart syndrome", "Tricuspid atresia"),
        ("Bidirectional Glenn shunt", "Superior cavopulmonary anastomosis"),
    ),
    Operation(
        "complex",
        1.9,
        "I42.0",
        ("Dilated cardiomyopathy", "End-stage heart failure"),
        ("Heart transplant", "Orthotopic heart transplant with device removal"),
    ),
)
# Each remark, with what it adds to the risk.
REMARKS = {
    "Feeding and growing well.": -0.4,
    "No recent illness.": -0.2,
    "Parents consented after discussion.": 0.0,
    "Needs diuretics and tube feeding.": 0.7,
    "Ventilated and on inotropes.": 1.4,
}
FONTAN_RATES = {"Q23.4": 0.6, "I42.0": 0.3}  # by the operation's code


def write_synthetic_data(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    later_random = np.random.default_rng([seed, 1])
    tables: dict[str, list[Row]] = defaultdict(list)
    for number in range(1, CASE_COUNT + 1):
        for name, rows in _case_rows(number, random, later_random).items():
            tables[name].extend({"case_id": f"synthetic-{number:04}", **row} for row in rows)
    for name, rows in reports(seed):
        tables[name].extend(rows)
    for name, rows in tables.items():
        pl.DataFrame(rows, infer_schema_length=None).write_csv(folder / f"{name}.csv", datetime_format="%Y-%m-%d %H:%M")
    (folder / "SYNTHETIC.txt").write_text(
        f"notemart generated these files from seed {seed}. They describe no real person.\n"
    )


def _case_rows(number: int, random: np.random.Generator, later_random: np.random.Generator) -> dict[str, list[Row]]:
    """One case's rows of each input. Changing the order of the draws from `random` changes every figure of the demo."""
    operation = OPERATIONS[int(random.integers(len(OPERATIONS)))]
    remark = str(random.choice(list(REMARKS)))
    diagnosis_wording, operation_wording = random.integers(2, size=2)
    index_at = datetime(2021, 1, 4, 13) + timedelta(days=2 * number)
    age = round(float(random.uniform(0.6, 3.9) ** 2), 1)
    height = round((52 + 29 * age**0.5) * random.normal(1, 0.04), 1)
    minutes = round(float(random.lognormal(4.5 + operation.risk / 12, 0.3)))
    risk = operation.risk + REMARKS[remark] + (minutes - 90) / 70 - age / 15
    stay = round(float(np.exp(1.6 + 0.3 * risk + random.normal(0, 0.3))), 1)
    weight = round(random.normal(16, 1.5) * (height / 100) ** 2, 1)
    injury = max(1.0, float(np.exp(0.25 + 0.2 * risk + random.normal(0, 0.3))))
    has_fontan = random.random() < FONTAN_RATES.get(operation.code, 0)
    # Each note has its hours after index_at, and its text.
    notes = {
        "history": (-30, f"{MARK} {history(has_fontan, random)}"),
        "diagnosis": (-20, f"{MARK} {operation.diagnoses[diagnosis_wording]}. {remark}"),
        "operation": (0, f"{MARK} {operation.names[operation_wording]}."),
        # This one gives the outcome away. It is dated after the operation, so no prediction may read it.
        "progress": (48, f"{MARK} {'Still in intensive care.' if stay > 6 else 'Recovering on the ward.'}"),
    }
    is_mislabelled = number % MISLABELLED_EVERY == 0
    course = course_of(index_at, stay, risk, later_random)
    labels: list[Row] = [
        {"task": "long_stay", "value": str(int(stay > 6))},
        {"task": "stay_days", "value": str(stay)},
        {"task": "fontan", "value": str(int(has_fontan != is_mislabelled))},
        {"task": "reoperation", "value": "1" if course.reoperated_at else "0", "occurred_at": course.reoperated_at},
    ]
    is_followed_up = number <= CASE_COUNT - UNLABELLED_COUNT
    patient_number = number - 1 if number % 10 == 0 else number  # every tenth case is a second operation
    case = {
        "patient_id": f"synthetic-patient-{patient_number:04}",
        "index_at": index_at,
        "ended_at": course.ended_at if is_followed_up else None,
        "followed_until": course.followed_until if is_followed_up else None,
        "site": ("north", "south")[(number - 1) // 2 % 2],
        "age_years": age,
        "sex": "FM"[(number - 1) // 10 % 2],
        "height_cm": height,
        "weight_kg": weight,
        "operation_minutes": minutes,
        "expert_group": operation.group,
        "calculator_risk": round(1 / (1 + np.exp(0.8 - risk / 2 + random.normal(0, 0.6))), 3) if number % 5 else None,
    }
    return {
        "cases": [case],
        "codes": codes(index_at, (operation.code, operation.diagnoses[0]), injury, random),
        "measurements": kidney_readings(index_at, weight, injury, random) + course.blood_tests,
        "notes": [
            {
                "note_id": f"synthetic-{number:04}-{name}",
                "note_type": name,
                "written_at": index_at + timedelta(hours=hours),
                "text": text,
            }
            for name, (hours, text) in notes.items()
        ],
        "labels": labels if is_followed_up else [],
    }
