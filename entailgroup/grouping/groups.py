"""Number the groups of each level, order their members, and name them."""

from collections.abc import Mapping

import numpy as np

from entailgroup.analysis import words
from entailgroup.analysis.corpus import Corpus, rarity, sets
from entailgroup.analysis.keywords import vocabulary_of
from entailgroup.arrays import means
from entailgroup.grouping.edges import Level
from entailgroup.run import Group

VIEWS = [words.stems]
NAME_WORDS = 3


def describe(corpus: Corpus, levels: Mapping[str, Level], of_item: np.ndarray) -> dict[str, list[Group]]:
    """The groups of each level, largest first. Inside one, the groups of the level below stay together."""
    entails = levels["fact"].edges[levels["fact"].edges.kept]
    entailing, entailed = (
        np.bincount(ends, minlength=len(corpus)) for ends in (entails.source, entails.target)
    )
    described, part, order = {}, of_item, np.argsort(of_item, kind="stable")
    for name, level in levels.items():
        # A group's parts are ranked by their first members, which ranks entailing sentences first in a fact.
        _, first_in_order = np.unique(part[order], return_index=True)
        leading_sentence = of_item[order[first_in_order]][part]
        weight = (entailing - entailed)[of_item] if name == "fact" else 1 * (np.bincount(part)[part] > 1)
        typicality = _typical_content(corpus, level.labels)[leading_sentence]
        group = level.labels[of_item]
        keys = np.stack([leading_sentence, -typicality, -weight, group, -np.bincount(group)[group]])
        part, order = group, order[np.lexsort(keys[:, order])]
        members = np.split(order, np.flatnonzero(np.diff(group[order])) + 1)
        described[name] = [
            Group(number, _name(corpus, of_item[items]), tuple(items.tolist()))
            for number, items in enumerate(members, 1)
        ]
    return described


def _name(corpus: Corpus, sentences: np.ndarray) -> str:
    return " ".join(vocabulary_of(corpus).keywords(sentences, NAME_WORDS)) or "group"


def _typical_content(corpus: Corpus, labels: np.ndarray) -> np.ndarray:
    """Each sentence's stems, weighted by their rarity and by the square of their share of its group."""
    held = sets(corpus, words.stems, words.stems)
    shares, entries = means(labels) @ held, held.tocoo()
    shares.sort_indices()
    if not entries.nnz:
        return np.zeros(len(labels))
    weights = shares[labels[entries.row], entries.col] ** 2 * rarity(corpus, words.stems)[entries.col]
    return np.bincount(entries.row, weights, len(labels))
