"""Sentence vectors from the first letters of words, which serve any script, joined to a neural embedding."""

from collections.abc import Sequence
from itertools import compress
from zlib import crc32

import numpy as np
import regex

from entailgroup.analysis.unparsed import UNSPACED
from entailgroup.neural.embedder import Embedder

SUFFIX = "+characters"  # After a model's name, on a card.
WIDTH = 1024
LENGTHS = range(3, 8)
NEURAL_SHARE = 0.6
WORD = regex.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
# The scripts of the languages that paraphrase-multilingual-MiniLM learnt. To it, all Tamil looks alike.
KNOWN = (
    "Latin Arabic Armenian Cyrillic Devanagari Georgian Greek Gujarati Han Hangul Hebrew Hiragana Katakana "
    "Myanmar Thai"
)
LETTER = regex.compile(r"\p{L}")
KNOWN_LETTER = regex.compile(r"(?=\p{L})[" + "".join(rf"\p{{{script}}}" for script in KNOWN.split()) + "]")


class Characters:
    """A text's vector depends on no other text, so that a pair scores the same in any corpus."""

    def embed(self, texts: Sequence[str], *, jobs: int, progress: bool = False) -> np.ndarray:
        vectors = np.zeros((len(texts), WIDTH), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            # Endings say least, and a long word, which tends to be rare, gets more weight than a short one.
            openings = {word[:length] for word in WORD.findall(text.lower()) or [text] for length in LENGTHS}
            hashes = np.array([crc32(opening.encode(errors="replace")) for opening in openings])
            np.add.at(vector, hashes % WIDTH, np.where(hashes >> 31, 1, -1))  # Signs make collisions cancel.
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)


class WithCharacters(Embedder):
    """The cosine of two vectors is a weighted mean of the model's cosine and the characters'."""

    def embed(self, texts: Sequence[str], *, jobs: int, progress: bool = False) -> np.ndarray:
        known = np.array(
            [2 * len(KNOWN_LETTER.findall(text)) >= len(LETTER.findall(text)) for text in texts], bool
        )
        read = super().embed(list(compress(texts, known)), jobs=jobs, progress=progress)
        meanings = np.zeros((len(texts), read.shape[1]), np.float32)
        meanings[known] = read
        share = np.float32(NEURAL_SHARE) * known[:, None]
        return np.c_[np.sqrt(share) * meanings, np.sqrt(1 - share) * Characters().embed(texts, jobs=jobs)]


def load_embedder(name: str, progress: bool = False) -> Embedder:
    """The embedder that a model's card names."""
    kind = WithCharacters if name.endswith(SUFFIX) else Embedder
    return kind.load(name.removesuffix(SUFFIX), progress=progress)
