"""Tuned models in the cross-validation, and their two ways of scoring: as an embedder, and by their own head."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from notemart.core.cache import fingerprint
from notemart.core.errors import NotemartError
from notemart.core.vectors import shortened
from notemart.finetuning.tuned import VECTORS, TunedModel
from notemart.prediction.cases import Cases, Values
from notemart.prediction.predictors import Predictor
from notemart.prediction.training_sets import training_set_of_cases, training_set_of_pairs
from notemart.prediction.trial import Trial
from notemart.prediction.vectors.base import VectorSource
from notemart.pretrained.hub import resolve_model

FEWEST_OF_A_CLASS = 5


class Tuned(NamedTuple):
    model: TunedModel
    validation_rows: np.ndarray


def tuned_model(name: str, trial: Trial, without_inner_fold: int = 0) -> Tuned:
    """The tuning for a trial. Tasks that would train alike share one."""
    tasks = trial.catalog.head_tasks(name, trial.outcome.name)
    visible = trial.visible
    if without_inner_fold:
        visible = visible & (trial.inner_folds_of_cases() != without_inner_fold)
    learns_from_pairs = bool(trial.catalog.tunings[name].pairs)
    keeps_weights = learns_from_pairs or (trial.keeps_model and not without_inner_fold)
    split = None if learns_from_pairs else (fingerprint(visible), trial.keeps_model)
    return trial.outcome.cases.once(
        ("tuned", name, *tasks, split), lambda: _prepared(name, trial, tasks, visible, keeps_weights)
    )


def _prepared(name: str, trial: Trial, tasks: list[str], visible: np.ndarray, keeps_weights: bool) -> Tuned:
    setup, cases, settings = trial.setup, trial.outcome.cases, trial.catalog.tunings[name]
    scrub = setup.scrubber() if settings.scrub else None
    source = cases.once(("source", name), lambda: resolve_model(settings.model, settings.revision))
    if settings.pairs:
        training_set, validation_rows = training_set_of_pairs(setup, settings, cases), np.empty(0, int)
    else:
        training_set, validation_rows = training_set_of_cases(setup, settings, cases, tasks, visible)
    if not (training_set.texts or tasks or settings.heads == "none"):
        raise NotemartError(
            f"The tuning '{name}' has no labels to learn for '{trial.outcome.name}', since none of its `tasks` has the "
            "same `purpose` and `predict_at`."
        )
    if not training_set.texts:
        raise NotemartError(f"The tuning '{name}' has no text to learn from in the field {settings.field}.")
    if scrub:
        for texts in (training_set.texts, training_set.partners):
            texts[:] = [scrub(text) for text in texts]
    fields = {settings.field, *trial.catalog.fields_embedded_by(name)}
    model = TunedModel(
        name,
        settings,
        source,
        training_set,
        setup.cache,
        seed=setup.seed,
        possible_texts=None if keeps_weights else _labelled_texts(cases, fields),
        scrub=scrub,
        kept_states=cases.once(("frozen states", source.identity), dict),
    )
    cases.tuned[model.key] = model
    return Tuned(model, validation_rows)


def _labelled_texts(cases: Cases, fields: set[str]) -> pl.Series:
    """Every text that a fold's model can be asked about."""
    is_labelled = cases.is_labelled()
    columns = [cases.text(field) for field in fields]
    return pl.concat(column.distinct.gather(column.index[is_labelled]) for column in columns).unique().sort()


def _output(cases: Cases, key: str, field: str, distinct: np.ndarray, output: str) -> np.ndarray:
    """A tuned model's vectors, or one head's scores, for some of a field's distinct texts."""
    texts = cases.text(field).distinct.gather(distinct)
    return cases.tuned[key].read(texts, remember=not cases.is_invented)[output]


@dataclass
class TunedVectors(VectorSource):
    """A tuned model as an embedder. It is tuned when its vectors are first missing from the cache."""

    kind = "tuned_vectors"
    remembers_training_data = True

    key: str  # stands for all that it learnt from
    field: str
    dimensions: int

    def values(self, cases: Cases) -> Values:
        return cases.text(self.field)

    def vectors(self, cases: Cases, distinct: np.ndarray) -> np.ndarray:
        vectors = shortened(_output(cases, self.key, self.field, distinct, VECTORS), self.dimensions)
        has_text = distinct > 0
        return vectors * has_text[:, None]


@dataclass
class HeadPredictor(Predictor):
    kind = "tuned_head"
    remembers_training_data = True

    key: str
    field: str
    task: str

    def scores(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        distinct, position = np.unique(cases.text(self.field).index[rows], return_inverse=True)
        return _output(cases, self.key, self.field, distinct, self.task)[position]

    def content_by_row(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return cases.text(self.field).content(rows)[:, None]


class HeadScorer:
    """A tuned model's own head."""

    def __init__(self, name: str, trial: Trial, is_member: bool) -> None:
        self.trial, self.is_member = trial, is_member
        self.model, self.validation_rows = tuned_model(name, trial)

    def predictor(self) -> HeadPredictor:
        return self._head(self.model)

    def test_scores(self) -> np.ndarray:
        return self.predictor().scores(self.trial.outcome.cases, self.trial.test)

    def inner_scores(self) -> np.ndarray:
        """Each inner fold costs a tuning. The validation cases stand in where they are enough for a threshold."""
        trial = self.trial
        is_validation = np.isin(trial.train, self.validation_rows)
        rarest_class = min((trial.labels[is_validation] == label).sum() for label in (0, 1))
        if self.is_member or rarest_class < FEWEST_OF_A_CLASS:
            folds = np.unique(trial.inner_folds).tolist()
            models = [(trial.inner_folds == fold, tuned_model(self.model.name, trial, fold).model) for fold in folds]
        else:
            models = [(is_validation, self.model)]
        scores = np.full((len(trial.train), len(trial.outcome.score_classes)), np.nan)
        for held_out, model in models:
            scores[held_out] = self._head(model).scores(trial.outcome.cases, trial.train[held_out])
        return scores

    def chosen(self) -> dict[str, Any]:
        return tuning_choices(self.model)

    def _head(self, model: TunedModel) -> HeadPredictor:
        return HeadPredictor(model.key, model.settings.field, self.trial.outcome.name)


def tuning_choices(model: TunedModel) -> dict[str, Any]:
    record = model.record()
    chosen: dict[str, Any] = {}
    if len(record["losses"]):
        chosen[f"{model.name}.epochs"] = int(record["losses"].argmin()) + 1
    if record["has_new_head"]:
        chosen["new_language_head"] = model.name
    return chosen
