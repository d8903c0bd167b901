import numpy as np
import polars as pl
import pytest
from review_studies import draw_sample, study

from notemart.core.cache import Cache
from notemart.review.estimates import running_estimates
from notemart.review.reading_order import fair_readings
from notemart.statistics.selection import is_selective


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """The codes flag a tenth, and a quarter of all notes mention gout."""
    random = np.random.default_rng(0)
    texts = ["Seen. " * random.integers(1, 50) + "Gout." * int(random.random() < 0.25) for _ in range(2000)]
    built = study(2000, codes=range(200), texts=texts, predictions=pl.DataFrame(schema={"model": pl.String}))
    sample = draw_sample(built, tmp_path_factory.mktemp("out"), "gout", 200)
    charts = sample.drawn.join(sample.traits, on="case_id", maintain_order="left")
    return built.task("gout"), sample, charts.with_columns(label=pl.col("has_mention").cast(pl.String))


@pytest.mark.parametrize("trait", ["has_mention", "characters"])
@pytest.mark.parametrize("descending", [True, False])
def test_of_a_sorted_and_half_read_sheet_only_the_first_part_counts(drawn, tmp_path, trait, descending):
    task, sample, charts = drawn
    read = charts.sort(trait, descending=descending, maintain_order=True).head(100)
    first_gap = charts.join(read, on="case_id", how="anti")["position"].min()
    assert sorted(fair_readings(sample, sample.frame, read)["position"]) == list(range(1, first_gap))
    estimates = running_estimates(task, sample, read, 200, 0, Cache(tmp_path))
    assert estimates is None or estimates.charts == first_gap - 1


def test_fair_ways_of_reading_count_whole(drawn):
    _, sample, charts = drawn
    for read in (
        charts.sample(100, seed=0),
        charts.head(100).sort("characters").head(95),  # the five longest were skipped
        pl.concat([charts.head(40), charts.tail(40)]),  # two reviewers, from either end
        charts.sort("stratum", maintain_order=True).head(150),
        charts.sort("has_mention"),
    ):
        assert fair_readings(sample, sample.frame, read).equals(read)


def test_patients_that_are_passed_over_at_random_are_not_taken_for_a_selection():
    random, patients = np.random.default_rng(0), np.arange(120) // 6
    traits, is_read = random.random((20, 20, 2))[:, patients], (random.random((20, 20)) < 0.5)[:, patients]
    assert sum(is_selective(*trial, patients % 2, patients) for trial in zip(traits, is_read, strict=True)) <= 1
