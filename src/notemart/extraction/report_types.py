"""A report type: its fields, and the words in which reports speak of them."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat, StringConstraints, model_validator

from notemart.core.settings import Many, Name, Settings, Some, Word, fault
from notemart.text.cues import CueChanges
from notemart.text.language import is_english

ITSELF = "itself"  # as a name, it stands for the bare structure: "the aortic valve is normal"
UNCERTAIN = "uncertain"
HIGHEST_SCORE = 50

Settling = Literal["conflict", "first", "last", "lowest", "highest"]  # of several different numbers for one field


def _is_a_pair(given: Any) -> Any:
    if not isinstance(given, list | tuple) or len(given) != 2:
        raise fault("give the lowest and the highest number in square brackets, as in [0, 9].")
    return given


def _is_in_order(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] > ends[1]:
        raise fault(f"the lowest number comes first, as in [{ends[1]:g}, {ends[0]:g}].")
    return ends


Interval = Annotated[tuple[FiniteFloat, FiniteFloat], BeforeValidator(_is_a_pair), AfterValidator(_is_in_order)]


class Sign(Settings):
    """Words that give a field a class: by being present, by being negated, or by their grade."""

    names: Some[str]
    of: Many[Name] = []
    present: str | None = None
    absent: str | None = None
    grades: dict[Name, str] = {}
    at_least: Annotated[str, StringConstraints(pattern=r"^\d+(\.\d+)? \S+$")] | None = None  # a size, such as 7 mm
    contradicts: bool = False  # under first_applies, its yes and its no are a conflict
    unless: Many[Name] = []  # it is dropped once another sign has given one of these fields
    except_with: Many[str] = []  # it is dropped in a report that has one of these phrases


class ReportField(Settings):
    of: Name | None = None
    sided: bool = False
    names: Many[str] = []

    with_unit: Many[str] = []  # names that count only if the number has its unit
    unit: str = ""
    range: Interval | None = None
    also_in: Many[str] | None = None  # units that a number without one may be in, if it is implausible in `unit`
    needs_unit_between: Interval | None = None  # where it could as well be in one of those
    read_as: dict[str, str] = {}  # units as reports write or misprint them, with the unit that is meant
    molar_mass: Annotated[FiniteFloat, Field(gt=0)] | None = None  # in g/mol
    valence: Annotated[int, Field(ge=1)] = 1  # mEq in a mmol
    settle: Settling | None = None  # if None, as its report type says

    classes: Many[str] = []
    signs: Many[Sign] = []
    vague: Many[str] = []
    first_applies: bool = False
    default: str | None = None

    # How generated reports put it.
    said: Many[str] = []
    said_under_heading: Many[str] = []  # where its structure goes without saying
    sentences: dict[str, Many[str]] = {}  # for a class, under that heading
    worded: dict[str, Many[str]] = {}
    typical: tuple[str, str] | None = None
    drawn: Many[str] = []

    @model_validator(mode="after")
    def _is_a_number_or_a_class(self) -> Self:
        self.require_one_of("range", "classes")
        if not (self.names or (self.signs and self.classes)):
            raise fault("give the `names` that reports use for it.")
        if self.classes and self.keeps_every_value:
            raise fault("only a number, which has a `range`, can be settled so.", "settle")
        given = [value for sign in self.signs for value in (sign.present, sign.absent, *sign.grades.values())]
        for value in filter(None, [*given, *self.vague, self.default]):
            if value not in self.classes:
                raise fault(f"'{value}' is not among the field's classes.")
        return self

    @property
    def keeps_every_value(self) -> bool:
        """Whether it is measured again and again, so that an earlier value counts as much as the latest."""
        return self.settle not in (None, "conflict")

    @property
    def is_a_score(self) -> bool:
        """Whether it is a small number without a unit, which may be written as a Roman numeral or a sum."""
        return not self.unit and self.range is not None and 0 <= self.range[0] <= self.range[1] <= HIGHEST_SCORE

    @property
    def all_signs(self) -> list[Sign]:
        """Plain `names` give the classes that are spelt like a grade, or like presence and absence."""
        if not self.names:
            return self.signs
        present = next((word for word in ("yes", "present") if word in self.classes), None)
        absent = next((word for word in ("no", "none") if word in self.classes), None)
        return [*self.signs, Sign(names=self.names, present=present, absent=absent)]


class ReportType(Settings):
    based_on: str | None = None
    any_language: bool = False  # the rules also read reports that are not in English
    cues: CueChanges = {}
    fields: dict[Name, ReportField]
    structures: dict[Name, dict[Name, Some[str]]] = {}  # in groups whose members can be mistaken for each other
    usual: Many[Name] = []  # meant when none of its group is named
    wholes: Many[Name] = []  # organs that stand for their usual part
    foreign: Many[Name] = []  # a sentence that names only these is not about a usual one
    passing: Many[Name] = []  # mentioned in passing, so a later name that is not theirs skips them
    keywords: Many[str] = []  # they show that a sentence is on the type's subject
    elsewhere: dict[Name, Many[str]] = {}  # words of other subjects, in groups
    qualifiers: dict[Name, Many[str]] = {}  # how, when or of what kind, in groups; the grammar reads past them
    abbreviations: dict[str, str] = {}
    other_studies: Many[str] = []  # whose measures have the same names as this type's
    ambiguous: Many[str] = []  # abbreviations that are also ordinary words
    others: Many[str] = []
    asides: Many[str] = []  # a number in their clause is not the resting value
    parts: Many[str] = []  # findings in different parts of an organ do not contradict each other
    headings: dict[Name, Some[str]] = {}  # of each structure's section, in generated reports
    distractors: Many[str] = []
    grades: dict[Name, Some[str]] = {}
    sides: dict[Name, Some[str]] = {}
    unit_names: dict[str, Some[str]] = {}  # the spellings of each unit, by its name in pint
    units: dict[Name, dict[str, FiniteFloat]] = {}  # further spellings, with their sizes within each kind
    also_in: dict[str, Many[str]] = {}  # for fields in each unit, unless they give their own
    doses: Many[Word] = []  # in their sentence, an amount such as "8 mEq" is not a concentration cut short
    settle: Settling = "conflict"

    @model_validator(mode="after")
    def _names_its_own_structures(self) -> Self:
        known = {name for group in self.structures.values() for name in group}
        for name, field in self.fields.items():
            for structure in filter(None, [field.of, *(structure for sign in field.signs for structure in sign.of)]):
                if structure not in known:
                    raise fault(f"'{structure}' is not among the structures.", "fields", name)
        return self

    @model_validator(mode="after")
    def _passes_settle_to_its_numbers(self) -> Self:
        for name, field in self.fields.items():
            if field.range and field.settle is None:
                self.fields[name] = field.model_copy(update={"settle": self.settle})
        return self

    def is_in_its_language(self, text: str) -> bool:
        return self.any_language or is_english(text)

    @property
    def columns(self) -> dict[str, ReportField]:
        """The fields as the marts name them: a sided one twice."""
        return {
            f"{side}{name}": field
            for name, field in self.fields.items()
            for side in (("left_", "right_") if field.sided else ("",))
        }
