"""A cross-encoder's readings, kept in the cache folder so that training can be repeated cheaply."""

import numpy as np
from joblib import dump, load

from entailgroup.cache import cache_folder
from entailgroup.neural import CrossEncoder, Readings


def readings(name, texts, hypotheses):
    model = CrossEncoder.load(name)
    path = cache_folder() / f"readings-{model.runtime.revision}.joblib"
    known = dict(zip(*load(path), strict=True)) if path.exists() else {}
    pairs = list(zip(texts, hypotheses, strict=True))
    if new := sorted(set(pairs) - known.keys()):
        read = model.read(*zip(*new, strict=True))
        known |= zip(new, np.c_[read.logits, read.states], strict=True)
        dump((list(known), np.array(list(known.values()))), path)
    return Readings(*np.hsplit(np.array([known[pair] for pair in pairs]), [3]))
