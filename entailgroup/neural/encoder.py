"""Load a model, and run it over many sequences of tokens."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from entailgroup.neural.hub import PINNED
from entailgroup.neural.runtime import Role, Runtime, Tokens
from entailgroup.parallel import ALL_CORES, Workers


@dataclass(frozen=True)
class Encoder:
    """What the embedder and the cross-encoder share."""

    runtime: Runtime
    role: ClassVar[Role]

    @classmethod
    def load(
        cls,
        model: str | Path,
        workers: Workers = ALL_CORES,
        *,
        quantised: bool = True,
        torch: bool = False,
        revision: str | None = None,
    ) -> Self:
        """Load a model, fetching it on first use.

        Args:
            model: Its name on huggingface.co, or its folder.
            workers: Its `device` and `progress` count. A GPU implies `torch`.
            quantised: Run in 8 bits on ONNX Runtime.
            torch: Run on PyTorch, which takes any model.
            revision: The commit to fetch. By default, the one that the shipped models use, or the latest.
        """
        revision = revision or PINNED.get(str(model))
        if workers.device == "cpu" and not torch:
            from entailgroup.neural.on_onnx import OnnxRuntime  # Parsing workers do without it.

            return cls(OnnxRuntime.load(str(model), cls.role, quantised, revision, progress=workers.progress))
        from entailgroup.neural.on_torch import TorchRuntime, check_device

        if not workers.scheduler:
            check_device(workers.device)
        return cls(
            TorchRuntime.load(str(model), cls.role, workers.device, revision, progress=workers.progress)
        )

    @property
    def revisions(self) -> dict[str, str]:
        return {self.runtime.name: self.runtime.revision}

    def _tokenise(self, text: str) -> Tokens:
        return self.runtime.tokenise(text.encode(errors="replace").decode())  # No lone surrogates.

    def _run(self, sequences: Sequence[Tokens], workers: Workers, title: str) -> np.ndarray:
        """The model's output, a row for each sequence."""
        outputs = np.empty((len(sequences), self.runtime.width), np.float32)
        for places, row in self._each(self.runtime.run, sequences, workers, title):
            outputs[places] = row
        return outputs

    def _each(
        self, work: Callable[[list[Tokens]], Any], sequences: Sequence[Tokens], workers: Workers, title: str
    ) -> Iterator[tuple[list[int], Any]]:
        """The places of each distinct sequence, and what `work` gives for it among its batch."""
        places: dict[Tokens, list[int]] = defaultdict(list)
        for place, sequence in enumerate(sequences):
            places[sequence].append(place)
        batches = batches_of_one_length(list(places), self.runtime.tokens_per_batch)
        with self.runtime.running():
            for batch, results in zip(batches, workers.spread(work, batches, title), strict=True):
                yield from zip(map(places.__getitem__, batch), results, strict=True)


def batches_of_one_length(sequences: Sequence[Tokens], tokens: int) -> list[list[Tokens]]:
    """Longest first, so that the threads finish together."""
    batches: list[list[Tokens]] = []
    for sequence in sorted(sequences, key=len, reverse=True):
        length = len(sequence)
        if batches and len(batches[-1][0]) == length and len(batches[-1]) < tokens // length:
            batches[-1].append(sequence)
        else:
            batches.append([sequence])
    return batches


def windows(tokens: Tokens, limit: int) -> list[Tokens]:
    """The fewest pieces of at most `limit` tokens, of nearly equal lengths. There is always one."""
    count = max(1, -(-len(tokens) // limit))
    return [tokens[len(tokens) * i // count : len(tokens) * (i + 1) // count] for i in range(count)]
