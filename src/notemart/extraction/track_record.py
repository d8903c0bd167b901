"""How often the rules are right on the user's own reports. A merged method trusts them no further than that."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import polars as pl

from notemart.core.text_store import hash_of_text
from notemart.extraction.context import Reference
from notemart.extraction.mentions import Mention
from notemart.extraction.report_types import UNCERTAIN, ReportField
from notemart.extraction.settling import is_same_value

# A record counts for half once it has this many values. Until then the usual trust, or that in all fields, leads.
VALUES_IN_ALL, VALUES_IN_A_FIELD = 20, 4

Tally = Counter[tuple[str, bool]]  # by field, and by whether the value was right


class TrackRecord:
    def __init__(self, rows: pl.DataFrame, references: Sequence[Reference], fields: Mapping[str, ReportField]) -> None:
        """`rows` are the rules'."""
        by_hash = {hash_of_text(reference.text): reference for reference in references}
        self.patient_of = {hash_of_text(text): each.patient_id for each in references for text in each.other_texts}
        self.patient_of |= {text_hash: reference.patient_id for text_hash, reference in by_hash.items()}
        self.by_patient: dict[str, Tally] = defaultdict(Counter)
        stated = rows.filter(pl.col("text_hash").is_in(list(by_hash)), status="stated")
        values = stated.select("text_hash", "field", "value_number", "value_text", "range_low", "range_high")
        for text_hash, name, *value in values.rows():
            reference, found = by_hash[text_hash], Mention(name, None, None, *value)
            if name in reference.values and found.value_text not in (fields[name].default or "", UNCERTAIN):
                self.by_patient[reference.patient_id][name, _is_right(found, reference, fields[name])] += 1
        self.total: Tally = sum(self.by_patient.values(), Counter())

    def trust(self, text_hash: str, field: str, usual: float) -> float:
        """The chance that a value is right. The report's own patient is left out, so scores stay out of fold."""
        own = self.by_patient.get(self.patient_of.get(text_hash, ""))
        tally = self.total - own if own else self.total
        right = sum(count for (_, is_right), count in tally.items() if is_right)
        in_all = (right + VALUES_IN_ALL * usual) / (tally.total() + VALUES_IN_ALL)
        right, wrong = tally[field, True], tally[field, False]
        return min(usual, (right + VALUES_IN_A_FIELD * in_all) / (right + wrong + VALUES_IN_A_FIELD))


def _is_right(found: Mention, reference: Reference, field: ReportField) -> bool:
    true = reference.values[found.field]
    if true is None:
        return False
    known = Mention(found.field, value_text=true) if isinstance(true, str) else Mention(found.field, value_number=true)
    return is_same_value(found, known, field)
