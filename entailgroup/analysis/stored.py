"""A corpus as plain arrays, to keep on disk and to extend later."""

from collections.abc import Mapping, Sequence

import numpy as np

from entailgroup.analysis.corpus import Corpus, Keys, View

Arrays = Mapping[str, np.ndarray]


def to_arrays(corpus: Corpus, key: str) -> Arrays:
    arrays = {"key": np.array(key), "vectors": corpus.vectors}
    for number, keys in enumerate(corpus.views.values()):
        arrays |= {f"hashes{number}": keys.hashes, f"lengths{number}": keys.lengths}
    return arrays


def from_arrays(arrays: Arrays, key: str, texts: Sequence[str], views: Sequence[View]) -> Corpus | None:
    """None unless the arrays were made from these sentences, in this way."""
    if arrays.get("key") != key:
        return None
    keys = {
        view: Keys(arrays[f"hashes{number}"], arrays[f"lengths{number}"]) for number, view in enumerate(views)
    }
    return Corpus(texts, keys, arrays["vectors"])


def joined(first: Corpus, second: Corpus) -> Corpus:
    views = {view: Keys.join([keys, second.views[view]]) for view, keys in first.views.items()}
    return Corpus([*first.texts, *second.texts], views, np.concatenate([first.vectors, second.vectors]))
