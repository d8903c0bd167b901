"""Converts between the units in which a table of results writes one measurement, where that is certain."""

import re
from itertools import product

from notemart.extraction.report_types import ReportType
from notemart.extraction.tokens import any_of, plain
from notemart.extraction.unit_sizes import SAME, Conversion, Measure, Substance, conversion
from notemart.extraction.units import Units

UNKNOWN = Substance(molar_mass=None, valence=0)  # neither its mass nor its charge converts to moles
# Common tests that are no field of the report type `labs`.
FURTHER_SUBSTANCES = {
    "(lactate|lactic acid)": Substance(90.08, valence=1),
    "base (excess|deficit)": Substance(None, valence=1),
    "(hdl|ldl|) cholesterol": Substance(386.65, valence=0),
    "triglyceride*": Substance(885.4, valence=0),
    "(uric acid|urate)": Substance(168.11, valence=0),
}
# Words of a test's name that do not change what is weighed, as in LOINC's `Urate [Mass/volume] in Serum or Plasma`.
QUALIFIERS = re.compile(
    r"\b(serum|plasma|whole|blood|arterial|venous|urine|total|free|ioni[sz]ed|level|poc|bedside"
    r"|(mass|moles) volume|in|or)\b"
)
# Marks of UCUM and of laboratories, as in `mm[Hg]`, `{beats}/min` and `#/uL`.
MARKS = re.compile(r"\{[^}]*\}|[\[\]#]")
# Braces that follow a unit say what it is a unit of: one `ng{DDU}/mL` is two `ng{FEU}/mL`.
BASIS = re.compile(r"(?<=[a-z])\{[^}]*\}")
SPELLINGS = {"cel": "°C", "l/l": "fraction", "in": "inch", "[in_i]": "inch", "[lb_av]": "lb", "1/min": "/min"}
PLAIN_NUMBER = {"", "1", "none", "ratio", "index", "score"}  # what is written for a number that has no unit


class MeasurementUnits:
    def __init__(self, labs: ReportType) -> None:
        """`labs` gives the spellings of units, and the names, molar masses and charges of what is measured."""
        self._units = Units(labs)
        self._substances = [(any_of([phrase]), substance) for phrase, substance in FURTHER_SUBSTANCES.items()]
        for field in labs.fields.values():
            is_electrolyte = field.unit == "mmol/L" and not field.molar_mass
            if is_electrolyte or field.molar_mass:
                valence = field.valence if is_electrolyte or "valence" in field.model_fields_set else 0
                self._substances.append((any_of(field.names), Substance(field.molar_mass, valence)))

    def conversion(self, name: str, written: str, wanted: str) -> Conversion | None:
        """None if the units measure different things, if one is missing or unknown, or if it could mean two sizes."""
        if written == wanted or (_is_no_unit(name, written) and _is_no_unit(name, wanted)):
            return SAME
        if BASIS.findall(written.lower()) != BASIS.findall(wanted.lower()):
            return None
        written_as, wanted_as = self._meanings(written), self._meanings(wanted)
        if not (written_as and wanted_as):
            return SAME if _letters(written) == _letters(wanted) else None
        substance = self._substance(name)
        found = [conversion(*pair, substance) for pair in product(written_as, wanted_as)]
        distinct = {f"{one.factor:.9g} {one.offset:.9g}": one for one in found if one}
        return next(iter(distinct.values())) if len(distinct) == 1 else None

    def _meanings(self, spelling: str) -> tuple[Measure, ...]:
        text = plain(SPELLINGS.get(spelling.lower(), MARKS.sub("", spelling).strip()))
        found = self._units.at(text, 0) if text else None
        return found[1].meanings if found and found[0] == len(text) else ()

    def _substance(self, name: str) -> Substance:
        """The whole name must be the substance's: creatinine clearance is not creatinine."""
        bare_name = _bare(name)
        return next((substance for names, substance in self._substances if names.fullmatch(bare_name)), UNKNOWN)


def _bare(name: str) -> str:
    words = re.sub(r"[\W_]+", " ", name.lower())
    return " ".join(QUALIFIERS.sub("", words).split())


def _is_no_unit(name: str, spelling: str) -> bool:
    """Laboratories fill the cell with `ratio`, or with the test's own name, as in `{INR}` and `pH units`."""
    word, own_words = spelling.lower().strip("{}[]"), _bare(name).split()
    if "ph" in own_words and word in ("unit", "units", "ph unit", "ph units"):
        return True
    return word in PLAIN_NUMBER or (word in ("ph", "inr") and word in own_words)


def _letters(spelling: str) -> str:
    return "".join(plain(spelling).lower().split())
