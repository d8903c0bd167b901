"""The standard inputs, each declared once. The study's `inputs` section and the readers follow from `CONTRACTS`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto


class Kind(Enum):
    """How a column's cells are read."""

    ID = auto()  # text, refused if a spreadsheet has rounded it
    NUMBER = auto()
    TIME = auto()
    NAME = auto()  # a word, where any spelling of "missing" is a null
    WORD = auto()  # a word, where only the file's own spellings of "missing" are nulls
    VERBATIM = auto()  # a word that is never taken for a null: `none` is a grade, and `Na` is sodium
    PROSE = auto()  # as WORD, but with its spaces and its Unicode form kept
    LABEL = auto()  # as VERBATIM, but a number if the row's task is continuous
    RESULT = auto()  # a number that may follow a bound, as in `<0.2`. Any other text is no value, and is counted


@dataclass(frozen=True)
class Contract:
    # The first is the key: the column that messages about a row name.
    required: Mapping[str, Kind]
    optional: Mapping[str, Kind] = field(default_factory=dict)
    # Ids of which each row must have at least one.
    links: tuple[str, ...] = ()
    # Required columns whose cells may be empty.
    may_be_empty: tuple[str, ...] = ()
    # The columns that a wide file's headings and cells become. None if the input cannot be wide.
    wide: tuple[str, str] | None = None
    # Whether any other column is kept, as an attribute.
    has_attributes: bool = False
    # Whether its file may lie in a data folder that otherwise has a file for each note.
    may_lie_among_notes: bool = False
    # Whether a large table of it is read in pieces. The others are held in memory.
    is_scanned: bool = False

    @property
    def columns(self) -> dict[str, Kind]:
        return {**dict.fromkeys(self.links, Kind.ID), **self.required, **self.optional}

    @property
    def key(self) -> str:
        return next(iter(self.required))


CONTRACTS = {
    "cases": Contract(
        required={"case_id": Kind.ID},
        optional={
            "patient_id": Kind.ID,
            "index_at": Kind.TIME,
            "ended_at": Kind.TIME,
            "followed_until": Kind.TIME,
            "site": Kind.NAME,
            "age_years": Kind.NUMBER,
            "sex": Kind.NAME,
            "height_cm": Kind.NUMBER,
            "weight_kg": Kind.NUMBER,
        },
        has_attributes=True,
    ),
    "notes": Contract(
        required={"note_id": Kind.ID, "text": Kind.PROSE},
        optional={
            "case_id": Kind.ID,
            "patient_id": Kind.ID,
            "note_type": Kind.WORD,
            "written_at": Kind.TIME,
            "line": Kind.VERBATIM,
        },
        may_be_empty=("text",),
        wide=("note_type", "text"),
        is_scanned=True,
    ),
    "codes": Contract(
        required={"code_system": Kind.VERBATIM, "code": Kind.VERBATIM},
        optional={"description": Kind.WORD, "position": Kind.NUMBER, "coded_at": Kind.TIME},
        links=("case_id", "patient_id"),
    ),
    "labels": Contract(
        required={"case_id": Kind.ID, "task": Kind.VERBATIM, "value": Kind.LABEL},
        optional={"labeller": Kind.NAME, "weight": Kind.NUMBER, "occurred_at": Kind.TIME},
        may_be_empty=("value",),
        wide=("task", "value"),
        may_lie_among_notes=True,
    ),
    "measurements": Contract(
        required={"measured_at": Kind.TIME, "name": Kind.VERBATIM, "value": Kind.RESULT},
        optional={"unit": Kind.WORD, "source": Kind.NAME, "bound": Kind.WORD},
        links=("case_id", "patient_id"),
        may_be_empty=("measured_at", "value"),
        is_scanned=True,
    ),
    "reference_values": Contract(
        required={"note_id": Kind.ID, "field": Kind.VERBATIM, "value": Kind.VERBATIM},
        may_be_empty=("value",),
        wide=("field", "value"),
        may_lie_among_notes=True,
    ),
    "label_corrections": Contract(
        required={"case_id": Kind.ID, "task": Kind.VERBATIM, "value": Kind.LABEL, "round": Kind.NUMBER},
        optional={"labeller": Kind.NAME, "suggested": Kind.VERBATIM, "fingerprint": Kind.WORD},
        may_lie_among_notes=True,
    ),
}
