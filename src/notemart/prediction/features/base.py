"""What features share. A study's settings for one kind give unfitted features, which learn from training rows alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

import numpy as np

from notemart.core.registry import Registry
from notemart.core.settings import Name, Some
from notemart.prediction.cases import Cases
from notemart.prediction.grids import Choice, Tunable
from notemart.prediction.parts import Part
from notemart.prediction.value_windows import ValueNeed
from notemart.prediction.vectors.base import VectorSource

if TYPE_CHECKING:  # every command loads the features' settings, and most have no use for SciPy
    from scipy import sparse

SparseMatrix: TypeAlias = "sparse.csr_matrix"
Matrix: TypeAlias = "np.ndarray | SparseMatrix"
BlockKind = Literal["numbers", "terms", "vectors"]


class Feature(Part):
    """Some columns of a model's design matrix."""

    block_kind: ClassVar[BlockKind] = "numbers"  # what its columns are, which decides how they are scaled

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        """Numbers that change whenever what the feature reads of these rows does. They go into cache keys."""
        raise NotImplementedError

    def content_by_row(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        """The same numbers, with a row for each of these cases."""
        return self.content(cases, rows).reshape(len(rows), -1)

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        """Learn from the training rows, if there is anything to learn."""

    def transform(self, cases: Cases, rows: np.ndarray) -> Matrix:
        """A row of numbers for each of these cases."""
        raise NotImplementedError

    def column_names(self) -> list[str]:
        """What each column is, once fitted. Terms and the axes of vectors have no names here."""
        return []

    def dropped_name(self) -> str | None:
        """What to tell the user was left out, if fitting found too little data."""
        return None


@dataclass(frozen=True)
class Needs:
    """What a build must prepare for a feature, by the names that the study gives."""

    fields: Sequence[str] = ()
    reads_codes: bool = False  # of those fields, in place of their words
    embedders: Sequence[str] = ()  # each on each of those fields
    attributes: Sequence[str] = ()
    optional_attributes: Sequence[str] = ()
    categorical_attributes: Sequence[str] = ()
    rules: Sequence[str] = ()
    values: Sequence[ValueNeed] = ()


@dataclass(frozen=True)
class Input:
    """Something that a model reads, in the words of the mart `predictors`."""

    kind: str  # for `text`, `codes` and `rule`, the study's own definition of the name says whether it is dated
    name: str
    transform: str | None = None
    gaps: str | None = None  # what stands in for a missing value
    unit: str | None = None
    time_window: str | None = None
    is_dated: bool = False  # whether a date keeps out what follows the moment of prediction


@dataclass(frozen=True)
class Quantity:
    """A number of each case, for the baseline table."""

    kind: str
    name: str
    unit: str | None
    values: np.ndarray  # NaN where a case has none
    summary: str | None = None  # which of a case's several values it is


@dataclass(frozen=True)
class FeatureContext:
    cases: Cases
    train: np.ndarray  # the rows that the whole trial learns from
    seed: int
    min_patients: int  # that a term, category or cluster must have to be kept
    vector_source: Callable[[str, Choice], VectorSource]  # for a field and a choice of embedder


class FeatureSettings(Tunable):
    kind: ClassVar[str]
    # Where its columns stand in the design. Trees depend on that order, so it never follows the study file's.
    position: ClassVar[int] = 100

    def needs(self) -> Needs:
        raise NotImplementedError

    def features(self, choice: Choice, context: FeatureContext) -> list[Feature]:
        """The unfitted features at one point of the grid."""
        raise NotImplementedError

    def describe(self, embedder_names: Mapping[str, str]) -> str:
        """A phrase for the report's methods."""
        return self.kind.replace("_", " ")

    def inputs(self, cases: Cases, train: np.ndarray) -> list[Input]:
        """Each thing that it reads. A kind that says no more is described by what it needs."""
        needs, transform = self.needs(), self.describe({"default": "the default embedder's"})
        text_kind = "codes" if needs.reads_codes else "text"
        return [
            *(Input("covariate", name, transform) for name in (*needs.attributes, *needs.optional_attributes)),
            *(Input(text_kind, field, transform, gaps="read as empty") for field in needs.fields),
            *(Input("rule", rule, transform) for rule in needs.rules),
        ]

    def quantities(self, cases: Cases, train: np.ndarray) -> Iterable[Quantity]:
        """What the baseline table shows of it, beyond the attributes and text that it needs."""
        return []


class TextFeatureSettings(FeatureSettings):
    shorthand = "fields"

    fields: Some[Name]

    def needs(self) -> Needs:
        return Needs(fields=self.fields)


FEATURES: Registry[type[FeatureSettings]] = Registry("notemart.prediction.features")
