"""Rebuild the shipped `pakray` model from the RTE dev sets and unrelated pairs from training splits.

Usage: python bin/train-pakray.py DATA_FOLDER
"""

import sys
from pathlib import Path

import numpy as np

from entailgroup.analysis.corpus import analyse
from entailgroup.analysis.distinct import distinct
from entailgroup.features.pairs import Pairs, feature_table, views_of
from entailgroup.features.pakray import PAKRAY
from entailgroup.parallel import Workers
from entailgroup.reading import read_items, read_pairs
from entailgroup.scoring.model import SHIPPED, Card, Model
from entailgroup.training.svm import CalibratedSVM

RTE = [f"pairs/rte{number}/dev.tsv" for number in (1, 2, 3)]
NEWS = ["events/leads/train.tsv", "events/headlines/train.tsv"]
# At 3,540 sentences one false edge in 3,000 makes a giant group. Stay thirty times below that.
FALSE_EDGE_RATE = 1 / 100_000


def one_for_each_story(path, most):
    items = read_items([path])
    return list(dict(zip(items.columns["group"], items.texts, strict=True)).values())[:most]


def main(data):
    random = np.random.default_rng(0)
    files = [read_pairs(data / name) for name in RTE]
    labelled = [pair for file in files for pair in zip(file.texts, file.hypotheses, strict=True)]
    entails = np.array([label == "entailment" for file in files for label in file.labels])
    news = [text for name in NEWS for text in one_for_each_story(data / name, 1500)]
    scraps = [" ".join(text.split()[: random.integers(1, 4)]) for text in news[::10]] + ["?"]
    sentences, places = distinct([*(text for pair in labelled for text in pair), *news, *scraps])
    corpus = analyse(sentences, views_of(PAKRAY), Workers())
    rte, news, scraps = np.split(places, np.cumsum([2 * len(labelled), len(news)]))

    def both_ways(first, second):
        return np.r_[first, second], np.r_[second, first]

    def features(texts, hypotheses):
        return feature_table(PAKRAY, Pairs(corpus, texts, hypotheses)).T

    # RTE predates these news stories, so a pair across the two is unrelated.
    pool = np.array(both_ways(random.choice(news, 100_000), random.choice(rte, 100_000)))
    closeness = features(*pool)[:, [0, 4, 13]].sum(axis=1)  # WordNet unigrams, stems and overlap.
    unrelated = pool[:, np.r_[np.argsort(-closeness)[:1000], random.choice(len(closeness), 3000)]]
    short = both_ways(random.choice(scraps, 600), random.choice(np.r_[rte[:300], scraps], 600))
    short = np.array(short)[:, features(*short)[:, 12] == 0]  # No word in common.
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
    (SHIPPED / "pakray.onnx").write_bytes(svm.export(card))
    print(f"Out-of-fold RTE accuracy {max(accuracy):.3f}; thresholds {thresholds}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
