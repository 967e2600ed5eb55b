"""The features of ASAPP (Alves, Oliveira and Rodrigues 2016), for Portuguese entailment and similarity."""

import numpy as np

from entailgroup.analysis.corpus import View
from entailgroup.analysis.languages import portuguese
from entailgroup.features import overlap, sequences
from entailgroup.features.overlap import hits, match
from entailgroup.features.pairs import Feature, Pairs, each_side, measure, reverse

NAMES = portuguese.Chunks("M+")
COUNTED: dict[str, View] = {
    "lemmas": portuguese.stems,
    "negations": portuguese.negators,
    **{f"{kind}_phrases": portuguese.Chunks(pattern) for kind, pattern in portuguese.PHRASES.items()},
    "entities": NAMES,
}


def _difference(pairs: Pairs, view: View) -> np.ndarray:
    """||T| - |H||"""
    return abs(np.subtract(*sequences.lengths(pairs, view)))


def _both_ways(feature: Feature) -> tuple[Feature, Feature]:
    return feature, reverse(f"{feature.name}_reversed", feature)


def _linked(relation: str) -> Feature:
    return hits(f"pt_{relation}s", portuguese.content_stems, offered=portuguese.Related(relation))


ASAPP = (
    measure("pt_shared_lemmas", overlap.shared, portuguese.stems),
    measure("pt_lemma_jaccard", overlap.jaccard, portuguese.stems),
    *_both_ways(match("pt_lemma_share", portuguese.content_stems)),
    *(side for name, view in COUNTED.items() for side in each_side(f"pt_{name}", sequences.length, view)),
    *(measure(f"pt_{name}_difference", _difference, view) for name, view in COUNTED.items()),
    *_both_ways(overlap.missing("pt_new_entities", NAMES)),
    *_both_ways(match("pt_wordnet_similarity", portuguese.content_stems, offered=portuguese.related_stems)),
    *map(_linked, portuguese.RELATIONS),
    reverse("pt_hyponyms", _linked("hypernym")),
)
