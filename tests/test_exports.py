"""Files as APIs, feeds, survey tools and spreadsheets write them."""

import io
import json
from datetime import date
from pathlib import Path

import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import Font
from refusals import refusal

import entailgroup
from entailgroup.reading import Items, read_days, read_items
from entailgroup.reading.origins import Origins
from entailgroup.settings import Settings

SNOW, STRIKE = "Snow shuts Oslo airport", "Lima nurses go on strike"


@given(st.text("ab €₹£é’Ж", min_size=1, max_size=20).filter(str.strip))
def test_valid_utf8_is_always_read_as_utf8(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "short.txt").write_bytes(text.encode())
    assert read_items([path]).texts == (text,)


def test_rows_between_two_stray_marks_stay_rows(save):
    lines = ["text,outlet", '"Go home says coach,Post', "Flood hits 2,000 homes,Sun", 'Snow reaches 9",Mail']
    assert "line 3 has more cells" in refusal(read_items, [save("a.csv", "\n".join(lines))])
    lines[2] = f"{SNOW},Sun"
    assert read_items([save("a.csv", "\n".join(lines))]).columns["outlet"] == ("Post", "Sun", "Mail")
    del lines[2]
    assert "lines 2 and 3" in refusal(read_items, [save("a.csv", "\n".join(lines))])


@pytest.mark.parametrize("count", [2, 3])
def test_a_body_with_a_comma_on_each_line_is_one_cell(save, count):
    body = "\n".join(["Snow fell, police said.", "Roads shut, too.", "It is over"][-count:])
    assert read_items([save("a.csv", f'text,outlet\n"{body}",Post\n')]).texts == (body,)


def test_a_formatted_last_column_adds_nothing(save):
    book, data = Workbook(), io.BytesIO()
    for row, cells in enumerate([["text", "note"], [SNOW, "#N/A"], ["One_x000D_two", None]], 1):
        book.active.append(cells)
        book.active.cell(row, 16_384).font = Font(bold=True)
    book.save(data)
    expected = Items(("2", "3"), (SNOW, "One\rtwo"), {"note": ("#N/A", "")})
    assert read_items([save("a.xlsx", data.getvalue())]) == expected


def outlets_of(items):
    return tuple(Origins.of(items, Settings()).outlets)


def test_nested_json(save):
    records = [
        {"headline": {"main": text}, "source": {"id": None, "name": "Post"}} for text in (SNOW, STRIKE)
    ]
    path = save("a.json", json.dumps({"response": {"facets": [{"count": 2}], "docs": records}}))
    items = read_items([path], text_column="headline.main")
    assert (items.texts, outlets_of(items)) == ((SNOW, STRIKE), ("Post", "Post"))
    assert "'headline.main'" in refusal(read_items, [save("b.json", json.dumps(records))])


def test_a_row_whose_object_was_stored_as_json_is_known_again(save):
    old = Items(("1",), (SNOW,), {"source": ('{"id": null, "name": "Post"}',)})
    new = read_items([save("a.json", json.dumps([{"text": SNOW, "source": {"id": None, "name": "Post"}}]))])
    assert entailgroup.add(entailgroup.cluster(old, scorer="fast"), new).added == 0


def test_a_title_is_read_before_a_body(save):
    items = read_items([save("a.csv", f"content,title\nMore follows,{SNOW}\n")])
    assert items.texts == (SNOW,)
    assert "--body-column content" in items.notes[0]


@pytest.mark.parametrize(
    "headers",
    [
        ["StartDate,EndDate,Q1", "Start Date,End Date,What happened?"],
        ["StartDate,EndDate,Q1", "Début,Fin,Quoi?", ",".join(['"{""ImportId"":""x""}"'] * 3)],
        ["Respondent,Collector,Q1", ",,Open-Ended Response"],
    ],
)
def test_a_survey_s_further_headers_are_not_answers(save, headers):
    path = save("a.csv", "\n".join([*headers, f"1,2,{SNOW}", f"3,4,{STRIKE}"]))
    assert read_items([path], text_column="Q1").texts == (SNOW, STRIKE)


RSS = """<?xml version="1.0" encoding="{}"?>
<rss version="2.0"><channel><title>Post</title>
<item><title>Café shuts</title><link>https://example.org/1</link>
<pubDate>Tue, 05 Mar 2024 09:00:00 GMT</pubDate></item>
<item><title><![CDATA[Snow & ice]]></title><source url="https://example.org">Sun</source></item>
</channel></rss>"""
ATOM = """<?xml version="1.0" encoding="{}"?><!-- Made daily -->
<feed xmlns="http://www.w3.org/2005/Atom"><title>Post</title>
<entry><title>Café shuts</title><link href="https://example.org/1"/><updated>2024-03-05T09:00:00Z</updated></entry>
<entry><title>Snow &amp; ice</title><source><title>Sun</title></source></entry></feed>"""


@pytest.mark.parametrize("feed", [RSS, ATOM], ids=["rss", "atom"])
@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1", "utf-16"])
def test_feeds(save, tmp_path, feed, encoding):
    save("feed.xml", feed.format(encoding), encoding), save("other.xml", "<list/>")
    items = read_items([tmp_path])
    assert (items.texts, outlets_of(items)) == (("Café shuts", "Snow & ice"), ("Post", "Sun"))
    assert items.columns["link"] == ("https://example.org/1", "")
    assert read_days(items, "date") == [date(2024, 3, 5).toordinal(), None]


def test_bad_feeds(save):
    assert "entities" in refusal(read_items, [save("a.rss", '<!DOCTYPE rss [<!ENTITY a "b">]><rss/>')])
    assert "breaks off" in refusal(read_items, [save("a.rss", RSS.format("utf-8")[:-40])])
    assert read_items([save("a.rss", RSS.format("utf-8").replace("Café", "B&Q"))]).texts[0] == "B&Q shuts"
    assert "no entries" in refusal(read_items, [save("a.rss", "other.txt")])


def test_parquet(save, tmp_path):
    columns = {"id": Array([7, 8], DataType.int64()), "Text": Array([SNOW, None], DataType.string())}
    columns["day"] = Array([19787, 0], DataType.int32()).cast(DataType.date32())
    write_parquet(Table.from_pydict(columns), path := tmp_path / "a.parquet")
    assert read_items([path]) == Items(("7",), (SNOW,), {"day": ("2024-03-05",)}, skipped=1)
    assert "not a whole Parquet" in refusal(read_items, [save("b.parquet", path.read_bytes()[:-9])])


def test_an_item_with_no_date_is_in_reach_of_any():
    texts = (SNOW, "Oslo airport is shut by snow", STRIKE, STRIKE)
    items = Items(tuple("1234"), texts, {"day": ("45356", "", "1709600000", "1719600000000")})
    labels = entailgroup.cluster(items, date_column="day", window=3).labels()
    assert labels[0] == labels[1]
    assert labels[2] != labels[3]


@pytest.mark.parametrize(
    "sentences",
    [
        [
            "Sen. Ida Roy met Cllr. Bo Lund at 8 a.m. Friday in St. Ives.",
            "The U.K. Treasury lent Orbis Corp. $2.5 million.",
            "Det. Insp. Ray Cole left at 5 p.m.",
            "Police found the No. 9 bus on Feb. 2.",
        ],
        ["Der 2. Zug fährt ab dem 14. Juni nach Bonn.", "Er wurde 3.", "Das kostet ca. 5 Mio. Euro im Jahr."],
        ["A Dra. Lima mora na Av. Brasil desde maio.", "Choveu muito na cidade."],
        ["M. Roy et Mme. Petit sont arrivés hier soir.", "Ils sont déjà repartis."],
        ["डॉ. राम कल शहर आए।", "पुल बंद है।"],
        ["அரசு ரூ. 5 கோடி வழங்கியது.", "பாலம் மூடப்பட்டது."],
        ["大桥因强风关闭。", "车辆绕行了吗？", "是的！"],
    ],
    ids=range(7),
)
def test_sentences_in_each_language(save, sentences):
    assert list(read_items([save("a.txt", " ".join(sentences))], sentences=True).texts) == sentences


def test_gold_is_read_with_the_input_s_columns(command):
    Path("a.csv").write_text(f"Wording,title,story\n{SNOW},x,a\n{SNOW}!,y,a\n{STRIKE},z,b\n")
    assert "F1 1.000" in command("cluster", "a.csv", "--text-column", "wording", "--gold", "a.csv")[1]
    assert "F1 1.000" in command("regroup", "a.groups", "--gold", "a.csv")[1]
    assert entailgroup.evaluate("a.groups", "a.csv").f1 == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"text,Snow,Strike\n{SNOW},Snow,Strike\n{STRIKE},,Strike\n"),
        ("a.csv", f"headline,type,format\n{SNOW},post,video\n{STRIKE},tweet,text\n"),
        ("a.json", json.dumps({"headlines": [SNOW, STRIKE], "message": "success"})),
        ("a.json", json.dumps({"data": [{"text": SNOW}, {"text": STRIKE}], "links": [{"title": "Next"}]})),
    ],
)
def test_data_is_not_taken_for_a_header_nor_the_reverse(save, name, content):
    assert read_items([save(name, content)]).texts == (SNOW, STRIKE)


@pytest.mark.parametrize("content", ["Пожар в Москве".encode("cp1251"), "Café\n".encode() + b"Cr\xeape\n"])
def test_text_that_would_be_garbled_is_refused(save, content):
    assert "--encoding" in refusal(read_items, [save("a.txt", content)])


def test_an_abbreviation_does_not_make_prose_of_a_list(save):
    lines = ("Snow shuts U.S. airport", "Lima nurses go on strike", "Bank raises rates again")
    assert read_items([save("a.txt", "\n".join(lines))], sentences=True).texts == lines
