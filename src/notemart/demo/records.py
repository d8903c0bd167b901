"""The codes, readings and reports of a synthetic case. Codes miss some injuries and claim others, as real ones do."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

import numpy as np

from notemart.extraction.lexicon import Lexicon
from notemart.extraction.teaching.templates import sampled_row, written
from notemart.study.loading import load_study

REPORT_COUNT = 60

Row = dict[str, object]


def kidney_readings(index_at: datetime, weight: float, injury: float, random: np.random.Generator) -> list[Row]:
    """`injury` is 1 for a kidney that is not hurt, and otherwise about the ratio that creatinine reaches."""
    usual = random.uniform(0.3, 0.6)
    creatinine_by_hour = {-24: usual, 20: usual * (1 + injury) / 2, 44: usual * injury, 96: usual * injury**0.5}
    readings = [(hours, "creatinine", round(value, 2), "mg/dL") for hours, value in creatinine_by_hour.items()]
    rates = random.lognormal(0, 0.3, 8) * 1.5 / injury**1.7  # in mL/kg/h, charted every three hours
    readings += [(3 * n, "urine_output", round(3 * weight * rate), "mL") for n, rate in enumerate(rates, 1)]
    return [
        {"measured_at": index_at + timedelta(hours=hours), "name": name, "value": float(value), "unit": unit}
        for hours, name, value, unit in readings
    ]


FONTAN_REMARKS = {
    True: (
        "S/p Fontan at age 3.",
        "Had a Fontane operation elsewhere.",
        "Palliated with a TCPC.",
        "No Fontan obstruction.",
    ),
    False: (
        "Fontanelle is soft.",
        "Her brother had a Fontan.",
        "Fontan is planned.",
        "No earlier operation.",
        "Lives at home.",
    ),
}


def history(has_fontan: bool, random: np.random.Generator) -> str:
    saturation, pulse = random.integers(80, 100), random.integers(70, 150)
    return f"{random.choice(FONTAN_REMARKS[has_fontan])} Saturation {saturation}%, pulse {pulse}."


def codes(index_at: datetime, diagnosis: tuple[str, str], injury: float, random: np.random.Generator) -> list[Row]:
    """`diagnosis` is a code and its title."""
    coded = [(-30, *diagnosis)]  # each with its days after index_at
    if random.random() < (0.7 if injury >= 2 else 0.05):
        coded.append((6, "N17.9", "Acute kidney failure"))
    if random.random() < 0.02:
        coded.append((-200, "N18.6", "End-stage renal disease"))
    return [
        {"code_system": "icd10cm", "code": code, "description": title, "coded_at": index_at + timedelta(days=days)}
        for days, code, title in coded
    ]


def reports(seed: int) -> Iterator[tuple[str, list[Row]]]:
    """An echo and a renal report for each of the first cases, with their true values."""
    random = Random(seed)
    for kind, settings in load_study("demo").reports.items():
        lexicon = Lexicon(settings.type)
        for case_id in (f"synthetic-{number:04}" for number in range(1, REPORT_COUNT + 1)):
            note_id = f"{case_id}-{kind}"
            row = sampled_row(lexicon, random)
            text = f"SYNTHETIC REPORT.\n{written(row, lexicon, random)}"
            yield "notes", [{"case_id": case_id, "note_id": note_id, "note_type": kind, "text": text}]
            true_values: list[Row] = [{"note_id": note_id, "field": field, "value": row[field]} for field in row]
            yield "reference_values", true_values
