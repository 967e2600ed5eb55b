"""The features of Bhole and Patil (2017), for Hindi paraphrases. Word embeddings stand in for a wordnet."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from entailgroup.analysis import spelling
from entailgroup.analysis.corpus import Corpus, Keys, View, remembered
from entailgroup.arrays import slices
from entailgroup.features import overlap, sequences
from entailgroup.features.overlap import ratio
from entailgroup.features.pairs import Pairs, each_side, measure, remembered_one_way
from entailgroup.neural import load_embedder
from entailgroup.parallel import Workers

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Bhole and Patil's suffixes, for words longer than 4, 3 and 2 characters.
SUFFIXES = {4: "िया ियो", 3: "ाए ाओ ुआ ुओ ये ेन ेण ीय टी ार ाई", 2: "ा े ी ो ि अ"}
WORD_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SYNONYMOUS = 0.85  # The least cosine of two synonyms.
BATCH_WORDS = 1 << 14


def content_words(text: str) -> list[str]:
    from spacy.lang.hi.stop_words import STOP_WORDS

    return [word for word in spelling.split(text) if word not in STOP_WORDS]


def stem(word: str) -> str:
    for length, suffixes in SUFFIXES.items():
        for suffix in suffixes.split():
            if len(word) > length and word.endswith(suffix):
                return word.removesuffix(suffix)
    return word


def stems(doc: Doc) -> list[str]:
    return [stem(word) for word in content_words(doc.text)]


def sumo(pairs: Pairs, view: View) -> np.ndarray:
    """With L matches, S = (log2(|T| / L) + log2(|H| / L)) / 2: 0 if L = 0, S if S < 1, else exp(-3 S)"""
    links, product = overlap.shared_in_bags(pairs, view), np.multiply(*sequences.lengths(pairs, view))
    spread = np.log2(ratio(product * (links > 0), links**2, otherwise=1)) / 2
    return np.where(spread < 1, spread, np.exp(-3 * spread))


def synonym_matches(pairs: Pairs, view: View) -> np.ndarray:
    """The words of H with no match in T, but a synonym"""
    return _matches(pairs, view)[0]


def best_matches(pairs: Pairs, view: View) -> np.ndarray:
    """Σ w max sim / Σ w, averaged over both ways. A word weighs its length: a lone pair has no IDF."""
    return _matches(pairs, view)[1]


@remembered_one_way
def _matches(pairs: Pairs, view: View) -> np.ndarray:
    numbers, vectors, weights = _words(pairs.corpus)
    stems, (texts, hypotheses) = pairs.corpus.views[view], pairs.listed()
    results = np.zeros((2, len(texts)))
    for batch in slices(len(texts), max(1, BATCH_WORDS // int(stems.lengths.max(initial=1)))):
        text, hypothesis = (_padded(numbers, side[batch]) for side in (texts, hypotheses))
        same = _padded(stems, texts[batch])[:, :, None] == _padded(stems, hypotheses[batch])[:, None, :]
        close = np.maximum(vectors[text] @ vectors[hypothesis].mT, same)
        results[0, batch] = ((close.max(axis=1) >= SYNONYMOUS) & ~same.any(axis=1)).sum(axis=1)
        for side, best in [(text, close.max(axis=2)), (hypothesis, close.max(axis=1))]:
            results[1, batch] += ratio((weights[side] * best).sum(axis=1), weights[side].sum(axis=1)) / 2
    return results.reshape(2, *pairs.shape)


@remembered
def _words(corpus: Corpus) -> tuple[Keys, np.ndarray, np.ndarray]:
    """Each sentence's words by number, and each number's vector and weight. Number 0 is padding."""
    sentences = [content_words(text) for text in corpus.texts]
    vocabulary, numbers = np.unique(
        np.array(["", *chain.from_iterable(sentences)], object), return_inverse=True
    )
    vectors = load_embedder(WORD_EMBEDDER).embed(vocabulary.tolist(), Workers(1))
    vectors[0] = 0
    lengths, weights = (np.fromiter(map(len, items), int) for items in (sentences, vocabulary))
    return Keys(numbers[1:], lengths), vectors, weights


def _padded(keys: Keys, sentences: np.ndarray) -> np.ndarray:
    taken = keys.take(sentences)
    table = np.zeros((len(sentences), taken.lengths.max(initial=1)), keys.hashes.dtype)
    table[np.arange(table.shape[1]) < taken.lengths[:, None]] = taken.hashes
    return table


BHOLE = (
    *each_side("hindi_tokens", sequences.length, stems),
    measure("hindi_token_matches", overlap.shared_in_bags, stems),
    measure("hindi_synonym_matches", synonym_matches, stems),
    measure("hindi_best_matches", best_matches, stems),
    measure("hindi_sumo", sumo, stems),
)
