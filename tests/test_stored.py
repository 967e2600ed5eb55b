"""A run and a model as format 1 stored them. Every later release must open them, so never remake them."""

import json
import shutil
from pathlib import Path

import entailgroup

STORED = Path(__file__).with_name("stored") / "format-1"


def test_a_stored_run_opens_whole_and_grows(tmp_path):
    run = entailgroup.load(shutil.copytree(STORED / "run", tmp_path / "run"))
    sentences, edges = (
        [tuple(json.loads(line).values()) for line in (STORED / "run" / name).read_bytes().splitlines()]
        for name in ("sentences.jsonl", "edges.jsonl")
    )
    ids = run.items.ids
    assert list(run.rows()) == sentences
    assert [(ids[source], ids[target], *rest) for source, target, *rest in run.edges.rows()] == edges
    grown = entailgroup.add(run, ["Boats were wrecked by the storm in Cork."]).run
    assert grown.labels()[-1] == run.labels()[0]
    entailgroup.save(grown, tmp_path / "run")


def test_a_stored_model_scores():
    texts = ["The mill shut in May."] * 2, ["The mill shut in May.", "Snow fell on Oslo overnight."]
    assert [pair.label for pair in entailgroup.score_pairs(*texts, scorer=STORED / "model.onnx")] == [
        "yes",
        "no",
    ]
