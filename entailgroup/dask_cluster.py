"""Run tasks on a Dask cluster, through joblib's backend."""

import multiprocessing
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from typing import Any, TypeVar

from joblib import Parallel, delayed, parallel_config

from entailgroup.errors import EntailgroupError, needs_extra

Result = TypeVar("Result")

PATIENCE = 10  # Seconds to wait for the scheduler, and for its first worker.
STALLED = 900  # Seconds to wait for one result. A worker may first have to download a model.


def cores(address: str) -> int:
    with _reaching(address) as client:
        return int(sum(client.nthreads().values()))


def run(address: str, tasks: Iterable[Callable[[], Result]]) -> Iterator[Result]:
    """The results, in order. Dask runs a lost worker's tasks again elsewhere."""
    # A task carries its own data. joblib would scatter arguments, and scattered data dies with its worker.
    release = version("entailgroup")
    packed = (partial(_unpack, release, pickle.dumps(task)) for task in tasks)
    with _reaching(address) as client:
        with parallel_config("dask", client=client) as config:
            # joblib would keep the work here if it counted just one core, such as one that drives a GPU.
            config["backend"].effective_n_jobs = lambda _: max(2, cores(address))
            parallel = Parallel(-1, return_as="generator", timeout=STALLED)
        yield from parallel(delayed(task)() for task in packed)


def _unpack(release: str, task: bytes) -> Any:
    if release != version("entailgroup"):
        raise EntailgroupError(
            f"A worker has entailgroup {version('entailgroup')}, not {release}; install one release on all."
        )
    return pickle.loads(task)()


@contextmanager
def _reaching(address: str) -> Iterator[Any]:
    client = _connected(address)
    try:
        yield client
    except (OSError, CancelledError, multiprocessing.TimeoutError) as error:
        _connected.cache_clear()
        raise EntailgroupError(
            f"The work on {address} stopped ({str(error) or 'no answer'}); "
            "see the logs of the scheduler and the workers, and then run the same command again."
        ) from error


@cache
def _connected(address: str) -> Any:
    with needs_extra("dask", "--scheduler"):
        from distributed import Client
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
