"""Rules that find cases by their codes or words."""

import json
import re
from functools import cache
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, Field, FiniteFloat, PositiveInt, model_validator

from notemart.core.errors import NotemartError
from notemart.core.project import shipped_rows
from notemart.core.settings import CodeSystem, Many, Name, Settings, Some, fault, flattened
from notemart.core.timeframes import WHOLE_RECORD, Timeframe
from notemart.inputs.icd import ICD_9_DIGITS
from notemart.text.cues import Assertion, CueChanges

EVIDENCE_LENGTH = 200
# These tell of no new event, even in a note that follows index_at.
NOT_NEW: list[Assertion] = ["historical", "resolved", "indication"]

CodeSet = Annotated[dict[CodeSystem, Some[str]], Field(min_length=1)]


class CodePattern(NamedTuple):
    """The codes from `first` to `last`, without dots or spaces. Unless it is exact, their subcodes too."""

    first: str
    last: str
    is_exact: bool
    only_before_index: bool

    @classmethod
    def parse(cls, text: str, system: str) -> "CodePattern":
        # A hyphen or a final X can be part of a local code, but never of an ICD code.
        is_icd = system.startswith("icd")
        codes, suffix_count = re.subn(r"\s+BEFORE\s+INDEX_AT$", "", text.strip().upper())
        range_mark = r"\s+TO\s+|[-–](?=\s*\w)" if is_icd else r"\s+TO\s+"
        wildcard = r"([*%]|\.X+|\.?-)\s*$" if is_icd else r"[*%]\s*$"
        valid_code = r"[A-Z0-9]+" if is_icd else r"[^*%]+"

        ends = [_with_leading_zeros(end, system) for end in re.split(range_mark, codes)]
        stems = [re.sub(wildcard, "", end) for end in ends]
        plain_codes = [re.sub(r"[\s.]", "", stem) for stem in stems]
        if len(ends) > 2 or not all(re.fullmatch(valid_code, code) for code in plain_codes):
            raise ValueError(f"'{text}' is not a code, a prefix such as N17*, or a range such as J12-J18.")
        first, last = plain_codes[0], plain_codes[-1]
        if first[: len(last)] > last:
            raise ValueError(f"the range '{text}' ends before it starts.")
        return cls(first, last, is_exact=len(ends) == 1 and stems == ends, only_before_index=suffix_count > 0)


def _with_leading_zeros(code: str, system: str) -> str:
    """In ICD-9, 38.9 is 038.9."""
    if system not in ICD_9_DIGITS:
        return code
    return re.sub(r"^\s*(\d+)(?=\.)", lambda stem: stem[1].zfill(ICD_9_DIGITS[system][0]), code)


@cache
def shipped_code_sets() -> dict[str, CodeSet]:
    sets: dict[str, CodeSet] = {}
    for row in shipped_rows("rules/code_sets.csv"):
        sets.setdefault(row["code_set"], {}).setdefault(row["code_system"], []).append(row["pattern"])
    return sets


def _has_words(term: str) -> str:
    if not re.match(r"[^\W_]", term) or term.endswith("..."):
        raise fault(f"'{term}' must start and end with a word.")
    return term


def list_warnings(terms: Any) -> list[str]:
    """What to tell the user about each term that looks like a list. Marks within a term only separate its words."""
    warnings = []
    for term in flattened(terms):
        if isinstance(term, str) and len(parts := split_list(term)) > 1:
            as_list, as_phrase = json.dumps(parts, ensure_ascii=False), " ".join(parts)
            warnings.append(
                f"'{term}' is one phrase, and no list. For several terms, write {as_list}. "
                f"For one phrase, write '{as_phrase}'."
            )
    return warnings


def require_single_terms(terms: Any) -> None:
    if warnings := list_warnings(terms):
        raise NotemartError(warnings[0])


def split_list(text: str) -> list[str]:
    """The terms of "chf, hf" or "chf|hf". A comma between digits, as in "1,25-dihydroxy", separates none."""
    parts = re.split(r"[;|]|(?<!\d),|,(?!\d)", text)
    return [part.strip() for part in parts if part.strip()]


Term = Annotated[str, AfterValidator(_has_words)]
TERM_LIST_KEYS = ("terms", "implied_by", "unless")
# All that a text's mentions depend on.
FINDING_KEYS = (*TERM_LIST_KEYS, "fuzzy", "ignoring", "cues", "any_language")
TERM_KEYS = (*FINDING_KEYS, "field")


class Rule(Settings):
    shorthand = "any"

    any: Many[Name] = []
    all: Many[Name] = []
    none: Many[Name] = []
    min_count: PositiveInt = 1
    separate_dates: bool = False
    from_day: FiniteFloat | None = None
    to_day: FiniteFloat | None = None
    undated_counts: bool = False  # as inside the window
    known_beforehand: bool = False

    terms: Many[Term] = []
    implied_by: Many[Term] = []
    unless: Many[Term] = []
    field: Name = "text"
    fuzzy: bool = False
    any_language: bool = False  # it also reads notes that are not in English
    ignoring: Many[Assertion] = ["negated", "uncertain", "planned", "hypothetical", "other_person"]
    cues: CueChanges = {}

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if bool(self.code_sets) == bool(self.terms):
            raise fault("name code sets under any, all or none, or else `terms`. A cascade joins the two kinds.")
        for key in self.model_fields_set - {"min_count"}:
            if (key in TERM_KEYS) != bool(self.terms):
                raise fault(f"applies only to a rule of {'codes' if self.terms else 'terms'}.", key)
        if self.from_day is not None and self.to_day is not None and self.from_day > self.to_day:
            raise fault("is before from_day.", "to_day")
        return self

    def timeframe_as_exclusion(self, predict_at: float) -> Timeframe:
        """How it reads when it excludes cases from a prediction: up to the moment, unless its days ask for more."""
        if self.terms:
            return Timeframe("prediction", predict_at)
        if self.to_day is not None:
            # A window that ends by index_at asks for the history, which is shorter for an earlier prediction.
            holds_as_stated = self.to_day > 0 or predict_at >= 0
        else:
            holds_as_stated = self.from_day is not None and 24 * self.from_day >= max(predict_at, 0)
        return WHOLE_RECORD if holds_as_stated else Timeframe("exclusion", predict_at)

    @property
    def wanted_terms(self) -> list[str]:
        return [*self.terms, *self.implied_by]

    @property
    def fields(self) -> list[str]:
        return [self.field] if self.terms else []

    @property
    def code_sets(self) -> list[str]:
        return [*self.any, *self.all, *self.none]
