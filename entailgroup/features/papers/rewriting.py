"""Pairs whose keys depend on both sentences: windows, and words respelt as their synonyms.

Each becomes a block of pairs in a small corpus of its own, so that every measure applies to it unchanged.
"""

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis import words
from entailgroup.analysis.corpus import Corpus, Keys, View, counts, hashed, remembered, vocabulary
from entailgroup.arrays import slices
from entailgroup.features.pairs import Pairs, remembered_one_way
from entailgroup.features.papers import tokens

BATCH = 1024
MIXER = np.uint32(0x9E3779B1)


@remembered_one_way
def batches(pairs: Pairs) -> list[Pairs]:
    """Windows multiply the keys, so a large block is rewritten a part at a time."""
    texts, hypotheses = pairs.listed()
    return [
        Pairs(pairs.corpus, texts[part], hypotheses[part]) for part in slices(len(texts), BATCH) or [slice(0)]
    ]


def side_by_side(keys: Keys, view: View) -> Pairs:
    places = np.arange(len(keys.lengths))
    return Pairs.of_halves(Corpus([""] * len(places), {view: keys}), places)


def rewritten(pairs: Pairs, view: View, tag: str | None, synonyms: bool) -> Pairs:
    """One of the aligned views, perhaps only of the words with a tag, perhaps with synonyms made equal."""
    keys = _both_sides(pairs, view)
    if synonyms and view is not tokens.tags:
        keys = Keys(keys.hashes[_stand_ins(pairs)], keys.lengths)
    if tag:
        keys = _only(keys, _both_sides(pairs, tokens.tags).hashes == hashed([tag]))
    return side_by_side(keys, view)


def windows(pairs: Pairs, view: View) -> tuple[Pairs, np.ndarray]:
    """The shorter sentence against each equally long stretch of the longer, and the pair that it is from."""
    keys, ends = pairs.corpus.views[view], np.array(pairs.listed())
    shorter, longer = np.where(keys.lengths[ends[0]] <= keys.lengths[ends[1]], ends, ends[::-1])
    spare = keys.lengths[longer] - keys.lengths[shorter]
    owners, starts = np.repeat(np.arange(len(spare)), spare + 1), keys.starts
    firsts = np.r_[starts[shorter][owners], starts[longer][owners] + _steps(spare + 1)]
    lengths = np.tile(keys.lengths[shorter][owners], 2)
    return side_by_side(Keys(keys.hashes[firsts.repeat(lengths) + _steps(lengths)], lengths), view), owners


def trigrams(pairs: Pairs, view: View) -> Pairs:
    keys = _both_sides(pairs, view)
    mixed = (np.roll(keys.hashes, 2) * MIXER + np.roll(keys.hashes, 1)) * MIXER + keys.hashes
    return side_by_side(_only(Keys(mixed, keys.lengths), _steps(keys.lengths) >= 2), view)


@remembered_one_way
def _stand_ins(pairs: Pairs) -> np.ndarray:
    """For each word of both sides, its own place, or that of its synonym in a text that lacks the word."""
    corpus, (texts, _) = pairs.corpus, pairs.listed()
    bases, spelt = _both_sides(pairs, tokens.bases), _both_sides(pairs, words.words)
    numbers = np.searchsorted(vocabulary(corpus, tokens.bases), bases.hashes)
    pair, places = bases.owners % len(texts), np.arange(len(numbers))
    in_text = bases.owners < len(texts)
    spellings = np.searchsorted(vocabulary(corpus, words.words), spelt.hashes)
    new = places[counts(corpus, words.words)[texts[pair], spellings] == 0]
    links = _synonyms(corpus)
    options = links[numbers[new]].tocoo()
    offered, first = np.unique((pair * np.int64(links.shape[1]) + numbers)[in_text], return_index=True)
    wanted = pair[new[options.row]] * np.int64(links.shape[1]) + options.col
    found = np.isin(wanted, offered)
    earliest = np.full(len(places), len(places))
    np.minimum.at(earliest, new[options.row[found]], first[np.searchsorted(offered, wanted[found])])
    return np.minimum(places, earliest)


@remembered
def _synonyms(corpus: Corpus) -> csr_array:
    known, links = vocabulary(corpus, tokens.bases), corpus.views[tokens.synonym_links].hashes
    links = links.reshape(-1, 2)
    ends = np.searchsorted(known, links[np.isin(links[:, 1], known)])
    return csr_array((np.ones(len(ends)), tuple(ends.T)), (len(known) + 1,) * 2)


def _both_sides(pairs: Pairs, view: View) -> Keys:
    return pairs.corpus.views[view].take(np.concatenate(pairs.listed()))


def _only(keys: Keys, kept: np.ndarray) -> Keys:
    return Keys(keys.hashes[kept], np.bincount(keys.owners[kept], minlength=len(keys.lengths)))


def _steps(lengths: np.ndarray) -> np.ndarray:
    """0, 1, 2 and so on, starting again after each length."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
