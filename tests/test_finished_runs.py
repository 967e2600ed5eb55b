"""add, regroup, why, --edges, and saving and loading."""

import json
import shutil
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

import entailgroup
from entailgroup.neural import CrossEncoder
from entailgroup.reading import Items
from entailgroup.scoring.model import SHIPPED
from entailgroup.settings import LEVELS

MONDAY = [
    "The storm in Cork destroyed 14 boats.",
    "Fourteen boats were destroyed in the Cork storm.",
    "Cork harbour stays shut after the storm wrecked boats.",
    "A Dutch cellist won the Busan music prize.",
]
TUESDAY = [
    "The storm in Cork destroyed 41 boats.",
    "Nurses in Lima went on strike over pay.",
    "Lima nurses strike for higher pay.",
    "A strike over pay by Lima's nurses has begun.",
    "Lima hospitals cancel surgery as nurses strike.",
    "Lima's striking nurses march to the health ministry.",
]


def sheet(name, texts):
    Path(name).write_text("\n".join(["Wording;Desk", *(f"{text};news" for text in texts)]), encoding="utf-8")
    return name


@pytest.fixture
def folder(command):
    assert command("cluster", sheet("day.csv", MONDAY), "--text-column", "wording")[0] == 0
    return Path("day.groups")


def test_add_says_what_is_new_and_keeps_ids_and_file_names(command, folder):
    [storm] = folder.glob("groups/001-*")
    before = entailgroup.load(folder)
    code, output, _ = command("add", folder, sheet("day.csv", [MONDAY[0], *TUESDAY]))
    assert code == 0
    for news in ["Added 6 sentences", "Skipped 1 row", "1 new event", "1 grown event", "1 new dispute"]:
        assert news in output
    assert TUESDAY[0] in storm.read_text()
    after = entailgroup.load(folder)
    assert after.items.ids[4] == "day.csv:3"
    assert after.items.columns == {"Desk": ("news",) * 10}
    for level in ["fact", "event"]:
        assert after.labels(level)[:4].tolist() == before.labels(level).tolist()
    assert entailgroup.evaluate(after.labels(), entailgroup.cluster(MONDAY + TUESDAY).labels()).f1 == 1


def test_a_file_of_the_same_name_can_be_added_daily_and_a_repeat_adds_nothing(command, folder):
    for texts in [TUESDAY[:1], TUESDAY[1:2], TUESDAY[1:2]]:
        assert command("add", folder, sheet("day.csv", texts))[0] == 0
    assert entailgroup.load(folder).items.ids[4:] == ("day.csv:2", "day.csv#2:2")


@pytest.mark.parametrize(
    ("old", "new", "added"),
    [
        ("2026-03-02", "02/03/2026", 0),
        ("28/03/2026", "3/28/2026", 0),
        ("2026-03-15", "3/15/26", 0),
        ("2015-03-26", "3/15/26", 1),
        ("2026-03-02", "19/03/2026", 1),
        ("2026-03-02", "2026-02-03", 1),
        ("02/03/2026", "03/02/2026", 1),
    ],
)
def test_a_row_is_new_on_another_day_but_not_when_its_date_is_respelled(old, new, added):
    old, new = (Items(("1",), (MONDAY[0],), {"Date": (day,)}) for day in (old, new))
    assert entailgroup.add(entailgroup.cluster(old), new).added == added


def test_each_added_file_names_its_own_rows(command):
    for name, ids in [("a.csv", "12"), ("b.csv", "34"), ("c.csv", "45")]:
        Path(name).write_text("\n".join(["id,text", *(f"{item},{TUESDAY[int(item)]}" for item in ids)]))
    command("cluster", "c.csv", "--scorer", "fast")
    assert "Skipped 1 row" in command("add", "c.groups", "a.csv", "b.csv")[1]
    assert entailgroup.load("c.groups").items.ids == ("4", "5", "a.csv:1", "a.csv:2", "b.csv:3")


def test_split_prose_is_known_again_on_other_lines_but_not_in_another_article(command):
    Path("a.txt").write_text(" ".join(MONDAY))
    command("cluster", "a.txt", "--sentences", "--scorer", "fast")
    for name, added in [("a.txt", 1), ("b.txt", 5)]:
        Path(name).write_text(f"{TUESDAY[1]}\n\n{' '.join(MONDAY)}")
        assert f"Added {added} sentence" in command("add", "a.groups", name)[1]


def test_a_source_column_of_the_users_own_counts_whole():
    old, new = (
        Items(("1",), (MONDAY[0],), {"source": (source,)}, own_ids=True) for source in ("AP:", "BBC:")
    )
    assert entailgroup.add(entailgroup.cluster(old, scorer="fast"), new).added == 1


def test_split_rows_are_known_by_their_ids(command):
    for name, item in [("a.csv", 7), ("b.csv", 7), ("c.csv", 8)]:
        Path(name).write_text(f"id,text\n{item},{' '.join(MONDAY)}")
    command("cluster", "a.csv", "--sentences", "--scorer", "fast")
    assert "Added 4 sentences" in command("add", "a.groups", "b.csv", "c.csv")[1]


def test_add_refuses_a_scorer_that_was_trained_again(command):
    def train(labels):
        rows = [
            f"{text}\t{text[:cut]}\t{label}"
            for text in TUESDAY
            for cut, label in zip((9, 40), labels, strict=True)
        ]
        Path("pairs.tsv").write_text("\n".join(["text\thypothesis\tlabel", *rows]))
        entailgroup.train("pairs.tsv", "mine.onnx", recipe="edit-distance", folds=0)

    train(["no", "yes"])
    command("cluster", sheet("day.csv", MONDAY), "--text-column", "wording", "--scorer", "mine.onnx")
    assert command("add", "day.groups", sheet("more.csv", TUESDAY[:1]))[0] == 0
    train(["yes", "no"])
    assert command("regroup", "day.groups", "--level", "fact")[0] == 0
    assert "mine.onnx has changed" in command("add", "day.groups", sheet("more.csv", TUESDAY))[2]


def test_add_reads_no_old_pair_and_needs_no_cache(folder, monkeypatch):
    cached, read, original = entailgroup.add(entailgroup.load(folder), TUESDAY).run, [], CrossEncoder.read

    def spying(self, texts, hypotheses, workers):
        read.extend(zip(texts, hypotheses, strict=True))
        return original(self, texts, hypotheses, workers)

    monkeypatch.setattr(CrossEncoder, "read", spying)
    shutil.rmtree(folder / "cache")
    uncached = entailgroup.add(entailgroup.load(folder), TUESDAY).run
    assert list(uncached.edges.rows()) == list(cached.edges.rows())
    assert read
    assert not any(set(pair) <= set(MONDAY) for pair in read)


def test_a_rerun_does_not_drop_added_sentences(command, folder):
    command("add", folder, sheet("more.csv", TUESDAY))
    assert command("regroup", folder, "--level", "fact")[0] == 0
    code, _, errors = command("cluster", "day.csv", "--text-column", "wording")
    assert code == 1
    assert "added sentences" in errors
    assert len(entailgroup.load(folder).items.ids) == 10


def test_regroup_equals_a_fresh_run_with_those_settings(command, folder):
    assert command("regroup", folder, "--level", "fact", "--components", "plain", "-o", "facts")[0] == 0
    command("cluster", "day.csv", "--text-column", "wording", "--level", "fact", "--components", "plain")
    for name in ["sentences.jsonl", "edges.jsonl", "groups.csv"]:
        assert Path("facts", name).read_bytes() == (folder / name).read_bytes()
    assert "no scores under" in command("regroup", folder, "--threshold", "0.01")[2]


def test_a_sweep_finds_better_settings_and_is_marked_as_tuned(command, folder):
    Path("gold.tsv").write_text("id\tgroup\n2\ta\n3\ta\n4\tb\n5\tc\n")
    command("regroup", folder, "--level", "topic", "--topics", "1")
    before = entailgroup.evaluate(folder, "gold.tsv").f1
    assert "Tuned on gold" in command("regroup", folder, "--gold", "gold.tsv")[1]
    assert entailgroup.evaluate(folder, "gold.tsv").f1 > before
    assert json.loads((folder / "run.json").read_text())["history"]["tuned"]


def test_a_sweep_scores_the_level_that_it_tuned(command, folder):
    Path("gold.tsv").write_text("id\ttopic\n2\ta\n3\ta\n4\ta\n5\tc\n")
    assert "Level event:" in command("regroup", folder, "--gold", "gold.tsv")[1]


def test_add_refuses_a_date_that_would_cost_the_run_its_own(command):
    Path("mon.csv").write_text("text,published,date\nSnow shuts Oslo airport,,2026-01-05\n")
    Path("tue.csv").write_text("text,date\nOslo airport reopens,2 hours ago\n")
    assert command("cluster", "mon.csv", "--window", "3", "-o", "windowed")[0] == 0
    command("cluster", "mon.csv")
    assert (
        "would lose its dates. Item tue.csv:2 has '2 hours ago'" in command("add", "mon.groups", "tue.csv")[2]
    )
    assert entailgroup.load("mon.groups").origins.date(0) == "2026-01-05"


def test_plain_lines_can_be_added_to_a_run_of_a_named_column(command):
    Path("mon.csv").write_text("id,wording\n1,Snow shuts Oslo airport\n")
    Path("lines").write_text("Oslo airport reopens\n")
    command("cluster", "mon.csv", "--text-column", "wording")
    assert "plain text" in command("add", "mon.groups", "lines", "--text-column", "wording")[2]
    assert command("add", "mon.groups", "lines")[0] == 0
    assert entailgroup.load("mon.groups").items.texts[-1] == "Oslo airport reopens"


def test_folders_named_by_their_dates_get_a_run_each(command, save):
    for day in ("2026.01.05", "2026.01.06"):
        save(f"{day}/wire.txt", "Snow shuts Oslo airport\n")
        command("cluster", day, "--paper")
    assert sorted(path.name for path in Path().glob("*.groups")) == ["2026.01.05.groups", "2026.01.06.groups"]


def test_a_frame_may_hold_nested_arrays():
    frame = pd.DataFrame({"text": MONDAY[:2], "extra": [{"tags": np.array(["a", "b"]), 3: 1}] * 2})
    assert entailgroup.cluster(frame, paper=True).items.columns["extra.tags"] == ('["a", "b"]',) * 2


def test_a_sweep_remembers_where_the_linker_is(folder):
    shutil.copy(SHIPPED / "linker.onnx", "mine.onnx")
    run = entailgroup.regroup(entailgroup.load(folder), gold=list("aabc"), linker="mine.onnx")
    assert run.settings.linker == str(Path("mine.onnx").absolute())


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (["2", "3"], ["are in one fact", "entail"]),
        (["2", "more.csv:2"], ["are in one event", "same event", "contradict each other"]),
        (["2", "5"], ["share no group", "Not one event", "Not one topic"]),
        (["2", "2"], ["are in one fact"]),
        (["2", "99"], ["no id '99'"]),
    ],
)
def test_why(command, folder, ids, expected):
    command("add", folder, sheet("more.csv", TUESDAY[:1]))
    _, output, errors = command("why", folder, *ids)
    assert all(phrase in output + errors for phrase in expected)


def test_edges_from_elsewhere_decide_the_facts(command):
    Path("in.txt").write_text("\n".join(MONDAY))
    Path("edges.csv").write_text(
        "Source,Target,Score,Relation\n3,1,0.9,entails\n2,4,0.2,entails\n1,2,1,contradicts"
    )
    assert command("cluster", "in.txt", "--edges", "edges.csv")[0] == 0
    run = entailgroup.load("in.groups")
    assert [set(group.members) for group in run.groups("fact") if len(group.members) > 1] == [{0, 2}]
    assert run.graph.edges["3", "1"] == {"relation": "entails", "score": 0.9, "scorer": "given"}
    assert len(run.conflicts) == 1
    Path("edges.csv").write_text("source,target\n1,9")
    assert "'9'" in command("cluster", "in.txt", "--edges", "edges.csv")[2]


def test_a_saved_run_loads_whole_and_the_library_is_silent(tmp_path, capfd):
    run = entailgroup.cluster(text for text in [*MONDAY, *TUESDAY, MONDAY[0], ""])
    entailgroup.save(run, tmp_path / "run")
    loaded = entailgroup.load(tmp_path / "run")
    assert (loaded.items, loaded.settings, loaded.conflicts) == (run.items, run.settings, run.conflicts)
    assert all(loaded.groups(level) == run.groups(level) for level in LEVELS)
    assert list(loaded.edges.rows()) == list(run.edges.rows())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("run.json", '{"format": 99}', "newer"), ("state/scores.npz", "", "damaged")],
)
def test_an_unreadable_run_is_named(command, folder, name, content, cause):
    (folder / name).write_text(content)
    assert cause in command("why", folder, "2", "3")[2]


@pytest.mark.parametrize("container", [list, np.array, lambda texts: pd.Series(texts, index=[9, 4, 7, 1])])
def test_the_estimator_follows_scikit_learn(container):
    estimator = clone(entailgroup.EntailmentClustering()).set_params(level="fact")
    labels = make_pipeline(estimator).fit_predict(container(MONDAY))
    assert labels[:2].tolist() == [0, 0]
    assert sorted(set(labels)) == list(range(estimator.n_clusters_)) == [0, 1, 2]


def test_networkx_reads_the_graph_that_the_run_has(save, tmp_path):
    table = 'id,text\n"<a x=""1"">\t\'",Tax & {pay} rose <b>\n2,"Tax & {pay}\r\nrose <b>"\n3,Snow fell\n'
    run = entailgroup.cluster(entailgroup.read_items([save("odd.csv", table)]), scorer="fast")
    entailgroup.save(run, tmp_path / "run")
    graph = nx.read_graphml(tmp_path / "run" / "graph.graphml")
    assert graph.number_of_edges() == 2
    assert (dict(graph.nodes), dict(graph.edges)) == (dict(run.graph.nodes), dict(run.graph.edges))


def test_a_refusal_is_recorded_and_survives_the_store(tmp_path):
    run = entailgroup.cluster([MONDAY[0], MONDAY[1], MONDAY[3]], mutual=True, event_threshold=1)
    entailgroup.save(run, tmp_path / "run")
    reasons = entailgroup.why(run, "1", "3").reasons
    assert reasons == entailgroup.why(entailgroup.load(tmp_path / "run"), "1", "3").reasons
    assert "too weak (0." in reasons[1]
