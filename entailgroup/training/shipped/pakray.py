"""Make `pakray`: a calibrated linear SVM, from the RTE dev sets and unrelated pairs of training sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from entailgroup.analysis.corpus import analyse
from entailgroup.analysis.sentences import distinct
from entailgroup.features.pairs import Pairs, feature_table, views_of
from entailgroup.features.papers.pakray import PAKRAY
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Card, Model
from entailgroup.training.learners import Graph
from entailgroup.training.shipped.data import Data

RTE = [f"pairs/rte{number}/dev" for number in (1, 2, 3)]
NEWS = ["events/leads/train", "events/headlines/train"]
# At 3,540 sentences one false edge in 3,000 makes a giant group. Stay thirty times below that.
FALSE_EDGE_RATE = 1 / 100_000


@dataclass(frozen=True)
class CalibratedSVM:
    weights: np.ndarray
    bias: float
    ceiling: np.ndarray  # Distances grow with length; past what training saw, a line would say anything.
    out_of_fold: np.ndarray  # Each training row's probability, from a fit that did not see it.

    @classmethod
    def fit(cls, rows: np.ndarray, entails: np.ndarray, texts: np.ndarray, folds: int = 5) -> Self:
        """Platt scaling on out-of-fold margins. Rows that share a text share a fold."""
        # "Nothing to compare" is -1 but no worse than a mismatch, so it gets a weight of its own.
        inputs = np.c_[rows, np.minimum(rows, 0)]
        svm = make_pipeline(StandardScaler(), LinearSVC(C=0.1, random_state=0))
        margins = cross_val_predict(
            svm, inputs, entails, groups=texts, cv=GroupKFold(folds), method="decision_function"
        )[:, None]
        platt = LogisticRegression().fit(margins, entails)
        scaler, line = svm.fit(inputs, entails)
        weights = line.coef_[0] / scaler.scale_
        slope, offset = platt.coef_.item(), platt.intercept_.item()
        bias = slope * (line.intercept_.item() - weights @ scaler.mean_) + offset
        return cls(slope * weights, bias, rows.max(axis=0), platt.predict_proba(margins)[:, 1])

    def export(self, card: Card) -> bytes:
        graph = Graph()
        bounded = graph.add("Min", "features", self.ceiling)
        inputs = graph.add("Concat", bounded, graph.add("Min", bounded, np.zeros(1)), axis=1)
        graph.add("Sigmoid", graph.add("Gemm", inputs, self.weights[:, None], np.array([self.bias])))
        return graph.finish(card)


def pakray_scorer(data: Data, workers: Workers) -> Iterator[tuple[str, bytes]]:
    random = np.random.default_rng(0)
    files = [data.pairs(name) for name in RTE]
    labelled = [pair for file in files for pair in zip(file.texts, file.hypotheses, strict=True)]
    entails = np.array([label == "entailment" for file in files for label in file.labels or ()])
    stories = [text for name in NEWS for text in _one_for_each_story(data, name)]
    openings = [" ".join(text.split()[: random.integers(1, 4)]) for text in stories[::10]] + ["?"]
    sentences, indices = distinct([*(text for pair in labelled for text in pair), *stories, *openings])
    corpus = analyse(sentences, views_of(PAKRAY), workers)
    rte, news, scraps = np.split(indices, np.cumsum([2 * len(labelled), len(stories)]))

    def both_ways(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.array([np.r_[first, second], np.r_[second, first]])

    def features(texts: np.ndarray, hypotheses: np.ndarray) -> np.ndarray:
        return feature_table(PAKRAY, Pairs(corpus, texts, hypotheses)).T

    # RTE predates these news stories, so a pair across the two is unrelated.
    pool = both_ways(random.choice(news, 100_000), random.choice(rte, 100_000))
    closeness = features(*pool)[:, [0, 4, 13]].sum(axis=1)  # WordNet unigrams, stems and overlap.
    unrelated = pool[:, np.r_[np.argsort(-closeness)[:1000], random.choice(len(closeness), 3000)]]
    short = both_ways(random.choice(scraps, 600), random.choice(np.r_[rte[:300], scraps], 600))
    short = short[:, features(*short)[:, 12] == 0]  # No word in common.
    copies = np.tile(random.choice(np.r_[rte, news], 200), (2, 1))
    pairs = np.hstack([rte.reshape(-1, 2).T, copies, unrelated, short])
    truth = np.r_[entails, np.ones(200, bool), np.zeros(unrelated.shape[1] + short.shape[1], bool)]
    svm = CalibratedSVM.fit(features(*pairs), truth, texts=pairs[0])

    held_out = svm.out_of_fold[: len(entails)]
    cuts = np.arange(0.2, 0.7, 0.01)
    accuracy = [
        np.mean([(held_out >= near) == entails for near in cut + np.linspace(-0.08, 0.08, 9)]) for cut in cuts
    ]
    thresholds = {"pair": round(float(cuts[np.argmax(accuracy)]), 2)}
    card = Card([feature.name for feature in PAKRAY], ["entailment"], thresholds, RTE + NEWS)

    # Different stories of one kind of news are the hardest unrelated pairs that a corpus holds.
    model, leads = Model.from_bytes(svm.export(card)), news[:1500]
    false = np.hstack(
        [model.predict(features(rows[:, None], leads[None]))[:, 0] for rows in np.split(leads, 10)]
    )
    false = false[(leads[:, None] != leads).ravel()]
    thresholds["edge"] = round(float(np.quantile(false, 1 - FALSE_EDGE_RATE)), 2)
    yield "pakray", svm.export(card.stamped(data.files))


def _one_for_each_story(data: Data, name: str) -> list[str]:
    items = data.items(name)
    return list(dict(zip(items.columns["group"], items.texts, strict=True)).values())[:1500]
