"""Units are converted where that is certain, and nowhere else."""

import pytest

from notemart.steps.values import known_units


@pytest.mark.parametrize(
    ("name", "value", "written", "expected", "wanted"),
    [
        ("Creatinine", 88.4, "µmol/L", 1, "mg/dL"),
        ("Serum creatinine", 1, "MG/DL", 88.4, "μmol/l"),
        ("total bilirubin", 1, "mg/dl", 17.1, "umol/L"),
        ("Glucose", 180.16, "mg/dL", 10, "mmol/L"),
        ("BUN", 28, "mg/dL", 10, "mmol/L"),
        ("Urea", 60.06, "mg/dL", 10, "mmol/L"),
        ("lactate", 18, "mg/dL", 2, "mmol/L"),
        ("Calcium, Total", 5, "mEq/L", 2.5, "mmol/L"),
        ("Na", 140, "mEq/L", 140, "mmol/L"),
        ("CO2 (total)", 24, "meq/l", 24, "mM"),
        ("Hgb", 120, "g/L", 12, "g/dL"),
        ("Hematocrit", 0.4, "L/L", 40, "%"),
        ("anything", 98.6, "°F", 37, "°C"),
        ("anything", 98.6, "[degF]", 37, "Cel"),
        ("anything", 212, "F", 100, "deg C"),
        ("anything", 7, "K/uL", 7, "10^9/L"),
        ("anything", 7, "K/mcL", 7, "10*3/uL"),
        ("anything", 7000, "#/uL", 7, "x10E9/L"),
        ("anything", 7000, "cells/mm3", 7, "10^9/L"),
        ("anything", 40, "IU/L", 40, "U/L"),
        ("anything", 40, "ng/mL", 40, "ug/L"),
        ("anything", 10, "kPa", 75, "mm[Hg]"),
        ("anything", 80, "bpm", 80, "{beats}/min"),
        ("anything", 220.46, "lb", 100, "kg"),
        ("anything", 3, "GPL", 3, "gpl"),
        ("anything", 70, "[in_i]", 177.8, "cm"),
        ("anything", 500, "ng{FEU}/mL", 0.5, "mg{FEU}/L"),
        ("Creatinine [Mass/volume] in Serum or Plasma", 1, "mg/dL", 88.4, "umol/L"),
        ("pH", 7.4, "units", 7.4, ""),
        ("Arterial pH", 7.4, "[pH]", 7.4, "pH units"),
        ("INR(PT)", 1.1, "{INR}", 1.1, "Ratio"),
        ("anything", 1.1, "", 1.1, "none"),
    ],
)
def test_converts(name, value, written, expected, wanted):
    assert known_units().conversion(name, written, wanted).of(value) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("name", "written", "wanted"),
    [
        ("anything", "mg/dL", "mmol/L"),
        ("anything", "mEq/L", "mmol/L"),
        ("Phosphate", "mEq/L", "mmol/L"),
        ("Creatinine kinase", "mg/dL", "umol/L"),
        ("Creatinine", "mg/24hr", "mg/dL"),
        ("Creatinine", "", "mg/dL"),
        ("HbA1c", "mmol/mol", "%"),
        ("Neutrophils", "%", "K/uL"),
        ("D-Dimer", "ng/mL FEU", "ng/mL"),
        ("Viral load", "log10 copies/mL", "copies/mL"),
        ("Temperature", "degrees", "°C"),
        ("anything", "{cells}", ""),
        ("D-Dimer", "ng{FEU}/mL", "ng{DDU}/mL"),
        ("Insulin", "units", ""),
        ("INR", "%", "ratio"),
    ],
)
def test_refuses(name, written, wanted):
    assert known_units().conversion(name, written, wanted) is None
