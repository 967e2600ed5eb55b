"""Whole-process wall time and peak memory."""

import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float  # Resident memory, summed over the process and its workers.

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.gigabytes:.1f} GB"


def timed(*command):
    start, peak = perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.1):
                raise SystemExit(f"Failed: {command}")
            return Cost(perf_counter() - start, peak / 1e9)


def ours(*arguments):
    return timed(sys.executable, "-m", "entailgroup", *arguments, "--quiet")
