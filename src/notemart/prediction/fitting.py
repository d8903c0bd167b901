"""A model of features and a learner: its grid search, its fit, and the cache keys of both."""

from functools import cached_property, partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from notemart.core.cache import Arrays, Key, fingerprint, mark_used
from notemart.prediction import version_1
from notemart.prediction.design import Design, design_of
from notemart.prediction.features.base import Feature, FeatureContext
from notemart.prediction.grids import Choice, Path, Tunable
from notemart.prediction.learners.base import Learner, constant_scores
from notemart.prediction.merit import least_gain, merit
from notemart.prediction.parts import described
from notemart.prediction.predictors import FittedPredictor
from notemart.prediction.settings import Model
from notemart.prediction.storage import cached_model, cached_model_path
from notemart.prediction.trial import Trial
from notemart.prediction.tuning import TunedVectors, tuned_model, tuning_choices
from notemart.prediction.vectors.base import VectorSource
from notemart.prediction.vectors.choosing import vector_source

# Raise this when a change to the search alters scores. A feature or learner has a version of its own.
ALGORITHM_VERSION = 1

Candidate = dict[str, Choice]  # a choice for each kind of feature, and one for "learner"


class Tried(NamedTuple):
    """A candidate in the inner folds."""

    merit: float
    candidate: Candidate
    scores: np.ndarray  # out of fold
    learners: dict[int, Learner]  # by the inner fold that each left out


class FittedScorer:
    def __init__(self, model: Model, trial: Trial) -> None:
        self.model, self.trial = model, trial
        self.tunables: dict[str, Tunable] = {**model.features, "learner": model.learner}

    def test_scores(self) -> np.ndarray:
        return self._tested["scores"]

    def inner_scores(self) -> np.ndarray:
        return self._searched["scores"]

    def chosen(self) -> dict[str, Any]:
        chosen: dict[str, Any] = {}
        for name, choice in self._best.items():
            grid = self.tunables[name].grid()
            for setting, value in choice.items():
                if len(grid[setting]) > 1:
                    chosen[f"{name}.{setting}"] = str(value) if value == float("inf") else value
        embedders = {choice.get("embedder") for choice in self._best.values()}
        for tuning in sorted(self.trial.catalog.tunings):
            if tuning in embedders:
                chosen |= tuning_choices(tuned_model(tuning, self.trial).model)
        if dropped := self._tested["dropped"].tolist():
            chosen["dropped"] = dropped
        return chosen

    def predictor(self) -> FittedPredictor:
        """It is cached, so that cases which arrive later are scored without a new fit."""
        return cached_model(self.trial.cache, self._model_key, self.fit_on_all)

    def fitted_features(self) -> list[Feature]:
        """Those of the best candidate, fitted on all the training rows."""
        trial = self.trial
        return trial.split_features.fitted(self._features(self._best), trial.outcome.cases, trial.train)

    def fit_on_all(self) -> FittedPredictor:
        trial, features = self.trial, self.fitted_features()
        train = design_of(features, trial.outcome.cases, trial.train)
        learner = self._fitted(self._learner(self._best), train, trial.labels)
        train.forget_products()
        return FittedPredictor(features, learner)

    @cached_property
    def candidates(self) -> list[Candidate]:
        return [candidate for path in self._paths for candidate in path.choices]

    @cached_property
    def _paths(self) -> list[Path]:
        """Each of the learner's paths at each point of the features' grids, as paths of candidates."""
        paths, features = [], self.model.features
        for choices in product(*(settings.choices() for settings in features.values())):
            point = dict(zip(features, choices, strict=True))
            blocks = {feature.block_kind for feature in self._features(point)}
            for path in self.model.learner.paths(blocks, self.trial.outcome.class_count):
                paths.append(Path([point | {"learner": choice} for choice in path.choices], path.start))
        return paths

    @cached_property
    def fit_key(self) -> Key:
        return self._key([self._best])

    @cached_property
    def _model_key(self) -> str:
        return self.trial.cache.migrated("models", self.fit_key, ".skops")

    @cached_property
    def _best(self) -> Candidate:
        if len(self.candidates) == 1:
            return self.candidates[0]
        return self.candidates[int(self._searched["best"])]

    @cached_property
    def _searched(self) -> Arrays:
        cache = self.trial.cache
        key = self._key(self.candidates).within(["inner"], [self.trial.inner_folds, self.model.tune_by])
        return cache.arrays("fits", cache.migrated("fits", key), self._search)

    @cached_property
    def _tested(self) -> Arrays:
        cache = self.trial.cache
        if self.trial.keeps_model:
            mark_used(cached_model_path(cache, self._model_key))
        key = self.fit_key.within(["test"], [self._content(self.trial.test)])
        return cache.arrays("fits", cache.migrated("fits", key), self._test)

    def _search(self) -> Arrays:
        """The best candidate's position, and its out-of-fold scores of the training rows."""
        first, *others = self._paths
        best = self._top_of(first, to_beat=-np.inf)
        for path in others:
            to_beat = best.merit - least_gain(self.model, self.trial, best.merit)  # steadier paths come last
            top = self._top_of(path, to_beat)
            if top.merit > to_beat:
                best = top
        return {"best": np.array(self.candidates.index(best.candidate)), "scores": best.scores}

    def _top_of(self, path: Path, to_beat: float) -> Tried:
        top = path.climb(self._tried, partial(least_gain, self.model, self.trial), to_beat)
        return top._replace(learners={})  # they are large, and other paths cannot start from them

    def _tried(self, candidate: Candidate, neighbour: Tried | None) -> Tried:
        trial, learners = self.trial, {}
        scores = np.empty((len(trial.train), len(trial.outcome.score_classes)))
        for held_out in trial.inner_splits():
            fold = int(trial.inner_folds[held_out][0])
            learner = learners[fold] = self._learner(candidate)
            if neighbour:
                learner.starting_from(neighbour.learners[fold])
            features = self._features(candidate, fold)
            scores[held_out] = self._fit_and_score(features, learner, ~held_out, trial.train[held_out])
        figure = merit(scores, self.model, trial) if len(self.candidates) > 1 else 0.0
        return Tried(figure, candidate, scores, learners)

    def _test(self) -> Arrays:
        trial, cases = self.trial, self.trial.outcome.cases
        if trial.keeps_model:
            predictor = self.predictor()
            scores, fitted = predictor.scores(cases, trial.test), predictor.features
        else:
            features = self._features(self._best)
            scores = self._fit_and_score(
                features, self._learner(self._best), np.ones(len(trial.train), bool), trial.test
            )
            fitted = trial.split_features.fitted(features, cases, trial.train)
        dropped = [name for feature in fitted if (name := feature.dropped_name())]
        return {"scores": scores, "dropped": np.array(dropped, str)}

    def _fit_and_score(
        self, features: list[Feature], learner: Learner, is_used: np.ndarray, scored: np.ndarray
    ) -> np.ndarray:
        trial, labels = self.trial, self.trial.labels[is_used]
        if len(np.unique(labels)) < 2:
            return constant_scores(labels, trial.outcome.class_count, len(scored))
        train, test = trial.split_features.designs(features, trial.outcome.cases, trial.train[is_used], scored)
        return self._fitted(learner, train, labels).scores(test)

    def _learner(self, candidate: Candidate) -> Learner:
        return self.model.learner.learner(candidate["learner"], self.trial.outcome.class_count, self.trial.setup.seed)

    def _fitted(self, learner: Learner, train: Design, labels: np.ndarray) -> Learner:
        self.trial.fits += 1
        return learner.fit(train, labels)

    def _features(self, candidate: Candidate, without_inner_fold: int = 0) -> list[Feature]:
        trial, seed = self.trial, self.trial.setup.seed

        def source(field: str, choice: Choice) -> VectorSource:
            embedder, dimensions = choice["embedder"], choice["dimensions"]
            if embedder in trial.catalog.tunings:
                return TunedVectors(tuned_model(embedder, trial, without_inner_fold).model.key, field, dimensions)
            return vector_source(embedder, field, dimensions, choice["epochs"], trial.outcome.cases, seed)

        context = FeatureContext(trial.outcome.cases, trial.train, seed, trial.min_patients, source)
        features = []
        for kind, settings in self.model.features.items():
            features += settings.features(candidate[kind], context)
        return features

    @cached_property
    def _distinct_features(self) -> list[Feature]:
        features = (feature for path in self._paths for feature in self._features(path.choices[0]))
        return list({fingerprint(described(feature)): feature for feature in features}.values())

    def _content(self, rows: np.ndarray) -> list[np.ndarray]:
        return [feature.content(self.trial.outcome.cases, rows) for feature in self._distinct_features]

    def _key(self, candidates: list[Candidate]) -> Key:
        trial = self.trial
        pairs = [(self._features(candidate), self._learner(candidate)) for candidate in candidates]
        data = [self._content(trial.train), trial.labels]
        if trial.min_patients > 1:
            data.append(trial.patients)
        settings = [described([*features, learner]) for features, learner in pairs]
        return Key(
            current=fingerprint(ALGORITHM_VERSION, settings, *data),
            former=fingerprint(ALGORITHM_VERSION, *version_1.fit_as_in_keys(pairs), *data),
        )
