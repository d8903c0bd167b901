"""Validation samples of 200 charts on Open-i's 11 tasks, with its indexers' labels standing in for the reviewer.

Usage: python benchmarks/chart_review.py DATA [--draws N] [--out DIR], where DATA holds the folder openi.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.builds import build, mart
from benchmarks.simulations._reviews import FIGURES, covers, reviewed, true_figures
from notemart.review.drawing import drawn_cases
from notemart.review.expected_widths import expected_widths
from notemart.review.strata import flagged_cases
from notemart.runner.warehouse import last_good
from notemart.steps.built_study import read_built_study
from notemart.steps.sampling import plan_sample

SIZE = 200
RANDOM_SAMPLES = 100_000
# No model learns, so no label can reach the strata.
KEYWORDS_ONLY = """
include: openi
folds: {repeats: 1}
models: {svm: {enabled: false}, frozen: {enabled: false}, stack: {enabled: false}}
"""


def random_sample_errors(cases: pl.DataFrame) -> dict[str, float]:
    """Each figure's mean squared error in simple random samples, of those in which it is defined."""
    cells = [cases.filter(truth=truth, predicted=predicted).height for truth, predicted in ("11", "01", "10", "00")]
    tp, fp, fn, _ = np.random.default_rng(0).multivariate_hypergeometric(cells, SIZE, RANDOM_SAMPLES).T
    with np.errstate(invalid="ignore"):
        estimates = {"ppv": tp / (tp + fp), "sensitivity": tp / (tp + fn), "prevalence": (tp + fn) / SIZE}
    return {figure: np.nanmean((estimates[figure] - truth) ** 2) for figure, truth in true_figures(cases).items()}


def task_results(out: Path, draws: int) -> pl.DataFrame:
    built, results = read_built_study(last_good(out / "work")), []
    keywords = mart(out, "predictions").filter(model="keywords").rename({"label": "truth"})
    for number, (name, task) in enumerate(built.tasks.items()):
        cases = keywords.filter(task=name).select("case_id", "patient_id", "truth", "predicted")
        frame, reviews = plan_sample(built, out, name, SIZE).frame, []
        for seed in range(number * draws, (number + 1) * draws):
            read = drawn_cases(frame, SIZE, seed).to_frame().join(cases, on="case_id")
            reviews.append(reviewed(frame, cases, read.select("case_id", label="truth"), seed))
        promised = expected_widths(frame, flagged_cases(task), [SIZE], 0).select(FIGURES).row(0, named=True)
        result = (
            pl.concat(reviews)
            .group_by("metric", maintain_order=True)
            .agg(
                pl.col("truth").first(),
                coverage=covers().mean(),
                error=((pl.col("value") - pl.col("truth")) ** 2).mean(),
                width=(pl.col("ci_high") - pl.col("ci_low")).median(),
            )
        )
        metric = pl.col("metric")
        results.append(
            result.with_columns(
                task=pl.lit(name),
                promised_width=metric.replace_strict(promised),
                random_error=metric.replace_strict(random_sample_errors(cases)),
            )
        )
    return pl.concat(results)


def main(data: Path, out: Path, draws: int) -> None:
    if not (out / "current").exists():
        out.mkdir(parents=True, exist_ok=True)
        (out / "keywords.yml").write_text(KEYWORDS_ONLY)
        build(out / "keywords.yml", data / "openi", out)
    results = task_results(out, draws)
    print(results)
    summary = results.group_by("metric", maintain_order=True).agg(
        coverage=pl.col("coverage").mean(),
        least_coverage=pl.col("coverage").min(),
        times_lower_error=pl.col("random_error").mean() / pl.col("error").mean(),
        width=pl.col("width").mean(),
        promised_width=pl.col("promised_width").mean(),
    )
    print(summary)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--draws", type=int, default=200, help="samples of each task")
    parser.add_argument("--out", type=Path, help="keep the build here, or use the one that is there")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(given.data, given.out or Path(folder), given.draws)
