"""Number the groups of each level, order their members, and name them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis import words
from entailgroup.analysis.corpus import Corpus, rarity, sets
from entailgroup.grouping.edges import Edges

VIEWS = [words.stems]
NAME_WORDS = 3
NAME_SAMPLE = 200  # The leading members that a name is drawn from.


@dataclass(frozen=True)
class Group:
    id: int
    name: str
    members: tuple[int, ...]  # Positions in the input, the most informative first.

    @property
    def representative(self) -> int:
        return self.members[0]


def describe(
    corpus: Corpus, edges: Edges, components: dict[str, np.ndarray], places: np.ndarray
) -> dict[str, list[Group]]:
    """The groups of each level, largest first. Inside one, the groups of the level below stay together."""
    entails = edges[edges.kept & (edges.relation == "entails")]
    lead = np.bincount(entails.source, minlength=len(corpus)) - np.bincount(
        entails.target, minlength=len(corpus)
    )
    frequency = Counter(word for text in corpus.texts for word in set(_name_words(text)))
    described, below, order = {}, places, np.argsort(places, kind="stable")
    for level, labels in components.items():
        # A group's parts are ranked by their first members, which ranks entailing sentences first in a fact.
        leaders = places[order[np.unique(below[order], return_index=True)[1]]][below]
        weight = lead[places] if level == "fact" else np.bincount(below)[below] > 1
        merit = _typical_content(corpus, labels)[leaders]
        below = labels[places]
        keys = np.stack([leaders, -merit, -weight.astype(int), below, -np.bincount(below)[below]])
        order = order[np.lexsort(keys[:, order])]
        groups = np.split(order, np.flatnonzero(np.diff(below[order])) + 1)
        described[level] = [
            Group(number, _name(corpus.texts, places[members], frequency), tuple(members.tolist()))
            for number, members in enumerate(groups, 1)
        ]
    return described


def _typical_content(corpus: Corpus, labels: np.ndarray) -> np.ndarray:
    """Each sentence's stems, weighted by their rarity and by the square of their share of its group."""
    held = sets(corpus, words.stems, words.stems)
    membership = csr_array((1 / np.bincount(labels)[labels], (labels, np.arange(len(labels)))))
    shares, entries = membership @ held, held.tocoo()
    shares.sort_indices()
    if not entries.nnz:
        return np.zeros(len(labels))
    weights = shares[labels[entries.row], entries.col] ** 2 * rarity(corpus, words.stems)[entries.col]
    return np.bincount(entries.row, weights, len(labels))


def _name(texts: Sequence[str], members: np.ndarray, frequency: Counter[str]) -> str:
    """The words that most set the group apart, in the order of their first use."""
    sample = list(dict.fromkeys(members.tolist()))[:NAME_SAMPLE]
    own = Counter(word for member in sample for word in dict.fromkeys(_name_words(texts[member])))
    best = sorted(own, key=lambda word: -own[word] * np.log1p(len(texts) / frequency[word]))[:NAME_WORDS]
    return " ".join(word for word in own if word in best) or "group"


def _name_words(text: str) -> list[str]:
    """Runs of letters and marks, which are safe in a file's name, without the stop words."""
    from spacy.lang.en.stop_words import STOP_WORDS

    letters = (char if unicodedata.category(char)[0] in "LM" else " " for char in text.lower())
    return [word for word in "".join(letters).split() if 2 < len(word) <= 20 and word not in STOP_WORDS]
