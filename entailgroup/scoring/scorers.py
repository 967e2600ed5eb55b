"""The cascade: features settle the clear pairs, and a cross-encoder reads the doubtful ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import log_softmax

from entailgroup import candidates
from entailgroup.analysis import parser
from entailgroup.analysis.corpus import Corpus, View, analyse
from entailgroup.analysis.languages import model_name
from entailgroup.analysis.respelling import respelled
from entailgroup.analysis.wrapping import unwrap
from entailgroup.errors import EntailgroupError
from entailgroup.features.library import similarity
from entailgroup.features.pairs import Pairs, views_of
from entailgroup.neural import CrossEncoder, Embedder, Readings, load_embedder
from entailgroup.parallel import Workers, slices
from entailgroup.scoring import gate
from entailgroup.scoring.model import Card, Model, shipped
from entailgroup.scoring.rival_figures import overruled
from entailgroup.scoring.scores import Scores
from entailgroup.settings import SCORERS

MOST_EDGES = 10_000_000
READS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Scorer:
    name: str
    language: str
    thresholds: dict[str, float]
    quick: Model  # Judges from features alone.
    careful: Model | None  # Judges from the features and the cross-encoder's reading.
    embedder: Embedder | None
    cross_encoder: CrossEncoder | None

    @classmethod
    def load(
        cls, name: str, progress: bool = False, language: str = "en", positive: Sequence[str] | None = None
    ) -> "Scorer":
        """Everything is fetched here, so that a missing model stops the work before it starts."""
        if name not in SCORERS:
            from entailgroup.scoring.trained import TrainedScorer  # It builds on this class.

            return TrainedScorer.from_file(name, progress, language, positive).for_grouping()
        if positive:
            raise EntailgroupError("--positive is for a model from `train`; name one with --scorer.")
        card = (model := shipped(model_name(name, language))).card
        parser.fetch(language)
        embedder = load_embedder(card.embedder, progress) if card.embedder else None
        if not card.cross_encoder:
            return cls(name, language, card.thresholds, model, None, embedder, None)
        return cls(
            name,
            language,
            card.thresholds,
            shipped(model_name("fast", language)),
            model,
            embedder,
            CrossEncoder.load(card.cross_encoder, progress=progress),
        )

    def with_threshold(self, threshold: float | None) -> Self:
        """The user's threshold both makes an edge and joins a fact."""
        return (
            replace(self, thresholds=self.thresholds | {"edge": threshold, "fact": threshold})
            if threshold
            else self
        )

    @property
    def card(self) -> Card:
        return (self.careful or self.quick).card

    @property
    def revisions(self) -> dict[str, str]:
        encoders = filter(None, [self.embedder, self.cross_encoder])
        return parser.fetch(self.language) | {encoder.name: encoder.revision for encoder in encoders}

    def analyse(self, sentences: Sequence[str], more_views: Sequence[View], workers: Workers) -> Corpus:
        views = [*views_of(self.card.resolved), *more_views]
        corpus = analyse(self.prepare(sentences), views, workers, self.language)
        return embedded(corpus, self.embedder, workers) if self.embedder else corpus

    def prepare(self, sentences: Sequence[str]) -> Sequence[str]:
        """The classic scorer reads its input as it stands."""
        return [unwrap(sentence) for sentence in sentences] if self.embedder else sentences

    def score_in_full(
        self, corpus: Corpus, first: np.ndarray, second: np.ndarray, workers: Workers
    ) -> Scores:
        """Every pair given, in order, read in both directions."""
        blocks = candidates.listed(first, second)
        scores = Scores.join(workers.map(lambda block: self._guess(Pairs(corpus, *block)), blocks, "Scoring"))
        return self._read(corpus, scores, np.ones_like(scores.read), workers)

    def score_candidates(
        self,
        corpus: Corpus,
        blocks: Sequence[candidates.Block],
        thorough: bool,
        workers: Workers,
        known: Scores | None = None,
    ) -> Scores:
        """The pairs that may matter. The rest are dropped block by block, which bounds the memory."""
        least = min(self.thresholds["edge"], self.thresholds.get("unlikely", 1))
        least_conflict = self.thresholds.get("unlikely_conflict", self.thresholds.get("pair_conflict", 1))

        def notable(block: candidates.Block) -> Scores:
            scores = self._guess(Pairs(corpus, *block))
            matters = (scores.entails >= least) | (scores.contradicts >= least_conflict)
            if corpus.timeline:
                matters &= corpus.timeline.reaches(scores.first, scores.second)[:, None]
            return scores[(scores.first < scores.second) & matters.any(axis=1)]

        parts, count = [], 0
        for part in workers.map(notable, blocks, "Scoring"):
            parts.append(part)
            if (count := count + len(part)) > MOST_EDGES:
                raise EntailgroupError(
                    f"More than {MOST_EDGES:,} pairs may be linked; "
                    "raise --threshold, or leave out --all-pairs and --paper."
                )
        scores = Scores.join(parts)
        if not self.careful:
            return scores
        if thorough:
            return self._read(corpus, scores, gate.doubtful(scores, self.thresholds), workers)
        scores = self._read(
            corpus, scores, gate.first_reads(scores, known or scores[:0], self.thresholds), workers
        )
        return self._read(corpus, scores, gate.second_reads(scores, self.thresholds), workers)

    def relations(self, outputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The probabilities of entailment and of contradiction in a model's outputs."""
        return outputs[..., 0], outputs[..., 1] if outputs.shape[-1] > 1 else np.zeros_like(outputs[..., 0])

    def _judge(self, model: Model, rows: np.ndarray) -> np.ndarray:
        verdicts, card = model.predict(rows), model.card
        shipped_english = self.name in SCORERS and self.language == "en" and card.both_ways
        return overruled(verdicts, rows, card.features) if shipped_english else verdicts

    def _guess(self, pairs: Pairs) -> Scores:
        guesses = np.stack([self._judge(self.quick, rows) for rows in self.quick.card.inputs(pairs)], axis=1)
        entails, contradicts = self.relations(guesses)
        close = similarity(pairs).ravel() if self.embedder else np.full(len(entails), np.nan, np.float32)
        return Scores(*pairs.listed(), close, entails, contradicts, np.zeros(entails.shape, bool))

    def _read(self, corpus: Corpus, scores: Scores, chosen: np.ndarray, workers: Workers) -> Scores:
        if not (self.careful and self.cross_encoder and chosen.any()):
            return scores
        texts, hypotheses = scores.directions(chosen)
        verdicts = []
        for block in slices(len(texts), READS_AT_ONCE):
            said, claimed = (
                [corpus.texts[sentence] for sentence in side[block]] for side in (texts, hypotheses)
            )
            readings = self.cross_encoder.read(
                said, list(map(respelled, said, claimed)), jobs=workers.count, progress=workers.progress
            )
            rows, _ = self.careful.card.inputs(Pairs(corpus, texts[block], hypotheses[block]))
            verdicts.append(self._judge(self.careful, with_readings(rows, readings)))
        entails, contradicts = scores.entails.copy(), scores.contradicts.copy()
        entails[chosen], contradicts[chosen] = np.concatenate(verdicts).T
        return replace(scores, entails=entails, contradicts=contradicts, read=scores.read | chosen)


def with_readings(rows: np.ndarray, readings: Readings) -> np.ndarray:
    return np.c_[rows, log_softmax(readings.logits, axis=1), readings.states]


def embedded(corpus: Corpus, embedder: Embedder, workers: Workers) -> Corpus:
    return replace(
        corpus, vectors=embedder.embed(corpus.texts, jobs=workers.count, progress=workers.progress)
    )
