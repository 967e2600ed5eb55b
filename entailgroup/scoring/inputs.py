"""What a model reads of some pairs. Training and scoring share it, so that they cannot differ."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import log_softmax

from entailgroup.analysis.cleaning import cleaned
from entailgroup.analysis.corpus import Corpus, View, analyse, worth_processes
from entailgroup.analysis.distinct import distinct
from entailgroup.features.pairs import Pairs, feature_table, views_of
from entailgroup.neural import CrossEncoder, Embedder, load_embedder
from entailgroup.parallel import Workers, one_blas_thread
from entailgroup.scoring.model import Card
from entailgroup.screening import candidates

LOGITS = 6  # Three for each direction.


def prepared(
    card: Card, texts: Sequence[str], language: str, outlets: Sequence[str] | None = None
) -> Sequence[str]:
    """The classic systems read their input as it stands."""
    return cleaned(texts, language, outlets) if card.embedder else texts


def analysed(
    texts: Sequence[str], views: Iterable[View], language: str, embedder: Embedder | None, workers: Workers
) -> Corpus:
    if not embedder:
        return analyse(texts, views, workers, language)
    if worth_processes(texts):
        return replace(analyse(texts, views, workers, language), vectors=embedder.embed(texts, workers))
    with one_blas_thread(), ThreadPoolExecutor() as spare:  # Parsing a little text takes only one core.
        vectors = spare.submit(embedder.embed, texts, replace(workers, progress=False))
        return replace(analyse(texts, views, workers, language), vectors=vectors.result())


def analysed_pairs(card: Card, texts: Sequence[str], hypotheses: Sequence[str], workers: Workers) -> Pairs:
    embedder = load_embedder(card.embedder, workers) if card.embedder else None
    views, language = views_of(card.resolved), card.language or "en"
    sentences, places = distinct(prepared(card, [*texts, *hypotheses], language))
    return Pairs.of_halves(analysed(sentences, views, language, embedder, workers), places)


def blocks_of(pairs: Pairs) -> list[Pairs]:
    return [Pairs(pairs.corpus, *block) for block in candidates.listed(pairs.text, pairs.hypothesis)]


def feature_rows(card: Card, pairs: Pairs, workers: Workers) -> np.ndarray:
    return np.vstack(list(workers.spread(partial(_rows, card), blocks_of(pairs), "Comparing")))


def _rows(card: Card, pairs: Pairs) -> np.ndarray:
    return (
        card.inputs(pairs)[0] if card.both_ways else feature_table(card.resolved, replace(pairs, memo={})).T
    )


def reading_rows(
    cross_encoder: CrossEncoder, pairs: Pairs, workers: Workers
) -> tuple[np.ndarray, np.ndarray]:
    """The logits of both directions, then their final states: for the pairs, and for the pairs reversed."""
    texts, hypotheses = pairs.sentences()
    read = cross_encoder.read(texts + hypotheses, hypotheses + texts, workers)
    logits, states = np.split(log_softmax(read.logits, axis=1), 2), np.split(read.states, 2)
    return np.hstack(logits + states), np.hstack(logits[::-1] + states[::-1])
