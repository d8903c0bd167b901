"""Which of a file's columns are the standard ones. An id of the patient must never be passed over."""

import re
from collections.abc import Collection

import polars as pl
from rapidfuzz.distance import OSA

from notemart.core.errors import NotemartError
from notemart.inputs.findings import NeedsWholeTableError
from notemart.inputs.table import Table, column_name, run_together

# These patterns match a heading whose words are run together.
_ID = r"(?:id|identifier|no|num|nr|nbr|number|key|sk)"
PATIENT_ID = re.compile(
    rf"(?:patient|pat|pt|subject|subj|person|participant|nhs|medicalrecord){_ID}|(?:patient|pat|pt)?mrn{_ID}?|usubjid"
)
MAYBE_PATIENT_ID = re.compile(
    r"patient|subject|person|e?mpi|(?:unique)?pid|mr|urn|medrec|(?:hosp|hospital|chi|chart|unit|unitrecord|ur|mr|medrec)(?:no|number)"
)
# A heading may also be an id if it has one of the first words, and ends in one of the last.
PATIENT_WORDS = {"patient", "pat", "pt", "subject", "person", "member", "beneficiary", "infant", "child", "mrn"}
CASE_WORDS = {"case", "encounter", "enc", "visit", "admission", "hadm", "stay", "episode", "spell", "csn"}
ID_WORDS = {"id", "identifier", "no", "num", "nr", "nbr", "number", "key", "sk", "code", "ref", "icn", "mrn", "csn"}
ID_WORDS |= {"hash", "pseudonym", "token", "guid", "uuid", "name"}


def standard_headings(table: Table, standard: Collection[str]) -> dict[str, str]:
    """Each standard column with the column that spells it, as `patient_id`, `Patient ID` or `PatientID`."""
    found = {}
    for name in standard:
        alike = [column for column in (*table.columns, *table.repeated) if run_together(column) == run_together(name)]
        if name in alike:  # the exact spelling wins
            alike = [name]
        if len(alike) > 1 or set(alike) & table.repeated:
            raise NotemartError(f"{table.file}: several columns are named '{name}'. Rename all but one.")
        if alike:
            found[name] = alike[0]
    return found


def is_plainly_a_patient_id(heading: str) -> bool:
    return bool(PATIENT_ID.fullmatch(run_together(heading)))


def patient_id_candidates(table: Table, taken: Collection[str]) -> list[str]:
    """Columns such as `MRN`; or, if there are none, those that may be one. `taken` columns have other uses."""
    plain = list(filter(is_plainly_a_patient_id, table.columns))
    return plain or _look_alikes(table, taken, PATIENT_WORDS, "patientid")


def case_id_candidates(table: Table, taken: Collection[str]) -> list[str]:
    return _look_alikes(table, taken, CASE_WORDS, "caseid")


def unclear_id(table: Table, name: str, candidates: list[str]) -> NotemartError:
    return NotemartError(
        f"{table.file} has no column {name}, and {' or '.join(candidates)} may be it. Without it, one patient's "
        f"notes could be both learnt from and scored. Say which under `inputs`, as in "
        f"`columns: {{{name}: {candidates[0]}}}`, or `{name}: null` if none is."
    )


def _look_alikes(table: Table, taken: Collection[str], subjects: set[str], spelling: str) -> list[str]:
    """The free columns that may be the id which `spelling` names, and whose loss would matter."""
    return [
        column
        for column in table.columns
        if column not in taken
        and _is_named_like_an_id(table.headings.get(column, column), subjects, spelling)
        and _could_group_rows(table.rows[column], table.is_a_piece)
    ]


def _is_named_like_an_id(heading: str, subjects: set[str], spelling: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).replace("#", " no")
    words, joined = column_name(spaced).split("_"), run_together(heading)
    if subjects & set(words) and words[-1] in ID_WORDS:
        return True
    # Within one word, a short subject such as "pat" would match too much.
    if len(words) == 1 and joined.endswith("id") and any(len(word) > 4 and word in joined for word in subjects):
        return True
    if spelling == "patientid" and MAYBE_PATIENT_ID.fullmatch(joined):
        return True
    return OSA.distance(joined, spelling) == 1


def _could_group_rows(cells: pl.Series, is_a_piece: bool) -> bool:
    """Passing a column over is harmless if its values never repeat, or if they are phrases."""
    values = cells.drop_nulls()
    is_prose = values.dtype == pl.String and 2 * values.str.contains(r"\s\p{Ll}").sum() > len(values)
    repeats = values.is_duplicated().any()
    if is_a_piece and not (repeats or is_prose):
        raise NeedsWholeTableError
    return repeats and not is_prose
