"""Run tasks on a Dask cluster, through joblib's backend."""

import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib.metadata import version
from typing import Any, TypeVar

from joblib import Parallel, delayed, parallel_config

from entailgroup.errors import EntailgroupError, needs_extra

Result = TypeVar("Result")

PATIENCE = 10  # Seconds to wait for the scheduler, and for its first worker.


def cores(address: str) -> int:
    return int(sum(_connected(address).nthreads().values()))


def run(address: str, tasks: Iterable[Callable[[], Result]]) -> Iterator[Result]:
    """The results, in order. Dask runs a lost worker's tasks again elsewhere."""
    with parallel_config("dask", client=_connected(address)):
        parallel = Parallel(-1, return_as="generator")
    # A task carries its own data. joblib would scatter arguments, and scattered data dies with its worker.
    packed = (partial(_unpack, version("entailgroup"), pickle.dumps(task)) for task in tasks)
    yield from parallel(delayed(task)() for task in packed)


def _unpack(release: str, task: bytes) -> Any:
    if release != version("entailgroup"):
        raise EntailgroupError(
            f"A worker has entailgroup {version('entailgroup')}, not {release}; install one release on all."
        )
    return pickle.loads(task)()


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
