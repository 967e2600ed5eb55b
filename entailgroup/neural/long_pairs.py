"""Judge a pair that is too long for the model by its parts: each claim needs support from some source.

A claim is a part of the hypothesis, and a source is a part of the text.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest

import numpy as np

from entailgroup.neural.runtime import Tokens

ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)
SOURCES_PER_CLAIM = 3
SOURCES_PER_TOKEN = 50  # Commoner tokens say little, and following them all would take quadratic time.
SENTENCE_END = re.compile(
    r"""(?: (?<=[.!?।॥|]) (?<!\b[A-Z]\.) (?<!\b[A-Z][a-z]\.)  # but not "U.S." or "Mr."
          | (?<=[.!?]["'”’)]) ) \s+ (?![a-z])
        | (?<=[。！？]) | \n\s*\n""",
    re.VERBOSE,
)


def match_parts(sources: Sequence[Tokens], claims: Sequence[Tokens]) -> dict[Tokens, list[Tokens]]:
    """For each claim that needs reading, the sources that share most tokens with it, the closest first."""
    holders = defaultdict(list)
    for place, source in enumerate(sources):
        for token in set(source):
            holders[token].append(place)

    def closest(claim: Tokens) -> list[Tokens]:
        shared: dict[int, float] = defaultdict(float)
        for token in dict.fromkeys(claim):
            for place in holders[token][:SOURCES_PER_TOKEN]:
                shared[place] += 1 / len(holders[token])  # Rare tokens count for more.
        return [
            sources[place] for place in nlargest(SOURCES_PER_CLAIM, shared, key=shared.__getitem__) or [0]
        ]

    verbatim = set(sources)  # A claim that the text makes word for word needs no model to support it.
    return {claim: closest(claim) for claim in claims if claim not in verbatim} or {claims[0]: [claims[0]]}


def deciding_reading(claims: Sequence[range], logits: np.ndarray) -> int:
    """The row of `logits` that settles a pair, given each claim's rows, the closest source's first.

    It is the strongest contradiction of a claim that no source supports, or else the weakest claim's best
    support. Only the closest source can contradict, since NLI models say so of unrelated sentences too.
    """
    if len(claims) == len(claims[0]) == 1:
        return claims[0][0]

    def chance(row: int, label: int = ENTAILMENT) -> float:
        return logits[row, label] - np.logaddexp.reduce(logits[row])

    unsupported = [rows for rows in claims if ENTAILMENT not in logits[rows].argmax(axis=1)]
    if denials := [rows[0] for rows in unsupported if logits[rows[0]].argmax() == CONTRADICTION]:
        return max(denials, key=lambda row: chance(row, CONTRADICTION))
    # The filter keeps a far source's contradiction from standing for a claim that merely lacks support.
    supports = [
        max((row for row in rows if logits[row].argmax() != CONTRADICTION), key=chance) for rows in claims
    ]
    return min(supports, key=chance)
