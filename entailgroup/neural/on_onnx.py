"""Run a prepared model on the processor, with ONNX Runtime."""

import json
from functools import cache, cached_property
from pathlib import Path
from threading import Lock
from typing import Any, Self

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from entailgroup.neural.runtime import Role, Runtime, Tokens
from entailgroup.neural.sources import prepared_folder


class OnnxRuntime(Runtime):
    """The tokenizer and the graph are opened on first use, since a small run may need neither."""

    tokens_per_batch = 512  # Enough to share the cost of fetching weights, and few enough to stay in cache.

    @classmethod
    def load(cls, name: str, role: Role, quantised: bool, commit: str | None, progress: bool = False) -> Self:
        return cls._open(prepared_folder(name, role, quantised, commit, progress), role, quantised, commit)

    @classmethod
    @cache
    def _open(cls, folder: Path, role: Role, quantised: bool, commit: str | None) -> Self:
        return cls(folder, role, quantised, commit)

    def __init__(self, folder: Path, role: Role, quantised: bool, commit: str | None) -> None:
        facts = json.loads((folder / "facts.json").read_text(encoding="utf-8"))
        self.name, self.revision, self.window = facts["name"], facts["revision"], facts["window"]
        self._loading, self._folder = (self.load, (self.name, role, quantised, commit)), folder
        self._opening = Lock()
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self.width = self._words.shape[1] + 3 * (role == "cross-encoder")

    def tokenise(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def wrap(self, *parts: Tokens) -> Tokens:
        start, separator = self._specials
        return sum(((*part, separator) for part in parts), (start,))

    def warm_up(self) -> None:
        self.run([self.wrap(())])

    def run(self, batch: list[Tokens]) -> np.ndarray:
        return self._outputs(batch)[0]

    def run_tokens(self, batch: list[Tokens]) -> tuple[np.ndarray, np.ndarray]:
        sums, states = self._outputs(batch)
        return sums, states.reshape(-1, len(batch), states.shape[1]).swapaxes(0, 1)

    def _outputs(self, batch: list[Tokens]) -> list[np.ndarray]:
        with self._opening:
            session = self._session
        return session.run(None, {"embedded": np.asarray(self._words[np.transpose(batch)], np.float32)})

    @cached_property
    def _tokenizer(self) -> Any:
        tokenizer: Any = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        # tokenizers 1.0 added the compile step. transformers holds many environments at 0.x.
        return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer

    @cached_property
    def _specials(self) -> list[int]:
        return self._tokenizer.encode("").ids

    @cached_property
    def _session(self) -> onnxruntime.InferenceSession:
        return open_session(self._folder / "graph.onnx", products_overflow(self._folder / "probe.onnx"))


def products_overflow(probe: Path) -> bool:
    """Without VNNI, x86's fast 8-bit product overflows. The exact one halves the speed, so try it out."""
    rows = np.full((4, 64), 255, np.uint8)
    columns = np.full((64, 4), 127, np.int8)
    product = open_session(probe, avoid_overflow=False).run(None, {"rows": rows, "columns": columns})[0]
    return bool((product != 64 * 255 * 127).any())


def open_session(graph: Path, avoid_overflow: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    options.add_session_config_entry("session.x64quantprecision", str(int(avoid_overflow)))
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
