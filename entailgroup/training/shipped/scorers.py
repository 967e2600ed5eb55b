"""Make `fast`, `default`, `accurate` and `any-nli`, and their multilingual twins."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from entailgroup.analysis.languages.detection import ENGLISH, MIXED, model_name
from entailgroup.arrays import Columns
from entailgroup.features.alignment import ALIGNMENT
from entailgroup.features.evidence import EVIDENCE
from entailgroup.features.pairs import Pairs
from entailgroup.features.papers.pakray import PAKRAY
from entailgroup.neural import Embedder
from entailgroup.parallel import Workers
from entailgroup.scoring.cascade import with_readings
from entailgroup.scoring.inputs import analysed_pairs, analyser_for, feature_rows
from entailgroup.scoring.model import Card
from entailgroup.scoring.scorers import ANY_NLI
from entailgroup.training.learners import Graph, Member, Network, Reading, Trees, committees
from entailgroup.training.shipped import english, multilingual, rivals, synthetic
from entailgroup.training.shipped.data import Data, drawn
from entailgroup.training.shipped.english import Example
from entailgroup.training.shipped.readings import LARGE, MULTILINGUAL_READER, SMALL, readings
from entailgroup.training.shipped.templates import template_pairs

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2+characters"
# Chosen on out-of-fold scores of the dev sets. docs/method.md says what each is for.
THRESHOLDS = {"pair": 0.5, "pair_conflict": 0.4, "edge": 0.25, "fact": 0.38, "conflict": 0.4}
FAST = {"fact": 0.28}  # Without a reading, true paraphrases score lower.
UNSEEN_READER = {"pair_conflict": 0.3}  # Its contradictions score lower.
GATE = {"unlikely": 0.12, "sure": 0.88}
# Above "sure", a reading changes three verdicts in a hundred. "crowded" counts a sentence's links.
QUICK_GATE = {"sure": 0.8, "crowded": 6}
FEATURES = [feature.name for feature in (*PAKRAY, *EVIDENCE, *ALIGNMENT)]
CARD = Card(FEATURES, ["entailment", "contradiction"], THRESHOLDS, [], both_ways=True, embedder=EMBEDDER)
MULTILINGUAL_CARD = replace(CARD, features=FEATURES[: -len(ALIGNMENT)], embedder=MULTILINGUAL_EMBEDDER)
# Training holds many pairs that were drawn because they mislead the cross-encoder. Without a share of
# its own in the verdict on a conflict, it is overruled even where it is sure and right.
OWN_VOICE = 0.3
READER_LABELS = ["entails", "neutral", "contradicts"]


@dataclass(frozen=True)
class Table(Columns):
    """A row for each direction with a label."""

    example: np.ndarray
    sentences: np.ndarray
    inputs: np.ndarray
    truths: np.ndarray  # Entailment and contradiction, or NaN.
    weights: np.ndarray

    @classmethod
    def of(cls, examples: Sequence[Example], card: Card, language: str, workers: Workers) -> Self:
        firsts, seconds = [one.first for one in examples], [one.second for one in examples]
        pairs = analysed_pairs(analyser_for(card, language, workers), firsts, seconds, workers)
        truths = np.array([example.truth for example in examples], float)
        both_ways = np.flatnonzero(~np.isnan(truths[:, 1]) | np.isnan(truths[:, 0]))
        directed = Pairs(
            pairs.corpus,
            np.r_[pairs.text, pairs.hypothesis[both_ways]],
            np.r_[pairs.hypothesis, pairs.text[both_ways]],
        )
        numbers = np.r_[np.arange(len(examples)), both_ways]
        return cls(
            numbers,
            np.array(directed.sentences(), object).T,
            feature_rows(card, directed, workers),
            np.r_[truths[:, [0, 2]], truths[both_ways, 1:]],
            np.array([(example.weight, example.conflict_weight) for example in examples])[numbers],
        )

    def read_by(self, name: str) -> Self:
        return replace(self, inputs=with_readings(self.inputs, readings(name, self.sentences.tolist())))


def english_examples(data: Data) -> Iterator[tuple[Example, bool]]:
    """Each example, and whether the cross-encoders read it."""
    embed = Embedder.load(EMBEDDER).embed
    labelled = list(english.examples(data, embed))
    bounds = drawn(rivals.bounded(synthetic.news(data, synthetic.EDITED)), 400)
    yield from (
        (example, True) for example in [*labelled, *rivals.refigured(data), *rivals.denied(labelled), *bounds]
    )
    yield from _partly_read(synthetic.edited(synthetic.news(data, synthetic.EDITED), labelled, ENGLISH), 5000)
    yield from _partly_read(template_pairs(data, 24), 3000)
    yield from _partly_read(synthetic.labelled_neighbours(data, embed), 0)


def multilingual_examples(data: Data) -> Iterator[tuple[Example, bool]]:
    labelled = list(multilingual.examples(data))
    yield from labelled
    texts = [*synthetic.news(data, 300), *drawn(data.pairs("pairs/assin1_ptbr/train").texts, 1000)]
    yield from _partly_read(synthetic.edited(texts, [example for example, _ in labelled], MIXED), 700)
    yield from _partly_read(template_pairs(data, 4), 300)


def english_scorers(data: Data, workers: Workers) -> Iterator[tuple[str, bytes]]:
    examples, is_read = zip(*english_examples(data), strict=True)
    card, table = _with_sources(CARD, examples), Table.of(examples, CARD, ENGLISH, workers)
    yield "fast", fit(table, card).finish(replace(card, thresholds=THRESHOLDS | FAST).stamped(data.files))
    gated, read = replace(card, thresholds=THRESHOLDS | GATE), table[np.array(is_read)[table.example]]
    small = read.read_by(SMALL)
    yield (
        "default",
        fit(small, card).finish(
            replace(gated, thresholds=gated.thresholds | QUICK_GATE, cross_encoder=SMALL).stamped(data.files)
        ),
    )
    large = read.read_by(LARGE)
    yield "accurate", fit(large, card).finish(replace(gated, cross_encoder=LARGE).stamped(data.files))
    # Each model reads half of the pairs, so that the trees suit neither alone.
    halves = np.where(read.example[:, None] % 2, _stateless(small, card), _stateless(large, card))
    unseen = replace(gated, thresholds=gated.thresholds | UNSEEN_READER)
    yield ANY_NLI, fit(replace(read, inputs=halves), card).finish(unseen.stamped(data.files))


def multilingual_scorers(data: Data, workers: Workers) -> Iterator[tuple[str, bytes]]:
    examples, is_read = zip(*multilingual_examples(data), strict=True)
    card = _with_sources(MULTILINGUAL_CARD, examples)
    gated, table = replace(card, thresholds=THRESHOLDS | GATE), Table.of(examples, card, MIXED, workers)
    read = table[np.array(is_read)[table.example]].read_by(MULTILINGUAL_READER)
    for name, rows, own_card in [
        ("fast", table, card),
        ("default", read, replace(gated, cross_encoder=MULTILINGUAL_READER)),
        (ANY_NLI, replace(read, inputs=_stateless(read, card)), gated),
    ]:
        yield model_name(name, MIXED), fit(rows, card).finish(own_card.stamped(data.files))


def fit(table: Table, card: Card) -> Graph:
    """Trees read the features and the logits. A network reads the cross-encoder's final state as well."""
    width, names = table.inputs.shape[1], [*card.features * 2, *READER_LABELS]

    def committee(label: int, rising: list[str]) -> dict[Member, float]:
        known = ~np.isnan(table.truths[:, label])
        rows, truth, weights = table.inputs[known], table.truths[known, label], table.weights[known, label]
        trees = Trees.fit(
            rows[:, : len(names)], truth, weights, monotonic_cst=np.isin(names, rising)[:width] * 1
        )
        if width <= len(names):
            return {trees: 1}
        emphasis = np.where(np.arange(width) < len(names), 1, 0.4)
        return {trees: 0.5, Network.fit(rows, truth, weights, emphasis=emphasis): 0.5}

    # Real conflicts are few, so the trees are told which way the main evidence for one points.
    conflict = committee(1, ["contradicts", "reader_contradicts", "similarity", "rival_figures"])
    if width >= len(names):
        conflict[Reading(names.index("contradicts"))] = OWN_VOICE
    return committees(committee(0, ["entails"]), conflict)


def _stateless(table: Table, card: Card) -> np.ndarray:
    """The columns before the cross-encoder's state."""
    return table.inputs[:, : 2 * len(card.features) + len(READER_LABELS)]


def _partly_read(examples: Iterable[Example], most: int) -> Iterator[tuple[Example, bool]]:
    listed = list(examples)
    return ((example, index < most) for index, example in enumerate(drawn(listed, len(listed))))


def _with_sources(card: Card, examples: Sequence[Example]) -> Card:
    return replace(card, sources=list(dict.fromkeys(example.source for example in examples)))
