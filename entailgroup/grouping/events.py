"""Join facts into events, in a few rounds that each judge the groups of the round before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.languages.detection import model_name
from entailgroup.arrays import doubted, even_slices
from entailgroup.errors import EntailgroupError
from entailgroup.grouping import evidence
from entailgroup.grouping.edges import Edges, Level, Reason, Verdicts
from entailgroup.grouping.linkage import Constraints, Links, Tree, agglomerate
from entailgroup.grouping.spanning import between_sentences, spanning_edges
from entailgroup.grouping.start import Start
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Model, shipped

ARTICLE_LINKER = "article-linker"  # One serves every language.
# Sure merges come first, so that doubtful ones are judged on fuller groups.
CUTS = (0.8, 0.6, 0.45, 0.33)
LARGEST_LEARNT = 4000  # Sentences in one corpus.
DOUBT = 0.35
CLEAR = 0.85  # A contradiction that the linker is told of.
# For the smaller group's size, the least cosine across the two groups, as a share of that within them.
LARGE, LEAST_ALIKE = (10, 1000), (0.5, 0.9)


@dataclass(frozen=True)
class Round:
    before: np.ndarray  # Each sentence's group.
    neighbours: evidence.Neighbours
    probability: np.ndarray
    tree: Tree


def load_linker(path: str | None, language: str, for_articles: bool = False) -> Model:
    if not path:
        return shipped(ARTICLE_LINKER if for_articles else model_name("linker", language))
    model = Model.from_file(Path(path))
    if model.card.labels != [evidence.LABEL] or not model.card.embedder:
        raise EntailgroupError(f"{path} is not an event linker; make one with `entailgroup train --groups`.")
    if for_articles:
        raise EntailgroupError(
            f"{path} links sentences, and these are articles; pass --no-articles, or no --linker."
        )
    return model


def find_events(
    corpus: Corpus, facts: Level, start: Start, linker: Model, threshold: float | None, workers: Workers
) -> Level:
    cuts = [*(max(cut, threshold) for cut in CUTS[:-1]), threshold] if threshold else CUTS
    found, refusals = [], Verdicts.none()
    for done in rounds(corpus, start, relations_of(facts), linker, workers, cuts):
        links = Links(done.neighbours.first, done.neighbours.second, done.probability)
        found.append(spanning_edges(corpus, done.before, links, done.tree.labels(), "same_event", "linker"))
        refusals = between_sentences(done.tree.refusals, done.before)
        del done  # Its evidence is large, and the next round brings as much.
    return start.finished(found, refusals)


def relations_of(facts: Level) -> Edges:
    """The entailments, and the clear contradictions."""
    refusals = facts.refusals
    clear = refusals[(refusals.reason == Reason.CONTRADICTION) & (refusals.score >= CLEAR)]
    return Edges.join(
        [facts.edges, Edges.of(clear.first, clear.second, "contradicts", clear.score, False, "")]
    )


def rounds(
    corpus: Corpus,
    start: Start,
    entailments: Edges,
    linker: Model,
    workers: Workers,
    cuts: Sequence[float],
) -> Iterator[Round]:
    # A corpus larger than any that the linker learnt from holds more look-alikes, so the odds fall.
    labels, doubt = start.level.labels, max(1, len(corpus) / LARGEST_LEARNT) ** DOUBT
    for cut in cuts:
        if not (neighbours := evidence.describe(corpus, labels, entailments, workers, start.active)):
            return
        unlike = ~_like_halves(neighbours) | _share_no_name(neighbours)
        probability = doubted(_judge(linker, neighbours, workers), doubt) * ~unlike
        probability *= start.allows(labels, neighbours.first, neighbours.second)
        tree = _merge(np.bincount(labels), neighbours, probability, unlike, cut, start.constraints(labels))
        yield Round(labels, neighbours, probability, tree)
        labels = tree.labels()[labels]
        del neighbours


def _judge(linker: Model, neighbours: evidence.Neighbours, workers: Workers) -> np.ndarray:
    blocks = [neighbours.chosen(block) for block in even_slices(len(neighbours.first), evidence.BLOCK)]
    # A small round would spend longer on its way to a cluster.
    run = workers.spread if len(blocks) > 2 else workers.map
    return np.concatenate(list(run(partial(_probabilities, linker), blocks, "Linking")))


def _probabilities(linker: Model, neighbours: evidence.Neighbours) -> np.ndarray:
    return linker.predict(neighbours.rows(linker.card.features))[:, 0]


def _like_halves(neighbours: evidence.Neighbours) -> np.ndarray:
    """Each merge makes a group vaguer, and so closer to the next. Unchecked, events grow into topics."""
    smaller, alike = neighbours.columns["sizes low"], neighbours.columns["embedding across to within low"]
    return (smaller < LARGE[0]) | (alike >= np.interp(np.log(smaller), np.log(LARGE), LEAST_ALIKE))


def _share_no_name(neighbours: evidence.Neighbours) -> np.ndarray | bool:
    """Articles in one language are two stories if neither gives, anywhere, a name of the other's lead."""
    if "language" not in (columns := neighbours.columns):
        return False
    low, high = columns["lead_names supported low"], columns["lead_names supported high"]
    return (low == 0) & (high == 0) & (columns["language"] > 0)


def _merge(
    sizes: np.ndarray,
    neighbours: evidence.Neighbours,
    probability: np.ndarray,
    unlike: np.ndarray,
    cut: float,
    constraints: Constraints,
) -> Tree:
    """Average linkage with unscored pairs as zeros. That splits a big story, which the next round rejoins."""

    def mean_over_sentence_pairs(labels: np.ndarray, links: Links) -> Verdicts:
        merged_sizes = np.bincount(labels, sizes)
        total, unlike_links = links.totals.T
        mean = total / (merged_sizes[links.first] * merged_sizes[links.second])
        return links.judged(mean, {Reason.UNLIKE: (unlike_links > 0) & (mean < cut)})

    first, second = neighbours.first, neighbours.second
    totals = np.column_stack([probability * sizes[first] * sizes[second], unlike])
    return agglomerate(len(sizes), Links(first, second, totals), mean_over_sentence_pairs, cut, constraints)
