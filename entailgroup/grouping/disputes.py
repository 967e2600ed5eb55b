"""Gather the sentences that conflict inside events into disputes: one question each, with its sides."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import Self

import networkx as nx
import numpy as np

from entailgroup.analysis import figures, stances
from entailgroup.analysis.corpus import Corpus
from entailgroup.arrays import doubted, members_of
from entailgroup.grouping.claims import DENIED, Claim, figure_claims, rival_claims
from entailgroup.grouping.edges import Edges
from entailgroup.reading.items import ARTICLES
from entailgroup.reading.origins import Origins
from entailgroup.run import Conflict, Dispute, Run, Side
from entailgroup.scoring.scores import Scores
from entailgroup.screening.rivals import doubts

# Of the threshold. A fact that conflicts so clearly backs a side, though it could not make one.
BACKING = 0.7
SAME_DENIAL = 0.6  # The cosine from which two denials in an event are of one thing.
CLOSE_FIGURES, CLOSE_DISAVOWAL, CLOSE_OTHERWISE = 0.62, 0.45, 0.8  # The cosines that articles' rivals need.


@dataclass(frozen=True)
class Voices:
    """Who says each sentence. `facts` and `events` have the id of each item's."""

    speakers: Sequence[np.ndarray]  # The items of each sentence.
    texts: Sequence[str]  # Of each sentence, as its first speaker wrote it.
    facts: np.ndarray
    events: np.ndarray
    origins: Origins
    are_articles: bool

    @classmethod
    def of(cls, run: Run, speakers: Sequence[np.ndarray], texts: Sequence[str]) -> Self:
        return cls(
            speakers, texts, run.labels("fact"), run.labels("event"), run.origins, run.items.kind == ARTICLES
        )

    def count(self, items: Sequence[int]) -> int:
        """Among articles, the copies of a wire story are one voice, and so is an outlet."""
        if not self.are_articles:
            return len(items)
        outlets = {self.origins.outlets[item].casefold() or item for item in items}
        return min(len(outlets), len(set(self.facts[list(items)].tolist())))


@dataclass
class _Camp:
    claims: list[Claim] = field(default_factory=list)
    members: list[int] = field(default_factory=list)


def find_disputes(
    corpus: Corpus, language: str, rivalries: Scores, facts: np.ndarray, threshold: float, voices: Voices
) -> list[Dispute]:
    """They are not yet ranked or numbered."""
    events = voices.events[[speakers[0] for speakers in voices.speakers]]
    graph = _conflicting_claims(corpus, language, rivalries, events, BACKING * threshold)
    if voices.are_articles:
        graph = nx.Graph(edge for edge in graph.edges(data=True) if _tell_of_one_thing(corpus, *edge[:2]))
    sentences_of, in_event, disputes = members_of(facts), members_of(events), []
    counts = corpus.views[figures.amounts].lengths > 0

    @cache
    def figures_in(event: int) -> list[Claim]:
        counting = in_event[event][counts[in_event[event]]].tolist()
        return [claim for one in counting for claim in figure_claims(corpus.texts[one], one, language)]

    for claims in _questions(graph, corpus, facts, events):
        camps = _camps(graph, claims, facts, threshold)
        taken = {facts[claim.sentence] for camp in camps for claim in camp.claims}
        for camp in camps:
            leading, stating = camp.claims[0], [claim.sentence for claim in camp.claims]
            others = figures_in(events[leading.sentence]) if leading.figure else []
            stating += [
                one.sentence for one in others if one.repeats(leading) and facts[one.sentence] not in taken
            ]
            taken.update(facts[stating])
            mates = [other for fact in dict.fromkeys(facts[stating]) for other in sentences_of[fact]]
            # A sentence that leaves the figure out backs neither.
            sentences = stating + [other for other in mates if counts[other] or not leading.figure]
            camp.members = list(
                dict.fromkeys(int(item) for one in sentences for item in voices.speakers[one])
            )
        if voices.are_articles:  # One that gives both answers takes no side.
            camps = _without_common_members(camps, voices)
        if len(camps) > 1:
            disputes.append(_dispute(graph, camps, voices))
    return disputes


def with_disputes(run: Run, disputes: Sequence[Dispute]) -> Run:
    """The run with these disputes and their edges. The latest figure of an update leads its event."""
    disputes = sorted(
        disputes,
        key=lambda one: (-sum(side.voices for side in one.sides), -one.conflicts[0].score, one.sides[0].text),
    )
    run = replace(run, disputes=tuple(replace(one, id=number) for number, one in enumerate(disputes, 1)))
    rows = np.array([(one.first, one.second, one.score) for one in run.conflicts]).reshape(-1, 3)
    scorer = "given" if run.settings.edges else Path(run.settings.scorer).name
    source, target = np.sort(rows[:, :2].astype(int)).T
    conflicts = Edges.of(source, target, "contradicts", rows[:, 2], False, scorer)
    edges = Edges.join([run.edges, conflicts])
    latest = {one.event: one.sides[0].members for one in reversed(disputes) if one.kind == "update"}
    events = [
        replace(event, members=tuple(dict.fromkeys(latest[event.id] + event.members)))
        if event.id in latest
        else event
        for event in run.levels["event"]
    ]
    return replace(
        run,
        edges=edges[np.lexsort((edges.target, edges.source))],
        levels=run.levels | {"event": events},
    )


def _conflicting_claims(
    corpus: Corpus, language: str, rivalries: Scores, events: np.ndarray, least: float
) -> nx.Graph:
    scores = doubted(rivalries.contradiction, doubts(corpus, events, rivalries.first, rivalries.second))
    graph = nx.Graph()
    for row in np.flatnonzero(scores >= least):
        if rivals := rival_claims(corpus, language, int(rivalries.first[row]), int(rivalries.second[row])):
            graph.add_edge(*rivals, score=round(float(scores[row]), 4))
    return graph


def _tell_of_one_thing(corpus: Corpus, one: Claim, other: Claim) -> bool:
    """A body tells of many people and moments, and readers take any two of them for a contradiction."""
    ends = [one.sentence, other.sentence]
    disavows = corpus.views[stances.disavowals].lengths[ends].any()
    least = CLOSE_FIGURES if one.figure else CLOSE_DISAVOWAL if disavows else CLOSE_OTHERWISE
    return bool(np.dot(*corpus.vectors[ends]) >= least)


def _questions(
    graph: nx.Graph, corpus: Corpus, facts: np.ndarray, events: np.ndarray
) -> Iterator[set[Claim]]:
    """Claims answer one question if they conflict, or say the same of the same kind."""
    linked, alike = nx.Graph(graph.edges), defaultdict(list)
    for claim in graph:
        event = events[claim.sentence]
        alike[event, claim.kind, claim.answer, None if claim.figure else facts[claim.sentence]].append(claim)
        if claim.answer == DENIED:
            alike[event, "denials", "", None].append(claim)
    for key, claims in alike.items():
        if key[1] == "denials":
            vectors = corpus.vectors[[claim.sentence for claim in claims]]
            close = np.argwhere(np.triu(vectors @ vectors.T >= SAME_DENIAL, 1))
            linked.add_edges_from((claims[one], claims[other]) for one, other in close)
        else:
            linked.add_edges_from(pairwise(claims))
    return nx.connected_components(linked)


def _camps(graph: nx.Graph, claims: set[Claim], facts: np.ndarray, threshold: float) -> list[_Camp]:
    """Each claim joins the first camp that it has no quarrel with. Only a clear conflict founds one."""

    def clarity(claim: Claim) -> float:
        return max(edge["score"] for edge in graph[claim].values())

    def fits(claim: Claim, camp: _Camp) -> bool:
        rivals = {facts[rival.sentence] for rival in graph[claim]}
        return claim.fits(camp.claims[0]) and not rivals.intersection(
            facts[one.sentence] for one in camp.claims
        )

    camps: list[_Camp] = []
    waiting = sorted(claims, key=lambda claim: (-clarity(claim), claim.sentence, claim.answer))
    placed: set[Claim] = set()
    camp_of: dict[int, _Camp] = {}  # A fact takes one side.
    while waiting:
        # A claim whose rival is placed already cannot land on that rival's side by chance.
        claim = next((one for one in waiting if not placed.isdisjoint(graph[one])), waiting[0])
        waiting.remove(claim)
        placed.add(claim)
        if facts[claim.sentence] in camp_of:
            if fits(claim, camp := camp_of[facts[claim.sentence]]):
                camp.claims.append(claim)
        elif fitting := [camp for camp in camps if fits(claim, camp)]:
            camp_of[facts[claim.sentence]] = fitting[0]
            fitting[0].claims.append(claim)
        elif clarity(claim) >= threshold and (len(camps) < 2 or claim.figure):
            camps.append(camp_of.setdefault(facts[claim.sentence], _Camp([claim])))
    return camps


def _without_common_members(camps: list[_Camp], voices: Voices) -> list[_Camp]:
    camps_of = Counter(member for camp in camps for member in camp.members)
    for camp in camps:
        camp.claims = [claim for claim in camp.claims if camps_of[voices.speakers[claim.sentence][0]] == 1]
        leading = [int(voices.speakers[claim.sentence][0]) for claim in camp.claims]
        camp.members = [member for member in dict.fromkeys(leading + camp.members) if camps_of[member] == 1]
    return [camp for camp in camps if camp.claims]


def _dispute(graph: nx.Graph, camps: list[_Camp], voices: Voices) -> Dispute:
    kind, origins = camps[0].claims[0].kind, voices.origins
    camps = sorted(camps, key=lambda camp: -voices.count(camp.members))
    if all(camp.claims[0].is_running for camp in camps):
        latest_first = sorted(camps, key=lambda camp: -camp.claims[0].value)
        first_reports = [origins.in_order(camp.members)[:1] for camp in latest_first]
        if all(first_reports) and all(origins.is_before(*old, *new) for new, old in pairwise(first_reports)):
            kind, camps = "update", latest_first
    sides = tuple(
        Side(
            voices.texts[camp.claims[0].sentence],
            camp.claims[0].written,
            tuple(camp.members),
            voices.count(camp.members),
            tuple(dict.fromkeys(voices.facts[camp.members].tolist())),
            origins.outlets_of(camp.members),
            "".join(map(origins.date, origins.in_order(camp.members)[:1])),
        )
        for camp in camps
    )
    conflicts = tuple(_conflict(graph, one, other, voices) for one, other in combinations(camps, 2))
    return Dispute(0, int(voices.events[camps[0].members[0]]), kind, sides, conflicts)


def _conflict(graph: nx.Graph, one: _Camp, other: _Camp, voices: Voices) -> Conflict:
    """The clearest between two camps. Figures may conflict only by way of a third."""
    theirs = set(other.claims)
    edges = [(edge["score"], ours, rival) for ours in one.claims for rival, edge in graph[ours].items()]
    weakest = min(score for score, *_ in edges), one.claims[0], other.claims[0]
    score, *claims = max(
        (edge for edge in edges if edge[2] in theirs), key=lambda edge: edge[0], default=weakest
    )
    first, second = (claim.sentence for claim in claims)
    return Conflict(
        int(voices.speakers[first][0]),
        int(voices.speakers[second][0]),
        score,
        (voices.texts[first], voices.texts[second]),
    )
