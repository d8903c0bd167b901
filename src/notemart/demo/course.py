"""What follows a synthetic operation: blood tests, a reoperation for some, and the end of follow-up."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from notemart.demo.records import Row

FOLLOW_UP = timedelta(days=90)
LOST_SHARE = 0.06  # these patients go on to another hospital, and nothing more is known of them
LACTATE_HOURS = (2, 10, 22, 46)


@dataclass(frozen=True)
class Course:
    blood_tests: list[Row]
    ended_at: datetime
    followed_until: datetime
    reoperated_at: datetime | None


def course_of(index_at: datetime, stay_days: float, risk: float, random: np.random.Generator) -> Course:
    """The blood tests show how unwell a child is, which neither the notes nor the covariates do in full."""
    illness = risk / 3 + random.normal()
    ended_at = index_at + timedelta(days=stay_days)
    followed_until = ended_at if random.random() < LOST_SHARE else index_at + FOLLOW_UP

    # Some reoperations come within hours, and some after a month.
    reoperated_at = index_at + timedelta(hours=round(random.lognormal(4.6, 1.3)) + 1)
    is_reoperated = random.random() < 1 / (1 + np.exp(1.7 - 1.4 * illness))
    is_recorded = is_reoperated and reoperated_at <= followed_until
    return Course(
        _blood_tests(index_at, illness, random), ended_at, followed_until, reoperated_at if is_recorded else None
    )


def _blood_tests(index_at: datetime, illness: float, random: np.random.Generator) -> list[Row]:
    """Albumin and haemoglobin are taken the day before, and lactate after the operation. Some were not taken."""
    tests = [
        (-24, "albumin", random.normal(4 - 0.2 * illness, 0.35), "g/dL"),
        (-24, "hemoglobin", random.normal(13, 1.5), "g/dL"),
        *(
            (hours, "lactate", random.lognormal(0.9 + 0.35 * illness - hours / 80, 0.25), "mmol/L")
            for hours in LACTATE_HOURS
        ),
    ]
    return [
        {"measured_at": index_at + timedelta(hours=hours), "name": name, "value": round(value, 1), "unit": unit}
        for hours, name, value, unit in tests
        if random.random() < 0.9
    ]
