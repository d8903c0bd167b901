"""Timing that the benchmarks share."""

import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # the most that the command's processes held at once


def cost_of(command: Sequence[object], **options: Any) -> Cost:
    start, most = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                most = max(most, sum(map(_bytes_held, [process, *process.children(recursive=True)])))
            time.sleep(0.25)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - start, most / 1e9)


def _bytes_held(process: psutil.Process) -> int:
    """On Linux, a page that several processes share, such as a library's, is counted once."""
    return process.memory_full_info().pss if sys.platform == "linux" else process.memory_info().rss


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
