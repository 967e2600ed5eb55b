"""Load a prepared model, and run it over sequences of tokens."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import onnxruntime
from joblib import Parallel, delayed
from tokenizers import Tokenizer
from tqdm import tqdm

from entailgroup.neural.store import Role, prepared_folder

Tokens = tuple[int, ...]
TOKENS_PER_BATCH = 256  # Enough to share the cost of fetching weights, and few enough to stay in cache.


class Encoder:
    """What the embedder and the cross-encoder share."""

    role: ClassVar[Role]

    @classmethod
    def load(cls, name_or_folder: str | Path, *, quantised: bool = True, progress: bool = False) -> Self:
        """A model by its name on huggingface.co, or from a folder. It is loaded once in a process."""
        return cls._open(prepared_folder(str(name_or_folder), cls.role, quantised, progress))

    @classmethod
    @cache
    def _open(cls, folder: Path) -> Self:
        return cls(folder)

    def __init__(self, folder: Path) -> None:
        facts = json.loads((folder / "facts.json").read_text(encoding="utf-8"))
        self.name: str = facts["name"]
        self.revision: str = facts["revision"]
        self.window: int = facts["window"]
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._session = open_session(folder / "graph.onnx", products_overflow(folder / "probe.onnx"))
        tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # tokenizers 1.0 added the compile step. transformers holds many environments at 0.x.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self._start, self._separator = self._tokenizer.encode("").ids

    def _tokenise(self, text: str) -> Tokens:
        valid = text.encode(errors="replace").decode()  # The tokenizer refuses lone surrogates.
        return tuple(self._tokenizer.encode(valid, add_special_tokens=False).ids)

    def _run(self, sequences: Sequence[Tokens], jobs: int, progress: bool) -> np.ndarray:
        """The graph's output, a row for each sequence. Repeated sequences are run once."""
        places: dict[Tokens, list[int]] = defaultdict(list)
        for place, sequence in enumerate(sequences):
            places[sequence].append(place)
        batches = batches_of_one_length(list(places))
        parallel = Parallel(n_jobs=jobs, backend="threading", return_as="generator")
        outputs = np.empty((len(sequences), self._session.get_outputs()[0].shape[1]), np.float32)
        with tqdm(total=len(places), desc=self.role, disable=not progress, leave=False) as bar:
            for batch, rows in zip(batches, parallel(map(delayed(self._run_batch), batches)), strict=True):
                for sequence, row in zip(batch, rows, strict=True):
                    outputs[places[sequence]] = row
                bar.update(len(batch))
        return outputs

    def _run_batch(self, batch: list[Tokens]) -> np.ndarray:
        embedded = np.asarray(self._words[np.transpose(batch)], np.float32)
        return self._session.run(None, {"embedded": embedded})[0]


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


def batches_of_one_length(sequences: Sequence[Tokens]) -> list[list[Tokens]]:
    """Longest first, so that the threads finish together."""
    batches: list[list[Tokens]] = []
    for sequence in sorted(sequences, key=len, reverse=True):
        length = len(sequence)
        if batches and len(batches[-1][0]) == length and len(batches[-1]) < TOKENS_PER_BATCH // length:
            batches[-1].append(sequence)
        else:
            batches.append([sequence])
    return batches


def windows(tokens: Tokens, limit: int) -> list[Tokens]:
    """The fewest pieces of at most `limit` tokens, of nearly equal lengths. There is always one."""
    count = max(1, -(-len(tokens) // limit))
    return [tokens[len(tokens) * i // count : len(tokens) * (i + 1) // count] for i in range(count)]
