"""Decide which entailments join sentences into facts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.sentences import Reach
from entailgroup.arrays import components_of
from entailgroup.grouping.edges import CORRECTION, Edges, Level, Reason, Verdicts, components
from entailgroup.grouping.guard import guarded
from entailgroup.grouping.linkage import Constraints, Links, agglomerate
from entailgroup.scoring.scores import Scores
from entailgroup.settings import Settings

PLAIN_EDGE = 0.7  # With no guard, the usual floor would chain a corpus into one group.


def find_facts(
    scores: Scores, rivals: np.ndarray, corpus: Corpus, thresholds: Mapping[str, float], settings: Settings
) -> Level:
    """`rivals` marks the pairs with rival figures. An `entails` edge is kept if it holds a fact together."""
    conflicting = scores.contradiction >= np.maximum(
        thresholds.get("pair_conflict", 1), scores.entails.max(axis=1)
    )
    scores = replace(scores, entails=scores.entails * ~conflicting[:, None])
    own_threshold = settings.threshold or settings.edges or "fact" not in thresholds
    listed = scores.entails >= (
        PLAIN_EDGE if settings.components == "plain" and not own_threshold else thresholds["edge"]
    )
    reason = np.select(
        [
            conflicting,
            ~listed.any(axis=1) & rivals,
            ~listed.any(axis=1),
            ~listed.all(axis=1) & settings.mutual,
        ],
        [Reason.CONTRADICTION, Reason.FIGURES, Reason.WEAK, Reason.ONE_WAY],
    )
    if settings.components == "guarded":
        # Edges that the user brings need not follow our embeddings.
        vectors = corpus.vectors if len(corpus.vectors) and not settings.edges else np.empty((len(corpus), 0))
        cut = thresholds.get("fact", thresholds["edge"])
        reason = np.where(reason, reason, guarded(scores, conflicting, vectors, cut, settings.mutual))

    name = "given" if settings.edges else Path(settings.scorer).name
    stages = np.full(scores.read.shape, "fast" if name in {"default", "accurate"} else name, object)
    stages[scores.read] = name
    kept = np.c_[reason, reason][listed] == Reason.NONE
    entails = Edges.of(*scores.directions(listed), "entails", scores.entails[listed], kept, stages[listed])
    entails = _with_copies(entails, corpus.texts, corpus.reach)
    facts = components(entails, "fact", np.arange(len(corpus)))
    return Level(facts, entails, _refusals(scores, reason, facts))


def corrected(facts: Level, required: Edges, cannot_link: np.ndarray) -> Level:
    if len(required):
        edges = Edges.join([facts.edges, required])
        facts = Level(components(required, "fact", facts.labels), edges, facts.refusals)
    return kept_apart(facts, cannot_link, Reason.CANNOT_LINK)


def kept_apart(
    level: Level, cannot_link: np.ndarray, reason: Reason, below: np.ndarray | None = None
) -> Level:
    """Split each group that holds such a pair. Its other members follow the side that they are closer to."""
    cannot_link = cannot_link[np.equal(*level.labels[cannot_link].T)]
    if not len(cannot_link):
        return level
    edges, below = level.edges, np.arange(len(level.labels)) if below is None else below
    torn = edges.kept & np.isin(level.labels[edges.source], level.labels[cannot_link])
    links = Links(edges.source[torn], edges.target[torn], np.c_[edges.score[torn], np.ones(torn.sum())])
    required = np.c_[edges.source, edges.target][torn & (edges.scorer == CORRECTION)]
    labels = agglomerate(
        len(below),
        links.between(below),
        lambda _, links: links.judged(links.totals[:, 0] / links.totals[:, 1]),
        0,
        Constraints(below[required], below[cannot_link]),
    ).labels()[below]
    edges = replace(edges, kept=edges.kept & ~(torn & (labels[edges.source] != labels[edges.target])))
    first, second = cannot_link.T
    refused = Verdicts(first, second, np.ones(len(first)), np.full(len(first), reason, np.uint8))
    joining = edges[edges.kept]
    labels = components_of(int(below.max()) + 1, below[joining.source], below[joining.target])[below]
    return Level(labels, edges, Verdicts.join([refused, level.refusals]))


def _refusals(scores: Scores, reason: np.ndarray, facts: np.ndarray) -> Verdicts:
    """Between each two facts, their clearest contradiction or else their strongest entailment."""
    contradicts = reason == Reason.CONTRADICTION
    score = np.where(contradicts, scores.contradiction, scores.entails.max(axis=1))
    texts, hypotheses = scores.directions(np.eye(2, dtype=bool)[scores.entails.argmax(axis=1)])
    return Verdicts(texts, hypotheses, score, reason.astype(np.uint8)).between(facts, score + contradicts)


def _with_copies(edges: Edges, texts: Sequence[str], reach: Reach | None) -> Edges:
    """A sentence's copies stand in order of their days, and each joins the next if that is in reach."""
    earlier = np.flatnonzero([one == other for one, other in pairwise(texts)])
    earlier = earlier[reach.allows(earlier, earlier + 1)] if reach else earlier
    replaced = (abs(edges.source - edges.target) == 1) & np.isin(
        np.minimum(edges.source, edges.target), earlier
    )
    return Edges.join([edges[~replaced], Edges.between_copies(earlier, earlier + 1)])
