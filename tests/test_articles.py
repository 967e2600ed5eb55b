"""Articles, with their dates, outlets and links."""

import csv
import math
from pathlib import Path

import pytest
from refusals import refusal

import entailgroup
from entailgroup.analysis.boilerplate import without_boilerplate
from entailgroup.reading import Items, read_items
from entailgroup.reading.dates import time_of_day
from entailgroup.reading.origins import Origins
from entailgroup.settings import Settings
from entailgroup.store.digest import digest

EXPORT = Path(__file__).parents[1] / "corpora" / "export.csv"
STORIES = [0] * 5 + [1] * 3 + [2] * 2 + [3] * 2 + [4, 5]
BODY = "The harbour board met on Monday and voted to dredge the channel before the winter storms. "


@pytest.fixture(scope="module")
def run():
    return entailgroup.cluster(read_items([EXPORT]))


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_stories_are_found_and_wire_copies_are_one_fact(run):
    assert entailgroup.evaluate(run.labels(), STORIES).f1 == 1
    assert [sorted(fact.members) for fact in run.groups("fact") if fact.members[1:]] == [[2, 3]]


def test_each_story_has_its_statements_and_disputes(run):
    found = {(one.kind, *(side.figure for side in one.sides)) for one in run.disputes}
    assert {("figure", "1,800", "2,600"), ("denial", "", "")} <= found
    [update] = [one for one in run.disputes if one.kind == "update"]
    assert (update.sides[0].figure, update.sides[0].voices) == ("23", 1)
    assert set(update.sides[0].outlets) == {"World Wire", "Daily Lantern"}
    assert run.statements
    for statement in run.statements:
        assert set(statement.members) != {2, 3}  # Copies do not agree with each other.
        assert statement.text in " ".join(run.items.titles_and_bodies()[statement.members[0]])


def test_the_order_of_the_articles_does_not_matter(run):
    backwards = entailgroup.cluster(run.items.take(range(len(STORIES))[::-1]))
    assert entailgroup.evaluate(backwards.labels()[::-1], run.labels()).f1 == 1
    assert len(backwards.disputes) == len(run.disputes)


def test_the_command_needs_no_option_and_writes_for_an_editor(command, run):
    code, summary, _ = command("cluster", EXPORT)
    assert (code, summary.split(":")[0]) == (0, "14 articles")
    ferry = rows_of("export.groups/events.csv")[0]
    assert [ferry[name] for name in ("size", "outlet_count", "first_date", "last_date", "first_outlet")] == [
        *("5", "5", "2026-03-09", "2026-03-10", "Harbour Post")
    ]
    assert "23" in ferry["headline"]
    conflicts = rows_of("export.groups/conflicts.csv")
    assert "body_a" not in conflicts[0]
    assert any("2,600 jobs" in row["text_b"] and row["id_b"] == "8" for row in conflicts)
    assert "Rival figures" in Path("export.groups/digest.md").read_text("utf-8")
    loaded = entailgroup.load("export.groups")
    assert (loaded.items, loaded.statements, loaded.disputes) == (run.items, run.statements, run.disputes)


def test_add_and_correct_work_on_articles(run):
    growth = entailgroup.add(entailgroup.cluster(run.items.take([0, 1, 5, 6, 10, 11])), run.items)
    assert (growth.added, growth.repeated, len(growth.new)) == (8, 6, 1)
    assert "update" in [dispute.kind for dispute in growth.disputes]
    parted = entailgroup.correct(run, apart=[("10", "11")])
    assert "denial" not in [dispute.kind for dispute in parted.disputes]
    assert len(parted.disputes) == len(run.disputes) - 1


def test_split_sentences_share_their_articles_event():
    run = entailgroup.cluster(read_items([EXPORT], sentences=True))
    stories = [STORIES[int(row) - 2] for row in run.items.rows]
    assert entailgroup.evaluate(run.labels(), stories).f1 == 1
    parted = entailgroup.correct(run, apart=[("2.1", "7.1"), ("2.1", "3.1")], together=[("7.1", "15.1")])
    labels = dict(zip(run.items.ids, parted.labels(), strict=True))
    assert labels["15.1"] == labels["7.1"] != labels["2.1"] != labels["3.1"]


def test_a_storys_english_and_chinese_articles_belong_together():
    bodies = [
        "A magnitude 6.8 earthquake struck Sichuan province on Monday, killing 46 people. Houses collapsed "
        "and landslides blocked mountain roads. Thousands of rescuers were sent to the area.",
        "周一，四川省发生6.8级地震，造成46人死亡。大量房屋倒塌，山体滑坡阻断了山区道路。数千名救援人员赶赴灾区。",
        "The central bank cut its main interest rate by a quarter point on Thursday to support the economy. "
        "Shares rose, and banks said that mortgages would become cheaper.",
        "中央银行周四宣布降息25个基点，以支持放缓的经济。股市上涨，各银行表示房贷利率将会下调。",
        "A giant panda at the city zoo has given birth to twins. Keepers say that both cubs are well.",
        "国家足球队昨晚以二比零获胜，成功晋级世界杯决赛圈，球迷彻夜庆祝。",
    ]
    labels = entailgroup.cluster(bodies, articles=True).labels()
    assert entailgroup.evaluate(labels, list("aabbcd")).f1 == 1


@pytest.mark.parametrize(
    ("content", "options", "kind", "text"),
    [
        (f"Headline,Content\nDredging,{BODY}", {}, "articles", "Dredging"),
        (f"title,text\nDredging,{BODY * 6}", {}, "articles", "Dredging"),
        (f"title,text\nDredging,{BODY}", {}, "sentences", BODY),
        (f"text\n{BODY * 6}", {}, "articles", BODY * 6),
        (f"title,body\n,{BODY}", {}, "articles", BODY),
        ("title,content\nDredging,More follows", {}, "sentences", "Dredging"),
        (f"title,body\nDredging,{BODY}", {"text_column": "title"}, "sentences", "Dredging"),
        (f"title,body\nDredging,{BODY}", {"articles": False}, "sentences", "Dredging"),
        (
            f"Titel,Inhalt\nDredging,{BODY}",
            {"title_column": "Titel", "body_column": "Inhalt"},
            "articles",
            "Dredging",
        ),
    ],
)
def test_which_tables_hold_articles(save, content, options, kind, text):
    items = read_items([save("news.csv", content)], **options)
    assert (items.kind, items.texts) == (kind, (text,))
    assert kind == "sentences" or BODY in items.titles_and_bodies()[0][1]


def test_a_folder_of_articles(save):
    save("news/a.txt", f"Channel to be dredged\n\n{BODY}\n{BODY}")
    folder = save("news/b.txt", BODY).parent
    items = read_items([folder], articles=True)
    assert (items.ids, items.texts) == (("1", "b.txt:1"), ("Channel to be dredged", BODY.strip()))


def test_boilerplate_goes_and_a_wire_story_stays():
    footer, wire = (
        "Support the Post for just two pounds a week.",
        "Parliament passed the budget. It cuts fuel duty.",
    )
    bodies = [f"A seal was freed from a net. {footer}", f"Leeds signed a goalkeeper. {footer}", wire, wire]
    kept = without_boilerplate(
        ["Seal", "Transfer", "Budget passes", "Relief for drivers"], bodies, list("aabc")
    )
    assert [body.strip() for body in kept] == [
        "A seal was freed from a net.",
        "Leeds signed a goalkeeper.",
        wire,
        wire,
    ]


@pytest.mark.parametrize(
    ("cell", "hours"),
    [
        ("2024-03-05T23:10:00Z", 23 + 1 / 6),
        ("2024-03-05T01:30:00.250+02:00", -0.5),
        ("Tue, 05 Mar 2024 06:00:00 -0330", 9.5),
        ("3/13/24 12:15 am", 0.25),
        ("Mar 5, 2024 3:00 p.m.", 15),
        ("20240305T091500Z", 9.25),
        ("1709600400000", 1),
        ("45356.75", 18),
        ("2024-03-05", math.nan),
        ("2024-03-05 00:00:00", math.nan),
    ],
)
def test_times_of_day(cell, hours):
    assert 24 * time_of_day(cell) == pytest.approx(hours, nan_ok=True)


def test_an_unreadable_date_column_is_left_out_unless_it_was_named():
    items = Items(("1", "2"), ("a", "b"), {"Date": ("soon", ""), "URL": ("https://www.post.example/1", "")})
    origins = Origins.of(items, Settings())
    assert ("Left the dates out" in origins.notes[0], origins.date(0), origins.outlets) == (
        True,
        "",
        ["post.example", ""],
    )
    assert "not a full date" in refusal(Origins.of, items, Settings(date_column="Date"))
    assert "no outlet column" in refusal(Origins.of, items, Settings(outlet_column="paper"))
    assert not Origins.of(items, Settings(dates=False)).notes


def test_dates_part_like_headlines_unless_they_are_turned_off():
    texts = ("Man wounded in downtown shooting", "Police seek gunman after man is shot downtown")
    texts += ("Woman critical after gunfire downtown", "Downtown shooting: woman fights for her life")
    texts += (
        "Zoo welcomes twin pandas",
        "Twin pandas born at zoo",
        "Rail strike ends",
        "Rail unions call off strike",
    )
    dates = ("2024-01-02",) * 2 + ("2024-11-20",) * 2 + ("2024-05-05",) * 2 + ("2024-08-01",) * 2
    items = Items(tuple("abcdefgh"), texts, {"published": dates})
    with_dates, without = (entailgroup.cluster(items, dates=dates).labels() for dates in (None, False))
    assert with_dates[1] != with_dates[3]
    assert without.tolist() == entailgroup.cluster(texts).labels().tolist()


def test_the_digest_keeps_text_from_being_markup():
    text = "![x](https://example.org/x.png) <img src=x> *Dam* bursts"
    assert "## \\!\\[x\\](https\\://example.org/x.png) \\<img src=x\\> \\*Dam\\* bursts" in "".join(
        digest(entailgroup.cluster([text, text]))
    )


def test_joined_files_may_name_their_columns_differently(save):
    files = (
        save("a.csv", "text,date,outlet\nRain,2024-03-01,Post"),
        save("b.csv", "text,published,publisher\nFog,13/03/2024,Sun"),
    )
    origins = Origins.of(read_items(files), Settings())
    assert (origins.span([0, 1]), origins.outlets) == (("2024-03-01", "2024-03-13"), ["Post", "Sun"])


def test_a_named_body_beats_a_usual_one(save):
    items = read_items([save("a.csv", f"title,body,clean\nDredging,{BODY},Short")], body_column="clean")
    assert items.titles_and_bodies() == [("Dredging", "Short")]


def test_add_reads_a_file_as_the_run_s_kind(command):
    Path("a.csv").write_text(f"title,text\nDredging,{BODY * 6}\n")
    Path("b.csv").write_text(f"title,text\nPort works,{BODY}\n")
    Path("c.txt").write_text(f"Channel to be dredged\n{BODY}\n{BODY}")
    command("cluster", "a.csv", "--scorer", "fast")
    assert command("add", "a.groups", "b.csv", "c.txt")[0] == 0
    assert entailgroup.load("a.groups").items.texts == ("Dredging", "Port works", "Channel to be dredged")


def test_whole_texts_added_to_split_rows_are_rows_of_their_own():
    run = entailgroup.cluster(read_items([EXPORT], sentences=True).take(range(20)), scorer="fast")
    grown = entailgroup.add(run, ["A cellist won the Busan prize.", "Onions cost more."], name="tue.txt").run
    assert len(set(grown.labels()[-2:])) == 2
    linker = Path(__file__).with_name("stored") / "format-1" / "linker.onnx"
    assert len(entailgroup.regroup(grown, linker=linker).labels()) == 22
