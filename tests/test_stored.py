"""Runs and models as format 1 stored them. Every later release must open them, so never remake them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import entailgroup

STORED = Path(__file__).with_name("stored") / "format-1"


NEW = "Boats were wrecked by the storm in Cork."


@pytest.mark.parametrize("name", ["run", "dated-run", "paper-run"])
def test_a_stored_run_opens_whole_and_regroups(tmp_path, name):
    run = entailgroup.load(STORED / name)
    sentences, edges = (
        [tuple(json.loads(line).values()) for line in (STORED / name / file).read_bytes().splitlines()]
        for file in ("sentences.jsonl", "edges.jsonl")
    )
    ids = run.items.ids
    assert list(run.rows()) == sentences
    assert [(ids[source], ids[target], *rest) for source, target, *rest in run.edges.rows()] == edges
    assert entailgroup.evaluate(entailgroup.regroup(run).labels("fact"), run.labels("fact")).f1 == 1
    entailgroup.save(run, tmp_path / "again")
    assert list(entailgroup.load(tmp_path / "again").rows()) == sentences


@pytest.mark.parametrize("name", ["run", "dated-run", "paper-run"])
def test_add_scores_a_stored_run_afresh(command, name):
    shutil.copytree(STORED / name, name)
    assert command("regroup", name)[0] == 0  # Its scores are still the old models'.
    Path("more.csv").write_text(f"text,day\n{NEW},2024-03-02\n")
    assert command("add", name, "more.csv")[0] == 0
    grown = entailgroup.load(name)
    afresh = entailgroup.cluster(grown.items, **vars(grown.settings))
    np.testing.assert_equal(list(grown.scores.rows()), list(afresh.scores.rows()))


def test_why_gives_a_stored_run_s_path_and_after_regroup_its_reasons():
    run = entailgroup.load(STORED / "dated-run")
    assert entailgroup.why(run, "a", "c").level == "event"
    assert "recorded no reason" in entailgroup.why(run, "a", "c").reasons[0]
    assert "184 days apart" in entailgroup.why(entailgroup.regroup(run), "a", "d").reasons[0]


@pytest.mark.parametrize("name", ["model.onnx", "reading-model.onnx"])
def test_a_stored_scorer_scores_groups_and_adds(name):
    same, other = "The mill shut in May.", "Snow fell on Oslo overnight."
    scored = entailgroup.score_pairs([same] * 2, [same, other], scorer=STORED / name)
    assert [pair.label for pair in scored] == ["yes", "no"]
    grown = entailgroup.add(entailgroup.cluster([same, other], scorer=STORED / name), [same.rstrip(".")]).run
    first, second, third = grown.labels("fact")
    assert first == third != second


def test_a_stored_linker_links_and_adds():
    texts = ["Cork harbour stays shut after the storm wrecked boats.", "A cellist won the Busan music prize."]
    labels = entailgroup.add(entailgroup.cluster(texts, linker=STORED / "linker.onnx"), [NEW]).run.labels()
    assert labels[0] == labels[2] != labels[1]


def test_correct_keeps_a_stored_run_s_disputes():
    run = entailgroup.load(STORED / "run")
    assert len(entailgroup.correct(run, rename={1: "Storm"}).disputes) == len(run.disputes) == 1
