"""Scores of a run's disputes, against gold claims and their sides."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class DisputeScores:
    """A pair is real if it has one claim and two sides. A claim is found if such a pair is reported."""

    precision: float
    recall: float
    real_pairs: int
    reported_pairs: int
    claims_found: int
    gold_claims: int

    def __str__(self) -> str:
        return (
            f"Disputes: {self.claims_found:,} of {self.gold_claims:,} claims found "
            f"(recall {self.recall:.3f}); {self.real_pairs:,} of {self.reported_pairs:,} reported pairs "
            f"are real (precision {self.precision:.3f})."
        )


def score_disputes(pairs: Iterable[tuple[int, int]], gold: Mapping[int, tuple[str, str]]) -> DisputeScores:
    """`gold` has items' claims and sides, which may be blank. Pairs of other items don't count."""
    sides = defaultdict(set)
    for claim, side in filter(all, gold.values()):
        sides[claim].add(side)
    claims = sum(len(some) > 1 for some in sides.values())
    reported = [(gold[one], gold[other]) for one, other in pairs if one in gold and other in gold]
    real = [one[0] for one, other in reported if all([*one, *other]) and one[0] == other[0] and one != other]
    return DisputeScores(
        len(real) / len(reported) if reported else float(not claims),
        len(set(real)) / claims if claims else float(not reported),
        len(real),
        len(reported),
        len(set(real)),
        claims,
    )
