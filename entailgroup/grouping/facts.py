"""Decide which entailments join sentences into facts, and which facts conflict."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.sentences import Timeline
from entailgroup.arrays import highest
from entailgroup.grouping.edges import Edges, Level, Reason, Verdicts, components
from entailgroup.grouping.guard import guarded
from entailgroup.scoring.scores import Scores
from entailgroup.settings import Settings

SAME_CLAIM = 0.8  # The cosine from which rival figures are taken to disagree.
PLAIN_EDGE = 0.7  # With no guard, the usual floor would chain a corpus into one group.
CONFLICTS_FOR_A_FACT = 3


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
    if corpus.timeline:
        entails = _with_dated_copies(entails, corpus.texts, corpus.timeline)
    facts = components(entails, "fact", np.arange(len(corpus)))
    # Most contradictions that models find in real news are false. Those between two figures seldom are.
    is_clear = (scores.contradiction >= thresholds.get("conflict", 1)) | (
        rivals & (scores.similarity >= SAME_CLAIM)
    )
    conflicts = _conflicts(scores[conflicting & is_clear], facts, stages[conflicting & is_clear])
    return Level(facts, Edges.join([entails, conflicts]), _refusals(scores, reason, facts))


def _refusals(scores: Scores, reason: np.ndarray, facts: np.ndarray) -> Verdicts:
    """Between each two facts, their clearest contradiction or else their strongest entailment."""
    contradicts = reason == Reason.CONTRADICTION
    score = np.where(contradicts, scores.contradiction, scores.entails.max(axis=1))
    texts, hypotheses = scores.directions(np.eye(2, dtype=bool)[scores.entails.argmax(axis=1)])
    return Verdicts(texts, hypotheses, score, reason.astype(np.uint8)).between(facts, score + contradicts)


def _with_dated_copies(edges: Edges, texts: Sequence[str], timeline: Timeline) -> Edges:
    """A sentence's copies stand in order of their days, and each joins the next if that is in reach."""
    earlier = np.flatnonzero([one == other for one, other in pairwise(texts)])
    earlier = earlier[timeline.reaches(earlier, earlier + 1)]
    replaced = (abs(edges.source - edges.target) == 1) & np.isin(
        np.minimum(edges.source, edges.target), earlier
    )
    return Edges.join([edges[~replaced], Edges.between_copies(earlier, earlier + 1)])


def _conflicts(scores: Scores, facts: np.ndarray, stages: np.ndarray) -> Edges:
    """The clearest conflict between each two facts, and only a few for any one fact."""
    stage = np.where(scores.read[:, 0], stages[:, 0], stages[:, 1])
    edges = Edges.of(scores.first, scores.second, "contradicts", scores.contradiction, False, stage)
    low, high = np.sort(facts[[edges.source, edges.target]], axis=0)
    edges = edges[highest(low * len(facts) + high, edges.score, 1)]
    ends = facts[np.c_[edges.source, edges.target]].ravel()
    return edges[highest(ends, edges.score.repeat(2), CONFLICTS_FOR_A_FACT).reshape(-1, 2).all(axis=1)]
