"""Run blocks of work through joblib, in order, with a progress bar."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeVar

from joblib import Parallel, delayed, effective_n_jobs
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from entailgroup.errors import EntailgroupError

Block = TypeVar("Block")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    jobs: int = -1
    progress: bool = False

    def __post_init__(self) -> None:
        if self.jobs == 0:
            raise EntailgroupError("Nothing runs on 0 jobs; give 1 or more, or -1 for all cores.")

    @property
    def count(self) -> int:
        return int(effective_n_jobs(self.jobs))

    def map(
        self,
        work: Callable[[Block], Result],
        blocks: Sequence[Block],
        title: str,
        prefer: Literal["threads", "processes"] = "threads",
    ) -> Iterator[Result]:
        jobs = min(self.count, max(len(blocks), 1))
        parallel = Parallel(jobs, prefer=prefer, return_as="generator", batch_size=1)
        # One BLAS thread a block: the cores are taken already, and sums then don't depend on `jobs`.
        with one_blas_thread():
            results = parallel(delayed(work)(block) for block in blocks)
            hidden = not self.progress or len(blocks) < 2
            yield from tqdm(results, title, len(blocks), leave=False, unit="block", disable=hidden)


@cache
def _thread_pools() -> ThreadpoolController:
    import numpy  # noqa: F401  # Its BLAS must be loaded to be found.

    return ThreadpoolController()


def one_blas_thread() -> AbstractContextManager[object]:
    return _thread_pools().limit(limits=1, user_api="blas")


def slices(count: int, size: int) -> list[slice]:
    """Fixed blocks: results must not depend on the number of workers."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
