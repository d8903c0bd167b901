"""Which part of a case's record is read."""

from typing import NamedTuple

from notemart.core.durations import in_words
from notemart.core.settings import RulePurpose


class Timeframe(NamedTuple):
    """A purpose with its moment of prediction."""

    purpose: RulePurpose
    predict_at: float = 0  # hours after index_at

    @property
    def name(self) -> str:
        """Its key in tables. That is one column, so that no join can match the purpose and forget the moment."""
        return f"{self.purpose} {float(self.predict_at):+} h" if self.predict_at else self.purpose

    @property
    def moment(self) -> str:
        """Such as `index_at` or `24 hours after index_at`."""
        if not self.predict_at:
            return "index_at"
        return f"{in_words(self.predict_at)} {'after' if self.predict_at > 0 else 'before'} index_at"


WHOLE_RECORD = Timeframe("phenotype")
AFTER_INDEX = Timeframe("outcome")
