"""Features: each is fitted on the training rows alone, and then turns any rows into columns."""

from typing import Any

from notemart.prediction.cases import Cases
from notemart.prediction.features.base import Feature
from notemart.prediction.features.covariates import Covariate, HeightResidual
from notemart.prediction.features.terms import BagOfCodes, TermWeights
from notemart.prediction.features.vectors import CentroidCosines, Pretrained, WholeVectors
from notemart.study.models import Clusters, Covariates, Embedding, TextFeature, Tfidf, Tunable

__all__ = ["Feature", "features_of"]


def features_of(block: Tunable, choice: dict[str, Any], cases: Cases, seed: int) -> list[Feature]:
    """The unfitted features of one block of a model, at one point of its grid."""
    match block:
        case Covariates():
            return [
                HeightResidual()
                if name == "height_residual"
                else Covariate(name, name in block.categorical, name in block.log)
                for name in block.columns
            ]
        case Embedding():
            key = cases.encoder_key(block.embedder)
            sources = [Pretrained(block.embedder, key, field, choice["dimensions"]) for field in block.fields]
            if not isinstance(block, Clusters):
                return [WholeVectors(source) for source in sources]
            groups = [sources] if block.concatenate else [[source] for source in sources]
            return [CentroidCosines(group, choice["k"], block.starts, seed) for group in groups]
        case Tfidf():
            return [TermWeights(field, block.ngrams, block.min_cases, block.sublinear) for field in block.fields]
        case TextFeature():
            return [BagOfCodes(field) for field in block.fields]
    raise TypeError(type(block))
