"""How the user's files become the standard inputs."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, model_validator

from notemart.core.settings import Many, Settings, fault, named_after_themselves
from notemart.inputs.contract import CONTRACTS

if TYPE_CHECKING:  # a type checker cannot follow a computed Literal
    InputName = str
else:
    InputName = Literal[tuple(CONTRACTS)]

# In a select, a number within a partition usually picks among a case's rows.
ROW_NUMBER = re.compile(r"row_number\s*\(\s*\)\s*over\s*\((?!\s*partition)", re.IGNORECASE)

OffsetUnit = Literal["seconds", "minutes", "hours", "days"]


class Offsets(Settings):
    """Says that times are numbers, which count from an origin such as the admission."""

    shorthand = "unit"

    unit: OffsetUnit
    origin: Literal["case", "patient"] = "case"  # whether each case has its own, or a patient's cases share one


class File(Settings):
    shorthand = "path"

    path: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    decimal: Literal["point", "comma"] | None = None
    quoted: bool | None = None
    dates: Literal["day_first", "month_first"] | None = None
    offsets: OffsetUnit | None = None  # in place of the study's unit
    numbers: Many[str] = []
    times: Many[str] = []
    # In reference values. Unless it is stated it is in no cache key.
    empty_means: Literal["not_stated", "unknown"] | None = Field(default=None, exclude_if=lambda meaning: not meaning)


class WideColumn(Settings):
    shorthand = "value"

    value: str
    occurred_at: str | None = None  # a label's own time, in place of one that all the source's labels share


class Source(Settings):
    shorthand = "from"

    from_: str | None = Field(None, alias="from")
    select: str | None = None
    columns: dict[str, str] = {}
    wide: Annotated[dict[str, WideColumn], BeforeValidator(named_after_themselves)] = {}
    optional: bool = False  # whether the file that it is `from` may be missing

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        self.require_one_of("from_", "select")
        if self.optional and self.select:
            raise fault("is for a source that is `from` one file.", "optional")
        return self

    @property
    def expressions(self) -> list[str]:
        """Every heading or SQL expression that it maps."""
        times = [column.occurred_at for column in self.wide.values() if column.occurred_at]
        return [*self.columns.values(), *(column.value for column in self.wide.values()), *times]

    @property
    def numbers_its_cases(self) -> bool:
        """Whether a case's id depends on its place in the file, so that deleting one case can rename others."""
        id_sql = self.columns.get("case_id") or self.columns.get("note_id") or ""
        # Beside a hash of the row's content, a number only tells identical rows apart.
        is_numbered = "row_number" in id_sql.lower() and "md5" not in id_sql.lower()
        return is_numbered or bool(ROW_NUMBER.search(self.select or ""))


class PatientRows(Settings):
    """How far from a case's `index_at` a row that names only a patient may lie."""

    days_before: Annotated[float, Field(ge=0)] | None = None
    days_after: Annotated[float, Field(ge=0)] | None = None


@dataclass(frozen=True)
class ReadingOptions:
    """What the rest of a study decides about how its inputs are read."""

    time_zone: ZoneInfo | None
    has_tasks: bool  # if so, an id that is passed over could leak a patient between folds
    continuous_tasks: Collection[str]
    attributes: Collection[str]  # those that the study reads
    numeric_attributes: Collection[str]  # those that are numbers if most of their values are
    cases_name_patients: Callable[[], bool]  # it has to read the cases, and is seldom asked
    has_predictions: bool = False
    offsets: OffsetUnit | None = None
    staged_names: Collection[str] = ()  # the measurements that KDIGO reads
    report_fields: Mapping[str, Collection[str]] = field(default_factory=dict)  # each with its classes
