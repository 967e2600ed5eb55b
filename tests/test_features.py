"""Each of the 31 features against a value worked by hand, and the bulk path against plain loops."""

from collections import Counter
from math import sqrt
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailgroup.analysis import words
from entailgroup.analysis.corpus import Corpus, Keys, analyse
from entailgroup.analysis.dependencies import triples
from entailgroup.analysis.parser import locate, parse
from entailgroup.features.pairs import Pairs, feature_table, views_of
from entailgroup.features.papers.pakray import PAKRAY
from entailgroup.parallel import Workers

NEWS = (Path(__file__).parents[1] / "corpora" / "news.txt").read_text(encoding="utf-8").splitlines()

# Counts: the 3 and 1; dog, chased and cat 1 and 1; big, into and garden 1 and 0; a 0 and 1.
CHASE = "The big dog chased the cat into the garden.", "The dog chased a cat."
PURCHASE = "The firm bought a factory.", "The firm purchased a factory."
TOLL = "The storm destroyed 40 homes and two bridges.", "The storm destroyed 40 homes and three bridges."
BY_HAND = [
    ("wordnet_unigram", PURCHASE, 1),
    ("wordnet_unigram", ("The firm sold a factory.", PURCHASE[1]), 2 / 3),
    ("wordnet_unigram", ("The poodle barked.", "The dog barked."), 1),
    ("wordnet_unigram", ("The dog barked.", "The poodle barked."), 1 / 2),
    ("bigram", CHASE, 1 / 4),  # dog chased
    ("longest_common_subsequence", CHASE, 4 / 5),  # the dog chased cat
    ("skip_gram", CHASE, 1 / 3),  # chased _ cat
    ("stem", ("Floods closed the roads.", "Flooding closes a school."), 2 / 3),
    ("named_entity", ("She flew from Paris to Rome.", "She flew from Paris to Berlin."), 1 / 2),
    ("euclidean", CHASE, sqrt(4 + 4)),
    ("block", CHASE, 2 + 4),
    ("minkowski", CHASE, (8 + 4) ** (1 / 3)),
    ("cosine", CHASE, 6 / sqrt(15 * 5)),
    ("matching", CHASE, 4 / 9),
    ("dice", CHASE, 8 / 12),
    ("jaccard", CHASE, 4 / 8),
    ("overlap", CHASE, 4 / 5),
    ("harmonic", CHASE, (4 / 7 + 4 / 5) / 2),
    ("levenshtein", CHASE, 5),  # Four deletions, and "the" to "a".
    ("smith_waterman", CHASE, (2 - 1 + 2 + 2 - 1 + 2) / 10),
    ("jaro", CHASE, (4 / 9 + 4 / 5 + 1) / 3),
    ("subject_verb", CHASE, 1),
    ("subject_verb", PURCHASE, 0),
    ("wordnet_subject_verb", PURCHASE, 1),
    ("subject_subject", ("The dog barked.", "The dog slept and the cat ran away."), 1 / 2),
    ("object_verb", CHASE, 1),
    ("object_verb", PURCHASE, 0),
    ("wordnet_object_verb", PURCHASE, 1),
    ("cross_subject_object", CHASE, 0),
    ("cross_subject_object", ("The cat was chased by the dog.", CHASE[1]), 1),
    ("number", TOLL, 1 / 2),
    ("number", CHASE, -1),
    ("noun", ("The bus driver left the fish market.", "The bus driver left the flower market."), 1 / 2),
    ("prepositional_phrase", ("She walked to the station.", "She walked to the station with him."), 1 / 2),
    ("determiner", CHASE, 1 / 2),
    ("other_relations", ("The old man walked slowly.", "The old man walked quickly."), 1 / 2),
    ("relation_triples", (CHASE[1], "A dog chased the cat."), 1),
    ("relation_triples", (PURCHASE[0], "The firm bought a ship."), 1 / 3),
    ("semantic_roles", ("The cat was chased by the dog.", CHASE[1]), 1),
    ("semantic_roles", ("The cat chased a dog.", CHASE[1]), 0),
    ("semantic_roles", ("Police arrested him in Paris.", "Police arrested him in Paris on Monday."), 3 / 4),
]


def features_of(text, hypothesis):
    corpus = analyse([text, hypothesis], views_of(PAKRAY), Workers(1))
    table = feature_table(PAKRAY, Pairs(corpus, np.array([0]), np.array([1])))
    return {feature.name: value for feature, [value] in zip(PAKRAY, table, strict=True)}


@pytest.mark.parametrize(("name", "pair", "expected"), BY_HAND)
def test_value_worked_by_hand(name, pair, expected):
    assert features_of(*pair)[name] == pytest.approx(expected, abs=1e-6)


def test_all_31_features_are_worked_by_hand():
    assert {feature.name for feature in PAKRAY} == {name for name, _, _ in BY_HAND}
    assert len(PAKRAY) == 31


def test_two_wordless_texts_match_nowhere():
    assert set(features_of("???", "!!").values()) == {0, -1}


def test_a_relation_runs_to_its_preposition():
    [doc] = parse(["The minister has made a deal with the unions."])
    assert triples(doc) == [("minister", "make deal with", "union")]


def align(text, hypothesis, cell, border=lambda steps: 0):
    table = [[border(i + j) for j in range(len(hypothesis) + 1)] for i in range(len(text) + 1)]
    for i, first in enumerate(text, 1):
        for j, second in enumerate(hypothesis, 1):
            table[i][j] = cell(first == second, table[i - 1][j - 1], table[i - 1][j], table[i][j - 1])
    return table


def plain_jaro(text, hypothesis):
    reach, taken, matches = max(0, max(len(text), len(hypothesis)) // 2 - 1), [], []
    for i, word in enumerate(text):
        for j in range(max(0, i - reach), min(len(hypothesis), i + reach + 1)):
            if hypothesis[j] == word and j not in taken:
                taken.append(j)
                matches.append(word)
                break
    if not (m := len(matches)):
        return 0
    transpositions = sum(word != hypothesis[j] for word, j in zip(matches, sorted(taken), strict=True)) // 2
    return (m / len(text) + m / len(hypothesis) + (m - transpositions) / m) / 3


def plain_measures(text, hypothesis):
    def over(part, whole, otherwise=0):
        return part / whole if whole else otherwise

    t, h = Counter(text), Counter(hypothesis)
    both, gaps = len(t.keys() & h.keys()), [abs(t[word] - h[word]) for word in t | h]
    norms = sqrt(sum(n * n for n in t.values()) * sum(n * n for n in h.values()))
    common = align(text, hypothesis, lambda same, corner, up, left: max(corner + same, up, left))
    edits = align(text, hypothesis, lambda same, corner, up, left: 1 + min(corner - same, up, left), int)
    local = align(text, hypothesis, lambda same, corner, *gap: max(0, corner + 3 * same - 1, max(gap) - 1))
    return {
        "longest_common_subsequence": over(common[-1][-1], len(hypothesis), -1),
        "euclidean": sqrt(sum(gap**2 for gap in gaps)),
        "block": sum(gaps),
        "minkowski": sum(gap**3 for gap in gaps) ** (1 / 3),
        "cosine": over(sum(t[word] * h[word] for word in t), norms),
        "matching": over((t & h).total(), max(len(text), len(hypothesis))),
        "dice": over(2 * both, len(t) + len(h)),
        "jaccard": over(both, len(t | h)),
        "overlap": over(both, min(len(t), len(h))),
        "harmonic": (over(both, len(t)) + over(both, len(h))) / 2,
        "levenshtein": edits[-1][-1],
        "smith_waterman": over(max(map(max, local)), 2 * min(len(text), len(hypothesis))),
        "jaro": plain_jaro(text, hypothesis),
    }


def plain_features(text, hypothesis):
    measures = plain_measures(words.words(text), words.words(hypothesis))
    for feature in PAKRAY:
        offered, wanted = set(feature.offered(text)), set(feature.wanted(hypothesis))
        yield measures.get(feature.name, len(offered & wanted) / len(wanted) if wanted else -1)


def test_bulk_equals_plain_loops_on_random_pairs_as_lists_and_as_tiles():
    random = np.random.default_rng(0)
    related = sorted(NEWS, key=lambda text: ("flood" not in text, text))[:30]
    texts = [*related, *random.choice(NEWS, 20).tolist(), "", "?", "No", " ".join(NEWS[:9])]
    corpus, docs = analyse(texts, views_of(PAKRAY), Workers(1)), parse(texts)
    everything = np.arange(len(texts))
    listed = Pairs(corpus, *random.integers(len(texts), size=(2, 300)))
    tile = Pairs(corpus, everything[-6:, None], everything[None, ::2])
    strip = Pairs(corpus, everything[:1, None], everything[None, :9])
    for pairs in (listed, listed.reversed(), tile, tile.reversed(), strip, strip.reversed()):
        expected = [list(plain_features(docs[t], docs[h])) for t, h in zip(*pairs.listed(), strict=True)]
        np.testing.assert_allclose(feature_table(PAKRAY, pairs).T, expected, rtol=1e-5, atol=1e-6)


@given(st.lists(st.lists(st.integers(1, 4), max_size=25), min_size=2, max_size=4))
def test_measures_equal_plain_loops_on_repetitive_sequences(sequences):
    hashes = np.array([key for sequence in sequences for key in sequence], np.uint64)
    corpus = Corpus([""] * len(sequences), {words.words: Keys(hashes, np.array(list(map(len, sequences))))})
    everything = np.arange(len(sequences))
    pairs = Pairs(corpus, everything[:, None], everything[None])
    expected = [plain_measures(sequences[t], sequences[h]) for t, h in zip(*pairs.listed(), strict=True)]
    measures = [feature for feature in PAKRAY if feature.name in expected[0]]
    table = [[row[feature.name] for row in expected] for feature in measures]
    np.testing.assert_allclose(feature_table(measures, pairs), table, rtol=1e-5, atol=1e-6)


def test_our_parse_equals_spacys_own():
    import spacy

    texts = [
        *(Path(__file__).parents[1] / "corpora" / "news.txt").read_text("utf-8").splitlines(),
        "",
        " ",
        "?",
        # Rules on two tokens, on a pattern and on spaces, between sentences that only look like them.
        "Y'all ain't gonna let's c'mon, I gotta go.",
        "It was nothin' to us.",
        "There is a gap  here.",
        "All of it is ours, but it's not what they did.",
    ]
    theirs = spacy.load(locate()).pipe(texts)
    assert [doc.to_json() for doc in parse(texts)] == [doc.to_json() for doc in theirs]
