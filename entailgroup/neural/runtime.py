"""The small interface behind which a model runs."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any, Literal

import numpy as np

from entailgroup.errors import EntailgroupError

Tokens = tuple[int, ...]
Role = Literal["embedder", "cross-encoder"]

EARLY_LAYER = 2  # Its states still tell a word from its synonyms.
LOADING = RLock()  # Threads that need one model at the same moment load it once.


class Runtime(ABC):
    """A model and its tokenizer. It travels to a worker as its name, and is loaded there once."""

    name: str
    revision: str
    window: int  # The most tokens of a sequence, special ones included.
    width: int  # Of the rows that `run` gives.
    tokens_per_batch: int
    _loading: tuple[Callable[..., Runtime], tuple[Any, ...]]  # The call that gives this model.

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

    @abstractmethod
    def run_tokens(self, batch: list[Tokens]) -> tuple[np.ndarray, np.ndarray]:
        """An embedder's rows, and by sequence and token its states after `EARLY_LAYER` and after the last."""

    def warm_up(self) -> None:
        """Load what would else be loaded on first use."""
        self.tokenise("")

    def running(self) -> AbstractContextManager[None]:
        """Around many calls of `run`, to undo what they change in the process."""
        return nullcontext()

    def __reduce__(self) -> tuple[Any, ...]:
        return _on_a_worker, (*self._loading, self.revision)


def check_pooling(folder: Path) -> None:
    """Raise ValueError unless a sentence-transformers model's vector is just the mean of its final states."""
    if (file := folder / "1_Pooling" / "config.json").exists():
        config = json.loads(file.read_bytes())
        flags = [name.removeprefix("pooling_mode_") for name in config if "mode_" in name and config[name]]
        if (modes := config.get("pooling_mode") or flags) not in ("mean", ["mean"], ["mean_tokens"]):
            raise ValueError(f"its pooling is {modes}, not the mean")
    if (file := folder / "modules.json").exists():
        modules = {module["type"].rpartition(".")[2] for module in json.loads(file.read_bytes())}
        if others := modules - {"Transformer", "Pooling", "Normalize"}:
            raise ValueError(f"it has a {min(others)} module")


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
