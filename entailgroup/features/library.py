"""Every feature, by the name that a model's card knows it by."""

import numpy as np

from entailgroup.analysis import words
from entailgroup.analysis.corpus import remembered
from entailgroup.features.evidence import EVIDENCE
from entailgroup.features.pairs import Feature, Pairs
from entailgroup.features.pakray import PAKRAY


@remembered
def similarity(pairs: Pairs) -> np.ndarray:
    """The cosine of the two embeddings"""
    vectors = pairs.corpus.vectors
    return np.einsum("...d,...d->...", vectors[pairs.text], vectors[pairs.hypothesis])


SIMILARITY = Feature("similarity", similarity, words.words, words.words)
LIBRARY = {feature.name: feature for feature in (*PAKRAY, *EVIDENCE, SIMILARITY)}
