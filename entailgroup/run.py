"""The result of grouping a corpus."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from entailgroup import tables
from entailgroup.errors import EntailgroupError
from entailgroup.reading.origins import Origins, parts_of
from entailgroup.scoring.scores import Scores
from entailgroup.settings import LEVELS, Settings, check_choice

if TYPE_CHECKING:
    import networkx as nx

    from entailgroup.analysis.sentences import Sentences
    from entailgroup.grouping.edges import Edges, Verdicts
    from entailgroup.reading import Items
    from entailgroup.reading.corrections import Correction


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
    """An item from each of two sides of a dispute."""

    first: int
    second: int
    score: float
    texts: tuple[str, str]  # Their own or, of articles, the two sentences.


@dataclass(frozen=True)
class Side:
    """One answer to a disputed question."""

    text: str  # A sentence of the first member that gives it.
    figure: str  # As written there, if the dispute is over one.
    members: tuple[int, ...]
    voices: int  # Its members or, of articles, those that are neither copies nor from one outlet.
    facts: tuple[int, ...]
    outlets: tuple[str, ...]
    first_date: str  # Or "".


@dataclass(frozen=True)
class Dispute:
    """One question in one event. The best backed side is first or, in an update, the latest."""

    id: int
    event: int
    kind: str  # figure, denial, other or update
    sides: tuple[Side, ...]
    conflicts: tuple[Conflict, ...]  # One for each two sides.

    @property
    def members(self) -> set[int]:
        return {member for side in self.sides for member in side.members}


@dataclass(frozen=True)
class Statement:
    """A sentence of the first member that follows from a sentence of each other article."""

    event: int
    text: str
    members: tuple[int, ...]
    outlets: tuple[str, ...]
    voices: int


@dataclass(frozen=True)
class History:
    """What happened to a run beyond its settings."""

    reading: dict[str, Any] = field(default_factory=dict)  # The column options, which `add` uses again.
    added: int = 0
    is_patched: bool = False  # Only the pairs of its added items were chosen since the last full run.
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
    disputes: Sequence[Dispute] = ()  # The most reported first.
    rivalries: Scores = field(default_factory=Scores.none)  # The pairs of sentences that they were sought in.
    statements: Sequence[Statement] = ()  # Of a run of articles, the most widely made first.
    corrections: Sequence[Correction] = ()

    def __repr__(self) -> str:
        return f"<Run of {len(self.items.ids):,} items in {len(self.groups()):,} {self.settings.level}s>"

    def groups(self, level: str | None = None) -> list[Group]:
        """Largest first, and lone items last. The level defaults to the run's own."""
        check_choice("level", level := level or self.settings.level, LEVELS)
        return self.levels[level]

    def group(self, known_as: int | str, level: str | None = None) -> Group:
        """By its id or its name."""
        groups, wanted = self.groups(level), str(known_as).casefold()
        found = [group for group in groups if str(group.id) == wanted]
        found = found or [group for group in groups if group.name.casefold() == wanted]
        if len(found) != 1:
            raise EntailgroupError(
                f"{len(found)} {level or self.settings.level}s are known as {known_as!r}; "
                "give an id from groups.csv."
            )
        return found[0]

    def frame(self, table: str = "items", library: str | None = None) -> Any:
        """The "items", "events", "disputes" or "conflicts", for "pandas" or "polars".

        By default, the library is the first of those that is installed.
        """
        return tables.frame(self, table, library)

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
        """Those of the most reported disputes first."""
        return [conflict for dispute in self.disputes for conflict in dispute.conflicts]

    @cached_property
    def origins(self) -> Origins:
        """Each item's date, outlet and link."""
        return Origins.of(self.items, self.settings)

    @cached_property
    def parts(self) -> list[str]:
        """Each item's value in the column that the run is grouped by."""
        return parts_of(self.items, self.settings)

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
