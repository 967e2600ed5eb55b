"""Rebuild the shipped `fast`, `default`, `accurate` and `any-nli` models.

Usage: python bin/train-scorers.py DATA_FOLDER [SCORER...]
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from cached_readings import readings
from scorer_examples import examples

from entailgroup.analysis.distinct import distinct
from entailgroup.features.library import LIBRARY
from entailgroup.features.pairs import Pairs, views_of
from entailgroup.neural import Embedder
from entailgroup.parallel import Workers
from entailgroup.scoring.cascade import with_readings
from entailgroup.scoring.inputs import analysed, feature_rows, prepared
from entailgroup.scoring.model import SHIPPED, Card
from entailgroup.scoring.scorers import ANY_NLI
from entailgroup.training.learners import Network, Trees, committees

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
SMALL, LARGE = "cross-encoder/nli-deberta-v3-xsmall", "cross-encoder/nli-deberta-v3-base"
CROSS_ENCODERS = {"fast": [], "default": [SMALL], "accurate": [LARGE], ANY_NLI: [SMALL, LARGE]}
# Chosen on out-of-fold scores of the dev sets. docs/method.md says what each is for.
THRESHOLDS = {"pair": 0.5, "pair_conflict": 0.4, "edge": 0.25, "fact": 0.38, "conflict": 0.85}
GATE = {"unlikely": 0.12, "sure": 0.88, "unlikely_conflict": 0.2}
CARD = Card(list(LIBRARY), ["entailment", "contradiction"], THRESHOLDS, [], both_ways=True, embedder=EMBEDDER)
STATELESS = 2 * len(CARD.features) + 3  # The columns before the cross-encoder's state.


def training_table(labelled, embedder, language="en"):
    """For each direction with a label: its example's number, its two sentences, features, and two truths."""
    texts = [text for example in labelled for text in (example.first, example.second)]
    sentences, places = distinct(prepared(CARD, texts, language))
    corpus = analysed(sentences, views_of(CARD.resolved), language, embedder, Workers())
    truths, ends = np.array([example.truth for example in labelled], float), places.reshape(-1, 2)
    known = np.flatnonzero(~np.isnan(truths[:, 1]))
    ends = np.r_[ends, ends[known, ::-1]]
    rows = feature_rows(CARD, Pairs(corpus, *ends.T), Workers())
    numbers = np.r_[np.arange(len(labelled)), known]
    return numbers, np.array(sentences, object)[ends], rows, np.r_[truths[:, [0, 2]], truths[known, 1:]]


def fit(rows, truths, weights):
    """Trees read the features and the logits. A network reads the cross-encoder's final state as well."""

    def committee(truth, weights, rising):
        known = ~np.isnan(truth)
        slopes = (
            np.isin([*CARD.features * 2, "entails", "neutral", "contradicts"], rising)[: rows.shape[1]] * 1
        )
        members = [Trees.fit(rows[known, :STATELESS], truth[known], weights[known], monotonic_cst=slopes)]
        if rows.shape[1] > STATELESS:
            emphasis = np.where(np.arange(rows.shape[1]) < STATELESS, 1, 0.4)
            members.append(Network.fit(rows[known], truth[known], weights[known], emphasis))
        return members

    # Real conflicts are few, so the trees are told which way the main evidence for one points.
    rising = [["entails"], ["contradicts", "similarity", "rival_figures", "same_but_for_figures"]]
    return committees(*map(committee, truths.T, weights.T, rising))


def main(data, names):
    embedder = Embedder.load(EMBEDDER)
    labelled = list(examples(data, embedder))
    numbers, texts, rows, truths = training_table(labelled, embedder)
    weights = np.array([(example.weight, example.conflict_weight) for example in labelled])[numbers]
    for name in names:
        card = replace(CARD, sources=list(dict.fromkeys(example.source for example in labelled)))
        tables = [with_readings(rows, readings(reader, *texts.T)) for reader in CROSS_ENCODERS[name]]
        inputs = tables[0] if tables else rows
        if name == ANY_NLI:  # Each model reads half of the pairs, so that the trees suit neither alone.
            inputs = np.where(numbers[:, None] % 2, *(table[:, :STATELESS] for table in tables))
            card = replace(card, thresholds=THRESHOLDS | GATE)
        elif tables:
            card = replace(card, cross_encoder=CROSS_ENCODERS[name][0], thresholds=THRESHOLDS | GATE)
        (SHIPPED / f"{name}.onnx").write_bytes(fit(inputs, truths, weights).finish(card))
        print(f"{name}: {len(rows):,} directed pairs")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or list(CROSS_ENCODERS))
