from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import entailgroup
from entailgroup.grouping.events import _like_halves
from entailgroup.grouping.evidence import Neighbours
from entailgroup.reading import Items

CORPORA = Path(__file__).parents[1] / "corpora"
FLOODS = [
    "Floods in Passau forced 300 people from their homes.",
    "Passau's mayor opened two shelters as the Danube kept rising.",
    "Soldiers stacked sandbags along the Danube in Passau.",
    "Floods in Sylhet forced 9,000 people from their homes.",
    "Boats carried rice to flooded villages around Sylhet.",
    "Schools across Sylhet stayed shut because of the floods.",
    "A Dutch cellist won the Busan music prize.",
]


@pytest.fixture(scope="module")
def floods():
    return entailgroup.cluster(FLOODS)


def test_two_floods_are_two_events_of_one_topic(floods):
    assert {frozenset(group.members) for group in floods.groups()} == set(
        map(frozenset, [{0, 1, 2}, {3, 4, 5}, {6}])
    )
    assert floods.labels("topic").tolist() == [1] * 6 + [2]
    assert {"passau", "sylhet"} <= {word for group in floods.groups() for word in group.name.split()}


def test_the_groups_are_the_components_of_the_graph(floods):
    for level, relations in [
        ("event", {"entails", "same_event"}),
        ("topic", {"entails", "same_event", "same_topic"}),
    ]:
        graph = nx.empty_graph(floods.graph)
        graph.add_edges_from(
            (*ends,) for *ends, kind in floods.graph.edges(data="relation") if kind in relations
        )
        groups = {
            frozenset(floods.items.ids[member] for member in group.members) for group in floods.groups(level)
        }
        assert set(map(frozenset, nx.connected_components(graph))) == groups


@pytest.mark.parametrize(("asked", "given"), [(1, 1), (2, 2), (3, 3), (9, 3)])
def test_topics_can_be_counted_up_to_the_number_of_events(floods, asked, given):
    assert len(entailgroup.regroup(floods, topics=asked).groups("topic")) == given


@pytest.mark.parametrize("all_pairs", [False, True])
def test_a_recurring_headline_is_several_events(all_pairs):
    texts = ("Rail strike halts Lyon trains",) * 4 + ("Lyon trains are halted by a rail strike",)
    dates = "2024-03-01", "2024-03-01", "2024-03-02", "2024-09-10", "2024-09-11"
    items = Items(tuple("abcde"), texts, {"Date": dates})
    run = entailgroup.cluster(items, date_column="date", window=2, all_pairs=all_pairs)
    assert run.labels("event").tolist() == run.labels("fact").tolist() == [1, 1, 1, 2, 2]
    assert len(entailgroup.cluster(items).groups()) == 1


def test_copies_on_successive_days_are_one_fact():
    days = tuple(f"2024-05-{day:02}" for day in range(1, 29))
    items = Items(days, ("Markets close higher",) * 28, {"day": days})
    assert len(entailgroup.cluster(items, date_column="day", window=1).groups("fact")) == 1


def test_a_linker_trained_on_gold_groups_is_used(command, monkeypatch):
    monkeypatch.setattr("entailgroup.training.adaptation.DRAWS", 8)
    gold = CORPORA / "news.gold.tsv"
    code, output, _ = command("train", "--groups", gold, "--gold-column", "topic", "-o", "themes.onnx")
    assert (code, "shipped linker  0." in output) == (0, True)
    items = entailgroup.read_items([gold])
    shipped = entailgroup.cluster(items, scorer="fast")
    trained = entailgroup.regroup(shipped, linker="themes.onnx")
    shipped_f1, trained_f1 = (
        entailgroup.evaluate(run.labels(), items.columns["topic"]).f1 for run in (shipped, trained)
    )
    assert trained_f1 > shipped_f1 + 0.1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"linker": CORPORA / "news.txt"}, "damaged"),
        ({"linker": Path(entailgroup.__file__).parent / "data" / "fast.onnx"}, "not an event linker"),
        ({"window": 3}, "--date-column"),
        ({"topics": 0}, "1 or more"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(entailgroup.EntailgroupError, match=cause):
        entailgroup.cluster(FLOODS, **options)


@pytest.mark.parametrize(
    ("size", "alike", "joins"), [(3, 0.2, True), (20, 0.6, True), (500, 0.6, False), (500, 0.9, True)]
)
def test_the_larger_two_groups_are_the_more_alike_they_must_be(size, alike, joins):
    columns = {"sizes low": np.array([size]), "embedding across to within low": np.array([alike])}
    assert _like_halves(Neighbours(np.array([0]), np.array([1]), columns)).tolist() == [joins]
