import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from refusals import refusal

from entailgroup.reading import Items, PairFile, check_text, files, read_items, read_pairs

TEXTS = ("Crêpe stalls reopen in Besançon, says the mayor", "Göteborg’s ferry runs again")


def written(rows, **dialect):
    out = io.StringIO(newline="")
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def test_plain_text_keeps_line_numbers_and_exact_texts(save):
    items = read_items([save("a.txt", ' NA \r\n\n  \r"null\x0bor\u2028not\x85\nText')])
    assert items == Items(("1", "4", "5"), (" NA ", '"null\x0bor\u2028not\x85', "Text"))


@pytest.mark.parametrize("content", ["Title\nSnow, then rain\n", "Text, he said\nand, so\n", "a\tb\nc\td\n"])
def test_plain_text_is_not_mistaken_for_a_table(save, content):
    assert read_items([save("a.txt", content)]).texts == tuple(content.splitlines())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "separator"), [("a.csv", ","), ("a.CSV", ";"), ("a.tsv", "|"), ("a.txt", "\t")]
)
@pytest.mark.parametrize("above", [[], [["Headlines"], []], [["Spring review", "", ""], ["By", "Ana", ""]]])
def test_tables_as_people_save_them(save, encoding, end, name, separator, above):
    rows = [
        *above,
        [" ID", "Text ", "Desk"],
        ["01", TEXTS[0], "x"],
        ["", "", ""],
        ["2", "", "y"],
        ["1", TEXTS[1]],
    ]
    path = save(name, written(rows, delimiter=separator, lineterminator=end), encoding)
    assert read_items([path]) == Items(("01", "1"), TEXTS, {"Desk": ("x", "")}, skipped=1)


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", "sep=;\nid;text\n1;Rain, then sun\n", ["Rain, then sun"]),
        ("a.csv", 'id, text\n1, "Rain, then sun"\n', ["Rain, then sun"]),
        ("a.csv", 'text\nRain, then sun\n"Fog, then ice"\n', ["Rain, then sun", "Fog, then ice"]),
        ("a.csv", "id,text\n1,Rain\nid,text\n2,text\n", ["Rain", "text"]),
        ("a.csv", "title,text,\nA,Rain,\n", ["Rain"]),
        ("a.csv", 'id,text\n1,"Rain in\nLeeds, England"\n', ["Rain in\nLeeds, England"]),
        ("a.csv", 'id,text\n1,"Go, he said\n2,Fog\n3,"Ice,\nsnow"\n', ['"Go, he said', "Fog", "Ice,\nsnow"]),
        ("a.csv", 'id,text\n1,"Go\n2,Fog\n3,Snow of 9"\n', ['"Go', "Fog", 'Snow of 9"']),
        ("a.csv", 'id,text\n1,"Go" he said\n2,"Fog', ['"Go" he said', '"Fog']),
        ("a.tsv", 'id\ttext\nx\t"Go\ny\tFog\nz\tSnow of 9"\n', ['"Go', "Fog", 'Snow of 9"']),
        ("a.tsv", 'id\ttext\n1\t"Go, go"\n2\tSnow of 9" fell\n', ['"Go, go"', 'Snow of 9" fell']),
        ("a.tsv", 'id\ttext\n1\t"Go home"\n2\tFog\n', ['"Go home"', "Fog"]),
        ("a.tsv", 'id\ttext\n1\t"Say ""go"""\n2\t"Ice\nand snow"\n', ['Say "go"', "Ice\nand snow"]),
        ("a.tsv", '"id"\t"text"\n1\t"Go home"\n', ["Go home"]),
    ],
)
def test_headers_and_quotation_marks(save, name, content, texts):
    assert list(read_items([save(name, content)]).texts) == texts


@given(
    st.lists(st.text('ab ,;|"\t\r\n', min_size=1).filter(str.strip), min_size=1, max_size=6),
    st.sampled_from(",;|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_reads_back(tmp_path_factory, texts, separator, quoting):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(
        written([("id", "text"), *enumerate(texts)], delimiter=separator, quoting=quoting).encode()
    )
    assume(not any(separator in text and len(text.splitlines()) > 1 for text in texts))  # Perhaps whole rows.
    assert list(read_items([path]).texts) == texts


@given(st.lists(st.text('ab ,"', min_size=1).filter(str.strip), min_size=1, max_size=6))
def test_unquoted_tsv_never_loses_a_row(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "unquoted.tsv"
    path.write_text("id\ttext\n" + "".join(f"s{number}\t{text}\n" for number, text in enumerate(texts)))
    assert read_items([path]).ids == tuple(f"s{number}" for number in range(len(texts)))


def test_many_stray_marks_are_read_in_one_pass(save):
    lines = "".join(f'n{number},a","b\n' for number in range(20_000))
    assert len(read_items([save("a.csv", "id,text,note\n" + lines)]).ids) == 20_000


def test_chosen_columns_and_encoding(save):
    path = save("a.csv", "Key,Body Copy,text\nk,Дождь,other\n", "cp1251")
    items = read_items([path], text_column="body_copy", id_column="key", encoding="cp1251")
    assert items == Items(("k",), ("Дождь",), {"text": ("other",)})


def test_several_files(save, tmp_path):
    paths = [save("x/a.txt", "Rain\n"), save("b.csv", "text,desk\nFog,north\n"), save("y/a.txt", "Ice\n")]
    ids = ("1", "b.csv:2", f"{tmp_path.as_posix()}/y/a.txt:1")
    assert read_items(paths) == Items(ids, ("Rain", "Fog", "Ice"), {"desk": ("", "north", "")})
    assert "two inputs" in refusal(read_items, [paths[1]] * 3)


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.txt", "", {}, "is empty"),
        ("a.csv", "\ufeff \n", {}, "is empty"),
        ("a.csv", ",,\n", {}, "no clear text column"),
        ("a.txt", "%PDF-1.7\n1 0 obj\n", {}, "is a PDF"),
        ("a.txt", bytes(range(256)) * 4, {}, "is not text"),
        ("a.html", "<p>Rain", {}, "not supported"),
        ("a.txt", "Rain\n" + "x" * 100_001, {}, "item 2 has 100,001 characters"),
        ("a.csv", "id,text\n1," + "x" * 2_000_000, {}, "item 1 has 2,000,000 characters"),
        ("a.csv", "id,text\n", {}, "no text in column"),
        ("a.csv", "id,text\n1,Rain\n1,Fog\n", {}, "line 3 repeats the id '1' of line 2"),
        ("a.csv", "id,text\n,Rain\n", {}, "line 2 has no id"),
        ("a.csv", "id,text\n1,Rain, then sun\n", {}, "line 2 has more cells"),
        ("a.tsv", "id\ttext\n1\tRain\nthen sun\n", {}, "line 3 ends before"),
        ("a.csv", "left,right\nRain,Fog\nIce,title\nSun,Hail\n", {}, "no clear text column"),
        ("a.csv", "id,desk\n1,north\n", {}, "no clear text column"),
        ("a.csv", "title,headline\nRain,Fog\n", {}, "'title' and 'headline'"),
        (
            "a.csv",
            "id,text\n1,Rain\n",
            {"text_column": "words"},
            "no column 'words'; choose from 'id', 'text'",
        ),
        ("a.txt", "Rain\n", {"id_column": "key"}, "plain text"),
        ("a.txt", "Rain\n", {"encoding": "klingon"}, "Unknown encoding"),
        ("a.txt", "Crêpe\n", {"encoding": "ascii"}, "not text in ascii"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_cause(save, name, content, options, cause):
    assert cause in refusal(read_items, [save(name, content)], **options)


def test_bad_paths(save, tmp_path, monkeypatch):
    assert "does not exist" in refusal(read_items, [tmp_path / "gone.txt"])
    assert "is a folder" in refusal(read_pairs, tmp_path)
    assert "no input" in refusal(read_items, [])
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 3)
    assert "over the limit" in refusal(read_items, [save("a.txt", "Rain")])


def test_from_texts():
    assert Items.from_texts(iter(["Rain", "", "Rain"])) == Items(("1", "2", "3"), ("Rain", "", "Rain"))
    assert "one str" in refusal(Items.from_texts, "Rain")
    assert "list of strings" in refusal(Items.from_texts, Path("a.txt"))
    assert "no texts" in refusal(Items.from_texts, [])
    assert "Text 2 is a missing value" in refusal(Items.from_texts, ["Rain", float("nan")])
    assert refusal(check_text, "x" * 100_001, "The hypothesis").startswith("The hypothesis has")


@pytest.mark.parametrize(
    ("name", "content", "ids", "labels"),
    [
        ("p.tsv", "id\ttext\thypothesis\tlabel\np\tRain fell, hard\tIt rained\tYES \n", ("p",), ("YES",)),
        ("p.csv", "My pairs\n\nSentence 2;Sentence 1;Label\nIt rained;Rain fell, hard;\n", ("4",), None),
        ("p.txt", "\nRain fell, hard\tIt rained\n", ("2",), None),
        ("p.csv", '"Rain fell, hard",It rained\n', ("1",), None),
    ],
)
def test_pairs(save, name, content, ids, labels):
    assert read_pairs(save(name, content)) == PairFile(ids, ("Rain fell, hard",), ("It rained",), labels)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("p.csv", "left,right\nRain fell,It rained\n", "no clear pair"),
        ("p.csv", "id,text\n1,Rain fell\n", "no clear pair"),
        ("p.txt", "Rain fell, she said\n", "no clear pair"),
        ("p.csv", "text,hypothesis\n", "no pairs"),
        ("p.csv", "text,hypothesis\nRain fell,\n", "line 2 lacks"),
    ],
)
def test_bad_pairs(save, name, content, cause):
    assert cause in refusal(read_pairs, save(name, content))


def test_importing_stays_light():
    heavy = {"scipy", "spacy", "python_calamine", "arro3", "feedparser"}
    code = f"import sys, entailgroup.reading; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[1])
