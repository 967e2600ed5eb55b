import csv
import json
from pathlib import Path

import networkx as nx
import pytest

CORPORA = Path(__file__).parents[1] / "corpora"
BRIDGE = [
    "The old bridge in Tarnow collapsed on Sunday after heavy rain.",
    "A cellist from Lima won the spring prize.",
    "The old bridge in Tarnow collapsed on Sunday.",
]


def write(name, lines):
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    return name


def records(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("options", [[], ["--paper"], ["--scorer", "pakray"], ["--all-pairs"]])
def test_a_run_writes_its_folder(command, options):
    code, output, errors = command("cluster", write("in.txt", BRIDGE), *options)
    assert (code, errors) == (0, "")
    assert BRIDGE[0] in output
    group, ungrouped = sorted(Path("in.groups/groups").iterdir())
    assert group.name == "001-old-bridge-tarnow.txt"
    assert group.read_text().splitlines() == [BRIDGE[0], BRIDGE[2]]
    assert ungrouped.read_text().splitlines() == [BRIDGE[1]]
    sentences = [(row["id"], row["text"], row["fact"]) for row in records("in.groups/sentences.jsonl")]
    assert sentences == list(zip("123", BRIDGE, [1, 2, 1], strict=True))
    edge = records("in.groups/edges.jsonl")[0]
    assert list(edge) == ["source", "target", "relation", "score", "kept", "scorer"]
    assert (edge["source"], edge["target"], edge["relation"], edge["kept"]) == ("1", "3", "entails", True)
    assert nx.read_graphml("in.groups/graph.graphml").has_edge("1", "3")
    assert json.loads(Path("in.groups/run.json").read_text())["counts"]["facts"] == 2


def test_paper_groups_are_the_components_of_all_pairs(command):
    _, output, _ = command("cluster", CORPORA / "news.txt", "--paper", "--gold", CORPORA / "news.gold.tsv")
    assert "precision" in output.lower()
    sentences = records("news.groups/sentences.jsonl")
    assert all(row["fact"] == row["event"] == row["topic"] for row in sentences)
    groups = {frozenset(row["id"] for row in sentences if row["fact"] == one["fact"]) for one in sentences}
    graph = nx.read_graphml("news.groups/graph.graphml")
    assert groups == set(map(frozenset, nx.weakly_connected_components(graph)))
    assert max(map(len, groups)) < 20
    counts = json.loads(Path("news.groups/run.json").read_text())["counts"]
    assert counts["scored_pairs"] == len(sentences) * (len(sentences) - 1)


def test_copies_are_one_fact_linked_as_a_star(command):
    command("cluster", write("in.txt", [BRIDGE[0]] * 200))
    assert {row["fact"] for row in records("in.groups/sentences.jsonl")} == {1}
    edges = records("in.groups/edges.jsonl")
    assert len(edges) == 2 * 199
    assert all("1" in (edge["source"], edge["target"]) for edge in edges)


@pytest.mark.parametrize("options", [[], ["--paper"]])
@pytest.mark.parametrize("lines", [["Yes", "None", "17", "n/a", "!!!", "🌧", "Maybe"], BRIDGE[:1], ["?"]])
def test_scraps_and_single_lines_stand_alone(command, lines, options):
    assert command("cluster", write("in.txt", lines), *options)[0] == 0
    assert records("in.groups/edges.jsonl") == []
    assert Path("in.groups/groups/ungrouped.txt").read_text(encoding="utf-8").splitlines() == lines


def test_text_stays_text_in_every_file(command):
    texts = ["=1+1 ../../the \x0b depot \x1b[2J <b>closed</b> & \u2028 gone"] * 2
    _, output, _ = command(
        "cluster", write("in.csv", ["id,text,group,change", *(f"{n},{texts[n]},@a,-5" for n in (0, 1))])
    )
    assert "\x1b" not in output
    assert [row["text"] for row in records("in.groups/sentences.jsonl")] == texts
    row = table("in.groups/groups.csv")[0]
    assert (row["text"], row["input_group"], row["change"], row["group"]) == (
        f"'{texts[0]}",
        "'@a",
        "-5",
        "1",
    )
    assert "<b>closed</b>" in nx.read_graphml("in.groups/graph.graphml").nodes["0"]["text"]
    [group] = Path("in.groups/groups").glob("001-*")
    assert len(group.read_text(encoding="utf-8").splitlines()) == 2


def test_a_rerun_leaves_no_stale_group_file(command):
    command("cluster", write("in.txt", BRIDGE))
    assert command("cluster", write("in.txt", BRIDGE[:2]))[0] == 0
    assert [path.name for path in Path("in.groups/groups").iterdir()] == ["ungrouped.txt"]
    assert sorted(path.name for path in Path().iterdir()) == ["in.groups", "in.txt"]


@pytest.mark.parametrize(
    ("changed", "arguments", "cause"),
    [
        ("in.groups/notes.txt", ["in.txt"], "is not part of a run"),
        ("in.groups/groups/ungrouped.txt", ["in.txt"], "has been edited"),
        ("in.groups/run.json", ["in.txt"], "is not part of a run"),
        ("taken", ["in.txt", "-o", "taken"], "is a file"),
        (None, ["in.txt", "-o", "."], "holds the input"),
        (None, ["in.groups/groups/ungrouped.txt", "-o", "in.groups"], "holds the input"),
        (None, ["missing.txt"], "missing.txt"),
        (None, ["in.txt", "--gold", "missing.tsv"], "missing.tsv"),
        (None, ["in.txt", "--threshold", "7"], "at most 1"),
        (None, ["in.txt", "--jobs", "0"], "0 jobs"),
        (None, ["in.txt", "--paper", "--mutual"], "--mutual"),
        (None, ["in.txt", "--level", "story"], "invalid choice"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(command, changed, arguments, cause):
    command("cluster", write("in.txt", BRIDGE), "--paper")
    if changed:
        write(changed, ["Mine."])
    before = snapshot()
    code, output, errors = command("cluster", *arguments)
    assert (code, output, errors.count("\n")) == (1, "", 1)
    assert cause in errors
    assert snapshot() == before
