"""Run blocks of work through joblib, in order, with a progress bar: on this machine or on a cluster."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from threading import Event, Thread
from typing import Literal

from joblib import Parallel, delayed, effective_n_jobs
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from entailgroup.errors import EntailgroupError


@dataclass(frozen=True)
class Workers:
    jobs: int = -1
    progress: bool = False
    scheduler: str | None = None  # The address of a Dask scheduler.
    device: str = "cpu"  # For the neural models.
    stop: Event | None = None  # Once it is set, the blocks that are left are given up.
    freed: Event | None = None  # Until it is set, another job has all the cores but one.

    def __post_init__(self) -> None:
        if self.jobs == 0:
            raise EntailgroupError("Nothing runs on 0 jobs; give 1 or more, or -1 for all cores.")

    @property
    def count(self) -> int:
        """The cores that `spread` uses."""
        if not self.scheduler:
            return int(effective_n_jobs(self.jobs))
        from entailgroup.parallel import dask_cluster

        return dask_cluster.cores(self.scheduler)

    def map[Block, Result](
        self,
        work: Callable[[Block], Result],
        blocks: Sequence[Block],
        title: str,
        prefer: Literal["threads", "processes"] = "threads",
    ) -> Iterator[Result]:
        """On this machine."""
        jobs = min(effective_n_jobs(self.jobs), max(len(blocks), 1))
        tied = {"initializer": _end_with, "initargs": (os.getpid(),)} if prefer == "processes" else {}
        parallel = Parallel(jobs, prefer=prefer, return_as="generator", batch_size=1, **tied)

        def results() -> Generator[Result]:
            left = deque(blocks)
            while left and self.freed and not self.freed.is_set():
                yield work(left.popleft())
            yield from parallel(map(delayed(work), left))

        # One BLAS thread a block: the cores are taken already, and sums then don't depend on `jobs`.
        with one_blas_thread():
            yield from self._shown(results(), title, len(blocks))

    def spread[Block, Result](
        self,
        work: Callable[[Block], Result],
        blocks: Sequence[Block],
        title: str,
        prefer: Literal["threads", "processes"] = "threads",
    ) -> Iterator[Result]:
        """On the cluster, if there is one. The work and its blocks must pickle."""
        if not self.scheduler:
            return self.map(work, blocks, title, prefer)
        from entailgroup.parallel import dask_cluster

        tasks = (partial(_on_one_core, work, block) for block in blocks)
        return self._shown(dask_cluster.run(self.scheduler, tasks), title, len(blocks))

    def together[Other, Result](
        self, aside: Callable[[Workers], Other], work: Callable[[Workers], Result]
    ) -> tuple[Other, Result]:
        """Two jobs at once, so that one uses the cores while the other holds Python's lock."""
        if self.scheduler or self.count == 1:
            return aside(self), work(self)
        with one_blas_thread(), ThreadPoolExecutor() as spare:
            other = spare.submit(aside, replace(self, progress=False, stop=(stop := Event())))
            try:
                result = work(self)
                return other.result(), result
            finally:
                stop.set()  # Or Ctrl-C would wait for all of it.

    def side_by_side[Other, Result](
        self, aside: Callable[[Workers], Other], work: Callable[[Workers], Result]
    ) -> tuple[Other, Result]:
        """As `together`, but on one core each. If `aside` is the slower, it takes over the other's."""
        freed = Event()

        def on_one_core(own: Workers) -> Result:
            result = work(replace(own, jobs=1))
            freed.set()
            return result

        return self.together(lambda own: aside(replace(own, freed=freed)), on_one_core)

    def _shown[Result](self, results: Generator[Result], title: str, count: int) -> Iterator[Result]:
        hidden = not self.progress or count < 2
        for result in tqdm(results, title, count, leave=False, unit="block", disable=hidden):
            if self.stop and self.stop.is_set():
                results.throw(CancelledError())  # Merely dropped, joblib would warn.
            yield result


ALL_CORES = Workers()


def _end_with(leader: int) -> None:
    """Make this worker leave once its leader is gone, even if that was killed outright."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(leader)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the leader's to answer.
    Thread(target=watch, daemon=True).start()


def _on_one_core[Block, Result](work: Callable[[Block], Result], block: Block) -> Result:
    one_blas_thread()  # For good: the worker's other threads would find a restored limit in mid-task.
    return work(block)


@cache
def _thread_pools() -> ThreadpoolController:
    import numpy  # noqa: F401  # Its BLAS must be loaded to be found.

    return ThreadpoolController()


def one_blas_thread() -> AbstractContextManager[object]:
    return _thread_pools().limit(limits=1, user_api="blas")
