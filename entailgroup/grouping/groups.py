"""Number the groups of each level, order their members, and name them."""

from dataclasses import dataclass

import numpy as np

from entailgroup.analysis import words
from entailgroup.analysis.corpus import Corpus, rarity, sets
from entailgroup.grouping.centres import means
from entailgroup.grouping.edges import Edges
from entailgroup.grouping.names import vocabulary_of

VIEWS = [words.stems]
NAME_WORDS = 3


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
    vocabulary = vocabulary_of(corpus)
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
            Group(
                number,
                " ".join(vocabulary.keywords(places[members], NAME_WORDS)) or "group",
                tuple(members.tolist()),
            )
            for number, members in enumerate(groups, 1)
        ]
    return described


def _typical_content(corpus: Corpus, labels: np.ndarray) -> np.ndarray:
    """Each sentence's stems, weighted by their rarity and by the square of their share of its group."""
    held = sets(corpus, words.stems, words.stems)
    shares, entries = means(labels) @ held, held.tocoo()
    shares.sort_indices()
    if not entries.nnz:
        return np.zeros(len(labels))
    weights = shares[labels[entries.row], entries.col] ** 2 * rarity(corpus, words.stems)[entries.col]
    return np.bincount(entries.row, weights, len(labels))
