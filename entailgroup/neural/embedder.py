"""Sentence embeddings."""

from collections.abc import Sequence

import numpy as np

from entailgroup.neural.encoder import Encoder, windows
from entailgroup.neural.runtime import Tokens
from entailgroup.parallel import ALL_CORES, Workers


class Embedder(Encoder):
    """A sentence-transformers model with mean pooling."""

    role = "embedder"

    def embed(self, texts: Sequence[str], workers: Workers = ALL_CORES) -> np.ndarray:
        """A unit vector for each text. A long text's is the mean over its windows, weighted by length."""
        room = self.runtime.window - len(self.runtime.wrap(()))
        starts = []
        sequences: list[Tokens] = []
        for text in texts:
            starts.append(len(sequences))
            sequences += map(self.runtime.wrap, windows(self._tokenise(text), room))
        vectors = self._run(sequences, workers, "Embedding")
        if len(sequences) > len(texts):
            vectors = np.add.reduceat(vectors, starts)
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
        return vectors
