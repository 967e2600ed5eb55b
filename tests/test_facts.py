"""Facts and conflicts with the real models, and the guard on scores made by hand."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

import entailgroup
from entailgroup.analysis.corpus import Corpus
from entailgroup.grouping.edges import Reason
from entailgroup.grouping.facts import find_facts
from entailgroup.grouping.guard import guarded
from entailgroup.grouping.linkage import Constraints, Links, agglomerate
from entailgroup.scoring.scores import Scores
from entailgroup.settings import LEVELS, Settings

CORPORA = Path(__file__).parents[1] / "corpora"
NEWS = (CORPORA / "news.txt").read_text(encoding="utf-8").splitlines()
DISPUTES = [
    "The senate approved the water bill in Lagos.",
    "The water bill was approved by the senate in Lagos.",
    "The senate did not approve the water bill in Lagos.",
    "The storm in Cork destroyed 14 boats.",
    "Fourteen boats were destroyed in the Cork storm.",
    "The storm in Cork destroyed 41 boats.",
    "Genoa defeated Parma in the playoff.",
    "Parma defeated Genoa in the playoff.",
]


def partition(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in labels}


def sets(*groups):
    return set(map(frozenset, groups))


@pytest.mark.parametrize("scorer", ["default", pytest.param("accurate", marks=pytest.mark.large)])
def test_denials_other_figures_and_swapped_roles_are_conflicts_inside_events(scorer):
    run = entailgroup.cluster(DISPUTES, scorer=scorer)
    facts = run.labels("fact")
    assert partition(facts) == sets({0, 1}, {2}, {3, 4}, {5}, {6}, {7})
    assert partition(run.labels("event")) == sets({0, 1, 2}, {3, 4, 5}, {6, 7})
    found = sorted(sorted(facts[[conflict.first, conflict.second]]) for conflict in run.conflicts)
    assert found == sorted(sorted(facts[pair]) for pair in ([0, 2], [3, 5], [6, 7]))


@pytest.mark.parametrize(
    "texts",
    [
        ["Raiders take gold worth €9m from a Graz vault", "Graz vault raid: €15 million in gold taken"],
        ["Telmar to shed 300 jobs in overhaul", "Telmar will cut 450 jobs, staff are told"],
    ],
)
def test_reworded_rival_figures_are_a_conflict(texts):
    run = entailgroup.cluster(texts)
    assert (len(run.groups("fact")), len(run.groups("event")), len(run.conflicts)) == (2, 1, 1)


@pytest.mark.parametrize("scorer", ["fast", "default"])
def test_lines_that_differ_only_in_a_number_stay_apart(scorer):
    texts = [f"The depot shipped {count} parcels." for count in [*range(1595, 1625), *range(13990, 14010)]]
    run = entailgroup.cluster(texts, scorer=scorer)
    assert (len(run.groups("fact")), run.counts["cross_encoder_reads"]) == (len(texts), 0)


def test_the_fast_scorer_keeps_disputes_apart_too():
    facts = entailgroup.cluster(DISPUTES, scorer="fast").labels("fact")
    assert len(set(facts[[0, 2, 3, 5, 6, 7]])) == 6


def test_a_sentence_that_unrelated_facts_entail_stands_alone():
    texts = [
        "A bus overturned near Tartu, injuring six people.",
        "Six people were injured when a bus overturned near Tartu.",
        "A gas blast in a Naples bakery injured two people.",
        "Two people were injured by a gas blast in a Naples bakery.",
        "People were injured.",
    ]
    run = entailgroup.cluster(texts)
    assert partition(run.labels("fact")) == partition(run.labels("event")) == sets({0, 1}, {2, 3}, {4})
    assert not run.conflicts


def test_the_end_of_a_long_text_is_read():
    filler = "The board heard a report on the upkeep of the parish footpaths. " * 70
    ends = [
        "It then agreed to sell the hall.",
        "It then refused to sell the hall.",
        "Then it agreed to sell the hall.",
    ]
    run = entailgroup.cluster([filler + end for end in ends])
    assert partition(run.labels("fact")) == sets({0, 2}, {1})
    assert len(run.conflicts) == 1


def test_the_fullest_sentence_represents_its_fact():
    texts = ["A fire closed the Elgin library.", "A fire in the roof closed the Elgin library on Monday."]
    run = entailgroup.cluster(texts)
    assert [run.texts(group) for group in run.groups("fact")] == [texts[::-1]]
    assert len(entailgroup.cluster(texts, mutual=True).groups("fact")) == 2


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        (
            "The quarry employs 2,500 workers.",
            "The quarry employs two thousand five hundred workers.",
            "paraphrase",
        ),
        ("The quarry employs 47 workers.", "The quarry employs more than 40 workers.", "entailment"),
        ("The quarry employs 47 workers.", "The quarry employs 74 workers.", "contradiction"),
        ("The tunnel opened on 9 June 2021.", "The tunnel opened on June 9th, 2021.", "paraphrase"),
        ("The tunnel is 10 miles long.", "The tunnel is 16 km long.", "paraphrase"),
        ("Norvik plans to close its Oslo plant.", "Norvik closed its Oslo plant.", "neutral"),
        ("The tunnel opened in June.", "A poet won a medal in Lima.", "neutral"),
    ],
)
def test_where_nli_models_stumble(text, hypothesis, label):
    assert entailgroup.score(text, hypothesis).label == label


def test_score_and_cluster_agree_on_a_pair_read_in_full():
    run = entailgroup.cluster(DISPUTES + NEWS[:60], all_pairs=True)
    full = run.scores[run.scores.read.all(axis=1)]
    assert len(full) > 3
    alone = entailgroup.score_pairs(
        *([run.sentences.texts[index] for index in side] for side in (full.first, full.second))
    )
    expected = [(pair.forward, pair.backward, pair.contradiction) for pair in alone]
    np.testing.assert_allclose(np.c_[full.entails, full.contradiction], expected, atol=1e-3)


@pytest.fixture(scope="module")
def news():
    return entailgroup.cluster(NEWS, jobs=2)


@settings(max_examples=3)
@given(st.randoms(use_true_random=True), st.sampled_from([1, 3]))
def test_order_and_jobs_do_not_change_the_groups(news, random, jobs):
    order = random.sample(range(len(NEWS)), len(NEWS))
    shuffled = entailgroup.cluster([NEWS[item] for item in order], jobs=jobs)
    for level in LEVELS:
        assert shuffled.labels(level).tolist() == news.labels(level)[order].tolist()


@pytest.mark.parametrize(("level", "least"), [("fact", 0.7), ("event", 0.85), ("topic", 0.6)])
def test_the_demo_corpus_has_not_regressed(news, level, least):
    gold = entailgroup.read_items([CORPORA / "news.gold.tsv"]).columns[level]
    assert entailgroup.evaluate(news.labels(level), gold).f1 > least


def facts_of(count, rows, **options):
    """Rows are (first, second, forward, backward, contradiction)."""
    first, second, forward, backward, against = map(np.array, zip(*rows, strict=True))
    corpus = Corpus(list(map(str, range(count))), {})
    similarity, read = np.full(len(rows), 0.8), np.ones((len(rows), 2), bool)
    scores = Scores(first, second, similarity, np.c_[forward, backward], np.c_[against, against], read)
    thresholds = {"edge": 0.5, "pair_conflict": 0.5, "conflict": 0.5}
    facts = find_facts(scores, np.zeros(len(rows), bool), corpus, thresholds, Settings(**options))
    return partition(facts.labels), facts.edges


def test_a_bridge_is_dropped_unless_components_are_plain():
    rows = [(0, 1, 0.9, 0.9, 0), (2, 3, 0.9, 0.9, 0), (1, 2, 0.8, 0.8, 0)]
    assert facts_of(4, rows)[0] == sets({0, 1}, {2, 3})
    assert facts_of(4, rows, components="plain")[0] == sets({0, 1, 2, 3})


def test_parts_join_their_whole_but_wholes_do_not_join_through_a_part():
    assert facts_of(3, [(0, 1, 0.95, 0, 0), (0, 2, 0.9, 0, 0)])[0] == sets({0, 1, 2})
    assert facts_of(3, [(0, 2, 0.95, 0, 0), (1, 2, 0.9, 0, 0)])[0] == sets({0, 2}, {1})


def test_a_hub_does_not_gather_sentences_that_have_no_other_link():
    groups, _ = facts_of(300, [(0, other, 0.9, 0.9, 0) for other in range(1, 300)])
    assert max(map(len, groups)) == 2


def test_a_conflict_is_never_inside_a_fact():
    assert facts_of(3, [(0, 1, 0.95, 0, 0), (0, 2, 0.9, 0, 0), (1, 2, 0, 0, 0.9)])[0] == sets({0, 1}, {2})


def mean(_, links):
    return links.judged(links.totals[:, 0] / links.totals[:, 1])


@given(st.integers(0, 10**6), st.integers(2, 25))
def test_constraints_hold_and_every_link_left_has_its_reason(seed, count):
    random, (first, second) = np.random.default_rng(seed), np.triu_indices(count, 1)
    links = Links(first, second, np.c_[random.random(len(first)), np.ones(len(first))])
    truth, pairs = random.integers(0, 4, count), random.integers(0, count, (count // 2, 2))
    same = truth[pairs[:, 0]] == truth[pairs[:, 1]]
    tree = agglomerate(count, links, mean, 0.45, Constraints(pairs[same], pairs[~same]))
    labels, reasons = tree.labels(), tree.reasons(first, second)
    assert (labels[pairs[:, 0]] == labels[pairs[:, 1]]).tolist() == same.tolist()
    assert ((reasons == Reason.NONE) == (labels[first] == labels[second])).all()
    assert (tree.reasons(*pairs[~same].T) == Reason.CANNOT_LINK).all()


@given(st.integers(0, 10**6), st.integers(2, 25), st.floats(0.2, 0.8))
def test_linkage_equals_scipys_average_linkage(seed, count, cut):
    first, second = np.triu_indices(count, 1)
    similarity = np.random.default_rng(seed).random(len(first))
    links = Links(first, second, np.c_[similarity, np.ones(len(first))])
    tree = agglomerate(count, links, mean, cut)
    expected = fcluster(linkage(1 - similarity, "average"), 1 - cut, "distance")
    assert adjusted_rand_score(tree.labels(), expected) == 1


def test_a_crowd_joins_in_few_rounds_but_not_across_a_conflict():
    followers, rounds = np.arange(1, 2000), []
    star = Links(followers * 0, followers, np.c_[1 - followers / 1e5, followers * 0 + 1])

    def judge(labels, links):
        rounds.append(len(links))
        return mean(labels, links)

    labels = agglomerate(2000, star, judge, 0.5, Constraints(cannot_link=np.array([[700, 900]]))).labels()
    assert np.flatnonzero(labels != labels[0]).tolist() == [900]
    assert len(rounds) < 150


@pytest.mark.parametrize(("turn", "whole"), [(0.3, True), (3, False)])
def test_a_large_fact_does_not_drift(turn, whole):
    """Each sentence entails those next to it, along an arc that is short or long."""
    angles = np.linspace(0, turn, 60)
    first, second = np.nonzero(np.triu(np.tri(60, k=25), 1))
    sure, vectors = np.full((len(first), 2), 0.95), np.c_[np.cos(angles), np.sin(angles)]
    scores = Scores(first, second, np.cos(angles[first] - angles[second]), sure, sure * 0, sure > 0)
    assert guarded(scores, np.zeros(len(first), bool), vectors, 0.5, False).any() != whole
