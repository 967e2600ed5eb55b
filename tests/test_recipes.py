"""The recipes' features against slow plain versions, and their learners' graphs against scikit-learn."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from rapidfuzz.distance import JaroWinkler, Levenshtein
from sklearn.base import clone
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from entailgroup import EntailgroupError
from entailgroup.analysis.corpus import analyse
from entailgroup.analysis.languages import tamil
from entailgroup.cli.train import RECIPES as HELP
from entailgroup.features.pairs import Pairs, feature_table, views_of
from entailgroup.features.papers import bhole
from entailgroup.parallel import Workers
from entailgroup.scoring.model import Card, Model
from entailgroup.training import steps
from entailgroup.training.estimators import PairFeatures
from entailgroup.training.learners import Graph, Trees, committees
from entailgroup.training.recipes import RECIPES
from entailgroup.training.selection import select

SENTENCES = [
    "the old ferry left the harbour at dawn and the crew slept",
    "at dawn the ferry left the harbour",
    "the crew bought a car",
    "the crew purchased a car",
    "crew",
    "?",
]
LARGE = pytest.mark.large


def features(recipe, text, hypothesis, language="en"):
    transformer = PairFeatures(recipe, language, jobs=1)
    [row] = transformer.fit_transform([(text, hypothesis)])
    return dict(zip(transformer.get_feature_names_out(), row.tolist(), strict=True))


def nine(first, second):
    one, other = Counter(first), Counter(second)
    grams = [Counter(zip(side, side[1:], side[2:], strict=False)) for side in (first, second)]
    lengths = math.hypot(*one.values()) * math.hypot(*other.values())
    return {
        "levenshtein": Levenshtein.distance(first, second),
        "manhattan": (one - other).total() + (other - one).total(),
        "euclidean": math.hypot(*(one[word] - other[word] for word in one | other)),
        "trigram": (grams[0] - grams[1]).total() + (grams[1] - grams[0]).total(),
        "jaro_winkler": JaroWinkler.similarity(first, second),
        "cosine": sum(one[word] * other[word] for word in one) / lengths,
        "matching": (one & other).total() / max(len(first), len(second)),
        "dice": 2 * len(one & other) / (len(one) + len(other)),
        "jaccard": len(one & other) / len(one | other),
    }


def with_mean(first, second):
    values = list((measured := nine(first, second)).values())
    return measured | {"mean": (sum(1 - far / (2 * len(first)) for far in values[:4]) + sum(values[4:])) / 9}


@pytest.mark.parametrize(("text", "hypothesis"), list(combinations(SENTENCES[:5], 2)))
def test_string_measures_match_a_plain_version(text, hypothesis):
    ours = features("malakasiotis-init", text, hypothesis)
    short, long = sorted([text.split(), hypothesis.split()], key=len)
    windows = [with_mean(short, long[start:][: len(short)]) for start in range(len(long) - len(short) + 1)]
    for prefix, expected in [
        ("tokens", nine(short, long)),
        ("window_tokens", max(windows, key=lambda window: window["mean"])),
    ]:
        assert {name: ours[f"{prefix}_{name}"] for name in expected} == pytest.approx(expected, abs=1e-5)


def test_synonyms_count_as_equal_only_with_wordnet():
    plain, full = (features(recipe, *SENTENCES[2:4]) for recipe in ("malakasiotis-init", "malakasiotis"))
    assert (plain["tokens_levenshtein"], plain["verb_stems_dice"], plain["noun_tokens_dice"]) == (1, 0, 1)
    assert (full["tokens_levenshtein_wn"], full["verb_stems_dice_wn"]) == (0, 1)
    assert full["dependency_f"] == pytest.approx(2 / 5)  # Only the two determiners do not hang from the verb.


def test_recipes_have_their_papers_numbers_of_features_and_are_in_the_help():
    sizes = {"pakray": 31, "malakasiotis-init": 133, "malakasiotis-wn": 133, "malakasiotis": 136, "kec": 16}
    assert {name: len({feature.name for feature in RECIPES[name].features}) for name in sizes} == sizes
    assert set(RECIPES) <= set(HELP.replace(",", " ").split())


@pytest.mark.parametrize(
    "recipe", ["malakasiotis", "asapp", "kec", "fast", pytest.param("bhole", marks=LARGE)]
)
def test_a_tile_gives_what_lone_pairs_do_in_both_directions(recipe):
    chosen, places = RECIPES[recipe].features, np.arange(len(SENTENCES))
    corpus = analyse(SENTENCES, views_of(chosen), Workers(1))
    tile = Pairs(corpus, places[:, None], places[None, 2:])
    for way in (tile, tile.reversed()):
        table = feature_table(chosen, way)
        assert np.isfinite(table).all()
        for column, (text, hypothesis) in list(enumerate(zip(*way.listed(), strict=True)))[::3]:
            alone = feature_table(chosen, Pairs(corpus, np.array([text]), np.array([hypothesis])))
            assert table[:, column] == pytest.approx(alone[:, 0], abs=1e-4)


def test_portuguese_features_worked_by_hand():
    ours = features(
        "asapp", "O pescador comprou um carro em Porto Alegre.", "O pescador não vendeu o automóvel.", "pt"
    )
    expected = {
        "pt_shared_lemmas": 2,
        "pt_negations_text": 0,
        "pt_negations_hypothesis": 1,
        "pt_noun_phrases_text": 3,
        "pt_prepositional_phrases_difference": 1,
        "pt_verb_phrases_hypothesis": 1,
        "pt_entities_text": 1,
        "pt_synonyms": 1,
        "pt_antonyms": 1,
    }
    assert {name: ours[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("word", "marks"),
    [
        ("மரம்", ("NN", "nominative")),
        ("புத்தகத்தைப்", ("NN", "accusative")),
        ("பள்ளிக்கு", ("NN", "dative")),
        ("வீட்டில்", ("NN", "locative")),
        ("நண்பனுடன்", ("NN", "sociative")),
        ("மக்களுக்காக", ("NN", "benefactive")),
        ("ஜப்பானின்", ("NNP", "genitive")),
        ("வந்தான்", ("VM", "past")),
        ("வருகிறாள்", ("VM", "present")),
        ("வருவார்", ("VM", "future")),
        ("வேகமாக", ("RB",)),
        ("அழகான", ("JJ",)),
    ],
)
def test_tamil_suffixes(word, marks):
    assert tamil.marks(word) == marks


def test_tamil_features_count_over_both_sentences():
    ours = features("kec", "அவன் வீட்டில் படித்தான்.", "அவள் வீட்டில் வருகிறாள்.", "ta")
    assert [ours[name] for name in ("tamil_locative", "tamil_past", "tamil_VM", "shared_words")] == [
        2,
        1,
        2,
        1,
    ]


def test_hindi_suffixes_go_by_word_length():
    assert [bhole.stem(word) for word in ("चिड़िया", "लड़का", "लड़के", "दो")] == ["चिड़", "लड़क", "लड़क", "दो"]


@LARGE
def test_hindi_features_worked_by_hand():
    ours = features("bhole", "लड़का बाज़ार में किताब खरीदेगा|", "लड़के ने बाज़ार में पुस्तक खरीदी।", "hi")
    assert [ours[f"hindi_{name}"] for name in ("tokens_text", "tokens_hypothesis", "token_matches")] == [
        4,
        4,
        2,
    ]
    assert ours["hindi_sumo"] == pytest.approx(math.exp(-3))
    assert ours["hindi_synonym_matches"] >= 1
    assert 0.8 < ours["hindi_best_matches"] < 1


def test_the_transformer_works_in_a_pipeline():
    pairs = [(text, other) for text in SENTENCES[:4] for other in (f"{text} today", "rain fell on the hills")]
    pipeline = make_pipeline(clone(PairFeatures("pakray", jobs=1)), LogisticRegression())
    assert cross_val_score(pipeline, pairs, [1, 0] * 4, cv=2).mean() == 1
    assert features("default", "A dog barked at us.", "An animal barked.")["nli_entailment"] > math.log(0.5)
    with pytest.raises(EntailgroupError, match="two columns"):
        PairFeatures().fit(SENTENCES)


ROWS = np.random.default_rng(0).normal(size=(200, 6)).astype(np.float32)
GRADES = ROWS[:, 1] - 2 * ROWS[:, 4] + np.random.default_rng(1).normal(0, 0.5, 200)


def graph_outputs(learner, truth, rows=ROWS):
    learner(steps.Flow(graph := Graph(), "features", ROWS, truth))
    return Model.from_bytes(graph.finish(Card([], [], {}, []))).predict(rows)


@pytest.mark.parametrize("cuts", [[0], [-1, 1]])
def test_graphs_agree_with_scikit_learn(cuts):
    labels = np.digitize(GRADES, cuts)
    expected = LogisticRegression().fit(ROWS, labels).predict_proba(ROWS)
    assert graph_outputs(steps.linear, labels) == pytest.approx(expected, abs=1e-3)
    assert graph_outputs(steps.linear, GRADES)[:, 0] == pytest.approx(
        Ridge().fit(ROWS, GRADES).predict(ROWS), abs=1e-4
    )
    margins = LinearSVC(C=0.1).fit(ROWS, labels).predict(ROWS)
    assert (graph_outputs(steps.svm, labels).argmax(axis=1) == margins).mean() > 0.8
    for recipe in ("asapp-1", "asapp-2", "asapp-3", "default"):
        shares = graph_outputs(RECIPES[recipe].classifier, labels)
        assert shares.sum(axis=1) == pytest.approx(1, abs=1e-5)
        assert (shares.argmax(axis=1) == labels).mean() > 0.8


def test_the_kernel_map_gives_the_gaussian_kernel():
    mapped = graph_outputs(lambda flow: steps.kernel(flow).name, GRADES)
    scaled = (squashed := np.arcsinh(ROWS)) / squashed.std(axis=0)
    assert mapped @ mapped.T == pytest.approx(RBF(math.sqrt(2 * 6))(scaled), abs=5e-3)


def test_a_vote_follows_the_majority_and_not_the_most_confident():
    def constant(*shares):
        return lambda flow: flow.then("Gemm", np.zeros((6, 2)), np.array(shares))

    voters = constant(0.51, 0.49), constant(0.51, 0.49), constant(0.0, 1.0)
    assert not graph_outputs(steps.vote(*voters), np.arange(200) % 2).argmax(axis=1).any()


def test_selection_finds_the_features_that_matter():
    assert select(ROWS, GRADES[:, None], most=2) == [1, 4]
    assert select(ROWS, GRADES[:, None], most=1) == [4]


def test_a_beam_finds_what_hill_climbing_misses():
    """Two columns give the answer exactly, and a third, which is the best alone, gives it roughly."""
    noise, signal, blur = ROWS[:, :3].T
    rows = np.c_[3 * noise + signal, noise, signal + blur]
    assert 2 in select(rows, signal[:, None], most=2)
    assert select(rows, signal[:, None], most=2, beam=3) == [0, 1]


def test_exported_trees_agree_with_scikit_learn():
    """The export reads private attributes."""
    rows = np.random.default_rng(0).normal(size=(400, 5)).astype(np.float32)
    trees = Trees.fit(rows, rows[:, 0] * rows[:, 1] > 0, np.ones(400), max_iter=20)
    model = Model.from_bytes(committees({trees: 1}).finish(Card([], [], {}, [])))
    np.testing.assert_allclose(model.predict(rows)[:, 0], trees.fitted.predict_proba(rows)[:, 1], atol=1e-5)
