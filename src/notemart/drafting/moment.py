"""How much of the dated data is there by a given moment, and so when a prediction can be made."""

from dataclasses import dataclass
from datetime import timedelta

import polars as pl

from notemart.drafting.profiles import MOST, share

FIRST_DAY = 24.0  # hours
LOOK_BACK = timedelta(days=30)  # the window of the feature `measurements`
LEAST_SHARE_WITH_DATA = 0.05
MOST_NAMES = 20
FEWEST_CASES_OF_A_NAME = 5


@dataclass(frozen=True)
class DatedRows:
    """One source's rows, each with its `case_id`, and its time from `index_at` as `after`."""

    rows: pl.DataFrame
    case_count: int

    @classmethod
    def of(cls, rows: pl.DataFrame, time: str, cases: pl.DataFrame) -> "DatedRows":
        """`rows` and `cases` are standard inputs."""
        if "text" in rows.columns:
            rows = rows.filter(pl.col("text").is_not_null()).drop("text")
        if "note_id" in rows.columns:  # a note that names no case and no patient is its own case
            own_case = pl.when(pl.col("patient_id").is_null()).then("note_id")
            rows = rows.with_columns(case_id=pl.coalesce("case_id", own_case))
        starts = cases.select("case_id", "patient_id", "index_at")
        by_case = rows.drop("patient_id").join(starts, on="case_id")
        by_patient = rows.filter(pl.col("case_id").is_null()).drop("case_id").join(starts, on="patient_id")
        tied = pl.concat([by_case, by_patient], how="diagonal")
        # A date without a time is known only once its day is over.
        is_bare = pl.col(time) == pl.col(time).dt.truncate("1d")
        known_at = pl.when(is_bare).then(pl.col(time) + timedelta(days=1)).otherwise(time)
        is_at_start = (pl.col(time) == pl.col("index_at")) | (pl.col(time) == pl.col("index_at").dt.truncate("1d"))
        return cls(tied.with_columns(after=known_at - pl.col("index_at"), is_at_start=is_at_start), cases.height)

    @property
    def repeats_the_start(self) -> bool:
        """Whether its rows carry their case's own date, as billed codes do whenever they were written."""
        return share(self.rows["is_at_start"]) >= MOST

    def by(self, hours: float) -> pl.DataFrame:
        return self.rows.filter(pl.col("after") <= timedelta(hours=hours))

    def share_of_cases(self, hours: float) -> float:
        """The share that have a row by then."""
        return self.by(hours)["case_id"].n_unique() / self.case_count


def needs_the_first_day(sources: list[DatedRows], cases: pl.DataFrame) -> bool:
    """Whether most cases outlast their first day, and most of what is known by then comes after index_at."""
    if share(cases["ended_at"] - cases["index_at"] <= timedelta(hours=FIRST_DAY)) > 0.5:
        return False
    at_start, by_first_day = (sum(source.share_of_cases(hours) for source in sources) for hours in (0, FIRST_DAY))
    return at_start < by_first_day / 2


def has_data(sources: list[DatedRows], hours: float) -> bool:
    return any(source.share_of_cases(hours) >= LEAST_SHARE_WITH_DATA for source in sources)


def commonest_names(measurements: list[DatedRows], hours: float) -> list[str]:
    """The names to read, among those with one unit and only numbers. Empty if there are few enough to read all."""
    recent = pl.concat(source.by(hours) for source in measurements).filter(pl.col("after") >= -LOOK_BACK)
    names = recent.group_by(pl.col("name").str.to_lowercase()).agg(
        cases=pl.col("case_id").filter(pl.col("value").is_not_null()).n_unique(),
        is_clean=(pl.col("unit").str.to_lowercase().n_unique() == 1) & pl.col("_not_a_number").is_null().all(),
    )
    common = names.filter(pl.col("cases") >= FEWEST_CASES_OF_A_NAME)
    if common.height <= MOST_NAMES:
        return []
    return common.filter("is_clean").sort("cases", "name", descending=[True, False])["name"].head(MOST_NAMES).to_list()
