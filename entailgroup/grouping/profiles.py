"""What a group is about: its members' embeddings and rare keys, summed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from entailgroup.analysis import articles, dependencies, figures, names, terms, words
from entailgroup.analysis.corpus import Corpus, View, rarity, sets, weighted
from entailgroup.arrays import make_unit, means, norms, unit_rows


@dataclass(frozen=True)
class Lens:
    """The views by which a linker compares groups. Its evidence is named after them."""

    terms: View
    embedding_share: float  # Of closeness. The rest is the terms'.
    weighted: Callable[[Corpus, View], csr_array]
    compared: list[View]
    ranked: list[View]
    signatures: list[View]
    who_and_where: dict[View, View]  # What one group names, and what in the other can answer for it.

    @property
    def views(self) -> list[View]:
        return [*self.compared, *self.who_and_where, *self.who_and_where.values()]


def _weighted_sets(corpus: Corpus, view: View) -> csr_array:
    return unit_rows(csr_array(sets(corpus, view, view) * rarity(corpus, view)))


SENTENCES = Lens(
    terms.terms,
    0.6,
    _weighted_sets,
    compared=[
        terms.terms,
        terms.letter_trigrams,
        terms.term_bigrams,
        terms.names,
        terms.verbs,
        figures.amounts,
        figures.dates,
        terms.unusual,
        words.people,
        words.places,
        dependencies.triple_parts,
        names.participants,
        names.frame,
        names.years,
    ],
    ranked=[terms.terms, terms.letter_trigrams],
    signatures=[terms.terms, terms.names, terms.unusual, words.places],
    who_and_where={
        names.locations: names.supported_participants,
        names.actors: names.supported_participants,
        names.sounds: names.supported_sounds,
        terms.unusual: terms.unusual,
    },
)
ARTICLES = Lens(
    articles.terms,
    0.3,
    weighted,
    compared=articles.VIEWS,
    ranked=[articles.terms, articles.term_bigrams, articles.names],
    signatures=[articles.terms, articles.full_names],
    who_and_where={articles.lead_names: articles.terms, articles.names: articles.terms},
)
MOST_KEYS = 1000  # Of one view of one group, so that a huge story is as cheap to compare as a large one.


@dataclass(frozen=True)
class Profiles:
    """One row for each group. The vectors have unit length, so a product is a cosine."""

    lens: Lens
    sizes: np.ndarray
    centred: np.ndarray  # The members' mean embedding, without what the whole corpus has in common.
    # That mean is `scale` times `centred`, plus the centre. `lift` is its product with the centre.
    scale: np.ndarray
    lift: np.ndarray
    centre: np.ndarray
    cohesion: np.ndarray  # The length of the members' mean embedding: 1 if they are all alike.
    words: np.ndarray  # The members' mean length.
    keys: dict[View, csr_array]
    key_cohesion: dict[View, np.ndarray]
    # The share of the group's members that hold each key, and of the key's holders that are in the group.
    signatures: dict[View, tuple[csr_array, csr_array]]
    # The share of the members that name each key, the same times its rarity, and the share that support it.
    naming: dict[View, tuple[csr_array, csr_array, csr_array]]

    @classmethod
    def of(cls, corpus: Corpus, labels: np.ndarray) -> Self:
        lens = ARTICLES if articles.terms in corpus.views else SENTENCES
        sizes, mean = np.bincount(labels), means(labels)
        vectors = mean @ corpus.vectors
        # Ten imagined sentences at the origin keep a tiny corpus from being centred on its one story.
        centre = corpus.vectors.sum(axis=0) / (len(corpus) + 10)
        keys = {view: mean @ lens.weighted(corpus, view) for view in lens.compared}
        key_cohesion = {view: np.sqrt(rows.power(2).sum(axis=1)) for view, rows in keys.items()}
        cohesion, lift = norms(vectors), vectors @ centre
        vectors -= centre
        scale = norms(vectors)
        return cls(
            lens,
            sizes,
            make_unit(vectors),
            scale,
            lift,
            centre,
            cohesion,
            mean @ corpus.views[lens.terms].lengths,
            {view: _strongest(unit_rows(rows)) for view, rows in keys.items()},
            key_cohesion,
            {view: _signature(mean, sets(corpus, view, view)) for view in lens.signatures},
            {view: _naming(corpus, mean, view, support) for view, support in lens.who_and_where.items()},
        )

    def cosines(self, centred: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Of the mean embeddings, from those of the centred ones. This spares a second table of vectors."""
        products = centred * self.scale[first] * self.scale[second] + self.lift[first] + self.lift[second]
        return (products - self.centre @ self.centre) / np.maximum(
            self.cohesion[first] * self.cohesion[second], 1e-9
        )

    def without_rows(self) -> Self:
        """Only the numbers of each group, which take little room."""
        return replace(self, centred=np.empty(0), keys={}, signatures={}, naming={})


def _naming(
    corpus: Corpus, mean: csr_array, view: View, support: View
) -> tuple[csr_array, csr_array, csr_array]:
    named = _strongest(mean @ sets(corpus, view, view))
    rare = csr_array(
        (named.data * rarity(corpus, view)[named.indices], named.indices, named.indptr), named.shape
    )
    return named, rare, _strongest(mean @ sets(corpus, support, view))


def _signature(mean: csr_array, held: csr_array) -> tuple[csr_array, csr_array]:
    typical = _strongest(mean @ held)
    sizes, holders = np.diff(mean.indptr).repeat(np.diff(typical.indptr)), held.sum(axis=0)[typical.indices]
    owned = (typical.data * (sizes / holders)).astype(np.float32)
    return typical, csr_array((owned, typical.indices, typical.indptr), typical.shape)


def _strongest(rows: csr_array) -> csr_array:
    rows.sort_indices()
    for row in np.flatnonzero(np.diff(rows.indptr) > MOST_KEYS):
        weights = rows.data[rows.indptr[row] : rows.indptr[row + 1]]
        weights[np.argsort(-weights, kind="stable")[MOST_KEYS:]] = 0
    rows.eliminate_zeros()
    return rows
