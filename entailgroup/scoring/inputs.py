"""What a model reads of some pairs. Training and scoring share it, so that they cannot differ."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import log_softmax

from entailgroup.analysis import parser
from entailgroup.analysis.analyser import Analyser
from entailgroup.analysis.sentences import distinct
from entailgroup.features.catalogue import FEATURE_VERSION
from entailgroup.features.pairs import Pairs, feature_table, views_of
from entailgroup.neural import CrossEncoder, load_embedder
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Card
from entailgroup.screening import candidates

LOGITS = 6  # Three for each direction.


def analyser_for(card: Card, language: str, workers: Workers) -> Analyser:
    """All that the model needs of a sentence. Its downloads happen here, before any work."""
    parser.fetch(language)
    embedder = load_embedder(card.embedder, workers, card.revisions) if card.embedder else None
    return Analyser(language, views_of(card.resolved), embedder, bool(embedder), FEATURE_VERSION)


def cross_encoder_for(card: Card, workers: Workers) -> CrossEncoder | None:
    name = card.cross_encoder
    return CrossEncoder.load(name, workers, revision=card.revisions.get(name)) if name else None


def analysed_pairs(
    analyser: Analyser, texts: Sequence[str], hypotheses: Sequence[str], workers: Workers
) -> Pairs:
    sentences, indices = distinct(analyser.claims([*texts, *hypotheses]))
    return Pairs.of_halves(analyser.analyse(sentences, workers), indices)


def blocks_of(pairs: Pairs) -> list[Pairs]:
    return [Pairs(pairs.corpus, *block) for block in candidates.listed(pairs.text, pairs.hypothesis)]


def feature_rows(card: Card, pairs: Pairs, workers: Workers) -> np.ndarray:
    return np.vstack(list(workers.spread(partial(_rows, card), blocks_of(pairs), "Comparing")))


def _rows(card: Card, pairs: Pairs) -> np.ndarray:
    pairs = pairs.to_work_on()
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
