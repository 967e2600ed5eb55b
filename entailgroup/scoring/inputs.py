"""What a model trained on a user's pairs reads. Training and scoring share it, so that they cannot differ."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import log_softmax

from entailgroup import candidates
from entailgroup.analysis.corpus import analyse
from entailgroup.analysis.distinct import distinct
from entailgroup.analysis.wrapping import unwrap
from entailgroup.features.pairs import Pairs, feature_table, views_of
from entailgroup.neural import CrossEncoder, load_embedder
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Card

LOGITS = 6  # Three for each direction.


def analysed(card: Card, texts: Sequence[str], hypotheses: Sequence[str], workers: Workers) -> Pairs:
    sentences, places = distinct([*texts, *hypotheses])
    embedder = load_embedder(card.embedder, workers.progress) if card.embedder else None
    sentences = [unwrap(sentence) for sentence in sentences] if embedder else sentences
    corpus = analyse(sentences, views_of(card.resolved), workers, card.language or "en")
    if embedder:
        corpus = replace(
            corpus, vectors=embedder.embed(sentences, jobs=workers.count, progress=workers.progress)
        )
    return Pairs.of_halves(corpus, places)


def feature_rows(card: Card, pairs: Pairs, workers: Workers) -> np.ndarray:
    def rows(block: candidates.Block) -> np.ndarray:
        some = Pairs(pairs.corpus, *block)
        return card.inputs(some)[0] if card.both_ways else feature_table(card.resolved, some).T

    return np.vstack(list(workers.map(rows, candidates.listed(pairs.text, pairs.hypothesis), "Comparing")))


def reading_rows(
    cross_encoder: CrossEncoder, pairs: Pairs, workers: Workers
) -> tuple[np.ndarray, np.ndarray]:
    """The logits of both directions, then their final states: for the pairs, and for the pairs reversed."""
    texts, hypotheses = ([pairs.corpus.texts[sentence] for sentence in side] for side in pairs.listed())
    read = cross_encoder.read(
        texts + hypotheses, hypotheses + texts, jobs=workers.count, progress=workers.progress
    )
    logits, states = np.split(log_softmax(read.logits, axis=1), 2), np.split(read.states, 2)
    return np.hstack(logits + states), np.hstack(logits[::-1] + states[::-1])
