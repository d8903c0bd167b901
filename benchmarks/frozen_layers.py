"""An epoch of the multi-task recipe on Open-i with the frozen layers' output cached, beside one that runs them.

Usage: python benchmarks/frozen_layers.py DATA, where DATA holds the folder openi.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from timing import peak_gigabytes, timed

from notemart.finetuning.recipes import tune
from notemart.finetuning.tuned import TrainingSet
from notemart.pretrained.hub import resolve_model
from notemart.study.loading import load_study

TERMS = ["Opacity", "Cardiomegaly", "Pleural Effusion"]
PEER = "running the layers at every step"

reports = pl.read_csv(Path(sys.argv[1]) / "openi/indiana_reports.csv").drop_nulls(["findings", "impression"])
texts = (reports["findings"] + " " + reports["impression"]).to_list()
labels = np.column_stack([reports["Problems"].str.contains(term) for term in TERMS]).astype(float)
training_set = TrainingSet(texts, labels, np.zeros(len(texts), bool), dict.fromkeys(TERMS, 2))
settings = load_study("openi").tunings["multitask"].model_copy(update={"epochs": 1})
source, kept, scores = resolve_model(settings.model, None), {}, {}
for name, states in (("filling the cache", kept), ("cached", kept), (PEER, None)):
    seconds, (network, _) = timed(lambda states=states: tune(source, settings, training_set, 0, "epoch", states))
    scores[name] = np.hstack([network.read(texts[:200])[term] for term in TERMS])
    print(f"{name}: {seconds:.1f} s for {len(texts):,} reports")
print(f"largest difference in a score: {np.abs(scores['cached'] - scores[PEER]).max():.1e}")
print(f"peak memory: {peak_gigabytes():.2f} GB")
