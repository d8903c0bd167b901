"""A sample's weights, where the window at risk takes away some of its labels. All synthetic."""

import polars as pl
import pytest
from follow_up import START, at, warehouse_of

from notemart.statistics.by_design import prevalence_limits

STUDY = "tasks: {death: {at_risk: 3 days, strata: is_flagged}}"
FLAGGED, CASES = 200, 1000


def labels_of(folder, drawn, event_hours, ended):
    """Half of the flagged cases have `event_hours` and `ended`. Of the other flagged ones, half die in the window."""
    kinds = [(event_hours, ended)] * 2 + [(50, 50), (None, 100)]
    times = [kinds[number % 4] if number < FLAGGED else (None, 100) for number in range(CASES)]
    cases = pl.DataFrame({"case_id": range(CASES), "index_at": START, "ended_at": [at(end) for _, end in times]})
    rows = [(number, "death", int(times[number][0] is not None), at(times[number][0])) for number in drawn]
    labels = pl.DataFrame(rows, ["case_id", "task", "value", "occurred_at"], orient="row")
    cases = cases.with_columns(is_flagged=pl.col("case_id") < FLAGGED)
    return warehouse_of(folder, STUDY, cases=cases, labels=labels)["task_labels"]


@pytest.mark.parametrize(("event_hours", "ended"), [(-5, 100), (None, 30)], ids=["had it before", "lost"])
def test_a_sample_gives_the_risk_that_labels_for_every_case_would(tmp_path, event_hours, ended):
    everyone = labels_of(tmp_path, range(CASES), event_hours, ended)
    sample = labels_of(tmp_path, [*range(80), *range(FLAGGED, FLAGGED + 400)], event_hours, ended)
    for labels in (everyone, sample):
        events = labels.filter(label="1")
        assert (events["weight"].sum(), labels["weight"].sum()) == pytest.approx((50, 900))
    assert not everyone["has_design"].any()

    limits = prevalence_limits(sample.drop_nulls("stratum"), ["1"], draws=500, seed=0).row(0, named=True)
    assert 0.03 < limits["ci_low"] < 50 / 900 < limits["ci_high"] < 0.09
