"""Runs every model on every split."""

import json
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
import polars as pl

from notemart.core.errors import counted
from notemart.core.progress import progress, say
from notemart.core.runtime import on_all_cores
from notemart.core.workers import spread
from notemart.prediction.cases import Cases
from notemart.prediction.design import SplitFeatures
from notemart.prediction.folds import Strata
from notemart.prediction.learners.base import constant_scores
from notemart.prediction.outcomes import Outcome
from notemart.prediction.score_rows import SCHEMA, score_rows
from notemart.prediction.scorers import scorer_for, threshold_for
from notemart.prediction.settings import MAJORITY
from notemart.prediction.trial import Setup, Trial

Run = tuple[str, str]  # a model and a task


@dataclass(frozen=True)
class Split:
    """Which cases train and which are scored. Without a fold, it is the final model's."""

    repeat: int
    fold: int | None
    train: np.ndarray
    test: np.ndarray
    is_retraining: bool = False
    tasks: Collection[str] | None = None  # that it is for, unless it is for all


@contextmanager
def quiet_solvers() -> Iterator[None]:
    """Without a penalty, collinear columns send scikit-learn to another solver, and it says so."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*(inner solver|Line search) of Newton.*")
        yield


class Experiment:
    """Models and tasks, ready to run on any splits of the cases."""

    def __init__(self, setup: Setup, runs: Sequence[Run], tables: Mapping[str, pl.DataFrame]) -> None:
        self.setup, self.catalog, self.runs, self.tables = setup, setup.catalog, sorted(runs), tables

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        tasks = self.catalog.tasks
        cases = {task.timeframe: Cases(task.purpose, self.tables, task.predict_at) for task in tasks.values()}
        return {name: Outcome.of(name, task, cases[task.timeframe]) for name, task in tasks.items()}

    @cached_property
    def frame(self) -> pl.DataFrame:
        """The cases in the order of every array of rows."""
        return self.tables["cases"].select("case_id", "patient_id").sort("case_id")

    @cached_property
    def identities(self) -> pl.DataFrame:
        """As `frame`, with whether each patient's id is a real one."""
        return self.tables["cases"].select("case_id", "patient_id", "has_patient_id").sort("case_id")

    @cached_property
    def strata(self) -> Strata:
        return Strata(self.catalog.tasks, self.tables["task_labels"])

    @cached_property
    def patient(self) -> np.ndarray:
        """Each case's position among the strata's patients; -1 where the patient has no label."""
        positions = self.strata.patients.to_frame().with_row_index("position")
        joined = self.frame.join(positions, on="patient_id", how="left", maintain_order="left")
        return joined["position"].cast(pl.Int64).fill_null(-1).to_numpy()

    def for_each_case(self, of_patients: np.ndarray) -> np.ndarray:
        """Each case's patient's value, and 0 where the patient has no label."""
        return np.append(of_patients, 0)[self.patient]

    def cross_validation(self, folds: pl.DataFrame) -> Iterator[Split]:
        for (repeat,), assigned in folds.sort("repeat").group_by("repeat", maintain_order=True):
            in_order = self.frame.join(assigned, on="case_id", how="left", maintain_order="left")
            fold_of = in_order["fold"].fill_null(0).to_numpy()
            has_fold = fold_of > 0
            for fold in np.unique(fold_of[has_fold])[: self.setup.folds.scored].tolist():
                yield Split(repeat, fold, train=has_fold & (fold_of != fold), test=fold_of == fold)

    @property
    def final_split(self) -> Split:
        everyone = np.ones(self.frame.height, bool)
        return Split(1, None, everyone, everyone)

    def final_trial(self, task: str, min_patients: int = 1) -> Trial:
        """The trial in which a model learns from all of the task's labelled cases."""
        outcome, split = self.outcomes[task], self.final_split
        train = np.flatnonzero(~np.isnan(outcome.labels))
        return Trial(
            self.setup,
            SplitFeatures(),
            outcome,
            train=train,
            test=train[:1],
            visible=split.train,
            inner_folds_of_cases=cache(partial(self.inner_folds, split)),
            keeps_model=True,
            min_patients=min_patients,
        )

    def inner_folds(self, split: Split) -> np.ndarray:
        """Each case's inner fold, from 1. Cases that do not train have 0."""
        trains = np.zeros(len(self.strata.patients), bool)
        trains[self.patient[split.train & (self.patient >= 0)]] = True
        seed = [self.setup.seed, split.repeat, split.fold or 0, 1]
        return self.for_each_case(self.strata.deal(self.setup.folds.inner, seed, among=trains))

    def scores(self, folds: pl.DataFrame) -> pl.DataFrame:
        """Out-of-fold scores for labelled cases, and the final model's scores for the rest."""
        splits = [self.final_split, *self.cross_validation(folds)] if self.runs else []
        return pl.concat([pl.DataFrame(schema=SCHEMA), *self.run(splits, "Scoring")])

    def run(self, splits: Sequence[Split], title: str, only: Collection[str] = ()) -> list[pl.DataFrame]:
        """The scores of each split, from every model or only some."""
        runs = [(model, task) for model, task in self.runs if not only or model in only]
        frames, fits = [pl.DataFrame(schema=SCHEMA)] * len(splits), 0
        if not (runs and splits):
            return frames
        views = {outcome.cases for outcome in self.outcomes.values()}
        tuned = [(model, task) for model, task in runs if self.catalog.tunings_read(model)]
        untuned = [run for run in runs if run not in tuned]
        # A tuning takes every core by itself, so those splits run one at a time.
        for group, locally in ((untuned, on_all_cores), (tuned, map)):
            results = spread(self.setup.scheduler, partial(self._run_split, group), splits if group else [], locally)
            with quiet_solvers(), progress(title, len(splits), "splits") as bar:
                for position, (frame, new_fits) in enumerate(results):
                    frames[position] = pl.concat([frames[position], frame])
                    fits += new_fits
                    bar.update()
        fits += sum(model.is_new for cases in views for model in cases.tuned.values())
        say(f"{title}: {counted(fits, 'new fit')}.")
        return frames

    def _run_split(self, runs: list[Run], split: Split) -> tuple[pl.DataFrame, int]:
        """The split's scores, and how many fits they took."""
        inner_folds = cache(partial(self.inner_folds, split))
        features, is_final = SplitFeatures(), split.fold is None
        frames, fits, previous_model = [pl.DataFrame(schema=SCHEMA)], 0, None
        for model, task in runs:
            if split.tasks is not None and task not in split.tasks:
                continue
            outcome = self.outcomes[task]
            is_labelled = ~np.isnan(outcome.labels)
            is_scored = outcome.in_population & ~is_labelled if is_final else is_labelled
            train, test = np.flatnonzero(split.train & is_labelled), np.flatnonzero(split.test & is_scored)
            can_score = len(train) > 0 or (self.catalog.is_fixed(model) and not split.is_retraining)
            if not (can_score and len(test) and self._runs_in(model, split.repeat)):
                continue
            if model != previous_model:
                features.clear_designs()
            trial = Trial(self.setup, features, outcome, train, test, split.train, inner_folds, keeps_model=is_final)
            frames.append(self._scored(model, trial, split))
            fits += trial.fits
            previous_model = model
        features.clear_designs()
        return pl.concat(frames, rechunk=True), fits

    def _runs_in(self, model: str, repeat: int) -> bool:
        most = None if model == MAJORITY else self.catalog.models[model].repeats
        return most is None or repeat <= most

    def _scored(self, model: str, trial: Trial, split: Split) -> pl.DataFrame:
        outcome, threshold, reachable, chosen = trial.outcome, 0.5, None, {}
        if model == MAJORITY:
            weights = trial.sampling.weights if trial.sampling and trial.sampling.weights.any() else None
            scores = constant_scores(trial.labels, outcome.class_count, len(trial.test), weights)
            kind = "rule" if outcome.class_count else "value"
        else:
            scorer = scorer_for(self.catalog.models[model], trial)
            kind = self.catalog.score_kind(model, outcome.name)
            if outcome.class_count == 2:
                threshold, reachable = threshold_for(model, scorer, trial)
            scores, chosen = scorer.test_scores(), scorer.chosen()
        if reachable is not None:
            chosen = chosen | {"reachable": reachable}
        return score_rows(
            outcome,
            trial.test,
            scores,
            threshold,
            model=model,
            repeat=split.repeat,
            fold=split.fold,
            score_kind=kind,
            chosen=json.dumps(chosen),
        )
