"""What is wrapped around a claim does not count, and the claim itself is never cut."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import entailgroup
from entailgroup.analysis.cleaning import cleaned
from entailgroup.analysis.outlets import without_outlets
from entailgroup.analysis.parser import parse
from entailgroup.reading import Items

STORIES = ["Dam bursts after heavy rain", "Nurses vote for a strike", "Cellist wins top prize"]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("UPDATE 1-Dam bursts near Lodz as ...", "Dam bursts near Lodz as"),
        ("Dam Bursts Near Lodz - Valley Herald", "Dam bursts near Lodz"),
        ("Dam bursts near Lodz - KXYZ - CBS 3 Tulsa", "Dam bursts near Lodz"),
        ("Dam bursts near Lodz | floodwatch.org", "Dam bursts near Lodz"),
        ("Lodz&#8217;s dam won&amp;#39;t hold", "Lodz's dam won't hold"),
        ('<p>B&amp;amp;Q <a href="x">sh</a>uts<br/>shop</p>', "B&Q shuts shop"),
        ("<style>p { color: red }</style>Dam bursts<script>if (a < b) go()</script>", "Dam bursts"),
        ("RT @desk: Dam bursts https://t.co/x1 #Lodz #news", "Dam bursts"),
        ("Dam bursts near #NowySacz #floods", "Dam bursts near Nowy Sacz"),
        ("Quake hits #Nepal #breaking", "Quake hits Nepal"),
        ("Jury finds Roy #innocent #trial", "Jury finds Roy innocent"),
        ("Lodz dam bursts #Lodz", "Lodz dam bursts"),
        ("@mayor shuts dam via @desk", "mayor shuts dam"),
        ("U . S . pays $1 , 250 . 5 million , up 3 . 4 %", "U.S. pays $1,250.5 million , up 3.4%"),
        ("12 000 homes and 4\u202f500 shops", "12,000 homes and 4,500 shops"),
    ],
)
def test_wrapping_is_stripped(text, claim):
    assert cleaned([text], "en", ()) == [claim]


@pytest.mark.parametrize(
    "text",
    [
        "Fire kills three - Leeds",
        "Shelling hits old town - KIEV",
        "Blast hits port - 12 dead, Reuters says",
        "Senate votes today - Press Secretary says it failed",
        "<Acme Ltd> says R&D spend is <5 pct, or >$2m",
        "On June 5 300 fans saw the #1 seed",
        "It shut in 2005 . 12 people left",
        "https://example.org/a",
        "...",
        "Pill cures colds - Fake News",
        "Yacht sinks in storm - English Channel",
        "Blast rocks the port - AP: 12 dead",
        "Police raid three depots - Amazon.com denies any link",
        "Court shuts down www.example.org",
    ],
)
def test_the_claim_stays(text):
    assert cleaned([text], "en", ()) == [text]


@pytest.mark.parametrize(
    ("suffix", "is_outlet"),
    [
        ("Quill & Ink", True),
        ("Politika", True),
        *((part, False) for part in ("KIEV", "Leeds", "Police", "Not True")),
    ],
)
def test_a_suffix_of_unrelated_headlines_is_learnt(suffix, is_outlet):
    texts = [f"{story} - {suffix}" for story in STORIES]
    assert cleaned(texts, "en", ()) == (STORIES if is_outlet else texts)
    assert cleaned(texts[:2], "en", ()) == texts[:2]


def test_the_outlets_learnt_do_not_depend_on_the_order_of_the_headlines():
    roundup = "Dam bursts, nurses vote, cellist wins"  # It is related to each of the others.
    texts = [f"{story} - Politika" for story in (roundup, *STORIES)]
    first, *others = (without_outlets(order, ()) for order in permutations(texts))
    assert all(other == first for other in others)


def test_a_name_that_the_stories_use_is_no_outlet():
    texts = [*(f"{story} - Marrow" for story in STORIES), "Marrow gets a tram", "Storm nears Marrow"]
    assert cleaned(texts, "en", ()) == texts


def test_the_outlet_column_names_suffixes_in_any_language():
    texts = ["Chuva fecha escolas no Porto - O Farol", "大桥因强风关闭三天车辆绕行 - 海岳日报"]
    assert cleaned(texts, "mul", ["www.ofarol.pt", "海岳日报"]) == [text.split(" - ")[0] for text in texts]


def test_where_known_outlets_end_most_headlines_the_rest_are_outlets_too():
    names = ["Reuters", "Politika", "The Lantern"]
    assert (
        cleaned([f"{story} - {name}" for story, name in zip(STORIES, names, strict=True)], "en", ())
        == STORIES
    )


@given(st.lists(st.text("ab A#@&;<>/-|.:1 ,", max_size=30), min_size=1, max_size=6))
def test_nothing_is_emptied_and_order_does_not_matter(texts):
    claims = cleaned(texts, "en", ())
    assert all(claim or not text for claim, text in zip(claims, texts, strict=True))
    assert cleaned(texts[::-1], "en", ()) == claims[::-1]


def test_a_long_run_of_marks_reaches_the_tokenizer_in_pieces():
    [doc] = parse(["=" * 10_000])
    assert max(map(len, doc.text.split())) <= 100
    assert doc.text.count("=") == 10_000


def test_the_stored_text_stays_and_the_groups_see_through_it():
    texts = [
        "RT @desk: B&amp;Q to shut 12 , 000 tills https://t.co/x1",
        "B&Q to shut 12,000 tills - The Lantern",
    ]
    run = entailgroup.cluster(Items(("1", "2"), tuple(texts), {"source.name": ("Desk", "The Lantern")}))
    assert list(run.items.texts) == texts
    assert run.labels("fact").tolist() == [1, 1]
    assert "lantern" not in run.groups()[0].name


def test_add_learns_an_outlet_that_the_first_run_could_not():
    texts = [f"{story} - Politika" for story in STORIES]
    grown = entailgroup.add(entailgroup.cluster([STORIES[0], texts[0]]), texts[1:]).run
    assert list(grown.edges.rows()) == list(entailgroup.cluster([STORIES[0], *texts]).edges.rows())


@pytest.mark.parametrize(
    "spellings",
    [
        [f"Orbis buys Tellon for {sum_}" for sum_ in ("$450M", "USD 450 million", "$0.45bn", "$450,000,000")],
        [
            f"Norway cuts rates by {cut}"
            for cut in ("25 basis points", "a quarter of a percentage point", "25bps")
        ],
    ],
)
def test_one_figure_in_many_spellings_is_one_fact(spellings):
    assert len(entailgroup.cluster(spellings).groups("fact")) == 1
