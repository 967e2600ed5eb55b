"""Score blocks of pairs with a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from entailgroup import candidates
from entailgroup.analysis.corpus import Corpus, View
from entailgroup.errors import EntailgroupError
from entailgroup.features.pairs import Pairs, feature_table, views_of
from entailgroup.features.pakray import PAKRAY
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Model, shipped
from entailgroup.scoring.scores import Scores
from entailgroup.settings import SCORERS, check_choice

MOST_EDGES = 10_000_000


@dataclass(frozen=True)
class Scorer:
    name: str
    model: Model

    @classmethod
    def load(cls, name: str) -> Self:
        check_choice("scorer", name, SCORERS)
        return cls(name, shipped(name))

    @property
    def views(self) -> list[View]:
        return views_of(PAKRAY)

    def score_listed(self, corpus: Corpus, first: np.ndarray, second: np.ndarray, workers: Workers) -> Scores:
        """Every pair given, in order."""
        blocks = candidates.listed(first, second)
        return Scores.join(workers.map(lambda block: self._score(Pairs(corpus, *block)), blocks, "Scoring"))

    def score_candidates(
        self, corpus: Corpus, blocks: Sequence[candidates.Block], floor: float, workers: Workers
    ) -> Scores:
        """The pairs that reach the floor. The rest are dropped block by block, which bounds the memory."""

        def notable(block: candidates.Block) -> Scores:
            scores = self._score(Pairs(corpus, *block))
            return scores[(scores.first < scores.second) & (scores.strongest >= floor)]

        parts, count = [], 0
        for part in workers.map(notable, blocks, "Scoring"):
            parts.append(part)
            if (count := count + len(part)) > MOST_EDGES:
                raise EntailgroupError(
                    f"More than {MOST_EDGES:,} pairs are linked; "
                    "raise --threshold, or leave out --all-pairs and --paper."
                )
        return Scores.join(parts)

    def _score(self, pairs: Pairs) -> Scores:
        forward, backward = (
            self.model.predict(feature_table(PAKRAY, direction).T)[:, 0]
            for direction in (pairs, pairs.reversed())
        )
        return Scores(*pairs.listed(), forward, backward, np.zeros_like(forward))
