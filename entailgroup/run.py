"""The result of grouping a corpus."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from entailgroup.settings import LEVELS, Settings, check_choice

if TYPE_CHECKING:
    import networkx as nx

    from entailgroup.analysis.sentences import Sentences
    from entailgroup.grouping.edges import Edges, Verdicts
    from entailgroup.reading import Items
    from entailgroup.scoring.scores import Scores


@dataclass(frozen=True)
class Group:
    id: int
    name: str
    members: tuple[int, ...]  # Positions in the input, the most informative first.

    @property
    def representative(self) -> int:
        return self.members[0]


@dataclass(frozen=True)
class Conflict:
    first: int
    second: int
    score: float


@dataclass(frozen=True)
class History:
    """What happened to a run beyond its settings."""

    reading: dict[str, Any] = field(default_factory=dict)  # The column options, which `add` uses again.
    added: int = 0
    tuned: bool = False  # Its settings were chosen on gold labels.
    floor: float = 1.0  # The threshold that it was scored for, if that has changed since.


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """Items are known by their position in the input."""

    items: Items
    settings: Settings
    edges: Edges
    levels: dict[str, list[Group]]
    models: dict[str, str]  # Name and revision.
    counts: dict[str, int]
    seconds: dict[str, float]
    sentences: Sentences
    scores: Scores  # Between sentences, not items.
    refusals: dict[str, Verdicts] = field(default_factory=dict)  # By level.
    analysis: Mapping[str, np.ndarray] = field(default_factory=dict)
    history: History = History()

    def __repr__(self) -> str:
        return f"<Run of {len(self.items.ids):,} items in {len(self.groups()):,} {self.settings.level}s>"

    def groups(self, level: str | None = None) -> list[Group]:
        """Largest first, and lone items last. The level defaults to the run's own."""
        check_choice("level", level := level or self.settings.level, LEVELS)
        return self.levels[level]

    def texts(self, group: Group) -> list[str]:
        """The group's sentences, its representative first."""
        return [self.items.texts[member] for member in group.members]

    def labels(self, level: str | None = None) -> np.ndarray:
        """Each item's group id."""
        groups = self.groups(level)
        labels = np.empty(len(self.items.ids), int)
        members = [member for group in groups for member in group.members]
        labels[members] = [group.id for group in groups for _ in group.members]
        return labels

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Each item's id, text, fact, event and topic."""
        labels = (self.labels(level).tolist() for level in LEVELS)
        return zip(self.items.ids, self.items.texts, *labels, strict=True)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """The clearest first."""
        rows = self.edges[self.edges.relation == "contradicts"].rows()
        found = [Conflict(source, target, score) for source, target, _, score, *_ in rows]
        return sorted(found, key=lambda conflict: -conflict.score)

    @cached_property
    def graph(self) -> nx.DiGraph:
        """The items by id, with their texts and groups, the kept edges, and the conflicts."""
        import networkx as nx

        graph, ids = nx.DiGraph(), self.items.ids
        for item, text, *groups in self.rows():
            graph.add_node(item, text=text, **dict(zip(LEVELS, groups, strict=True)))
        for source, target, relation, score, _, scorer in self.edges.drawn.rows():
            graph.add_edge(ids[source], ids[target], relation=relation, score=score, scorer=scorer)
        return graph
