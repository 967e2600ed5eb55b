"""The cascade: features settle the clear pairs, and a cross-encoder reads the doubtful ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Self

import numpy as np
from scipy.special import log_softmax

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.quantities.parsing import respelled
from entailgroup.arrays import doubted, slices
from entailgroup.errors import EntailgroupError
from entailgroup.features.evidence import similarity
from entailgroup.features.pairs import Pairs, build_tables
from entailgroup.neural import CrossEncoder, Readings
from entailgroup.parallel import Workers
from entailgroup.scoring import gate, inputs
from entailgroup.scoring.model import Card, Model
from entailgroup.scoring.rival_figures import overruled, settled
from entailgroup.scoring.scores import Scores
from entailgroup.screening import candidates, rivals

MOST_EDGES = 10_000_000  # Or, in a larger corpus, as many as the screen can give.
MOST_EDGES_A_SENTENCE = 2 * candidates.NEIGHBOURS
READS_AT_ONCE = 8000
UNRELATED = 0.2  # Below this cosine, what NLI models call a contradiction is only another subject.


@dataclass(frozen=True)
class Scorer:
    name: str
    language: str
    thresholds: dict[str, float]
    quick: Model  # Judges from features alone.
    careful: Model | None  # Judges from the features and the cross-encoder's reading.
    cross_encoder: CrossEncoder | None

    def with_threshold(self, threshold: float | None) -> Self:
        """The user's threshold both makes an edge and joins a fact."""
        chosen = {"edge": threshold, "fact": threshold} if threshold else {}
        return replace(self, thresholds=self.thresholds | chosen)

    @property
    def card(self) -> Card:
        return (self.careful or self.quick).card

    @property
    def floor(self) -> float:
        """Pairs that score less are not kept."""
        return min(self.thresholds["edge"], self.thresholds.get("unlikely", 1))

    @property
    def revisions(self) -> dict[str, str]:
        """Of everything that its scores depend on."""
        own = self.name if self.card.recipe else f"entailgroup/{self.name}"
        revisions = {own: f"sha256:{sha256((self.careful or self.quick).content).hexdigest()}"}
        return revisions | (self.cross_encoder.revisions if self.cross_encoder else {})

    def score_in_full(self, pairs: Pairs, workers: Workers) -> Scores:
        """Every pair given, in order. It is read backwards too, unless that is plainly idle."""
        scores = Scores.join(workers.spread(self._guess, inputs.blocks_of(pairs), "Scoring"))
        scores = self._read(pairs.corpus, scores, np.tile([True, False], (len(scores), 1)), workers)
        scores = self._read(pairs.corpus, scores, gate.backward_reads(scores), workers)
        return replace(scores, contradicts=scores.contradicts * ~(scores.similarity < UNRELATED)[:, None])

    def score_candidates(
        self,
        corpus: Corpus,
        blocks: Sequence[candidates.Block],
        thorough: bool,
        workers: Workers,
        old: np.ndarray,
        known: Scores,
    ) -> Scores:
        """The pairs that may matter. The rest are dropped block by block, which bounds the memory.

        `old` marks the sentences of an earlier run. What `known` has read is not read again.
        """
        if not blocks:
            return Scores.none()
        build_tables(self.card.resolved, corpus, workers)
        parts, count, most = [], 0, max(MOST_EDGES, MOST_EDGES_A_SENTENCE * len(corpus))
        for part in workers.spread(self._notable, [Pairs(corpus, *block) for block in blocks], "Scoring"):
            parts.append(part[corpus.reach.allows(part.first, part.second)] if corpus.reach else part)
            if (count := count + len(parts[-1])) > most:
                raise EntailgroupError(
                    f"More than {most:,} pairs may be linked; "
                    "raise --threshold, or leave out --all-pairs and --paper."
                )
        scores = Scores.join(parts)
        if not self.careful:
            return scores
        scores = gate.unsure_of_long(scores, corpus.texts, self.thresholds)
        if self.has_rules:
            scores = gate.unsure_of_swaps(scores, corpus, self.thresholds)
        if thorough:
            chosen = gate.doubtful(scores, self.thresholds)
        else:
            chosen = gate.first_reads(scores, old, self.thresholds)
        if self.has_rules:
            rows = np.flatnonzero(chosen.any(axis=1))
            chosen[rows[settled(Pairs(corpus, scores.first[rows], scores.second[rows]))]] = False
        scores = self._learn(corpus, scores, chosen, known, workers)
        if not thorough:
            scores = self._learn(corpus, scores, gate.second_reads(scores, self.thresholds), known, workers)
        return scores

    def score_rivals(
        self, pairs: Pairs, facts: np.ndarray, events: np.ndarray, known: Scores, workers: Workers
    ) -> Scores:
        """Of these pairs inside events, those that were read or may conflict."""
        if not len(pairs.text):
            return Scores.none()
        scores = Scores.join(workers.spread(self._guess, inputs.blocks_of(pairs), "Comparing"))
        if not self.careful:
            return scores[scores.contradiction >= gate.LIKELY_RIVAL]
        doubt = rivals.doubts(pairs.corpus, events, scores.first, scores.second)
        chosen = gate.rival_reads(scores, facts, events, doubt)
        scores, doubt = scores[chosen], doubt[chosen]
        likelier = np.eye(2, dtype=bool)[scores.contradicts.argmax(axis=1)]
        scores = self._learn(pairs.corpus, scores, likelier, known, workers)
        unsettled = ~scores.read & (doubted(scores.contradiction, doubt) >= gate.WORTH_BOTH_WAYS)[:, None]
        return self._learn(pairs.corpus, scores, unsettled, known, workers)

    def relations(self, outputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The probabilities of entailment and of contradiction in a model's outputs."""
        return outputs[..., 0], outputs[..., 1] if outputs.shape[-1] > 1 else np.zeros_like(outputs[..., 0])

    @property
    def has_rules(self) -> bool:
        """The shipped English scorers do, but for the classic one."""
        return not self.card.recipe and self.language == "en" and self.card.both_ways

    def _judge(self, model: Model, rows: np.ndarray) -> np.ndarray:
        verdicts = model.predict(rows)
        return overruled(verdicts, rows, model.card.features) if self.has_rules else verdicts

    def _guess(self, pairs: Pairs) -> Scores:
        pairs = pairs.to_work_on()
        close = similarity(pairs) if self.card.embedder else np.full(pairs.shape, np.nan, np.float32)
        guesses = np.stack([self._judge(self.quick, rows) for rows in self.quick.card.inputs(pairs)], axis=1)
        entails, contradicts = self.relations(guesses)
        scores = Scores(*pairs.listed(), close.ravel(), entails, contradicts, np.zeros(entails.shape, bool))
        return scores if pairs.origins is None else scores.renumbered(pairs.origins)

    def _notable(self, pairs: Pairs) -> Scores:
        scores = self._guess(pairs)
        matters = (scores.entails >= self.floor) | (
            scores.contradicts >= self.thresholds.get("pair_conflict", 1)
        )
        return scores[(scores.first < scores.second) & matters.any(axis=1)]

    def _learn(
        self, corpus: Corpus, scores: Scores, chosen: np.ndarray, known: Scores, workers: Workers
    ) -> Scores:
        scores = scores.recalled(known, chosen)
        return self._read(corpus, scores, chosen & ~scores.read, workers)

    def _read(self, corpus: Corpus, scores: Scores, chosen: np.ndarray, workers: Workers) -> Scores:
        if not (self.careful and self.cross_encoder and chosen.any()):
            return scores
        texts, hypotheses = scores.directions(chosen)
        verdicts = []
        for block in slices(len(texts), READS_AT_ONCE):
            pairs = Pairs(corpus, texts[block], hypotheses[block])
            said, claimed = pairs.sentences()
            rows, readings = workers.together(
                partial(inputs.feature_rows, self.card, pairs),
                partial(self.cross_encoder.read, said, list(map(respelled, said, claimed, strict=True))),
            )
            verdicts.append(self._judge(self.careful, with_readings(rows, readings)))
        entails, contradicts = scores.entails.copy(), scores.contradicts.copy()
        entails[chosen], contradicts[chosen] = np.concatenate(verdicts).T
        return replace(scores, entails=entails, contradicts=contradicts, read=scores.read | chosen)


def with_readings(rows: np.ndarray, readings: Readings) -> np.ndarray:
    return np.c_[rows, log_softmax(readings.logits, axis=1), readings.states]
