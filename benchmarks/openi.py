"""The openi study: each model's F1, and how many flipped labels reach the top of the review queue.

Usage: python benchmarks/openi.py DATA [--with multitask], where DATA holds the folder openi.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from builds import build, mart
from timing import timed

FLIPPED = """
include: openi
folds: {repeats: 1}
inputs: {labels: [flipped]}
"""


def with_flips(labels: pl.DataFrame, balanced: bool) -> pl.DataFrame:
    """5% of all labels at random, or in each task 5% of the positives' number in each direction."""
    drawn = labels.with_columns(draw=np.random.default_rng(0).random(labels.height))
    count = ((pl.col("label") == "1").sum().over("task") * 0.05).round()
    is_flipped = pl.col("draw").rank().over("task", "label") <= count if balanced else pl.col("draw") < 0.05
    return drawn.with_columns(is_flipped=is_flipped).with_columns(value=(pl.col("label") == "1") ^ pl.col("is_flipped"))


def main(data: Path, scratch: Path) -> None:
    print(f"cold build: {timed(lambda: build('openi', data, scratch / 'real', *sys.argv[2:]))[0]:.0f} s")
    f1 = mart(scratch / "real", "model_metrics").filter(pl.col("metric").is_in(["f1", "f1_weighted"]))
    print(f1.pivot("metric", index="model", values="value", aggregate_function="mean"), flush=True)
    labels = mart(scratch / "real", "predictions").filter(model="majority").select("case_id", "task", "label")
    shutil.copy(data / "indiana_reports.csv", scratch)
    (scratch / "flips.yml").write_text(FLIPPED)
    shutil.copytree(scratch / "real/cache/v1/vectors", scratch / "flips/cache/v1/vectors")
    for balanced in (False, True):
        flipped = with_flips(labels, balanced)
        flipped.write_csv(scratch / "flipped.csv")
        build(scratch / "flips.yml", scratch, scratch / "flips")
        flips = flipped.filter("is_flipped")
        top = mart(scratch / "flips", "label_review_queue").filter(pl.col("rank") <= flips.height)
        found = flips.join(top.select("case_id", "task", "rank"), on=["case_id", "task"], how="left")
        print(f"balanced={balanced}: {found['rank'].count() / flips.height:.3f} of {flips.height} flips")
        print(found.group_by(true_label="label").agg(pl.len(), found=pl.col("rank").is_not_null().mean()), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]) / "openi", Path(folder))
