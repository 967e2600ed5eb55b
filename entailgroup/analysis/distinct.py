"""The distinct sentences of some items, in an order that does not depend on the input's."""

import unicodedata
from collections.abc import Sequence

import numpy as np


def distinct(texts: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The different sentences, shortest first so that blocks hold like lengths, and each text's place."""
    tidied = [" ".join(unicodedata.normalize("NFC", text).split()) for text in texts]
    sentences = sorted(set(tidied), key=lambda sentence: (len(sentence), sentence))
    places = {sentence: place for place, sentence in enumerate(sentences)}
    return sentences, np.array([places[text] for text in tidied], int)
