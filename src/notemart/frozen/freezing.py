"""Stores the model of all labelled cases, with what it reads, what it learnt from and how well it did."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from notemart.core.cache import fingerprint
from notemart.core.errors import NotemartError
from notemart.core.files import folder_written_whole, written_whole
from notemart.core.privacy import FEWEST_PATIENTS
from notemart.core.runtime import versions
from notemart.frozen.manifest import MANIFEST, PREDICTOR, RULE_ENGINES, Freeze, Frozen, Reads, patients_file
from notemart.frozen.values_read import values_read
from notemart.prediction.experiment import Experiment
from notemart.prediction.features.values import ValueFeature
from notemart.prediction.parts import parts_of
from notemart.prediction.predictors import ExtractedPredictor, FittedPredictor, Predictor
from notemart.prediction.scorers import scorer_for, threshold_for
from notemart.prediction.storage import save_model
from notemart.prediction.tuning import HeadPredictor, TunedVectors
from notemart.prediction.vectors.pretrained import Pretrained
from notemart.statistics.drift import score_bins
from notemart.text.ngrams import stable_hashes


class FinalModel:
    """A model that was fitted on all of its task's labelled cases, ready to be written as a frozen one."""

    def __init__(
        self, experiment: Experiment, settings: Freeze, numeric_attributes: set[str], masked_terms: dict[str, list[str]]
    ) -> None:
        self.experiment, self.settings = experiment, settings
        catalog, name = experiment.catalog, settings.model
        self.trial = experiment.final_trial(settings.task, FEWEST_PATIENTS if settings.for_another_site else 1)
        self.scorer = scorer_for(catalog.models[name], self.trial)
        self.predictor = self.scorer.predictor()
        _make_portable(self.predictor, settings)
        pretrained = [part for part in parts_of(self.predictor) if isinstance(part, Pretrained)]
        self.reads = Reads(
            fields=catalog.fields_read(name),
            attributes=catalog.attributes_read(name, required_only=True),
            numeric_attributes=sorted(numeric_attributes.intersection(catalog.attributes_read(name))),
            rules=catalog.rules_read(name, settings.task),
            vectors=sorted({(part.embedder, part.field) for part in pretrained}),
            values=values_read(self.predictor, self.trial.outcome.cases, self.trial.train),
        )
        masked_fields = self.reads.fields if catalog.tasks[settings.task].purpose == "phenotype" else []
        self.masked_terms = {field: terms for field, terms in masked_terms.items() if field in masked_fields}

    def write(
        self, folder: Path, definitions: dict[str, dict[str, Any]], accuracy: pl.DataFrame, scores: pl.DataFrame
    ) -> None:
        """`definitions` are the parts of the study that it reads. `accuracy` and `scores` are from its folds."""
        catalog, settings = self.experiment.catalog, self.settings
        seen = self._seen_cases()
        manifest = Frozen(
            task=settings.task,
            score_kind=catalog.score_kind(settings.model, settings.task),
            threshold=self._threshold(),
            reads=self.reads,
            definitions=definitions,
            masked_terms=self.masked_terms,
            scrubs=any(catalog.tunings[tuning].scrub for tuning in catalog.tunings_read(settings.model)),
            for_another_site=settings.for_another_site,
            settings=[
                model.model_dump(mode="json", exclude_unset=True) for model in catalog.with_members(settings.model)
            ],
            training_fingerprint=self._training_fingerprint(),
            training_cases=len(self.trial.train),
            accuracy=accuracy.select("class", "metric", "value", "ci_low", "ci_high", "n").to_dicts(),
            score_bins=_score_bins(scores),
            versions=versions(),
            rule_engines=RULE_ENGINES,
            has_patient_ids=seen["has_patient_id"].all(),
        )
        with written_whole(patients_file(folder)) as staged, staged.open("wb") as file:
            np.save(file, np.unique(stable_hashes(seen.filter("has_patient_id")["patient_id"])))
        tuned_keys = {part.key for part in parts_of(self.predictor) if isinstance(part, HeadPredictor | TunedVectors)}
        with folder_written_whole(folder) as staged:
            save_model(self.predictor, staged / PREDICTOR)
            for key in tuned_keys:
                shutil.copytree(self.trial.outcome.cases.tuned[key].saved(), staged / "tuned" / key)
            (staged / MANIFEST).write_text(manifest.model_dump_json(indent=2, exclude={"folder"}), encoding="utf-8")

    def _threshold(self) -> float | None:
        if self.trial.outcome.class_count != 2:
            return None
        threshold = threshold_for(self.settings.model, self.scorer, self.trial).at
        return threshold if np.isfinite(threshold) else None

    def _seen_cases(self) -> pl.DataFrame:
        """A tuning also learns from cases that are labelled only in other tasks."""
        if self.experiment.catalog.tunings_read(self.settings.model):
            return self.experiment.identities.filter(self.trial.outcome.cases.is_labelled())
        return self.experiment.identities[self.trial.train]

    def _training_fingerprint(self) -> str:
        cases, rows = self.trial.outcome.cases, self.trial.train
        columns = [*map(cases.text, self.reads.fields), *map(cases.attribute, self.reads.attributes)]
        flags = [cases.meets(rule)[rows] for rule in self.reads.rules]
        values = [part.content(cases, rows) for part in parts_of(self.predictor) if isinstance(part, ValueFeature)]
        return fingerprint([column.content(rows) for column in columns], flags + values, self.trial.labels)


def _make_portable(predictor: Predictor, settings: Freeze) -> None:
    """Drops the training rows that it can do without, and refuses what cannot be frozen."""
    for part in list(parts_of(predictor)):
        if isinstance(part, ExtractedPredictor):
            raise NotemartError(
                f"{settings.model} reads an extractor, which is not frozen. Export the student instead."
            )
        if isinstance(part, FittedPredictor):
            part.estimator = part.estimator.without_training_rows()
    if settings.for_another_site and any(part.remembers_training_data for part in parts_of(predictor)):
        raise NotemartError(
            f"{settings.model} cannot be frozen for another site: kernel SVMs, learnt embedders and tuned models "
            "hold rare words or whole training rows. Use TF-IDF or a pretrained embedder, with another learner."
        )


def _score_bins(scores: pl.DataFrame) -> list[dict[str, Any]]:
    bins = []
    for (label,), of_class in scores.sort("class", "patient_id", "score", "weight").group_by(
        "class", maintain_order=True
    ):
        patient = of_class["patient_id"].rank("dense").to_numpy() - 1
        of_population = score_bins(of_class["score"].to_numpy(), patient, of_class["weight"].to_numpy())
        bins += [{"class": label} | row for row in of_population]
    return bins
