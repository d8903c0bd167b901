"""Timing that the benchmarks share."""

import resource
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def alternating(*rivals: Callable[[], Any], rounds: int = 3) -> list[tuple[float, Any]]:
    """Each rival's median seconds and last result. They take turns, so that a busy spell slows them alike."""
    runs = [[timed(rival) for rival in rivals] for _ in range(rounds)]
    return [(statistics.median(seconds for seconds, _ in own), own[-1][1]) for own in zip(*runs, strict=True)]


def peak_gigabytes(who: int = resource.RUSAGE_SELF) -> float:
    return resource.getrusage(who).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
