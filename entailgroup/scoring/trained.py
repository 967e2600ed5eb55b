"""A scorer that `train` made from a user's pairs, with the user's labels or grades."""

from base64 import b64decode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.languages.detection import model_name
from entailgroup.errors import EntailgroupError
from entailgroup.features.catalogue import CATALOGUE
from entailgroup.features.pairs import Pairs
from entailgroup.parallel import Workers
from entailgroup.scoring.cascade import Scorer
from entailgroup.scoring.inputs import blocks_of, cross_encoder_for, reading_rows
from entailgroup.scoring.model import Card, Model, shipped
from entailgroup.scoring.scores import Scores
from entailgroup.settings import SCORERS

FAMILIAR_POSITIVES = {"entailment", "entails", "paraphrase", "duplicate", "equivalent", "yes", "true", "p"}
CONTRADICTIONS = {"contradiction", "contradicts"}


@dataclass(frozen=True)
class TrainedScorer(Scorer):
    positive: list[str]  # The labels that make an edge.

    @classmethod
    def from_file(
        cls, name: str, workers: Workers, language: str | None, positive: Sequence[str] | None
    ) -> Self:
        """With no language, the model's own."""
        card = (model := read_model(name)).card
        language = language or card.language or "en"
        _check_language(name, card, language)
        chosen = _positive(name, card.labels, positive)
        return cls(
            name,
            language,
            card.thresholds,
            Model.from_bytes(b64decode(card.screen)) if card.screen else model,
            model if card.cross_encoder else None,
            cross_encoder_for(card, workers),
            chosen,
        )

    @property
    def makes_edges(self) -> bool:
        return bool(self.positive) or not self.card.labels

    def check_for_grouping(self) -> None:
        if not self.makes_edges:
            raise EntailgroupError(
                f"It is not clear which labels of {self.name} ({', '.join(self.card.labels)}) make an edge; "
                "name them with --positive LABEL."
            )

    def relations(self, outputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A model with no labels takes its grade for entailment: 0 up to mid-scale, and 1 at the top."""
        labels = self.card.labels
        if self.card.scale and not labels:
            low, high = self.card.scale
            entails = np.interp(outputs[..., 0], [(low + high) / 2, high], [0, 1]).astype(np.float32)
            return entails, np.zeros_like(entails)
        entailing = [place for place, label in enumerate(labels) if label in self.positive]
        contradicting = [place for place, label in enumerate(labels) if label.casefold() in CONTRADICTIONS]
        return outputs[..., entailing].sum(axis=-1).clip(0, 1), outputs[..., contradicting].sum(axis=-1)

    def outputs(self, pairs: Pairs, workers: Workers) -> np.ndarray:
        """The full model's, by pair, direction and column."""
        model, blocks, parts = self.careful or self.quick, blocks_of(pairs), []
        for some, ways in zip(blocks, workers.spread(model.card.inputs, blocks, "Comparing"), strict=True):
            if self.cross_encoder:
                forward, backward = reading_rows(self.cross_encoder, some, workers)
                ways = np.c_[ways[0], forward], np.c_[ways[1], backward]
            parts.append(np.stack([model.predict(rows) for rows in ways], axis=1))
        return np.concatenate(parts)

    def _learn(
        self, corpus: Corpus, scores: Scores, chosen: np.ndarray, known: Scores, workers: Workers
    ) -> Scores:
        return super()._learn(corpus, scores, chosen | chosen[:, ::-1], known, workers)

    def _read(self, corpus: Corpus, scores: Scores, chosen: np.ndarray, workers: Workers) -> Scores:
        """The model needs the readings of both directions, so it settles both at once."""
        new = (chosen & ~scores.read).any(axis=1)
        if not (self.careful and new.any()):
            return scores
        entails, contradicts = scores.entails.copy(), scores.contradicts.copy()
        outputs = self.outputs(Pairs(corpus, scores.first[new], scores.second[new]), workers)
        entails[new], contradicts[new] = self.relations(outputs)
        return replace(scores, entails=entails, contradicts=contradicts, read=scores.read | new[:, None])


def read_model(name: str) -> Model:
    if not Path(name).is_file():
        raise EntailgroupError(
            f"Unknown scorer {name!r}; choose from {', '.join(SCORERS)}, or name a model file from `train`."
        )
    model = Model.from_file(Path(name))
    if not model.card.recipe:
        raise EntailgroupError(
            f"{name} was not trained on pairs; make a scorer with `entailgroup train FILE`, "
            "or pass a model from `train --groups` as --linker."
        )
    if unknown := sorted(set(model.card.features) - CATALOGUE.keys()):
        raise EntailgroupError(
            f"{name} needs the feature {unknown[0]!r} of a newer release; upgrade entailgroup."
        )
    return model


def _check_language(name: str, card: Card, language: str) -> None:
    """Features mean other things without the parser, and events are linked by the scorer's embeddings."""
    embedder = card.embedder and shipped(model_name("fast", language)).card.embedder
    if (language == "en") != (card.language == "en") or card.embedder != embedder:
        raise EntailgroupError(
            f"{name} was trained for the language {card.language!r}, not {language!r}; "
            f"pass --language {card.language}, or train a model on pairs in {language!r}."
        )


def _positive(name: str, labels: list[str], asked: Sequence[str] | None) -> list[str]:
    if not asked:
        familiar = FAMILIAR_POSITIVES | ({"1"} if labels == ["0", "1"] else set())
        return [label for label in labels if label.casefold() in familiar]
    wanted = {label.casefold() for label in ([asked] if isinstance(asked, str) else asked)}
    if unknown := sorted(wanted - {label.casefold() for label in labels}):
        known = f"choose from {', '.join(labels)}" if labels else "it learnt grades only, so use --threshold"
        raise EntailgroupError(f"{name} has no label {unknown[0]!r} for --positive; {known}.")
    return [label for label in labels if label.casefold() in wanted]
