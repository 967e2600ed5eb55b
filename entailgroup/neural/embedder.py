"""Sentence embeddings."""

from collections.abc import Sequence

import numpy as np

from entailgroup.neural.encoder import Encoder, windows


class Embedder(Encoder):
    """A sentence-transformers model of the BERT family, with mean pooling."""

    role = "embedder"

    def embed(self, texts: Sequence[str], *, jobs: int, progress: bool = False) -> np.ndarray:
        """A unit vector for each text. A long text's is the mean over its windows, weighted by length."""
        owners, sequences = [], []
        for owner, text in enumerate(texts):
            for window in windows(self._tokenise(text), self.window - 2):
                owners.append(owner)
                sequences.append((self._start, *window, self._separator))
        sums = self._run(sequences, jobs, progress)
        vectors = np.zeros((len(texts), sums.shape[1]), np.float32)
        np.add.at(vectors, owners, sums)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
