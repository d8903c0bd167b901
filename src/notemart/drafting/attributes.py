"""The standard columns of a case, and which of its other columns are surely known at its start."""

import re
from dataclasses import dataclass, field

from notemart.drafting.case_table import CaseTable
from notemart.drafting.clock import Clock, is_long_before, is_offset
from notemart.drafting.profiles import Profile
from notemart.drafting.sql import identifier, number_in

LEAST_FILLED = 0.1  # of a covariate
MOST_SUBGROUPS = 10
DAYS_IN_A_YEAR = 365.25


@dataclass
class Attributes:
    columns: dict[str, str] = field(default_factory=dict)  # to map, each with its SQL
    roles: dict[str, Profile] = field(default_factory=dict)  # the column behind each standard one
    typed_times: list[Profile] = field(default_factory=list)  # that the SQL computes with
    covariates: dict[str, Profile] = field(default_factory=dict)  # by the name that models use
    unsure: list[Profile] = field(default_factory=list)  # possible covariates, which may follow the outcome

    def assign(self, role: str, column: Profile | None, sql: str = "") -> None:
        if column:
            self.roles[role] = column
            self.columns[role] = sql or column.sql

    @property
    def categorical(self) -> list[str]:
        """Covariates whose numbers stand for categories."""
        return [
            name
            for name, column in self.covariates.items()
            if name != "age_years"
            and column.numeric_share > 0.5
            and not _has_bounds(column)
            and (name == "sex" or column.heading.has("id", "code", "kind", "subgroup") or not column.has_only_numbers)
        ]

    @property
    def subgroups(self) -> list[str]:
        groups = [name for name, column in self.covariates.items() if column.heading.has("subgroup")]
        few = [name for name in groups if self.covariates[name].distinct <= MOST_SUBGROUPS]
        return [name for name in ("sex", "age_years") if name in self.covariates] + few[:1]


def find_attributes(cases: CaseTable, clock: Clock, vouched_for: list[Profile], outcomes: set[Profile]) -> Attributes:
    """`vouched_for` are known beforehand on the user's word, and `outcomes` are never covariates."""
    found = Attributes({"case_id": cases.id_sql})
    found.assign("case_id", cases.key)
    found.assign("patient_id", cases.patient)
    found.assign("index_at", clock.start)
    found.assign("ended_at", clock.end)
    free = [column for column in cases.view if column not in found.roles.values() and column not in outcomes]
    found.assign("site", _site(free))
    _assign_age(found, free, cases, clock)
    found.assign("sex", _sex(free))
    found.covariates = {role: found.roles[role] for role in ("age_years", "sex") if role in found.roles}

    for column in free:
        if column in found.roles.values() or not _could_be_covariate(column):
            continue
        if column not in vouched_for and not (is_known_at_start(column) and _dates_from_the_start(cases, column)):
            found.unsure.append(column)
        elif not any(_says_the_same(column, other) for other in found.covariates.values()):
            found.covariates[column.name] = column
            if column.marker or _has_bounds(column):
                found.columns[column.name] = _as_number(column)
    return found


def _has_bounds(column: Profile) -> bool:
    """Whether it holds numbers, of which some are written as `> 89`."""
    return column.is_numeric and not column.has_only_numbers and not column.is_category


def _as_number(column: Profile) -> str:
    return column.sql if column.has_only_numbers else number_in(column.sql)


def is_known_at_start(column: Profile) -> bool:
    """Only a heading can say so. Any that does not is taken to follow the outcome."""
    heading = column.heading
    if heading.has("late", "event", "label"):
        return False
    if heading.has("before") or heading.starts_with("subgroup"):
        return True
    if heading.has("trait") and heading.has_only("trait", "filler", "at_start"):
        return True
    # `admission_type` describes the start, but `admitted` and `number_of_admissions` can be outcomes.
    describes_start = heading.has("at_start") and heading.without("at_start", "site", "id", "status", "time")
    is_flag_or_count = column.is_yes_or_no or heading.has("count", "days", "hours") or heading.has_number
    return bool(describes_start) and not is_flag_or_count


def _dates_from_the_start(cases: CaseTable, column: Profile) -> bool:
    """A patient's row may date from their last case, and another table's row from a later visit."""
    if cases.is_shared(column) and cases.patient and not cases.patient.is_unique:
        return column.heading.has("sex", "subgroup")
    table = cases.view.table_of(column)
    if table is cases.table or table in cases.parents or cases.view.origins[column].is_title:
        return True
    others = table.columns.values()
    if any(other.is_time and not other.heading.has("birth", "clerical") for other in others):
        return False
    is_of_the_start = table.heading.has("before", "at_start") or any(other.heading.has("sex") for other in others)
    return column.heading.has("before", "at_start") or (is_of_the_start and not table.heading.has("late", "label"))


def _could_be_covariate(column: Profile) -> bool:
    heading = column.heading
    if heading.has("contact", "staff", "row", "birth") or column.names_people or column.is_time or is_offset(column):
        return False
    if column.name == "text":
        return False
    is_usable = column.is_category or (column.is_numeric and column.distinct > 1 and not column.is_id)
    return is_usable and column.filled >= LEAST_FILLED and bool(re.fullmatch(r"[a-z][a-z0-9_]*", column.name))


def _says_the_same(column: Profile, other: Profile) -> bool:
    """As a code and its title do."""
    if not (column.is_category and column.distinct == other.distinct):
        return False
    return column.cells.to_frame("one").with_columns(other=other.cells).drop_nulls().n_unique() == column.distinct


def _site(columns: list[Profile]) -> Profile | None:
    named = [column for column in columns if column.heading.has("site") and column.filled >= 0.5]
    sites = [column for column in named if not column.heading.without("site", "id", "name", "code") - {"care"}]
    sites = [column for column in sites if 1 < column.distinct <= column.cells.count() / 2 or column.name == "site"]
    return max(sites, key=lambda column: (column.name == "site", column.is_wording), default=None)


def _sex(columns: list[Profile]) -> Profile | None:
    two_or_so = [column for column in columns if 1 < column.distinct <= 6]
    named = [column for column in two_or_so if column.heading.has("sex") and is_known_at_start(column)]
    by_values = [column for column in two_or_so if column.is_sex and not column.heading.has("staff")]
    return max(named or by_values[:1], key=lambda column: (column.name == "sex", not column.is_numeric), default=None)


def _assign_age(found: Attributes, columns: list[Profile], cases: CaseTable, clock: Clock) -> None:
    ages = [column for column in columns if column.heading.has("age") and is_known_at_start(column)]
    ages = [column for column in ages if column.is_numeric and not column.heading.has("kind")]
    ages = [column for column in ages if cases.is_shared(column) or _dates_from_the_start(cases, column)]
    age = max(ages, key=lambda column: (not cases.is_shared(column), column.name == "age_years"), default=None)
    birth = _birth(columns, clock.start) if clock.start and not clock.unit else None
    # In a table of patients, an age is that of today or at death.
    if age and not (birth and cases.is_shared(age)):
        sql = _as_number(age)
        for unit, per_year in (("months", 12), ("days", DAYS_IN_A_YEAR)):
            if age.heading.has(unit):
                sql = f"try_cast({sql} as double) / {per_year}"
        found.assign("age_years", age, sql)
    elif birth and clock.start:
        start, born = identifier(clock.start.name), identifier(birth.name)
        days = f"date_diff('day', {born}::date, {start}::date)"
        sql = f"round({days} / {DAYS_IN_A_YEAR}, 2)" if birth.is_time else f"year({start}) - {birth.sql}::double"
        found.assign("age_years", birth, sql)
        found.typed_times += [birth, clock.start]


def _birth(columns: list[Profile], start: Profile) -> Profile | None:
    """A date or year that is named so, or else the one date that every case has from long before its start."""
    named = [column for column in columns if column.heading.has("birth") and column.filled >= 0.5]
    dates = [column for column in named if column.is_time]
    years = [column for column in named if column.heading.has("years") and column.is_whole_number]
    early = [column for column in columns if column.is_time and column.filled == 1 and is_long_before(column, start)]
    return next(iter(dates or years or (early if len(early) == 1 else [])), None)
