"""The rules keep their accuracy on each batch of synthetic reports."""

import pytest

from benchmarks.batches import REPORTS, Scores, judged, scores

ALLOWED_LOSS = 0.02
# Recall, precision and F1 on `yes`, as each batch scored when it joined this test.
BASELINES = {
    "echo_1": Scores(1.000, 0.997, None),
    "echo_2": Scores(0.968, 0.993, None),
    "echo_3": Scores(0.957, 0.993, None),
    "echo_4": Scores(0.973, 1.000, None),
    "echo_5": Scores(0.971, 1.000, None),
    "echo_6": Scores(0.953, 0.990, None),
    "echo_7": Scores(0.995, 0.998, None),
    "echo_8": Scores(0.953, 0.992, None),
    "echo_9": Scores(0.967, 0.997, None),
    "echo_10": Scores(0.974, 0.997, None),
    "echo_11": Scores(0.956, 0.987, None),
    "echo_12": Scores(0.912, 0.977, None),
    "echo_13": Scores(0.980, 0.997, None),
    "renal_1": Scores(0.980, 0.980, 0.964),
    "renal_2": Scores(0.986, 0.989, 0.969),
    "renal_3": Scores(0.967, 0.972, 0.972),
    "renal_4": Scores(0.992, 0.992, 0.976),
    "renal_5": Scores(0.981, 0.981, 0.952),
    "renal_6": Scores(0.982, 0.983, 0.954),
    "renal_7": Scores(0.983, 0.988, 0.954),
    "renal_8": Scores(0.988, 0.991, 0.971),
    "renal_9": Scores(0.987, 0.983, 0.967),
    "renal_10": Scores(0.986, 0.986, 0.967),
    "renal_11": Scores(0.983, 0.990, 0.990),
    "renal_12": Scores(0.911, 0.925, 0.909),
    "renal_13": Scores(0.987, 0.990, 0.976),
}


@pytest.mark.parametrize("batch", BASELINES)
def test_no_batch_loses_more_than_two_points(batch):
    measured = scores(judged(REPORTS / f"{batch}_notes.csv"))
    for metric, baseline in BASELINES[batch]._asdict().items():
        if baseline is not None:
            assert getattr(measured, metric) >= baseline - ALLOWED_LOSS, metric
