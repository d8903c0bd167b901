"""Chooses the table that has a row for each case, and joins to it what other tables say about each."""

from dataclasses import dataclass, replace

import polars as pl

from notemart.core.errors import NotemartError, nearest
from notemart.drafting.clock import start_column
from notemart.drafting.links import Link, Links
from notemart.drafting.profiles import MOST, DataTable, Profile
from notemart.drafting.sql import identifier
from notemart.drafting.views import Join, View
from notemart.drafting.vocabulary import Heading
from notemart.inputs.headings import is_plainly_a_patient_id, patient_id_candidates
from notemart.inputs.table import LINE, column_name

MOST_MISRECORDED = 0.05  # of a patient's later cases, the share that may have another sex or date of birth


@dataclass
class CaseTable:
    view: View
    key: Profile | None
    patient: Profile | None
    parents: list[DataTable]  # such as patients and hospitals

    @property
    def table(self) -> DataTable:
        return self.view.table

    @property
    def id_sql(self) -> str:
        """Without a key, an id that stays with its row when others are added or deleted, as its number would not."""
        if self.key:
            return identifier(self.key.name)
        telling = [column for column in self.table.columns.values() if column is self.patient or column.is_text]
        tell_rows_apart = telling and pl.DataFrame([column.cells for column in telling]).is_unique().all()
        columns = ", ".join(identifier(column.name) for column in (telling if tell_rows_apart else self.own_columns))
        content_hash = f"left(md5(to_json(row({columns}))), 16)"
        return f"{content_hash} || '-' || row_number() over (partition by {columns} order by {LINE})"

    @property
    def own_columns(self) -> list[Profile]:
        return list(self.table.columns.values())

    def is_shared(self, column: Profile) -> bool:
        """Whether it describes the case's patient or hospital, and so can date from any of their cases."""
        origin = self.view.origins.get(column)
        return bool(origin and not origin.is_title and origin.join.on[0][0] is not self.key)


def find_cases(tables: list[DataTable], chosen: str | None) -> tuple[CaseTable, Links]:
    """`chosen` is the user's word for which table holds the cases."""
    links = Links(tables)
    if chosen:
        by_name = {name: table for table in tables for name in (column_name(table.path), table.name)}
        if not (table := by_name.get(column_name(chosen))):
            raise NotemartError(f"There is no table '{chosen}'. {nearest(chosen, [table.name for table in tables])}")
    else:
        table = max(tables, key=lambda table: (_likeness_to_cases(table, links), -tables.index(table)))
        if derived := _derived_cases(table, links, tables):
            table, links = derived, Links([derived, *tables])
    return _with_attributes(table, links), links


def task_columns(table: DataTable) -> tuple[Profile, Profile] | None:
    """The columns of the task and of its value, if the table has a row for each label."""
    columns = table.columns.values()
    names = (column for column in columns if not column.is_numeric)  # `long_stay` is a name, though it is no word
    task = next((column for column in names if column.heading.has_only("task", "name")), None)
    value = next((column for column in columns if column.heading.has_only("value", "label") and column != task), None)
    is_labels = task and (task.heading.words == ("task",) or table.heading.has("label"))
    return (task, value) if task and value and is_labels else None


def _likeness_to_cases(table: DataTable, links: Links) -> float:
    if task_columns(table) or table.name == "reference_values":
        return -10
    key, columns = links.own_id(table), table.columns.values()
    subject = table.heading + (key.heading if key else Heading(()))
    children = {link.table for link in links.into(table) if not link.is_one_to_one}
    is_named_for_cases = subject.names_a_case
    # As a list of operations under a table of patients, whatever it is called.
    is_listed_under_patients = (
        key
        and any(_is_of_patients(link) and link.column is not key for link in links.out_of(table))
        and (len(children) > 1 or any(column.is_yes_or_no or column.heading.has("trait") for column in columns))
        and not any(column.heading.has("value", "code") for column in columns)
    )
    signs = [
        (10, table.name == "cases"),
        (4, is_named_for_cases),
        (4, any(task_columns(link.table) for link in links.into(table))),
        (3, is_listed_under_patients),
        (3, (children or is_named_for_cases or is_listed_under_patients) and start_column(View(table)) is not None),
        (2, children),
        (2, any(column.heading.has("label", "bare_label", "death", "event", "after_stay") for column in columns)),
        (2, subject.has("patient")),
        (1, any(column.heading.has("age", "sex", "birth") for column in columns)),
        (1, key),
        (1, any(column.is_text and column.words_per_cell > 5 for column in columns)),
        (0.5, children and links.out_of(table)),
        (0.5, any(column.is_time or column.is_yes_or_no for column in columns)),
    ]
    # The smaller terms settle ties: an admission has more tables under it than the stays within it.
    return sum(weight for weight, sign in signs if sign) + len(children) / len(links.keys) + min(len(columns), 50) / 100


def _derived_cases(table: DataTable, links: Links, tables: list[DataTable]) -> DataTable | None:
    """Where even the likeliest table has several rows a case, the cases are its distinct ids."""
    if (key := links.own_id(table)) and key.heading.names_a_case:
        return None
    repeating = [column for column in table.columns.values() if column.is_id and not column.cells.has_nulls()]
    repeating = [column for column in repeating if not column.is_unique]
    ids = [column for column in repeating if column.heading.names_a_case]
    if table.name in ("notes", "codes", "measurements") and not any(
        task_columns(link.table) for link in links.into(table)
    ):
        ids += [column for column in repeating if column.name == "patient_id"]
    if not ids or table.name == "cases":
        return None
    case_id = ids[0]
    by_case = table.table.rows.group_by(case_id.ids.alias("_case"), maintain_order=True)
    most_values = by_case.agg(pl.exclude(LINE).drop_nulls().n_unique()).max().row(0, named=True)
    kept = [name for name, column in table.columns.items() if most_values[name] == 1 and not column.is_text]
    rows = by_case.agg(pl.col(kept).drop_nulls().first()).drop("_case").with_row_index(LINE)
    selected = [f"any_value({identifier(name)}) as {identifier(name)}" for name in kept if name != case_id.name]
    query = f"select {', '.join([identifier(case_id.name), *selected])} from {identifier(table.name)} group by all"
    name = "case_list" if any(other.name == "cases" for other in tables) else "cases"
    return DataTable(name, table.path, replace(table.table, rows=rows), query=query, derived_from=table)


def _with_attributes(table: DataTable, links: Links) -> CaseTable:
    view, key = View(table), links.own_id(table)
    cases = CaseTable(view, key, _patient(table, key, links), parents=[])
    if not key:  # its ids are made from its lines, which a join would lose
        return cases
    joined = {table, table.derived_from}
    for link in links.out_of(table):
        if link.column is key or link.parent.heading.has("staff") or link.parent is table.derived_from:
            continue
        if label := dictionary_label(link, links):
            view.add(Join.to_parent(link), [label], looked_up_by=link.column)
        elif link.parent not in joined:
            view.add(Join.to_parent(link), _besides(link.parent, link.key.column))
            cases.parents.append(link.parent)
            joined.add(link.parent)
    # Tables with at most one row for each case or patient, such as outcomes and deaths.
    owners = {key: key} | {link.key.column: link.column for link in links.out_of(table) if link.column is cases.patient}
    for owner in (table, *cases.parents):
        for link in links.into(owner):
            is_extension = link.is_one_to_one and link.key.column in owners and not task_columns(link.table)
            if is_extension and link.table not in joined and link.table.name not in ("notes", "codes", "measurements"):
                view.add(Join.to_child(link, owners[link.key.column]), _besides(link.table, link.column))
                joined.add(link.table)
    return cases


def dictionary_label(link: Link, links: Links) -> Profile | None:
    """The column of titles, if the linked table only says what items or codes mean."""
    table, subject = link.parent, link.parent.heading + link.column.heading
    is_of_people_or_places = link.column.heading.has_only("id", "patient", "case", "site", "staff") or any(
        column.heading.has("sex", "birth", "age") or column.heading.has("site") for column in table.columns.values()
    )
    is_dated = any(column.is_time and not column.heading.has("clerical") for column in table.columns.values())
    names_cases = any(other.column.heading.has("case", "patient") for other in links.out_of(table))
    if is_of_people_or_places or is_dated or names_cases or (subject.has("staff") and not subject.has("code")):
        return None
    wordings = [column for column in table.columns.values() if column.is_wording and column is not link.key.column]
    labels = [column for column in wordings if column.distinct > table.height / 3]
    return max(labels, key=lambda column: (column.heading.has("name"), round(column.words_per_cell)), default=None)


def _besides(table: DataTable, key: Profile) -> list[Profile]:
    return [column for column in table.columns.values() if column is not key]


def _patient(table: DataTable, key: Profile | None, links: Links) -> Profile | None:
    """Of several ids for the patient, the one that groups the cases most, since folds must keep a patient together."""
    names = patient_id_candidates(table.table, [])
    named = [table.columns[name] for name in names if not table.columns[name].heading.has("case") or len(names) == 1]
    named += [column for column in table.columns.values() if _is_patient_id(column)]
    linked = [link.column for link in links.out_of(table) if _is_of_patients(link)]
    candidates = [column for column in (*named, *linked) if column.filled > 0.5]
    if not candidates and key and table.heading.has("patient") and not key.heading.has("case"):
        return key
    opening = next(iter(table.columns.values()))
    if not candidates and not key and opening.is_id and opening.distinct > table.height / 30:
        return opening  # as a record's id does, when each of its visits has a row
    return min(
        candidates or _unnamed_patient_ids(table),
        key=lambda column: (column.distinct / column.filled, not is_plainly_a_patient_id(column.name)),
        default=None,
    )


def _unnamed_patient_ids(table: DataTable) -> list[Profile]:
    """Long ids that some cases share, and that hardly ever join cases of two sexes or dates of birth."""
    columns = table.columns.values()
    traits = [column for column in columns if column.is_sex or column.heading.has("sex", "birth")]
    trait = next((column for column in traits if column.distinct > 1), None)
    if not trait:
        return []
    found = []
    for column in columns:
        is_long_id = column.could_be_id and column.share_matching(r"^\S*\d\S{3,}$") >= MOST
        if is_long_id and column not in traits and table.height / 10 <= column.distinct < column.cells.count():
            pairs = pl.DataFrame({"id": column.cells, "trait": trait.cells}).drop_nulls()
            ids = pairs["id"].n_unique()
            if pairs.n_unique() - ids <= MOST_MISRECORDED * (pairs.height - ids):
                found.append(column)
    return found


def _is_patient_id(column: Profile) -> bool:
    return column.is_id and column.heading.has("patient") and column.heading.has_only("patient", "id")


def _is_of_patients(link: Link) -> bool:
    columns = link.parent.columns.values()
    has_traits = any(column.heading.has("sex", "birth") or column.is_sex for column in columns)
    is_staff = (link.parent.heading + link.column.heading).has("staff")
    return (
        not is_staff and (has_traits or link.parent.heading.has_only("patient")) and not link.column.heading.has("case")
    )
