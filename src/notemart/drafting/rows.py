"""Ties the other tables to the cases, with the titles that dictionaries give their codes."""

from dataclasses import dataclass

from notemart.drafting.case_table import CaseTable, dictionary_label
from notemart.drafting.links import Link, Links
from notemart.drafting.profiles import DataTable, Profile
from notemart.drafting.sql import identifier
from notemart.drafting.views import Join, View


@dataclass
class RowTable:
    """A table whose rows belong to cases, or to their patients."""

    view: View
    case: Profile | None
    patient: Profile | None
    key: Profile | None
    titles: dict[Profile, Profile]  # each column of codes or item ids, with what a dictionary calls them

    @property
    def table(self) -> DataTable:
        return self.view.table

    @property
    def owners(self) -> list[Profile]:
        return [column for column in (self.case, self.patient) if column]

    @property
    def owner_columns(self) -> dict[str, str]:
        owners = {"case_id": self.case, "patient_id": self.patient}
        return {target: identifier(column.name) for target, column in owners.items() if column}

    @property
    def free(self) -> list[Profile]:
        """The columns that may hold its content."""
        return [column for column in self.view if column not in (self.case, self.patient) and column.filled]


def tie_to_cases(table: DataTable, cases: CaseTable, links: Links) -> RowTable | None:
    view = View(table)
    case, patient = _owners(table, cases, links)
    if not case:
        # As a note's lines name the note, which names the case.
        for link in links.out_of(table):
            if link.parent not in cases.parents and any(owners := _owners(link.parent, cases, links)):
                if owners[0] or not patient:
                    case, patient = _through(view, link, owners, links)
                break
    if not (case or patient):
        return None
    if case and not case.cells.has_nulls():
        patient = None
    titles: dict[Profile, Profile] = {}
    for link in links.out_of(table):
        if link.column not in (case, patient, *titles) and (label := dictionary_label(link, links)):
            extras = [column for column in link.parent.columns.values() if column.heading.has_only("unit", "name")]
            units = [column for column in extras if column.heading.has("unit") and column is not label]
            titles[link.column], *_ = view.add(Join.to_parent(link), [label, *units], looked_up_by=link.column)
            # A row can name its diagnosis by an id, of which only the dictionary has the code.
            codes = [column for column in link.parent.columns.values() if column.is_icd]
            if codes and not any(column.is_icd for column in view):
                (code,) = view.add(Join.to_parent(link), codes[:1])
                titles[code] = titles[link.column]
    return RowTable(view, case, patient, links.own_id(table), titles)


def _owners(table: DataTable, cases: CaseTable, links: Links) -> tuple[Profile | None, Profile | None]:
    """The table's columns that name a case and a patient."""
    if table is cases.table.derived_from and cases.key:
        return table.columns[cases.key.name], None
    to_cases = [link for link in links.out_of(table) if link.parent is cases.table]
    case = next((link.column for link in to_cases if link.key.column is cases.key), None)
    if not cases.patient:
        return case, None
    # The key of the table of patients, or the cases' own column if each patient has one case.
    keys = [cases.patient, *(link.key.column for link in links.out_of(cases.table) if link.column is cases.patient)]
    patient = next((link.column for link in links.out_of(table) if link.key.column in keys), None)
    namesake = table.columns.get(cases.patient.name)
    if not patient and namesake and namesake.ids.is_in(cases.patient.ids.implode()).any():
        patient = namesake
    return case, None if patient is case else patient


def _through(
    view: View, link: Link, owners: tuple[Profile | None, Profile | None], links: Links
) -> list[Profile | None]:
    """Adds the linked table's ids, times and types to the view, and gives its case and patient."""
    columns = link.parent.columns.values()
    # An order's times and type are those of its results. A stay's are not those of its dated notes.
    is_a_stay = link.key.column.heading.names_a_case or len({other.table for other in links.into(link.parent)}) > 1
    wanted = [column for column in columns if column in owners]
    if not (is_a_stay and any(column.is_time for column in view)):
        wanted += [column for column in columns if column.is_time or column.heading.has("kind", "offset")]
    added = dict(zip(wanted, view.add(Join.to_parent(link), wanted), strict=True))
    return [added[owner] if owner else None for owner in owners]
