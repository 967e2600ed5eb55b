"""The systems that entailgroup is timed against. This runs in the peers' own environment.

Usage: python benchmarks/peers.py INPUT LABELS_OUT PEER [bf16]
"""

import sys
from difflib import SequenceMatcher
from pathlib import Path

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
NLI = "cross-encoder/nli-deberta-v3-xsmall"
DIFFLIB_TEXTS = 150  # Against every line: enough to measure the loop's rate.


def column(path, name):
    header, *rows = (line.split("\t") for line in path.read_text(encoding="utf-8").rstrip("\n").split("\n"))
    return [row[header.index(name)] for row in rows]


def precision():
    return {"model_kwargs": {"dtype": "bfloat16"}} if sys.argv[4:] == ["bf16"] else {}


def vectors_of(texts):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(EMBEDDER, **precision()).encode(texts, normalize_embeddings=True)


def entailment(pairs):
    """The probabilities in both directions, as two rows."""
    from sentence_transformers import CrossEncoder

    model = CrossEncoder(NLI, **precision())
    both_ways = model.predict([*pairs, *(pair[::-1] for pair in pairs)], apply_softmax=True)
    return both_ways[:, model.model.config.label2id["entailment"]].reshape(2, -1)


def texts_of(path):
    """An article's is its title and its body."""
    if not has_column(path, "body"):
        return column(path, "text")
    parts = [column(path, name) for name in ("title", "body") if has_column(path, name)]
    return list(map(" ".join, zip(*parts, strict=True)))


def has_column(path, name):
    with path.open(encoding="utf-8") as file:
        return name in file.readline().rstrip("\n").split("\t")


def tfidf(path):
    import numpy as np
    from scipy.cluster.hierarchy import fcluster, linkage
    from sklearn.feature_extraction.text import TfidfVectorizer

    rows = TfidfVectorizer(sublinear_tf=True, max_df=0.1, ngram_range=(1, 2)).fit_transform(texts_of(path))
    cosines = (rows @ rows.T).toarray()
    if has_column(path, "date"):
        days = np.array([cell[:10] or "NaT" for cell in column(path, "date")], "datetime64[D]")
        gaps = abs(days[:, None] - days) / np.timedelta64(1, "D")
        cosines *= np.nan_to_num(0.5 + 0.5 * np.exp(-gaps / 7), nan=1)
    distances = np.maximum(1 - cosines, 0)[np.triu_indices(len(cosines), 1)]
    return fcluster(linkage(distances, "average"), 1 - 0.075, "distance")


def difflib(path):
    lines = [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
    texts = lines[:: len(lines) // DIFFLIB_TEXTS][:DIFFLIB_TEXTS]
    return [max(SequenceMatcher(None, text, other).ratio() for other in lines) for text in texts]


def embed(path):
    from sklearn.cluster import AgglomerativeClustering

    cut = 0.7 if has_column(path, "body") else 0.475
    linkage = AgglomerativeClustering(None, metric="cosine", linkage="average", distance_threshold=1 - cut)
    return linkage.fit_predict(vectors_of([text[:1100] for text in texts_of(path)]))


def community(path):
    from sentence_transformers.util import community_detection

    labels = list(range(len(texts := column(path, "text"))))
    for members in community_detection(vectors_of(texts), min_community_size=2):
        for member in members:
            labels[member] = members[0]
    return labels


def bertopic(path):
    """Each outlier stands alone."""
    from bertopic import BERTopic

    topics, _ = BERTopic().fit_transform(column(path, "text"))
    return [topic if topic >= 0 else -1 - item for item, topic in enumerate(topics)]


def rerank(path):
    from scipy.cluster.hierarchy import DisjointSet
    from sentence_transformers.util import semantic_search

    texts = column(path, "text")
    vectors = vectors_of(texts)
    close = {
        tuple(sorted((query, hit["corpus_id"])))
        for query, hits in enumerate(semantic_search(vectors, vectors, top_k=11))
        for hit in hits
        if hit["score"] >= 0.5 and hit["corpus_id"] != query
    }
    groups = DisjointSet(range(len(texts)))
    scores = entailment([(texts[first], texts[second]) for first, second in close]).max(axis=0)
    for pair, score in zip(close, scores, strict=True):
        if score >= 0.9:
            groups.merge(*pair)
    return [groups[item] for item in range(len(texts))]


def crossencoder(path):
    return entailment(list(zip(column(path, "text"), column(path, "hypothesis"), strict=True)))[0]


if __name__ == "__main__":
    peers = {
        peer.__name__: peer for peer in (difflib, tfidf, embed, community, bertopic, rerank, crossencoder)
    }
    Path(sys.argv[2]).write_text("".join(f"{label}\n" for label in peers[sys.argv[3]](Path(sys.argv[1]))))
