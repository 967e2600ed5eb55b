import json
import shutil
from itertools import combinations, permutations
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from refusals import refusal
from sklearn import metrics

import entailgroup
from entailgroup.analysis.sentences import Sentences
from entailgroup.arrays import members_of
from entailgroup.evaluation import (
    check_labels,
    evaluate,
    evaluate_labels,
    gold_labels,
    score_edges,
    score_groups,
)
from entailgroup.grouping.edges import Edges
from entailgroup.reading import Items
from entailgroup.run import Group, Run
from entailgroup.scoring.scores import Scores
from entailgroup.settings import LEVELS, Settings

SENTENCES = [
    ("a", "Dam bursts", 0, 0, 0),
    ("b", "The dam\nhas burst", 0, 0, 0),
    ("c", "Crews reach the dam", 1, 0, 0),
    ("d", "Levee holds", 2, 1, 0),
    ("e", "Dam bursts", 0, 0, 0),
]
EDGES = [("a", "e", "entails", True), ("b", "a", "entails", False), ("a", "c", "same_event", True)]


@pytest.fixture
def run(tmp_path):
    ids, texts, *labels = zip(*SENTENCES, strict=True)
    levels = {
        level: [
            Group(label + 1, "dam", tuple(members.tolist()))
            for label, members in enumerate(members_of(np.array(own)))
        ]
        for level, own in zip(LEVELS, labels, strict=True)
    }
    edges = Edges.join(
        Edges.of([ids.index(source)], [ids.index(target)], relation, 1, kept, "made")
        for source, target, relation, kept in EDGES
    )
    made = Run(Items(ids, texts), Settings(), edges, levels, {}, {}, {}, Sentences.of(texts), Scores.none())
    entailgroup.save(made, folder := tmp_path / "run")
    shutil.rmtree(folder / "groups")
    return folder


@pytest.fixture
def save(save):
    return lambda content, name="gold.csv": save(name, content)


@given(st.lists(st.tuples(st.integers(-1, 3), st.integers(-1, 3)), min_size=1, max_size=25))
def test_group_scores_equal_the_plain_definitions(rows):
    predicted, gold = np.array(rows).T
    scores = score_groups(predicted, gold)
    assert scores.to_dict() == pytest.approx(score_groups(list(map(str, predicted)), gold.tolist()).to_dict())

    ours, theirs = ([100 + i if x < 0 else x for i, x in enumerate(side)] for side in (predicted, gold))
    items = range(len(rows))
    our_pairs, their_pairs = (
        {(i, j) for i, j in combinations(items, 2) if s[i] == s[j]} for s in (ours, theirs)
    )
    our_sets, their_sets = ([frozenset(j for j in items if s[j] == x) for x in s] for s in (ours, theirs))
    if our_pairs and their_pairs:
        assert scores.precision == pytest.approx(len(our_pairs & their_pairs) / len(our_pairs))
        assert scores.recall == pytest.approx(len(our_pairs & their_pairs) / len(their_pairs))
    both = list(zip(our_sets, their_sets, strict=True))
    assert scores.bcubed_precision == pytest.approx(fmean(len(p & g) / len(p) for p, g in both))
    assert scores.bcubed_recall == pytest.approx(fmean(len(p & g) / len(g) for p, g in both))
    assert scores.ari == pytest.approx(metrics.adjusted_rand_score(theirs, ours))
    groups = {group for group in their_sets if len(group) > 1}
    assert scores.gold_groups == len(groups)
    assert scores.groups_found == sum(any(len(p & g) / len(p | g) > 0.5 for p in our_sets) for g in groups)


def test_groups_without_pairs():
    assert score_groups([None, float("nan"), "", ""], [1, 2, 3, 4]).f1 == 1
    assert score_groups([1, 2], [1, 1]).f1 == 0


def test_large_groups_do_not_overflow():
    items = np.arange(400_000)
    scores = score_groups(items % 2, items % 4)
    assert (scores.recall, scores.ari) == pytest.approx((1, 0.5), abs=1e-4)


def test_sequences_of_labels(run):
    result = evaluate(["x", "x", "x", -1], np.array([1, 1, 2, 2]))
    assert (result.precision, result.recall, result.f1) == pytest.approx((1 / 3, 1 / 2, 0.4))
    assert "0.400" in str(result)
    assert "2 predicted and 1 gold" in refusal(evaluate, [1, 2], [1])
    assert "flat" in refusal(evaluate, [[1, 2]], [1])
    assert "two paths" in refusal(evaluate, run, [1])


LEVELLED = "ID;Fact;Event;Topic\na;f;e;t\nb;f;e;t\nc;g;x;t\nd;h;x;t\ne;f;e;t\n"


def test_each_level_meets_its_own_column(run, save):
    result = evaluate(run, save(LEVELLED))
    data = json.loads(json.dumps(result.to_dict()))
    assert (data["level"], data["precision"], data["recall"], data["f1"]) == ("event", 0.5, 0.75, 0.6)
    assert {name: scores["f1"] for name, scores in data["levels"].items()} == {
        "fact": 1,
        "event": 0.6,
        "topic": 1,
    }
    assert "Level event" in str(result)


@pytest.mark.parametrize(
    ("gold", "options", "level", "f1"),
    [
        (LEVELLED, {"level": "fact"}, "fact", 1),
        (LEVELLED, {"gold_column": "TOPIC"}, "topic", 1),
        (LEVELLED, {"gold_column": "topic", "level": "fact"}, "fact", 6 / 13),
        ("id,fact\na,1\nb,1\nc,2\n", {}, "fact", 1),
        ("id,group,topic\na,1,1\nc,1,1\nd,2,1\n", {}, "event", 1),
        ("id,group,topic\na,1,1\nc,1,1\nd,2,1\n", {"level": "topic"}, "topic", 1),
        ("id,story,event\na,1,1\nc,1,2\nd,2,2\n", {"gold_column": "story"}, "event", 1),
    ],
)
def test_choice_of_level(run, save, gold, options, level, f1):
    result = evaluate(run, save(gold), **options)
    assert (result.level, result.f1) == (level, pytest.approx(f1))


@pytest.mark.parametrize(
    ("header", "keys", "matched_by"),
    [
        ("id", ["a", "b", "d", "z"], "id"),
        ("text", ["Dam bursts", "The dam  has burst ", "Levee holds", "Other"], "text"),
        ("id,text", ["d,Dam bursts", "a,The dam has burst", "b,Levee holds", "c,Other"], "text"),
        ("id,text", ["1,Dam bursts", "2,The dam has burst", "3,Levee holds", "4,Other"], "text"),
    ],
)
def test_partial_gold(run, save, header, keys, matched_by):
    rows = [f"{key},{label}\n" for key, label in zip(keys, ["x", "x", "", "x"], strict=True)]
    result = evaluate(run, save(f"{header},story\n" + "".join(rows)))
    assert result.f1 == 1
    coverage = {"scored": 3, "predicted": 5, "gold": 4, "matched_by": matched_by, "blank_gold_labels": 1}
    assert result.to_dict()["coverage"] == coverage


def test_another_systems_table(save):
    predicted = save("id\tcluster\ne\t-1\nd\t-1\nc\t\nb\t7\na\t7\n", "other.tsv")
    result = evaluate(predicted, save(LEVELLED))
    assert (result.level, result.precision, result.recall) == ("event", 1, 0.25)
    assert evaluate(predicted, predicted).level is None
    assert "share no key" in refusal(evaluate, predicted, save("text,group\nDam bursts,1\n"))
    assert "has none" in refusal(evaluate, predicted, save("source,target\na,b\n"))


def test_folder_of_group_files(run, save):
    save("Dam bursts\nThe dam has burst\n\nDam bursts\n", "run/groups/001-dam.txt")
    save("Crews reach the dam\nLevee holds\n", "run/groups/ungrouped.txt")
    save("", "run/groups/002-emptied.txt")
    result = evaluate(run, run / "groups")
    assert (result.precision, result.recall, result.levels["fact"].f1) == (0.5, 1, 1)
    assert evaluate(run, run) == result


@pytest.mark.parametrize(
    ("gold", "options", "cause"),
    [
        ("id,group\nx,1\ny,1\n", {}, "Only 0 of the 2"),
        ("id,text,group\na,Other,1\nb,News,1\n", {}, "Only 0 of the 2"),
        ("id,text,group\na,Dam bursts,1\nc,Edited,1\nd,Levee holds,2\n", {}, "'c' has another text"),
        ("id,group\na,1\na,2\n", {}, "repeats the id 'a'"),
        ("id,group\n", {}, "no rows"),
        ("id,left,right\na,1,2\n", {}, "no clear"),
        ("id,fact,topic\na,1,2\n", {}, "--level fact or topic"),
        (LEVELLED, {"gold_column": "story"}, "no column 'story'"),
        (LEVELLED, {"level": "story"}, "Unknown level"),
        ("source,target\nx,y\n", {}, "Only 0 of the 2"),
    ],
)
def test_bad_gold(run, save, gold, options, cause):
    assert cause in refusal(evaluate, run, save(gold), **options)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("run.json", '{"format": 99}', "upgrade"),
        ("run.json", "[]", "is damaged"),
        ("state/items.json", '{"items": {"id', "is damaged"),
        ("state/edges.npz", "", "is damaged"),
    ],
)
def test_bad_run(run, save, name, content, cause):
    (run / name).write_text(content)
    assert cause in refusal(evaluate, run, save("source,target\na,b\n"))


def test_wrong_folders(run, tmp_path):
    assert "no run.json" in refusal(evaluate, tmp_path, run)
    assert "no group files" in refusal(evaluate, run, tmp_path)


def test_a_gold_edge_labelled_neutral_is_none(run, save):
    assert evaluate(run, save("source,target,label\nb,e,entailment\na,b,neutral\n")).recall == 1


def test_articles_in_a_gold_table_are_known_by_their_titles(run, save):
    body = "The water rose through the night. " * 20
    rows = (f'{item},"{title}",{body},{event}\n' for item, title, _, event, _ in SENTENCES)
    assert evaluate(run, save("".join(["id,title,text,story\n", *rows]))).f1 == 1


def test_a_spreadsheets_apostrophe_is_no_other_text(save):
    rows = "id,text,group\n1,{}-3 at dawn,a\n2,Frost at dawn,a\n3,Dam bursts,b\n"
    assert evaluate(save(rows.format(""), "ours.csv"), save(rows.format("'"))).coverage.scored == 3


def test_gold_edges(run, save):
    # The run claims a>e, e>a, b>a and b>e.
    gold = save("source\ttarget\nb\te\ne\ta\na\tb\n", "gold.tsv")
    result = evaluate(run, gold)
    assert (result.precision, result.recall) == (2 / 4, 2 / 3)
    assert "directed edges" in str(result)
    assert evaluate(run, gold, scope={"a": 1, "b": 2, "e": 2}).f1 == 1


IDS = "abcde"
EDGE_SETS = st.sets(st.sampled_from(list(permutations(IDS, 2))))
MAPPINGS = st.fixed_dictionaries(dict.fromkeys(IDS, st.sampled_from("xyz")))


@given(EDGE_SETS, EDGE_SETS, MAPPINGS, MAPPINGS)
def test_edge_counts_equal_listing_every_copy(predicted, gold, texts, scope):
    links = {(texts[a], texts[b]) for a, b in predicted}
    inside = {(a, b) for a, b in permutations(IDS, 2) if scope[a] == scope[b]}
    claimed = {(a, b) for a, b in inside if texts[a] == texts[b] or (texts[a], texts[b]) in links}
    scores = score_edges(predicted, gold, texts=texts, scope=scope)
    assert (scores.correct, scores.predicted, scores.gold) == (
        len(claimed & gold),
        len(claimed),
        len(gold & inside),
    )
    assert score_edges(predicted, gold).correct == len(predicted & gold)


OURS = ["paraphrase", "entailment", "contradiction", "neutral"]


@pytest.mark.parametrize(
    "gold",
    [
        "Entailment ENTAILMENT not_entailment Non-entailment",
        "YES yes no no",
        "True True False False",
        "1 1.0 0 0.0",
        "entailment entailment contradiction neutral",
        "paraphrase not_paraphrase not_paraphrase not_paraphrase",
        "Paraphrase Entailment None None",
        "entailment entailment none none",
        "paraphrase entailment contradiction neutral",
    ],
)
def test_label_schemes(gold):
    assert evaluate_labels(OURS, gold.split()).accuracy == 1


@given(st.lists(st.tuples(st.sampled_from(OURS[1:]), st.sampled_from(OURS[1:])), max_size=20))
def test_label_scores_equal_scikit_learns(rows):
    predicted, gold = zip(*rows, ("neutral", "contradiction"), ("entailment", "entailment"), strict=True)
    result, labels = evaluate_labels(predicted, gold), sorted(set(gold))
    expected = metrics.classification_report(
        gold, predicted, labels=labels, output_dict=True, zero_division=0
    )
    data = json.loads(json.dumps(result.to_dict()))
    assert data["accuracy"] == pytest.approx(metrics.accuracy_score(gold, predicted))
    assert data["macro_f1"] == pytest.approx(expected["macro avg"]["f1-score"])
    for label, row in zip(labels, metrics.confusion_matrix(gold, predicted, labels=labels), strict=True):
        assert list(data["classes"][label].values()) == pytest.approx(list(expected[label].values()))
        assert [result.confusion[label][other] for other in labels] == list(row)
    assert "gold \\ predicted" in str(result)


def test_bad_labels():
    assert "'maybe'" in refusal(check_labels, ["yes", "maybe"])
    assert "no known scheme" in refusal(check_labels, ["yes", "neutral"])
    assert "1 predicted and 0 gold" in refusal(evaluate_labels, ["neutral"], [])


def test_unlabelled_rows_dpil_and_own_labels():
    result = evaluate_labels([*OURS, "neutral"], ["P", "SP", "NP", "NP", ""])
    assert (result.accuracy, result.pairs, result.unlabelled) == (1, 4, 1)
    assert evaluate_labels(OURS, ["P", "NP", "NP", "NP"]).accuracy == 1
    assert evaluate_labels(["Close", "far"], ["close", "CLOSE"], own_labels=True).accuracy == 0.5
    assert evaluate_labels(["paraphrase"], ["entailment"], own_labels=True).accuracy == 0
    assert "not the gold's" in refusal(evaluate_labels, ["a", "b"], ["yes", "no"], own_labels=True)
    assert "nothing to compare" in refusal(evaluate_labels, ["neutral"], [""])


def test_graded_scores():
    result = evaluate_labels(None, None, predicted_scores=[1, 2, 3, 9], gold_scores=[1, 3, 2, float("nan")])
    assert (result.pearson, result.mse) == pytest.approx((0.5, 2 / 3))
    assert str(result) == "3 graded pairs: Pearson 0.500, MSE 0.667"
    assert "accuracy" not in result.to_dict()
    both = evaluate_labels(OURS, OURS, predicted_scores=[2] * 4, gold_scores=[1, 3, 1, 3]).to_dict()
    assert (both["accuracy"], both["pearson"], both["mse"]) == (1, 0, 1)


def test_gold_labels_before_a_run(save):
    items = Items(("a", "b", "c"), ("Dam bursts", "Levee holds", "Fog"))
    rows = [{"id": "b", "fact": 1, "event": -1}, {"id": "a", "fact": 2, "event": 7}]
    gold = save(json.dumps(rows), "gold.json")
    assert gold_labels(items, gold, level="event") == ["7", "", None]
    assert gold_labels(items, gold, level="event", gold_column="fact") == ["2", "1", None]
    assert "no topic column" in refusal(gold_labels, items, gold, level="topic")
    assert gold_labels(items, save("source,target\na,b\n"), level="fact") is None
    assert "the input" in refusal(gold_labels, items, save("source,target\nx,y\n"), level="fact")
    assert "same sentences" in refusal(gold_labels, items, save("text,group\nSnow,1\n"), level="fact")


def as_sets(labels):
    return [{item for item, own in enumerate(labels) if own == label} for label in set(labels)]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=8, max_size=40))
def test_research_measures_match_scorch_and_scikit_learn(pairs):
    scorch = pytest.importorskip("scorch.scores")
    predicted, gold = zip(*pairs, strict=True)
    ours = score_groups(predicted, gold).further
    for name, measure in {"muc": scorch.muc, "ceaf_e": scorch.ceaf_e}.items():
        found = [ours[f"{name}_{rate}"] for rate in ("recall", "precision", "f1")]
        assert found == pytest.approx(measure(as_sets(gold), as_sets(predicted)))
    assert ours["conll_f1"] == pytest.approx(scorch.conll2012(as_sets(gold), as_sets(predicted)))
    assert ours["ami"] == pytest.approx(metrics.adjusted_mutual_info_score(gold, predicted), abs=1e-9)


def test_lea_worked_by_hand():
    scores = score_groups(list("112253333"), list("aaabbbbxy")).further
    assert scores["lea_recall"] == pytest.approx((3 * 1 / 3 + 4 * 1 / 6) / 9)
    assert scores["lea_precision"] == pytest.approx((2 * 1 + 4 * 1 / 6) / 9)


def test_the_bootstrap_tells_a_clear_difference_from_a_doubtful_one():
    gold = [item // 3 for item in range(90)]
    halved, one_off = [item // 6 for item in range(90)], [-1, *gold[1:]]
    clear, doubtful = (evaluate(gold, gold, against=other).difference for other in (halved, one_off))
    assert clear.f1_difference == pytest.approx(1 - 2 * 90 / (90 + 225))
    assert clear.low > 0.4
    assert doubtful.low == 0 < doubtful.f1_difference < doubtful.high
