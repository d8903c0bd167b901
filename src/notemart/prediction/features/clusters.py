"""A text's cosines to the centroids of clusters of the training texts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field, PositiveInt

from notemart.core.settings import Some
from notemart.prediction.cases import Cases, patients_in
from notemart.prediction.features.base import FEATURES, Feature, FeatureContext
from notemart.prediction.features.embedding import Embedding
from notemart.prediction.grids import Choice
from notemart.prediction.vectors.base import VectorSource, distinct_points
from notemart.statistics.kmeans import kmeans, memberships


@FEATURES.register
class Clusters(Embedding):
    kind = "clusters"
    position = 3

    k: Some[Annotated[int, Field(ge=2)]] = [10]
    starts: PositiveInt = 10
    concatenate: bool = False

    def grid(self) -> dict[str, list[Any]]:
        return {**super().grid(), "k": self.k}

    def features(self, choice: Choice, context: FeatureContext) -> list[Feature]:
        sources = [context.vector_source(field, choice) for field in self.fields]
        groups = [sources] if self.concatenate else [[source] for source in sources]
        return [
            CentroidCosines(group, choice["k"], self.starts, context.seed, context.min_patients) for group in groups
        ]

    def describe(self, embedder_names: Mapping[str, str]) -> str:
        return f"clusters of {super().describe(embedder_names)}"


@dataclass
class CentroidCosines(Feature):
    kind = "centroid_cosines"
    block_kind = "vectors"

    sources: list[VectorSource]
    k: int
    starts: int
    seed: int
    min_patients: int = 1

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return np.stack([source.values(cases).content(rows) for source in self.sources])

    def content_by_row(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return self.content(cases, rows).T

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        for source in self.sources:
            source.fit(cases, rows)
        points, point_of = distinct_points(self.sources, cases, rows)
        has_text = np.asarray(points.any(axis=1))
        self.centroids = points[:0]
        if has_text.any():
            weights, spherical = np.bincount(point_of)[has_text], self.sources[0].spherical
            self.centroids = kmeans(
                points[has_text], weights, self.k, starts=self.starts, spherical=spherical, seed=self.seed
            )
        if self.min_patients > 1 and has_text.any():
            # A small cluster's centroid is all but one patient's text.
            nearest = memberships(points, self.centroids, spherical).argmax(axis=1)
            placed = has_text[point_of]
            sizes = patients_in(nearest[point_of][placed], cases.patients()[rows][placed], len(self.centroids))
            self.centroids = self.centroids[sizes >= self.min_patients]

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        points, point_of = distinct_points(self.sources, cases, rows)
        return memberships(points, self.centroids, self.sources[0].spherical)[point_of]
