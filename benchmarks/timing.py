"""Whole-process wall time and peak memory."""

import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from resource import RUSAGE_SELF, getrusage
from threading import Event, Thread
from time import perf_counter

import psutil

ENOUGH = 30  # Seconds, after which a command is not run again.


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    gigabytes: float  # Resident memory, summed over the process and its workers.

    def __str__(self):
        return f"{self.seconds:.{int(self.seconds < 100)}f} s"


def timed(*command, runs=1):
    """The median of up to so many runs."""
    costs = []
    while len(costs) < runs and (len(costs) != 1 or costs[0].seconds < ENOUGH):
        costs.append(_once(list(map(str, command))))
    print(
        f"{sorted(costs)[len(costs) // 2]!r}:",
        *(str(part)[:60] for part in command[1:] if "\n" not in str(part)),
        file=sys.stderr,
    )
    return sorted(costs)[len(costs) // 2]


def ours(*arguments, runs=1):
    return timed(sys.executable, "-m", "entailgroup", *arguments, "--quiet", runs=runs)


def _once(command):
    start, sizes, ended = perf_counter(), [0], Event()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)

    def watch():
        while not ended.wait(min(0.2, 0.01 * len(sizes))):
            with suppress(psutil.Error):
                family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
                sizes.append(sum(member.memory_info().rss for member in family))

    Thread(target=watch, daemon=True).start()
    _, failed, usage = os.wait4(process.pid, 0)
    ended.set()
    if failed:
        raise SystemExit(f"Failed: {command}")
    # The kernel's peak catches what falls between two looks, but a child starts with its parent's.
    if usage.ru_maxrss > getrusage(RUSAGE_SELF).ru_maxrss:
        sizes.append(usage.ru_maxrss * 1024)
    return Cost(perf_counter() - start, max(sizes) / 1e9)
