"""Corrections, and an `add` that leaves the rest alone."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from refusals import refusal

import entailgroup
from entailgroup.errors import EntailgroupError
from entailgroup.grouping.corrections import check_consistent
from entailgroup.grouping.questions import least_sure
from entailgroup.reading import Items
from entailgroup.reading.corrections import Correction
from entailgroup.settings import LEVELS

TEXTS = [
    "The storm in Cork destroyed 14 boats.",
    "Fourteen boats were destroyed in the Cork storm.",
    "The storm in Cork destroyed 14 boats.",
    "Cork harbour stays shut after the storm wrecked boats.",
    "A storm sank six yachts in Brest.",
    "Six yachts sank in a storm at Brest.",
    "A Dutch cellist won the Busan music prize.",
    "The Busan music prize went to a cellist from the Netherlands.",
    "Onions cost more",
]
MORE = ["Storm wrecks 14 boats in Cork", "Brest counts the cost after yachts sink", "Onion prices rise"]
IDS = [str(number) for number in range(1, len(TEXTS) + 1)]


@pytest.fixture(scope="module")
def run():
    return entailgroup.cluster(TEXTS, scorer="fast")


def holds(run, correction):
    depth, ends = (
        LEVELS.index(correction.level),
        [run.items.ids.index(correction.first), run.items.ids.index(correction.second)],
    )
    shared = [len(set(run.labels(level)[ends])) == 1 for level in LEVELS]
    return all(shared[depth:]) if correction.action == "together" else not any(shared[: depth + 1])


some_corrections = st.lists(
    st.builds(
        lambda action, level, ids: Correction(action, level, *ids),
        st.sampled_from(["apart", "together"]),
        st.sampled_from(LEVELS),
        st.lists(st.sampled_from(IDS), min_size=2, max_size=2, unique=True),
    ),
    min_size=1,
    max_size=7,
)


@settings(max_examples=25)
@given(some_corrections)
def test_any_consistent_corrections_hold_through_add_and_regroup(run, corrections):
    try:
        check_consistent(corrections)
    except EntailgroupError:
        assume(False)
    for level in LEVELS:
        pairs = {
            action: [
                (one.first, one.second) for one in corrections if (one.action, one.level) == (action, level)
            ]
            for action in ("apart", "together")
        }
        run = entailgroup.correct(run, level=level, **pairs) if any(pairs.values()) else run
    grown = entailgroup.add(run, MORE).run
    for later in (
        run,
        grown,
        entailgroup.regroup(grown),
        entailgroup.regroup(grown, topics=1, components="plain"),
    ):
        assert all(holds(later, correction) for correction in corrections)


def test_a_fact_may_not_chain_two_events_that_are_apart(run):
    corrected = entailgroup.correct(run, together=[("1", "5"), ("2", "7")], apart=[("6", "8")])
    assert all(holds(corrected, correction) for correction in corrected.corrections)


def test_the_others_follow_the_side_that_they_are_closer_to(run):
    labels = entailgroup.correct(run, apart=[("1", "4")]).labels()
    assert labels[0] == labels[1] == labels[2] != labels[3]
    assert labels[4:].tolist() == run.labels()[4:].tolist()


def test_contradictory_corrections_are_refused_by_name(run):
    message = refusal(entailgroup.correct, run, together=[("1", "5"), ("5", "7")], apart=[("7", "1")])
    assert all(name in message for name in ["apart 7 1", "together 1 5", "together 5 7"])
    assert "lacks" in refusal(entailgroup.correct, run, apart=[("1", "99")])
    assert "lists of pairs" in refusal(entailgroup.correct, run, apart=("11", "22"))


def test_the_command_its_file_and_why(command):
    Path("news.txt").write_text("\n".join(TEXTS))
    command("cluster", "news.txt", "--scorer", "fast")
    code, summary, _ = command(
        "correct", "news.groups", "--apart", 1, 4, "--together", 7, 9, "--rename", 1, "../Cork: =1"
    )
    assert (code, "1 split event" in summary) == (0, True)
    assert Path("news.groups/groups/001-Cork-1.txt").exists()
    assert "`apart 1 4 (event)` keeps them so" in command("why", "news.groups", 2, 4)[1]
    assert "`together 7 9 (event)` joins them" in command("why", "news.groups", 8, 9)[1]

    assert "would be lost" in command("cluster", "news.txt", "--scorer", "fast")[2]
    assert (
        command("cluster", "news.txt", "--scorer", "fast", "--corrections", "news.groups/corrections.csv")[0]
        == 0
    )
    assert entailgroup.load("news.groups").group("../cork: =1").members[0] < 3

    Path("news.groups/corrections.csv").write_text("Action;First;Second\nTogether;5;9\n")
    assert command("correct", "news.groups")[0] == 0
    labels = entailgroup.load("news.groups").labels()
    assert labels[0] == labels[3] != labels[4] == labels[8] != labels[6]


def test_a_corrected_run_is_gold(run, tmp_path):
    entailgroup.save(run, tmp_path / "plain")
    entailgroup.save(entailgroup.correct(run, together=[("8", "9")]), tmp_path / "gold")
    result = entailgroup.evaluate(tmp_path / "plain", tmp_path / "gold")
    assert (result.precision, result.recall, result.levels["fact"].f1) == (1, 8 / 10, 1)


def test_add_reports_merges_and_regroup_gives_the_full_run(run):
    growth = entailgroup.add(run, MORE)
    assert growth.run.labels()[: len(TEXTS)].tolist() == run.labels().tolist()
    full = entailgroup.cluster(growth.run.items, scorer="fast")
    assert list(entailgroup.regroup(growth.run).edges.rows()) == list(full.edges.rows())


def test_a_name_that_no_longer_fits_is_replaced():
    run = entailgroup.cluster(["Blaze at Leeds warehouse", "Leeds warehouse blaze spreads"], scorer="fast")
    later = [
        f"Arson suspect {verb} over Leeds depot fire" for verb in ("arrested", "held", "charged", "detained")
    ]
    later += [
        f"Police {verb} teenage arson suspect after Leeds depot fire" for verb in ("arrest", "hold", "charge")
    ]
    grown = entailgroup.add(run, later).run
    joined = entailgroup.add(
        entailgroup.correct(grown, together=[("1", "added:1")]), ["Onions cost more"]
    ).run
    assert "blaze" in run.groups()[0].name
    assert "blaze" not in joined.groups()[0].name


def test_the_least_sure_questions_say_what_the_run_did():
    run = entailgroup.cluster(
        entailgroup.read_items([Path(__file__).parents[1] / "corpora/news.txt"]), scorer="fast"
    )
    questions, labels = least_sure(run), run.labels()
    assert {question.is_joined for question in questions[:20]} == {True, False}
    assert all((labels[one.first] == labels[one.second]) == one.is_joined for one in questions)


def test_by_groups_within_each_value():
    parts = ("a", "b", "b", "A", "a", "a", "c", "c", "c")
    run = entailgroup.cluster(
        Items(tuple(IDS), tuple(TEXTS), {"Desk": parts}), by="desk", scorer="fast", topics=1
    )
    assert entailgroup.evaluate(run.labels("topic"), [part.lower() for part in parts]).f1 == 1
    assert entailgroup.evaluate(run.labels(), list("abbaccdde")).f1 == 1
    assert "differ in desk" in entailgroup.why(run, "1", "3").reasons[0]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_data_frames(library):
    frames = pytest.importorskip(library)
    texts = ["Tarvik mudslide kills 9", "Onions cost more", "Tarvik mudslide kills 17"]
    frame = frames.DataFrame(
        {"line": texts, "when": ["2025-05-01", None, "2025-05-02"], "source": [{"name": "Post"}] * 3}
    )
    run = entailgroup.cluster(frame, text_column="line", date_column="when")
    items, events, disputes = (run.frame(table, library) for table in ("items", "events", "disputes"))
    assert isinstance(items, frames.DataFrame)
    assert (list(items["text"]), list(items["event"])) == (texts, [1, 2, 1])
    assert (list(events["last_date"]), list(disputes["kind"])) == (["2025-05-02", ""], ["update"] * 2)
    assert run.origins.outlets == ["Post"] * 3
    assert entailgroup.add(run, frame).repeated == 3


def test_a_spreadsheets_numbers_and_stray_cells_do_not_change_a_correction(tmp_path):
    run = entailgroup.cluster(Items(("2.1", "2.10", "007"), tuple(TEXTS[3::2])), scorer="fast")
    entailgroup.save(
        entailgroup.correct(run, together=[("2.10", "007")], rename={1: "'Tis"}), folder := tmp_path / "run"
    )
    file = folder / "corrections.csv"
    file.write_text(file.read_text("utf-8-sig").replace("2.10,007,", "2.1,7,checked"))
    again = entailgroup.regroup(entailgroup.load(folder))
    assert again.labels().tolist() == [2, 1, 1]
    assert {"'Tis", "checked"} & {group.name for group in again.groups()} == {"'Tis"}
    file.write_text("")
    assert not entailgroup.load(folder).corrections


def test_the_latest_name_holds(run):
    for name in "ABA":
        run = entailgroup.correct(run, rename={1: name})
    assert run.group(1).name == "A"


def test_a_dispute_comes_back_when_its_facts_are_parted_again():
    run = entailgroup.cluster([TEXTS[0], TEXTS[0].replace("14", "41")], scorer="fast")
    joined = entailgroup.correct(run, together=[("1", "2")], level="fact")
    assert (len(run.disputes), len(joined.disputes)) == (1, 0)
    assert len(entailgroup.correct(replace(joined, corrections=())).disputes) == 1
