"""The small interface behind which a model runs."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from threading import RLock
from typing import Any, Literal

import numpy as np

from entailgroup.errors import EntailgroupError

Tokens = tuple[int, ...]
Role = Literal["embedder", "cross-encoder"]

LOADING = RLock()  # Threads that need one model at the same moment load it once.


class Runtime(ABC):
    """A model and its tokenizer. It travels to a worker as its name, and is loaded there once."""

    name: str
    revision: str
    window: int  # The most tokens of a sequence, special ones included.
    width: int  # Of the rows that `run` gives.
    tokens_per_batch: int
    _loading: tuple[Callable[..., "Runtime"], tuple[Any, ...]]  # The call that gives this model.

    @abstractmethod
    def tokenise(self, text: str) -> Tokens:
        """Without special tokens."""

    @abstractmethod
    def wrap(self, *parts: Tokens) -> Tokens:
        """One text or a pair, with the special tokens around."""

    @abstractmethod
    def run(self, batch: list[Tokens]) -> np.ndarray:
        """A row for each of some sequences of one length.

        An embedder's is the sum of the final states. A cross-encoder's is the logits of entailment, neutral
        and contradiction, and then the first token's final state.
        """

    def running(self) -> AbstractContextManager[None]:
        """Around many calls of `run`, to undo what they change in the process."""
        return nullcontext()

    def __reduce__(self) -> tuple[Any, ...]:
        return _on_a_worker, (*self._loading, self.revision)


def _on_a_worker(load: Callable[..., Runtime], arguments: tuple[Any, ...], revision: str) -> Runtime:
    with LOADING:
        runtime = _loaded(load, arguments)
    if runtime.revision != revision:
        raise EntailgroupError(
            f"A worker has revision {runtime.revision} of {runtime.name}, not {revision}; "
            "give every machine the same copy of the model."
        )
    return runtime


@cache
def _loaded(load: Callable[..., Runtime], arguments: tuple[Any, ...]) -> Runtime:
    return load(*arguments)
