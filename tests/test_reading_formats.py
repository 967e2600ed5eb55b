import gzip
import io
import json
import os
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook
from refusals import refusal
from test_reading import TEXTS

from entailgroup.reading import Items, files, read_days, read_groups, read_items

RECORDS = [{"id": "01", "Text": TEXTS[0], "desk": 3}, {"id": 2, "Text": None}, {"id": 1, "Text": TEXTS[1]}]
EXPECTED = Items(("01", "1"), TEXTS, {"desk": ("3", "")}, skipped=1)
ROWS = [
    ["Spring review"],
    [],
    [None, "id", "Text", "desk"],
    [None, "01", TEXTS[0], 3.0],
    [],
    [None, 2],
    [None, 1, TEXTS[1]],
]


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


FILES = {
    "list.json": json.dumps(RECORDS, indent=2).encode("utf-16"),
    "feed.json": json.dumps({"title": "Feed", "errors": [], "articles": RECORDS}).encode(),
    "a.jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode(),
    "a.xlsx": workbook(Notes=[["Made on Monday"]], News=ROWS),
    "a.csv": f"id;Text;desk\n01;{TEXTS[0]};3\n2;;\n1;{TEXTS[1]};\n".encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_formats_from_files_gzip_standard_input_and_pipes(save, monkeypatch, name):
    data = FILES[name]
    assert read_items([save(name, data)]) == EXPECTED
    assert read_items([save(f"{name}.gz", gzip.compress(data))]) == EXPECTED
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(data))))
    assert read_items([Path("-")]) == EXPECTED
    if os.name == "posix":
        out, into = os.pipe()
        os.write(into, data)
        os.close(into)
        assert read_items([Path(f"/dev/fd/{out}")]) == EXPECTED
        os.close(out)


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.json", '["Rain", "", "Fog"]', {"1": "Rain", "3": "Fog"}),
        ("a.json", '{"title": "Feed", "sentences": ["Rain"]}', {"1": "Rain"}),
        ("a.jsonl", '\n"Rain"\n"Fog"', {"2": "Rain", "3": "Fog"}),
        ("a.jsonl", '["Rain", "Fog"]', {"1": "Rain", "2": "Fog"}),
        ("piped", '{"text": "Rain", "tags": ["wet"]}', {"1": "Rain"}),
        ("a.txt", '["Rain"] said the sign\n[2] Fog', {"1": '["Rain"] said the sign', "2": "[2] Fog"}),
    ],
)
def test_shapes_of_json(save, name, content, texts):
    assert list(read_items([save(name, content)]).texts) == list(texts.values())
    assert list(read_items([save(name, content)]).ids) == list(texts)


def test_sheets_and_cell_types(save):
    rows = [
        ["text", "day", "time", "share"],
        ["Rain\nfell", date(2024, 3, 5), datetime(2024, 3, 5, 9), 0.1 + 0.2],
    ]
    path = save("a.xlsx", workbook(Monday=ROWS, Tuesday=rows))
    columns = {"day": ("2024-03-05",), "time": ("2024-03-05T09:00:00",), "share": ("0.3",)}
    assert read_items([path], sheet="tuesday") == Items(("2",), ("Rain\nfell",), columns)
    assert "'Monday', 'Tuesday' could each" in refusal(read_items, [path])
    assert "no sheet 'Friday'" in refusal(read_items, [path], sheet="Friday")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '[\n"Rain",\n]', "not valid JSON"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.jsonl", '"Rain"\n{"text": \n', "line 2 is not valid JSON"),
        ("a.json", "[]", "empty list"),
        ("a.json", '[["Rain"]]', "record 1 is neither"),
        ("a.json", '{"id": [1], "text": ["Rain"]}', "several lists"),
        ("a.json", '[{"title": {"rendered": "Rain"}}]', "no clear text column"),
        ("a.json", '[{"text": "Rain", "desk": "\\ud83d"}]', "lone surrogate"),
        ("a.json", '[{"id": 1, "text": "Rain"}, {"id": 1, "text": "Fog"}]', "record 2 repeats"),
        ("a.xlsx", "text\nRain\n", "not a readable xlsx"),
        ("a.xlsx", workbook(), "is empty"),
        ("a.txt.gz", gzip.compress(b"Rain")[:-5], "damaged gzip"),
        ("a.txt.gz", gzip.compress(b"Rain\n" * 100_000), "over the limit"),
        ("a.xlsx", workbook(A=[["text"], *[["Rain"]] * 5000]), "over the limit"),
        ("a.xml", "<list/>", "no RSS or Atom feed"),
    ],
    ids=range(15),
)
def test_bad_files(save, monkeypatch, name, content, cause):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 200_000)
    assert cause in refusal(read_items, [save(name, content)])


def test_a_folder(save, tmp_path):
    assert "has no .txt" in refusal(read_items, [tmp_path])
    for name in ("b.txt", "a/z.txt", ".hidden.txt", ".git/c.txt", "old/run.json", "old/d.txt", "e.png"):
        save(name, "Rain\n")
    save("f.txt", "\r\n", "utf-16")
    items = read_items(str(tmp_path))
    assert items.ids == ("1", "b.txt:1")
    assert [note[:15] for note in items.notes] == ["Left out e.png "]
    assert "a run's folder" in refusal(read_items, [tmp_path / "old"])


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "title,date\n"), ("a.json", "[]"), ("a.rss", "<rss><channel></channel></rss>"), ("a.txt", "")],
)
def test_a_day_without_news_is_left_out_of_its_folder(save, tmp_path, name, content):
    empty = save(name, content)
    assert name in refusal(read_items, tmp_path)
    full = save("b.csv", "title\nRain\n")
    items = read_items(tmp_path)
    assert items.texts == ("Rain",)
    assert f"Left out {name}" in items.notes[0]
    assert name in refusal(read_items, [empty, full])


PROSE = """Storm closes port
Gales shut the port of Cádiz on Friday. Prof. Ruiz of the U.N. said 40
boats were held. "Why wait?" he asked.

Waves reached 6.5 m.
"""


def test_sentences_keep_their_source(save):
    path = save("a.txt", PROSE)
    items = read_items([path], sentences=True)
    assert dict(zip(items.ids, items.texts, strict=True)) == {
        "1.1": "Storm closes port",
        "2.1": "Gales shut the port of Cádiz on Friday.",
        "2.2": "Prof. Ruiz of the U.N. said 40 boats were held.",
        "3.1": '"Why wait?" he asked.',
        "5.1": "Waves reached 6.5 m.",
    }
    assert items.columns == {"source": tuple(f"a.txt:{line}" for line in (1, 2, 2, 3, 5))}
    assert not items.notes
    assert "--sentences" in read_items([path]).notes[0]


@pytest.mark.parametrize(
    ("content", "count"),
    [
        ("बारिश हुई। नदी\nबढ़ गई। पुल बंद है| लोग घर गए |", 4),
        ("மழை பெய்தது. பாலம் மூடப்பட்டது.", 2),
        ("O Sr. Lima chegou.  Choveu muito.", 2),
        ("Storm closes port\nFerry runs again\n40 boats held", 3),
        ("Rain fell. " * 10_001, 10_001),
        ("...", 1),
    ],
    ids=range(6),
)
def test_sentence_counts(save, content, count):
    texts = read_items([save("a.txt", content)], sentences=True).texts
    assert len(texts) == count
    assert " ".join(texts).split() == content.split()


def test_table_cells_are_split_too(save):
    path = save("a.csv", 'id,text,Source\nk,"Rain fell. Roads\nwere shut.",Post\nm,,\n')
    columns = {"Source": ("Post", "Post"), "sentence source": ("a.csv:k", "a.csv:k")}
    assert read_items([path], sentences=True) == Items(
        ("k.1", "k.2"), ("Rain fell.", "Roads were shut."), columns, 1, kind="rows"
    )


@pytest.mark.parametrize("content", ["storm closes port\nferry runs again\n", "Rain fell.\neBay was shut.\n"])
def test_lists_get_no_note(save, content):
    assert not read_items([save("a.txt", content)]).notes


def test_texts_from_arrays_and_columns():
    assert {type(text) for text in Items.from_texts(np.array(TEXTS)).texts} == {str}
    assert "flat list" in refusal(Items.from_texts, np.array([TEXTS]))
    assert "lone surrogate" in refusal(Items.from_texts, ["Rain \ud83d"])
    assert "Text 1 is of type int" in refusal(Items.from_texts, [3])
    pandas = pytest.importorskip("pandas")
    assert Items.from_texts(pandas.Series(TEXTS, index=[7, 3])).texts == TEXTS
    assert "Text 2 is a missing" in refusal(Items.from_texts, pandas.Series(["Rain", None], dtype="string"))


def test_join_lines_up_columns():
    first = Items(("1",), ("Rain",), {"Date": ("x",), "desk": ("y",)}, 1)
    later = Items(("1",), ("Fog",), {"by": ("z",), "date": ("w",)}, 2)
    columns = {"Date": ("x", "w"), "desk": ("y", ""), "by": ("", "z")}
    assert first.join(later.prefixed("b.csv")) == Items(("1", "b.csv:1"), ("Rain", "Fog"), columns, 3)
    assert "two inputs" in refusal(first.join, later)


def days(*cells):
    return read_days(Items(tuple(map(str, range(len(cells)))), cells, {"Date": cells}), "date")


@pytest.mark.parametrize(
    "cells",
    [
        *[
            (cell,)
            for cell in ("2024-03-05", "2024/3/5", "20240305", "20240305235900", "2024-03-05T23:59-08:00")
        ],
        *[(cell,) for cell in ("5 March 2024", "Tue, 05 Mar 2024 23:00:00 EST", "05.03.2024", "05-Mar-24")],
        *[(cell,) for cell in ("1709600000", "1709600000123", "1709600000.5", "45356", "45356,75")],
        ("5 March 2024 10.05.30", "March 5, 2024 at 9.05"),
        ("05.03.2024 10.25.30",),
        ("10:30 05.03.2024", "", "NaT"),
        ("05/03/2024", "13/03/2024", "2024-03-05"),
        ("Tue 3/5/24 9:30 PM", "3/13/24"),
        ("03.05.2024", "03.13.2024"),
    ],
)
def test_dates(cells):
    assert days(*cells)[0] == date(2024, 3, 5).toordinal()


def test_doubtful_dates_are_refused():
    for cells in [("05/03/2024",), ("Tue 05/03/2024",), ("13/03/2024", "03/13/2024")]:
        assert "day or the month first" in refusal(days, *cells)
    for cell in (
        "soon",
        "March 2024",
        "5 March",
        "2024-13-05",
        "24-03-05",
        "05 03 2024",
        "2024",
        "2024030512",
    ):
        assert "not a full date" in refusal(days, cell)
    assert "no date column" in refusal(read_days, Items.from_texts(TEXTS), "date")


def test_groups_to_learn_from(save, tmp_path):
    rows = [["Words", "topic", "Event"], ["Rain", "wet", 4], [None, "wet", 4], ["Fog", "wet", -1]]
    path = save("a.xlsx", workbook(A=rows))
    assert read_groups(path, "words", None, None) == (("Rain", "Fog"), ["4", ""])
    assert read_groups(path, "words", "topic", None)[1] == ["wet", "wet"]
    assert "--gold-column" in refusal(read_groups, save("a.csv", "text,a,b\nRain,1,2"), None, None, None)
    assert "no texts" in refusal(read_groups, save("a.csv", "id,group\n1,2"), None, None, None)
    save("gold/rain.txt", "Rain\n"), save("gold/ungrouped.txt", "Fog\n")
    assert read_groups(tmp_path / "gold", None, None, None) == (("Rain", "Fog"), ["rain.txt", ""])
