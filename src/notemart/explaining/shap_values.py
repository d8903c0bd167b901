"""SHAP values of words, for any model that reads text. A word is hidden by leaving it out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from notemart.core.cache import Key, fingerprint
from notemart.core.errors import NotemartError
from notemart.core.progress import progress
from notemart.core.scratch import runs_within
from notemart.core.text_store import text_hashes
from notemart.encoders.encoder import Encoder
from notemart.explaining.owen_values import owen_values
from notemart.explaining.settings import Explanation
from notemart.prediction import version_1
from notemart.prediction.cases import Cases
from notemart.prediction.experiment import Experiment
from notemart.prediction.parts import parts_of
from notemart.prediction.predictors import Predictor
from notemart.prediction.scorers import scorer_for
from notemart.prediction.trial import Trial
from notemart.prediction.vectors.pretrained import Pretrained

SCHEMA: dict[str, Any] = dict.fromkeys(("task", "model", "class", "field", "case_id", "token"), pl.String)
SCHEMA |= {"span_start": pl.Int64, "shap_value": pl.Float64, "is_chosen": pl.Boolean}
ALGORITHM_VERSION = 1
WORD = re.compile(r"\w+")
MOST_PLAYERS = 200  # a longer text is explained in runs of words
WORDS_AT_ONCE = 20_000


def shap_values(
    experiment: Experiment, name: str, task: str, settings: Explanation, encoder_for: Callable[[str], Encoder]
) -> pl.DataFrame:
    """A row for each explained case, word and class. `encoder_for` gives an embedder's encoder."""
    trial = experiment.final_trial(task)
    ids = experiment.frame["case_id"]
    chosen = np.flatnonzero(ids.is_in(settings.cases).to_numpy())
    if len(chosen) < len(set(settings.cases)):
        raise NotemartError(f"explain.{name}.cases lists a case that is not in the data.")
    sampled = np.random.default_rng(trial.setup.seed).permutation(trial.train)[: settings.sample]
    explained = np.union1d(chosen, sampled).astype(int).tolist()
    trial = replace(trial, test=np.union1d(trial.train, chosen))
    explainer = _Explainer(name, trial, settings.evaluations, encoder_for)
    wanted = [(row, field) for row in explained for field in trial.catalog.fields_read(name)]
    found = explainer.words(wanted, f"Explaining {name} for {task}")
    rows = [
        (task, name, label, field, ids[row], word[0].lower(), word.start(), value, row in chosen)
        for (row, field), words in zip(wanted, found, strict=True)
        for word, values in words
        for label, value in zip(trial.outcome.score_classes, values.round(8), strict=True)
    ]
    return pl.DataFrame(rows, SCHEMA, orient="row")


class _Text(NamedTuple):
    row: int
    field: str
    words: list[re.Match[str]]
    key: str

    @property
    def players(self) -> np.ndarray:
        """For each word, the player that it is part of."""
        return np.arange(len(self.words)) * min(len(self.words), MOST_PLAYERS) // len(self.words)

    def with_only(self, coalition: np.ndarray) -> str:
        kept = iter(coalition[self.players])
        return WORD.sub(lambda word: word[0] if next(kept) else "", self.words[0].string)


class _Explainer:
    def __init__(self, name: str, trial: Trial, budget: int, encoder_for: Callable[[str], Encoder]) -> None:
        self.trial, self.budget, self.cases = trial, budget, trial.outcome.cases
        self.scorer = scorer_for(trial.catalog.models[name], trial)
        self.encoder = cache(encoder_for)
        # A model is known by its settings and its cached scores, so it is loaded only when there is work.
        self.scores = self.scorer.test_scores().round(6)
        models = trial.catalog.with_members(name)
        training_scores = self.scores[np.isin(trial.test, trial.train)]
        former_models = [version_1.model_as_in_keys(model) for model in models]
        self.key = Key(
            current=fingerprint(ALGORITHM_VERSION, models, training_scores, budget),
            former=fingerprint(ALGORITHM_VERSION, former_models, training_scores, budget),
        )

    @cached_property
    def predictor(self) -> Predictor:
        return self.scorer.predictor()

    def words(self, wanted: Sequence[tuple[int, str]], title: str) -> list[list[tuple[re.Match[str], np.ndarray]]]:
        """For each row and field, its words with their values."""
        store = self.trial.cache
        texts = [self._text(row, field) for row, field in wanted]
        stored = {text.key: store.stored("shap", text.key) if text.words else {"values": np.empty(0)} for text in texts}
        missing = sorted({text.key: text for text in texts if not stored[text.key]}.values(), key=attrgetter("field"))
        with progress(title, len(missing), "texts") as bar:
            for _, of_field in groupby(missing, attrgetter("field")):
                for batch in _in_batches(list(of_field)):
                    for text, values in zip(batch, self._values(batch), strict=True):
                        stored[text.key] = store.arrays("shap", text.key, partial(dict, values=values))
                    bar.update(len(batch))
        return [list(zip(text.words, (stored[text.key] or {})["values"], strict=True)) for text in texts]

    def _text(self, row: int, field: str) -> _Text:
        values = self.cases.text(field)
        text = values.distinct[int(values.index[row])]
        key = self.key.within(after=[text, field, self.scores[self.trial.test == row]])
        return _Text(row, field, list(WORD.finditer(text)), self.trial.cache.migrated("shap", key))

    def _values(self, texts: Sequence[_Text]) -> list[np.ndarray]:
        """The texts are of one field."""

        def scores(coalitions: list[np.ndarray]) -> list[np.ndarray]:
            sizes = list(map(len, coalitions))
            written = [text.with_only(one) for text, its in zip(texts, coalitions, strict=True) for one in its]
            copies = self._rewritten(np.repeat([text.row for text in texts], sizes), texts[0].field, written)
            found = np.nan_to_num(self.predictor.scores(copies, np.arange(len(written))))
            return np.split(found, np.cumsum(sizes)[:-1])

        by_player = owen_values([text.players[-1] + 1 for text in texts], scores, self.budget)
        return [
            (values / np.bincount(text.players)[:, None])[text.players]
            for text, values in zip(texts, by_player, strict=True)
        ]

    def _rewritten(self, rows: np.ndarray, field: str, texts: Sequence[str]) -> Cases:
        """A copy of each of these cases, with another text in the field."""
        hashes = text_hashes(texts).to_list()
        read = {(part.embedder, part.field) for part in parts_of(self.predictor) if isinstance(part, Pretrained)}
        vectors = [
            _embedded(self.encoder(embedder), texts, hashes).with_columns(embedder=pl.lit(embedder))
            for embedder, embedded_field in read
            if embedded_field == field
        ]
        return self.cases.rewritten(rows, field, pl.DataFrame({"text": texts, "text_hash": hashes}), vectors)


def _embedded(encoder: Encoder, texts: Sequence[str], hashes: list[str]) -> pl.DataFrame:
    batches = [
        pl.DataFrame({"text_hash": [hashes[place] for place in batch.positions], "vector": batch.vectors})
        for batch in encoder.encode(texts)
    ]
    return pl.concat(batches).cast({"vector": pl.List(pl.Float32)})


def _in_batches(texts: list[_Text]) -> list[list[_Text]]:
    return [texts[run] for run in runs_within(pl.Series([len(text.words) for text in texts]), WORDS_AT_ONCE)]
