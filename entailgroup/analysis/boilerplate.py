"""Drop what unrelated articles repeat word for word: appeals to subscribe, credits, notices."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import regex

from entailgroup.analysis import articles
from entailgroup.analysis.corpus import weighted_words
from entailgroup.arrays import dots

PASSAGE_END = regex.compile(r"(?<=[\p{L}\p{M}\d)]{3}[.!?।][\"”’]?) +|(?<=[。！？])|\s*[\n|]\s*")
SHORTEST = 12  # Characters.
RELATED = 0.08  # The cosine of what else two articles say.
MOSTLY = 0.6  # Of an article. Two outlets that share so much ran one wire story.
MOST_HOLDERS = 12  # That are compared for one passage.


def without_boilerplate(titles: Sequence[str], bodies: Sequence[str], outlets: Sequence[str]) -> list[str]:
    """A wire story, or the background in a follow-up, is repeated too, but between related articles."""
    passages = [
        [passage for passage in PASSAGE_END.split(body) if len(passage) >= SHORTEST] for body in bodies
    ]
    holders = defaultdict(list)
    distinct = {(titles[article], bodies[article]): article for article in range(len(bodies))}
    for _, article in sorted(distinct.items()):
        for passage in dict.fromkeys(passages[article]):
            holders[passage].append(article)
    repeated = {passage: list(pairwise(some[:MOST_HOLDERS])) for passage, some in holders.items() if some[1:]}
    if not repeated:
        return list(bodies)
    own = [
        articles.telling_stems(" ".join([title, *(passage for passage in some if passage not in repeated)]))
        for title, some in zip(titles, passages, strict=True)
    ]
    pairs = sorted({pair for some in repeated.values() for pair in some})
    cosines = dots(weighted_words(own), *np.transpose(pairs))

    def are_copies(one: int, other: int) -> bool:
        shared = sum(map(len, set(passages[one]).intersection(passages[other])))
        is_one_outlet = outlets[one] and outlets[one] == outlets[other]
        return not is_one_outlet and shared >= MOSTLY * min(len(bodies[one]), len(bodies[other]))

    related = {
        pair for pair, cosine in zip(pairs, cosines, strict=True) if cosine >= RELATED or are_copies(*pair)
    }
    boilerplate = {
        passage for passage, some in repeated.items() if 2 * len(related.intersection(some)) < len(some)
    }
    kept = list(bodies)
    for article, some in enumerate(passages):
        for passage in sorted(boilerplate.intersection(some), key=lambda passage: (-len(passage), passage)):
            kept[article] = kept[article].replace(passage, "\n")
    return kept
