"""Sentence embeddings, alone or joined to the first letters of words, which serve any script."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import compress
from zlib import crc32

import numpy as np
import regex

from entailgroup.arrays import make_unit
from entailgroup.neural.encoder import Encoder, windows
from entailgroup.neural.runtime import Runtime, Tokens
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

Describe = Callable[[np.ndarray, np.ndarray], np.ndarray]  # From a batch's tokens and their states.


class Embedder(Encoder):
    """A sentence-transformers model with mean pooling."""

    role = "embedder"

    def embed(self, texts: Sequence[str], workers: Workers = ALL_CORES) -> np.ndarray:
        """A unit vector for each text. A long text's is the mean over its windows, weighted by length."""
        sequences, starts = self._windows(texts)
        return _pooled(self._run(sequences, workers, "Embedding"), starts)

    def embed_tokens(
        self, texts: Sequence[str], describe: Describe, most: int, workers: Workers = ALL_CORES
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The same vectors; what `describe` makes of each text's first tokens, end to end; and how many."""
        sequences, starts = self._windows(texts)
        sums = np.empty((len(sequences), self.runtime.width), np.float32)
        lengths = np.zeros(len(sequences), np.int32)
        lengths[starts] = [min(len(sequences[start]), most) for start in starts]
        ends, described = np.cumsum(lengths), np.empty(0)
        work = partial(_with_tokens, self.runtime, describe, most)
        for places, (total, rows) in self._each(work, sequences, workers, "Embedding"):
            if not len(described):
                described = np.empty((ends[-1], rows.shape[1]), rows.dtype)
            for place in places:
                sums[place] = total
                described[ends[place] - lengths[place] : ends[place]] = rows[: lengths[place]]
        return _pooled(sums, starts), described, lengths[starts]

    def _windows(self, texts: Sequence[str]) -> tuple[list[Tokens], list[int]]:
        """The sequences, and where each text's start."""
        room = self.runtime.window - len(self.runtime.wrap(()))
        starts = []
        sequences: list[Tokens] = []
        for text in texts:
            starts.append(len(sequences))
            sequences += map(self.runtime.wrap, windows(self._tokenise(text), room))
        return sequences, starts


def _with_tokens(
    runtime: Runtime, describe: Describe, most: int, batch: list[Tokens]
) -> list[tuple[np.ndarray, np.ndarray]]:
    sums, states = runtime.run_tokens(batch)
    return list(zip(sums, describe(np.array(batch)[:, :most], states[:, :most]), strict=True))


def _pooled(sums: np.ndarray, starts: list[int]) -> np.ndarray:
    return make_unit(np.add.reduceat(sums, starts) if len(sums) > len(starts) else sums)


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
