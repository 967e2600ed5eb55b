"""Disputes: finding them with the real models, and gathering their sides."""

import csv
from pathlib import Path

import pytest

import entailgroup
from entailgroup.evaluation import score_disputes
from entailgroup.reading import Items

TOLLS = ["Tarvik mudslide kills 9", "Tarvik mudslide kills 17", "Death toll in Tarvik mudslide rises to 40"]


def dated(texts, dates):
    return entailgroup.cluster(Items(tuple("abcdefgh"[: len(texts)]), tuple(texts), {"date": tuple(dates)}))


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        (
            "figure",
            "The Orsk tram crash injured 34 people.",
            "Nineteen people were hurt in the tram crash in Orsk.",
        ),
        ("denial", "Belmar Air is buying Tessel Jet", "Belmar Air denies that it is buying Tessel Jet"),
        ("denial", "Actor Ivo Brandt dies in Rome", "Report of Ivo Brandt's death is a hoax"),
        (
            "denial",
            "Wolves have returned to Rannoch Forest",
            "No, wolves have not returned to Rannoch Forest",
        ),
        ("other", "Keswall council approves wind farm", "Keswall council rejects wind farm"),
        (
            "other",
            "Lightning caused the Ardle barn fire.",
            "The Ardle barn fire was caused by a faulty heater.",
        ),
        ("other", "The Brenna bridge will reopen in May.", "Brenna bridge to reopen in October"),
    ],
)
def test_two_reports_that_cannot_both_be_true(kind, one, other):
    run = entailgroup.cluster([one, other, "A cellist won the Busan music prize."])
    [dispute] = run.disputes
    assert (dispute.kind, {side.text for side in dispute.sides}) == (kind, {one, other})
    assert run.labels("fact")[0] != run.labels("fact")[1]


@pytest.mark.parametrize(
    "texts",
    [
        ["The Orsk tram crash killed 4 people.", "The Orsk tram crash injured 34 people."],
        ["Storm cuts power to 48,700 homes in Devon", "Nearly 50,000 Devon homes lose power in storm"],
        ["Storm cuts power to 48,700 homes in Devon", "Storm cuts power to more than 40,000 homes in Devon"],
        ["Pelham Bank seeks $812,740 in legal costs", "Pelham Bank seeks about $813,000 in legal costs"],
        ["The Orsk tram crash injured 34 people.", "The Lyon tram crash injured 19 people."],
    ],
)
def test_other_things_roundings_and_bounds_are_no_dispute(texts):
    assert not entailgroup.cluster(texts).disputes


def test_many_against_one_is_a_single_dispute_with_the_best_backed_side_first():
    many = ["Pelham Bank to cut 700 jobs", "Pelham Bank will cut 700 jobs", "700 jobs to go at Pelham Bank"]
    run = entailgroup.cluster(["Pelham Bank to cut 1,100 jobs", *many, many[0]])
    [dispute], [conflict] = run.disputes, run.conflicts
    assert [(side.figure, sorted(side.members)) for side in dispute.sides] == [
        ("700", [1, 2, 3, 4]),
        ("1,100", [0]),
    ]
    assert conflict.second == 0


def test_a_rising_toll_is_an_update_and_its_latest_figure_leads():
    run = dated(TOLLS, ["2025-05-01T06:00Z", "2025-05-01T23:30+05:00", "2025-05-01T20:00Z"])
    [update] = run.disputes
    assert (update.kind, [side.figure for side in update.sides]) == ("update", ["40", "17", "9"])
    assert (run.groups()[0].representative, len(run.conflicts)) == (2, 3)


@pytest.mark.parametrize(
    "dates",
    [["2025-05-01"] * 3, ["2025-05-03", "2025-05-02", "2025-05-01"], ["2025-05-01", "", "2025-05-03"]],
)
def test_equal_unknown_or_falling_times_leave_rival_figures(dates):
    assert [dispute.kind for dispute in dated(TOLLS, dates).disputes] == ["figure"]


def test_a_larger_crowd_is_no_update():
    texts = ["Police say 9,000 joined the Ghent march", "Organisers say 30,000 joined the Ghent march"]
    assert [dispute.kind for dispute in dated(texts, ["2025-05-01", "2025-05-02"]).disputes] == ["figure"]


def test_a_vague_sentence_does_not_put_rival_figures_in_one_fact():
    texts = [*TOLLS[:2], "Tarvik mudslide kills several people", "Deadly mudslide hits Tarvik"]
    facts = entailgroup.cluster(texts).labels("fact")
    assert facts[0] != facts[1]


def test_the_files_the_summary_and_evaluate_show_disputes(command):
    rows = ["text,claim,side,group", f"{TOLLS[0]},toll,9,a", f"{TOLLS[1]},toll,17,a", "Onions cost more,,,b"]
    Path("news.csv").write_text("\n".join(rows))
    _, summary, _ = command("cluster", "news.csv")
    assert "1 dispute, listed in conflicts.csv" in summary
    [row] = csv.DictReader(Path("news.groups/conflicts.csv").read_text("utf-8-sig").splitlines())
    assert (row["dispute"], row["kind"], {row["text_a"], row["text_b"]}) == ("1", "figure", set(TOLLS[:2]))
    assert "1 of 1 claims found" in command("evaluate", "news.groups", "--gold", "news.csv")[1]
    assert (
        entailgroup.load("news.groups").disputes
        == entailgroup.cluster(entailgroup.load("news.groups").items).disputes
    )


def test_dispute_scores_worked_by_hand():
    gold = dict(
        enumerate([("toll", "9"), ("toll", "17"), ("toll", "9"), ("cause", "a"), ("cause", "b"), ("", "")])
    )
    scores = score_disputes([(0, 1), (1, 2), (0, 2), (3, 5), (4, 99)], gold)
    assert (scores.precision, scores.recall, scores.gold_claims) == (0.5, 0.5, 2)


def test_score_sees_a_contradiction_and_leaves_unrelated_sentences_neutral():
    pairs = [
        ("Belmar shares rise 4%", "Belmar shares fall 4%"),
        ("A man plays a guitar.", "Snow closed the pass."),
    ]
    labels = [pair.label for pair in entailgroup.score_pairs(*zip(*pairs, strict=True))]
    assert labels == ["contradiction", "neutral"]
