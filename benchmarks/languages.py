"""Facts in Portuguese, and events in each language beside character TF-IDF with its best cut.

Usage: python benchmarks/languages.py DATA_FOLDER [SPLIT]
"""

import sys
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer

import entailgroup
from entailgroup.evaluation import score_groups
from entailgroup.reading import read_items

ROWS = {"portuguese": {"dev": 1001, "test": 1080}, "parallel": {"dev": 2620, "test": 2160}}
TFIDF = [("char", (3, 5)), ("char_wb", (3, 5)), ("char_wb", (2, 4))]


def best_cut(gold, cosines):
    tree = linkage(squareform(np.maximum(1 - cosines, 0), checks=False), "average")
    return max(score_groups(fcluster(tree, cut, "distance"), gold).f1 for cut in np.arange(0.5, 1, 0.005))


def tfidf(texts, gold):
    """The best of several kinds of n-grams, each with its best cut."""
    kinds = (TfidfVectorizer(analyzer=kind, ngram_range=sizes, sublinear_tf=True) for kind, sizes in TFIDF)
    return max(
        best_cut(gold, (rows @ rows.T).toarray()) for rows in (kind.fit_transform(texts) for kind in kinds)
    )


def ours(texts, gold, level, scorer):
    run = entailgroup.cluster(texts, scorer=scorer)
    figures = "precision {precision:.3f}, recall {recall:.3f}, F {f1:.3f}".format(
        **vars(score_groups(run.labels(level), gold))
    )
    return f"{scorer} as {run.settings.language}: {figures}"


def read(data, name, split):
    items = read_items([data / f"facts/{name}/{split}.tsv"])
    assert len(items.texts) == ROWS[name][split]
    return np.array(items.texts, object), {name: np.array(cells) for name, cells in items.columns.items()}


def main(data, split="test"):
    texts, columns = read(data, "portuguese", split)
    for scorer in ("fast", "default"):
        print("Portuguese facts,", ours(list(texts), columns["group"], "fact", scorer), flush=True)
    texts, columns = read(data, "parallel", split)
    for language in ("pt-BR", "hi", "ta"):
        own, topics = (list(column[columns["language"] == language]) for column in (texts, columns["topic"]))
        print(
            f"{language} events, {ours(own, topics, 'event', 'default')}; TF-IDF F {tfidf(own, topics):.3f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
