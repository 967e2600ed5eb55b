"""The small reader: a head that aligns two sentences' tokens, on states that embedding works out anyway."""

from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from entailgroup.arrays import slices

FOLDER = Path(__file__).parents[1] / "data"
HEAD, PROJECTION = "reader.onnx", "reader-projection.npy"
WIDTH = 64
STEP = 1 / 32  # Of the projected states, which are kept in 8 bits.
MOST_TOKENS = 96  # Of a longer text it cannot judge.
BATCH = 64


@dataclass(frozen=True)
class Reader:
    """A token is a row of bytes: its projected state, and then its number in the vocabulary."""

    projection: np.ndarray  # The last row is the bias.
    head: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return shipped_reader, ()

    @cached_property
    def revision(self) -> str:
        return sha256(self.head).hexdigest()

    def token_rows(self, tokens: np.ndarray, states: np.ndarray) -> np.ndarray:
        """For a batch of sequences and their states."""
        projected = states @ self.projection[:-1] + self.projection[-1]
        levels = np.rint(projected / (projected.std(axis=-1, keepdims=True) * STEP)).clip(-127, 127)
        numbers = tokens[..., None].astype(np.int16).view(np.int8)
        return np.concatenate([levels.astype(np.int8), numbers], axis=-1)

    def read(
        self, rows: np.ndarray, starts: np.ndarray, lengths: np.ndarray, first: np.ndarray, second: np.ndarray
    ) -> np.ndarray:
        """By pair and direction, the log-probabilities of entailment, neutral and contradiction.

        Each sentence has `lengths` of the `rows`, from its place in `starts`.
        """
        verdicts = np.empty((len(first), 2, 3), np.float32)
        order = np.lexsort((lengths[second], lengths[first] // 4))  # Like lengths need little padding.
        for batch in (order[part] for part in slices(len(order), BATCH)):
            inputs = {}
            for side, sentences in {"first": first[batch], "second": second[batch]}.items():
                positions = np.arange(lengths[sentences].max())
                is_token = positions < lengths[sentences, None]
                padded = rows[starts[sentences, None] + positions * is_token]
                inputs[f"{side}_states"] = padded[..., :WIDTH] * np.float32(STEP)
                inputs[f"{side}_tokens"] = (padded[..., WIDTH:].view(np.int16)[..., 0] * is_token).astype(
                    np.int32
                )
            verdicts[batch] = self._session.run(None, inputs)[0]
        verdicts[np.maximum(lengths[first], lengths[second]) >= MOST_TOKENS] = np.log(1 / 3)
        return verdicts.round(2)  # Finer digits would depend on the padding.

    @cached_property
    def _session(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(self.head, options, ["CPUExecutionProvider"])


@cache
def shipped_reader() -> Reader:
    return Reader(np.load(FOLDER / PROJECTION), (FOLDER / HEAD).read_bytes())
