"""Works out a study from a folder: its cases, their data, the outcome and the moment of prediction."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from notemart.core.errors import NotemartError, nearest
from notemart.core.settings import Purpose
from notemart.drafting.attributes import Attributes, find_attributes
from notemart.drafting.candidates import chosen_outcome, find_outcomes, given_outcomes, sure_outcomes
from notemart.drafting.case_table import CaseTable, find_cases, task_columns
from notemart.drafting.clock import Clock, find_clock
from notemart.drafting.folder import Folder, read_folder, stem_of
from notemart.drafting.moment import FIRST_DAY, needs_the_first_day
from notemart.drafting.outcome import Outcome
from notemart.drafting.profiles import Profile
from notemart.drafting.rows import RowTable, tie_to_cases
from notemart.drafting.sources import Sources, given_labels, own_codes, own_text, row_mappings
from notemart.drafting.trial import Trial
from notemart.drafting.views import Mapping
from notemart.inputs.contract import CONTRACTS

MOST_OFFERED = 5
READ_AS_THEY_ARE = ("reference_values", "label_corrections")


@dataclass(frozen=True)
class Choices:
    """What the user has said, where the data cannot."""

    outcomes: list[str] = field(default_factory=list)
    purpose: Purpose | None = None
    cases: str | None = None
    predict_at: float | None = None  # hours
    known_beforehand: list[str] = field(default_factory=list)


@dataclass
class Draft:
    folder: Folder
    choices: Choices
    cases: CaseTable
    clock: Clock
    attributes: Attributes
    trial: Trial
    case_source: Mapping
    case_rows: pl.DataFrame  # as the standard input
    sources: Sources
    label_tables: list[Mapping]
    candidates: list[Outcome]
    chosen: list[Outcome]

    @property
    def outcomes(self) -> list[Outcome]:
        """The study's tasks. Until one is chosen, the likeliest candidates that the rest of the study would suit."""
        if self.chosen:
            return self.chosen
        suited = [outcome for outcome in self.candidates if outcome.stay_end in (None, self.clock.end)]
        suited = [outcome for outcome in suited if outcome.is_named] or suited
        alike = [outcome for outcome in suited if self._plan_of(outcome) == self._plan_of(suited[0])]
        return alike[:MOST_OFFERED]

    def _plan_of(self, outcome: Outcome) -> tuple[Purpose, float]:
        return self.purpose_of(outcome), self.moment_of(outcome)

    def purpose_of(self, outcome: Outcome) -> Purpose:
        is_phenotype = outcome.is_index_term and not self.choices.known_beforehand
        return self.choices.purpose or ("phenotype" if is_phenotype else "prediction")

    @property
    def predicts(self) -> bool:
        return any(self.purpose_of(outcome) == "prediction" for outcome in self.outcomes)

    @property
    def is_data_late(self) -> bool:
        """Whether little of the dated data precedes index_at."""
        return needs_the_first_day(self.sources.dated("notes", "codes", "measurements"), self.case_rows)

    def moment_of(self, outcome: Outcome) -> float:
        """Hours after index_at. A later moment is sound only if the cases whose outcome came sooner can be told."""
        if self.purpose_of(outcome) == "phenotype":
            return 0
        if self.choices.predict_at is not None:
            return self.choices.predict_at
        return FIRST_DAY if outcome.is_timed and self.is_data_late else 0

    @property
    def moment(self) -> float:
        """The latest of the tasks'."""
        return max(map(self.moment_of, self.outcomes), default=0)

    @property
    def undated_types(self) -> list[str]:
        """The types of note of which no note can be placed before a prediction."""
        notes = [source.dated.rows for source in self.sources.of("notes")]
        if not notes:
            return []
        by_type = pl.concat(notes).group_by(pl.col("note_type").str.to_lowercase(), maintain_order=True)
        return by_type.agg(pl.col("after").count()).filter(after=0)["note_type"].drop_nulls().to_list()

    @property
    def vouched_types(self) -> list[str]:
        """The types of note that the user says are known beforehand."""
        types = {kind for source in self.sources.of("notes") for kind in source.rows["note_type"].drop_nulls().unique()}
        named = {_name(name, self.cases) for name in self.choices.known_beforehand}
        return sorted({kind.lower() for kind in types} & named)

    @property
    def unread_text(self) -> list[str]:
        """What `--known-beforehand` would let a prediction read."""
        notes = self.sources.of("notes")
        if self.vouches_for_all_notes or not notes:
            return []
        if not self.undated_types and not any(source.is_dated for source in notes):
            return ["notes"]
        return [kind for kind in self.undated_types if kind not in self.vouched_types]

    @property
    def vouches_for_all_notes(self) -> bool:
        return "notes" in self.choices.known_beforehand and bool(self.sources.of("notes"))


def draft_study(data: Path, choices: Choices) -> Draft:
    folder = read_folder(data)
    for path, reason in folder.unreadable.items():
        if stem_of(path).lower() in CONTRACTS and "/" not in path:
            raise NotemartError(reason)
    cases, links = find_cases(folder.tables, choices.cases)
    others = [table for table in folder.tables if table not in (cases.table, *cases.parents)]
    row_tables = [
        rows for table in others if table.name not in READ_AS_THEY_ARE if (rows := tie_to_cases(table, cases, links))
    ]
    clock = find_clock(cases.view, [rows.view for rows in row_tables if not task_columns(rows.table)])
    if choices.predict_at and (not clock or choices.purpose == "phenotype"):
        raise NotemartError("--predict-at needs a prediction, and cases that have a time to count from.")

    label_tables, candidates = _given_labels(row_tables, clock)
    candidates += [outcome for outcome in find_outcomes(cases, clock) if outcome.task not in _tasks(candidates)]
    chosen = [chosen_outcome(choice, candidates, cases, clock) for choice in choices.outcomes]
    chosen = list({outcome.task: outcome for outcome in chosen or sure_outcomes(candidates)}.values())
    clock = _ending_with(clock, chosen)

    outcome_columns = {outcome.column for outcome in chosen if outcome.column}
    vouched = [column for name in choices.known_beforehand if (column := cases.view.named(name))]
    if overlap := outcome_columns.intersection(vouched):
        raise NotemartError(f"--known-beforehand: {overlap.pop().name} is the outcome.")
    attributes = find_attributes(cases, clock, vouched, outcome_columns)
    trial = Trial(folder, clock.unit, cases_name_patients=cases.patient is not None)
    compared = [time for outcome in chosen or candidates if outcome.time_columns[1:] for time in outcome.time_columns]
    for time in (*attributes.typed_times, *compared):
        if time.is_time:
            trial.type_as_time(cases.view.table_of(time), cases.view.own_name(time))
    case_source = _case_source(cases, clock, attributes)
    case_rows = trial.read(case_source)

    sources = Sources()
    if texts := _own_texts(cases, vouched, outcome_columns | set(attributes.covariates.values())):
        sources.add(own_text(cases, clock, texts), trial, case_rows)
    for rows in row_tables:
        mappings = [] if task_columns(rows.table) else row_mappings(rows, cases, clock)
        if isinstance(mappings, str):
            sources.unused[rows.table] = mappings
            continue
        for mapping in mappings:
            sources.add(mapping, trial, case_rows)
    if not sources.of("codes") and (codes := own_codes(cases, outcome_columns)):
        sources.add(codes, trial, case_rows)

    draft = Draft(
        folder,
        choices,
        cases,
        clock,
        attributes,
        trial,
        case_source,
        case_rows,
        sources,
        label_tables,
        candidates,
        chosen,
    )
    _refuse_unknown_names(draft)
    return draft


def _tasks(outcomes: list[Outcome]) -> set[str]:
    return {outcome.task for outcome in outcomes}


def _given_labels(row_tables: list[RowTable], clock: Clock) -> tuple[list[Mapping], list[Outcome]]:
    mappings, outcomes = [], []
    for rows in row_tables:
        if (columns := task_columns(rows.table)) and (mapping := given_labels(rows, clock)):
            mappings.append(mapping)
            outcomes += given_outcomes(*columns, "occurred_at" in mapping.columns, clock)
    return mappings, outcomes


def _ending_with(clock: Clock, chosen: list[Outcome]) -> Clock:
    """Of a case's several ends, the study needs that of the stay in which its outcome happens."""
    ends = {outcome.stay_end for outcome in chosen if outcome.stay_end}
    if len(ends) > 1:
        names = " and ".join(sorted(end.name for end in ends))
        raise NotemartError(f"--outcome: these belong to stays with different ends, {names}. Draft a study for each.")
    return Clock(clock.start, ends.pop(), clock.unit, clock.is_unit_stated) if ends else clock


def _case_source(cases: CaseTable, clock: Clock, attributes: Attributes) -> Mapping:
    # A heading that is spelt as a standard column is read as one, unless it is mapped to nothing.
    unfit = {"index_at", "ended_at"} & cases.table.columns.keys() if clock.unit else set()
    columns = dict.fromkeys(unfit, "null") | attributes.columns
    return Mapping("cases", cases.view, columns, kept=[*attributes.covariates.values(), *attributes.unsure])


def _own_texts(cases: CaseTable, vouched: list[Profile], taken: set[Profile]) -> list[Profile]:
    """A list of terms is left out, since it is more often a set of labels than a text."""
    if cases.table.name == "notes" and "text" in cases.table.columns:
        return [cases.table.columns["text"]]
    columns = [column for column in cases.own_columns if column not in taken and column is not cases.patient]
    return [
        column
        for column in columns
        if column.name == "text"
        or (column.is_text and not column.separator)
        or (column in vouched and column.is_wording)
    ]


def _name(given: str, cases: CaseTable) -> str:
    column = cases.view.named(given)
    return column.name if column else given.lower()


def _refuse_unknown_names(draft: Draft) -> None:
    covariates = [column.name for column in draft.attributes.covariates.values()]
    known = [*draft.vouched_types, *covariates, *(["notes"] if draft.vouches_for_all_notes else [])]
    for given in draft.choices.known_beforehand:
        if _name(given, draft.cases) not in known:
            offered = [*draft.undated_types, *(column.name for column in draft.attributes.unsure)]
            raise NotemartError(f"--known-beforehand: '{given}' is no text and no covariate. {nearest(given, offered)}")
