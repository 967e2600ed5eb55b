"""The stages above facts, with the models that they need."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from entailgroup.analysis.corpus import Corpus, View
from entailgroup.analysis.languages import model_name
from entailgroup.errors import EntailgroupError
from entailgroup.grouping.edges import Edges, components
from entailgroup.linking import evidence, profiles
from entailgroup.linking.events import event_edges
from entailgroup.linking.topics import topic_edges
from entailgroup.neural import Embedder, load_embedder
from entailgroup.parallel import ALL_CORES, Workers
from entailgroup.scoring.model import Model, shipped


@dataclass(frozen=True)
class Linker:
    model: Model
    embedder: Embedder

    @classmethod
    def load(cls, path: str | None, language: str, workers: Workers = ALL_CORES) -> Self:
        model = Model.from_file(Path(path)) if path else shipped(model_name("linker", language))
        if model.card.labels != [evidence.LABEL] or not model.card.embedder:
            raise EntailgroupError(
                f"{path} is not an event linker; make one with `entailgroup train --groups`."
            )
        return cls(model, load_embedder(model.card.embedder, workers))

    @property
    def views(self) -> list[View]:
        return profiles.VIEWS

    @property
    def revisions(self) -> dict[str, str]:
        return self.embedder.revisions

    def add_events(
        self, corpus: Corpus, edges: Edges, facts: np.ndarray, threshold: float | None, workers: Workers
    ) -> tuple[Edges, np.ndarray]:
        """Sentences of different events don't disagree, so conflicts between those are dropped."""
        edges = Edges.join([edges, *event_edges(corpus, facts, edges, self.model, threshold, workers)])
        events = components(edges, "event", facts)
        together = events[edges.source] == events[edges.target]
        return edges[together | (edges.relation != "contradicts")], events

    def add_topics(
        self, corpus: Corpus, edges: Edges, events: np.ndarray, wanted: int | None, workers: Workers
    ) -> tuple[Edges, np.ndarray]:
        edges = Edges.join([edges, *topic_edges(corpus, events, wanted, self.embedder, workers)])
        return edges, components(edges, "topic", events)
