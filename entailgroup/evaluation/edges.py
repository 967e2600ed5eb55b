"""Scores of directed entailment edges."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from entailgroup.evaluation.groups import format_table, rates

Edge = tuple[str, str]


@dataclass(frozen=True)
class EdgeScores:
    """Directed precision, recall and F, with the counts behind them."""

    precision: float
    recall: float
    f1: float
    correct: int
    predicted: int
    gold: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        values = asdict(self)
        return format_table([["", *values], ["directed edges", *values.values()]])


def score_edges(
    predicted: Iterable[Edge],
    gold: Iterable[Edge],
    *,
    texts: Mapping[str, str] | None = None,
    scope: Mapping[str, Hashable] | None = None,
) -> EdgeScores:
    """Compare (source, target) id pairs.

    With `texts`, which covers every id, an edge holds for all copies of its two texts, and copies entail
    each other. With `scope`, only edges between ids that it maps to the same value count, on both sides.
    """
    predicted, gold = set(predicted), set(gold)
    if texts is None:
        texts = {item: item for edge in predicted | gold for item in edge}
    if scope is None:
        scope = dict.fromkeys(texts)
    copies: defaultdict[str, Counter[Hashable]] = defaultdict(Counter)
    for item in texts.keys() & scope.keys():
        copies[texts[item]][scope[item]] += 1

    # Copies are counted, never paired up: a headline can be repeated thousands of times.
    links = {(texts[source], texts[target]) for source, target in predicted} | {
        (text, text) for text in copies
    }
    claimed = sum(
        count * (copies[target][part] - (source == target))
        for source, target in links
        for part, count in copies[source].items()
    )
    wanted = [(a, b) for a, b in gold if a != b and a in scope and b in scope and scope[a] == scope[b]]
    correct = sum((texts[source], texts[target]) in links for source, target in wanted)
    return EdgeScores(*rates(correct, claimed, len(wanted)), correct, claimed, len(wanted))
