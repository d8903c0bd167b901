"""Explanations of the models that ran."""

from functools import partial

import polars as pl
import pyarrow as pa

from notemart.explaining.final_fits import final_fits
from notemart.explaining.shap_values import SCHEMA, shap_values
from notemart.explaining.tuned_models import probe_and_export
from notemart.prediction.experiment import Experiment
from notemart.steps.build import Build
from notemart.steps.embeddings import encoder_for


def explained_words(build: Build, experiment: Experiment) -> pa.Table:
    frames = [pl.DataFrame(schema=SCHEMA)]
    for name, task in experiment.runs:
        if settings := build.study.explain.get(name):
            frames.append(shap_values(experiment, name, task, settings, partial(encoder_for, build)))
    return pl.concat(frames).to_arrow()


def described_fits(experiment: Experiment) -> pa.Table:
    return final_fits(experiment).to_arrow()


def probe_answers(build: Build, experiment: Experiment) -> pa.Table:
    return probe_and_export(experiment, build.out / "models").to_arrow()
