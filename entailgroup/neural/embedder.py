"""Sentence embeddings, alone or joined to the first letters of words, which serve any script."""

from collections.abc import Mapping, Sequence
from itertools import compress
from zlib import crc32

import numpy as np
import regex

from entailgroup.neural.encoder import Encoder, windows
from entailgroup.neural.runtime import Tokens
from entailgroup.parallel import ALL_CORES, Workers

SUFFIX = "+characters"  # After a model's name, on a card.
WIDTH = 1024
LENGTHS = range(3, 8)
NEURAL_SHARE = 0.6
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"  # Scripts without spaces.
WORD = regex.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
UNSPACED_PAIR = regex.compile(rf"[{UNSPACED}]{{2}}")  # These stand in for words.
# The scripts of the languages that paraphrase-multilingual-MiniLM learnt. To it, all Tamil looks alike.
KNOWN = (
    "Latin Arabic Armenian Cyrillic Devanagari Georgian Greek Gujarati Han Hangul Hebrew Hiragana Katakana "
    "Myanmar Thai"
)
LETTER = regex.compile(r"\p{L}")
KNOWN_LETTER = regex.compile(r"(?=\p{L})[" + "".join(rf"\p{{{script}}}" for script in KNOWN.split()) + "]")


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


def character_vector(text: str) -> np.ndarray:
    """It depends on no other text, so that a pair scores the same in any corpus."""
    # Endings say least, and a long word, which tends to be rare, gets more weight than a short one.
    openings = {word[:length] for word in WORD.findall(text.lower()) or [text] for length in LENGTHS}
    openings |= {pair[0] for pair in UNSPACED_PAIR.finditer(text, overlapped=True)}
    hashes = np.array([crc32(opening.encode(errors="replace")) for opening in openings])
    signs = np.where(hashes >> 31, 1, -1)  # They make collisions cancel.
    vector = np.bincount(hashes % WIDTH, signs, WIDTH)
    return vector / np.maximum(np.linalg.norm(vector), 1)


class WithCharacters(Embedder):
    """The cosine of two vectors is a weighted mean of the model's cosine and the characters'."""

    def embed(self, texts: Sequence[str], workers: Workers = ALL_CORES) -> np.ndarray:
        known = np.array(
            [2 * len(KNOWN_LETTER.findall(text)) >= len(LETTER.findall(text)) for text in texts], bool
        )
        vectors = np.zeros((len(texts), self.runtime.width + WIDTH), np.float32)
        vectors[known, :-WIDTH] = NEURAL_SHARE**0.5 * super().embed(list(compress(texts, known)), workers)
        for vector, text, share in zip(vectors, texts, 1 - NEURAL_SHARE * known, strict=True):
            vector[-WIDTH:] = share**0.5 * character_vector(text)
        return vectors


def load_embedder(name: str, workers: Workers = ALL_CORES, revisions: Mapping[str, str] = {}) -> Embedder:
    """The embedder that a model's card names."""
    kind = WithCharacters if name.endswith(SUFFIX) else Embedder
    name = name.removesuffix(SUFFIX)
    return kind.load(name, workers, revision=revisions.get(name))
