"""Run tasks on a Dask cluster, through joblib's backend."""

import multiprocessing
import pickle
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from typing import Any

from joblib import Parallel, delayed

from entailgroup.errors import EntailgroupError, needs_extra

with needs_extra("dask", "--scheduler"):
    from distributed import Client, KilledWorker
    from joblib._dask import DaskDistributedBackend


PATIENCE = 10  # Seconds to wait for the scheduler, and for its first worker.
STALLED = 900  # Seconds to wait for one result. A worker may first have to download a model.


class Backend(DaskDistributedBackend):
    def effective_n_jobs(self, n_jobs: int) -> int:
        """joblib keeps the work at home if it counts just one core, such as one that drives a GPU."""
        return max(2, sum(self.client.nthreads().values()))

    def submit(self, func: Any, callback: Any = None) -> Future[Any]:
        """joblib's own never reports a task that Dask has given up on, and so waits for it."""
        future = super().submit(func, callback)
        future.add_done_callback(lambda done: done.exception() and callback(done.exception()))
        return future


def cores(address: str) -> int:
    with _reaching(address) as client:
        return max(1, sum(client.nthreads().values()))


def run[Result](address: str, tasks: Iterable[Callable[[], Result]]) -> Generator[Result]:
    """The results, in order. Dask runs a lost worker's tasks again elsewhere."""
    # A task carries its own data. joblib would scatter arguments, and scattered data dies with its worker.
    release = version("entailgroup")
    packed = (partial(_unpack, release, pickle.dumps(task)) for task in tasks)
    with _reaching(address) as client:
        parallel = Parallel(-1, Backend(client=client), return_as="generator", timeout=STALLED)
        yield from parallel(delayed(task)() for task in packed)


def _unpack(release: str, task: bytes) -> Any:
    if release != version("entailgroup"):
        raise EntailgroupError(
            f"A worker has entailgroup {version('entailgroup')}, not {release}; install one release on all."
        )
    return pickle.loads(task)()


@contextmanager
def _reaching(address: str) -> Iterator[Any]:
    if (client := _connected(address)).status != "running":
        _connected.cache_clear()
        client = _connected(address)
    try:
        yield client
    except KilledWorker as error:
        raise EntailgroupError(
            f"Workers of {address} keep dying, most likely for lack of memory; "
            "give each 2 GB, and then run the same command again."
        ) from error
    except (OSError, CancelledError, multiprocessing.TimeoutError) as error:
        raise EntailgroupError(
            f"The work on {address} stopped ({str(error) or 'no answer'}); "
            "see the logs of the scheduler and the workers, and then run the same command again."
        ) from error


@cache
def _connected(address: str) -> Any:
    warnings.filterwarnings("ignore", "Sending large graph")
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
        client.wait_for_workers(1, timeout=PATIENCE)
    except (OSError, ValueError) as error:
        raise EntailgroupError(
            f"No Dask scheduler with a worker answers at {address}; "
            "start `dask scheduler` and `dask worker`, and give the address as tcp://HOST:PORT."
        ) from error
    return client
