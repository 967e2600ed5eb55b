"""The words that set a group apart."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from math import log1p
from sys import intern

import numpy as np
import regex

from entailgroup.analysis.corpus import Corpus, remembered
from entailgroup.analysis.words import stem, word_set

WORD = regex.compile(r"\b[\p{L}\p{M}]{3,20}\b(?!['’]t)")  # Letters and marks are safe in a file's name.
SAMPLE = 200
FILLER = word_set(
    "about after again against all also and another any are around back because been before being between "
    "both but can could did does down during each even first for from get gets had has have her here him his "
    "how into its just last least less may might more most much must near new next not now off once one only "
    "onto other our out over own per said same say says she should since some still such than that the their "
    "them then there these they this those three through too two under until upon very via was way were what "
    "when where which while who whom whose why will with within without would yet you your"
)


@dataclass(frozen=True)
class Vocabulary:
    sentences: list[list[str]]
    rarity: dict[str, float]

    def keywords(self, members: np.ndarray, most: int, allowed: Callable[[str], bool] = bool) -> list[str]:
        """Frequent in the group and rare outside it, in the order of their first use."""
        sample = list(dict.fromkeys(members.tolist()))
        own = Counter(
            word for member in sample[:: len(sample) // SAMPLE + 1] for word in self.sentences[member]
        )
        ranked = sorted(filter(allowed, own), key=lambda word: -own[word] * self.rarity[word])[: 2 * most]
        forms: dict[str, str] = {}
        for word in ranked:
            forms.setdefault(stem(word), word)
        best = list(forms.values())[:most]
        return [word for word in own if word in best]


@remembered
def vocabulary_of(corpus: Corpus) -> Vocabulary:
    sentences = [
        [intern(word) for word in dict.fromkeys(WORD.findall(text.lower())) if word not in FILLER]
        for text in corpus.texts
    ]
    holders = Counter(chain.from_iterable(sentences))
    return Vocabulary(sentences, {word: log1p(len(corpus) / count) for word, count in holders.items()})
