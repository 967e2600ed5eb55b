import json
from pathlib import Path

import pytest

TEXT, HYPOTHESIS = "The firm bought a factory in Leeds on Monday.", "The firm bought a factory."
UNRELATED = "Hail flattened the vineyards."


@pytest.fixture
def pairs(tmp_path):
    rows = ["id\ttext\thypothesis\tlabel", f"a\t{TEXT}\t{HYPOTHESIS}\tYES", f"b\t{TEXT}\t{UNRELATED}\tYES"]
    (tmp_path / "pairs.tsv").write_text("\n".join(rows))
    return "pairs.tsv"


def test_one_pair_is_explained(command):
    result = json.loads(command("score", TEXT, HYPOTHESIS, "--explain", "--json")[1])
    assert result["label"] == "entailment"
    assert result["forward"] > 0.5 > result["backward"]
    assert len(result["features"]) == 31
    assert result["matched"]["subject_verb"] == ["firm buy"]
    assert "firm buy" in command("score", TEXT, HYPOTHESIS, "--explain")[1]


def test_a_file_scores_as_its_pairs_do_alone(command, pairs):
    for _ in range(2):  # An earlier file of scores is replaced.
        assert command("score", "--pairs", pairs, "-o", "scores.jsonl") == (0, "", "")
    first, second = map(json.loads, Path("scores.jsonl").read_text().splitlines())
    assert first == json.loads(command("score", TEXT, HYPOTHESIS, "--json")[1]) | {"id": "a"}
    assert (second["id"], second["label"]) == ("b", "neutral")


def test_labelled_pairs_are_evaluated(command, pairs):
    assert json.loads(command("evaluate", "--pairs", pairs, "--json")[1])["accuracy"] == 0.5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["score", TEXT], "HYPOTHESIS"),
        (["score", TEXT, " "], "is empty"),
        (["score", "--pairs", "pairs.tsv", "-o", "pairs.tsv"], "not a file of scores"),
        (["score", "--pairs", "pairs.tsv", "-o", "nowhere/scores.jsonl"], "no folder"),
        (["evaluate", "pairs.tsv"], "--gold"),
    ],
)
def test_a_refusal_is_one_line(command, pairs, arguments, cause):
    code, output, errors = command(*arguments)
    assert (code, output, errors.count("\n")) == (1, "", 1)
    assert cause in errors
    assert TEXT in Path(pairs).read_text()
