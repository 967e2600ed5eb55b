import numpy as np
from sklearn.neighbors import kneighbors_graph

from entailgroup.parallel import Workers
from entailgroup.screening import neighbours


def found_and_true(jobs=1):
    random = np.random.default_rng(0)
    vectors = random.normal(size=(300, 32)).repeat(5, axis=0) + random.normal(size=(1500, 32)) / 2
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    search = (lambda rows, columns: vectors[rows] @ vectors[columns].T), -1
    found = neighbours.nearest([search], len(vectors), vectors, 4, Workers(jobs))
    true = np.sort(kneighbors_graph(vectors, 4).nonzero(), axis=0)
    return set(zip(*found, strict=True)), set(zip(*true, strict=True))


def test_exact_search_equals_scikit_learns():
    found, true = found_and_true()
    assert found == true


def test_the_index_finds_nearly_all_whatever_the_jobs(monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", 1000)
    monkeypatch.setattr(neighbours, "CELL", 20)
    found, true = found_and_true()
    assert len(found & true) > 0.97 * len(true)
    assert found_and_true(jobs=3)[0] == found


def test_copies_meet_no_more_others_than_distinct_sentences_do(monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", 200)
    vectors, widths = np.full((3000, 4), 0.5, np.float32), []

    def closeness(rows, columns):
        widths.append(len(columns))
        return vectors[rows] @ vectors[columns].T

    found = neighbours.nearest([(closeness, -1)], len(vectors), vectors, 4, Workers(1))
    assert max(widths) <= 200
    assert np.bincount(np.concatenate(found)).min() >= 4
