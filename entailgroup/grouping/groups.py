"""Number the groups of each level, order their members, and name them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

import numpy as np

from entailgroup.analysis import articles, words
from entailgroup.analysis.corpus import Corpus, rarity, sets
from entailgroup.analysis.keywords import vocabulary_of
from entailgroup.arrays import means, slices
from entailgroup.grouping.edges import Level
from entailgroup.run import Group

VIEWS = [words.stems]
NAME_WORDS = 3
STILL_TELLING = 7  # An earlier name stays while its words are among so many keywords.
QUESTION = 0.1  # Taken from a question's centrality, since it tells no news.


def describe(
    corpus: Corpus,
    levels: Mapping[str, Level],
    of_item: np.ndarray,
    earlier: Mapping[str, list[Group]],
    names: Mapping[tuple[str, int], str],
) -> dict[str, list[Group]]:
    """The groups of each level, largest first. Inside one, the groups of the level below stay together.

    `names` are a person's, by a level and an item.
    """
    entails = levels["fact"].edges[levels["fact"].edges.kept]
    entailing, entailed = (
        np.bincount(ends, minlength=len(corpus)) for ends in (entails.source, entails.target)
    )
    described, part, order = {}, of_item, np.argsort(of_item, kind="stable")
    for name, level in levels.items():
        # A group's parts are ranked by their first members, which ranks entailing sentences first in a fact.
        _, first_in_order = np.unique(part[order], return_index=True)
        leading_sentence = of_item[order[first_in_order]][part]
        weight = (entailing - entailed if name == "fact" else _centrality(corpus, level.labels))[
            leading_sentence
        ]
        typicality = _typical_content(corpus, level.labels)[leading_sentence]
        group = level.labels[of_item]
        keys = np.stack([leading_sentence, -typicality, -weight, group, -np.bincount(group)[group]])
        part, order = group, order[np.lexsort(keys[:, order])]
        members = [
            tuple(some.tolist()) for some in np.split(order, np.flatnonzero(np.diff(group[order])) + 1)
        ]
        given = {group[item]: own for (own_level, item), own in names.items() if own_level == name}
        described[name] = [
            Group(number, given.get(group[items[0]]) or _name(corpus, of_item, items, predecessor), items)
            for items, (number, predecessor) in zip(
                members, _ids(earlier.get(name, []), members), strict=True
            )
        ]
    return described


def _ids(earlier: Sequence[Group], groups: Sequence[Sequence[int]]) -> Iterator[tuple[int, Group | None]]:
    """The group that holds most of an earlier one takes its id."""
    old = {group.id: group for group in earlier}
    labels = {member: group.id for group in earlier for member in group.members}
    overlaps = Counter(
        (labels[member], index)
        for index, members in enumerate(groups)
        for member in members
        if member in labels
    )
    predecessors: dict[int, Group] = {}
    free_ids = count(max(old, default=0) + 1)
    for old_id, index in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair)):
        if old_id in old and index not in predecessors:
            predecessors[index] = old.pop(old_id)
    for predecessor in map(predecessors.get, range(len(groups))):
        yield predecessor.id if predecessor else next(free_ids), predecessor


def _name(corpus: Corpus, of_item: np.ndarray, members: Sequence[int], predecessor: Group | None) -> str:
    """An earlier name, which may be a file's, stays for as long as it fits."""
    if predecessor and sorted(members) == sorted(predecessor.members):
        return predecessor.name
    vocabulary, sentences = vocabulary_of(corpus), of_item[list(members)]
    had_file = predecessor and len(predecessor.members) > 1
    if (
        predecessor
        and had_file
        and set(predecessor.name.split()) <= set(vocabulary.keywords(sentences, STILL_TELLING))
    ):
        return predecessor.name
    return " ".join(vocabulary.keywords(sentences, NAME_WORDS)) or "group"


def _centrality(corpus: Corpus, labels: np.ndarray) -> np.ndarray:
    """Each sentence's mean cosine with its group. Rounded, since of two that is the same for both."""
    if not len(corpus.vectors):
        return np.zeros(len(labels))
    centres = means(labels) @ corpus.vectors
    cosines = [np.vecdot(corpus.vectors[part], centres[labels[part]]) for part in slices(len(labels), 4096)]
    return np.concatenate(cosines).round(3) - QUESTION * np.array(
        ["?" in text[:200] for text in corpus.texts]
    )


def _typical_content(corpus: Corpus, labels: np.ndarray) -> np.ndarray:
    """Each sentence's stems, weighted by their rarity and by the square of their share of its group."""
    view = words.stems if words.stems in corpus.views else articles.title_terms
    held = sets(corpus, view, view)
    shares, entries = means(labels) @ held, held.tocoo()
    shares.sort_indices()
    if not entries.nnz:
        return np.zeros(len(labels))
    weights = shares[labels[entries.row], entries.col] ** 2 * rarity(corpus, view)[entries.col]
    return np.bincount(entries.row, weights, len(labels))
