"""A text's vector as it is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import NonNegativeInt, PositiveInt

from notemart.core.errors import listed
from notemart.core.settings import Name, Some
from notemart.prediction.cases import Cases
from notemart.prediction.features.base import FEATURES, Feature, FeatureContext, Needs, TextFeatureSettings
from notemart.prediction.grids import Choice
from notemart.prediction.vectors.base import VectorSource, distinct_points


@FEATURES.register
class Embedding(TextFeatureSettings):
    kind = "embedding"
    position = 2

    embedder: Some[Name] = ["default"]
    dimensions: Some[NonNegativeInt] = [0]  # 0 keeps the whole vector
    epochs: Some[PositiveInt] = [40]  # for embedders that learn

    def needs(self) -> Needs:
        return Needs(fields=self.fields, embedders=self.embedder, reads_codes="bag_of_codes" in self.embedder)

    def grid(self) -> dict[str, list[Any]]:
        return {"embedder": self.embedder, "dimensions": self.dimensions, "epochs": self.epochs}

    def features(self, choice: Choice, context: FeatureContext) -> list[Feature]:
        return [WholeVectors(context.vector_source(field, choice)) for field in self.fields]

    def describe(self, embedder_names: Mapping[str, str]) -> str:
        names = [embedder_names.get(name, name.replace("_", " ")) for name in self.embedder]
        return f"{listed(names)} vectors"


@dataclass
class WholeVectors(Feature):
    kind = "whole_vectors"
    block_kind = "vectors"

    source: VectorSource

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return self.source.values(cases).content(rows)

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        self.source.fit(cases, rows)

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        points, point_of = distinct_points([self.source], cases, rows)
        return points[point_of]
