"""The 16 features of Thangarajan et al. (2016), for Tamil paraphrases."""

import numpy as np

from entailgroup.analysis import spelling
from entailgroup.analysis.corpus import View
from entailgroup.analysis.languages import tamil
from entailgroup.features import overlap, sequences
from entailgroup.features.pairs import Pairs, measure


def _in_both(pairs: Pairs, view: View) -> np.ndarray:
    """|T| + |H|"""
    return np.add(*sequences.lengths(pairs, view))


KEC = (
    *(
        measure(f"tamil_{mark}", _in_both, tamil.Marked(mark))
        for mark in tamil.CASES + tamil.TENSES + tamil.TAGS
    ),
    measure("shared_words", overlap.shared_in_bags, spelling.words),
)
