"""The report's file and data. test_report_browser.py opens it."""

import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest

from entailgroup.analysis.sentences import Sentences
from entailgroup.grouping.edges import Edges, components
from entailgroup.reading import Items
from entailgroup.report import write_report
from entailgroup.run import Group, Run
from entailgroup.scoring.scores import Scores
from entailgroup.settings import Settings
from entailgroup.store.state import disputes_of_pairs

MARKUP = [
    "</script><script>alert(1)</script> hits Leeds",
    "<!--<script> <img src=x onerror=alert(1)> &amp; <b>poor</b> checks",
    "$data ${script} \\u003c \x00 \x0b \u2028 =SUM(A1:A9)",
]


def made_run(texts, edges=(), **settings):
    """A run with no models. An edge is (source, target, relation, score), and is kept if it can join."""
    rows = [(*edge, edge[2] != "contradicts", "made") for edge in edges]
    kinds = int, int, object, float, bool, object
    joined = Edges(*(np.array([row[at] for row in rows], kind) for at, kind in enumerate(kinds)))
    levels, labels = {}, np.arange(len(texts))
    for level in ("fact", "event", "topic"):
        labels = components(joined, level, labels)
        members = np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
        levels[level] = [
            Group(number, texts[group[0]][:16], tuple(group.tolist()))
            for number, group in enumerate(sorted(members, key=len, reverse=True), 1)
        ]
    run = Run(
        Items.from_texts(texts),
        Settings(**settings),
        joined,
        levels,
        {},
        {},
        {},
        Sentences.of(texts),
        Scores.none(),
    )
    return replace(run, disputes=disputes_of_pairs(run))


def quakes():
    texts = [
        "Bam quake killed 47",
        "47 died in the Bam quake",
        "Dozens died in Bam",
        "Bam quake killed 12",
        "Lima quake felt in cafés",
        "Tremor shakes Lima",
        "Onion prices double",
    ]
    edges = [
        (0, 1, "entails", 0.8),
        (1, 0, "entails", 0.9),
        (1, 2, "entails", 0.6),
        (0, 3, "contradicts", 0.95),
        (3, 0, "same_event", 0.7),
        (5, 4, "same_event", 0.4),
        (4, 3, "same_topic", 0.5),
    ]
    return made_run(texts, edges)


@pytest.fixture
def written(tmp_path):
    def write(run, gold=None):
        write_report(run, tmp_path / "report.html", gold)
        return (tmp_path / "report.html").read_text(encoding="utf-8")

    return write


def data_in(page):
    return json.loads(re.search('type="application/json">(.*?)</script>', page)[1])


def tags_in(page):
    parser, tags = HTMLParser(), []
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(page)
    return tags


def test_the_same_run_gives_the_same_page(written):
    assert written(quakes(), list("aaabccd")) == written(quakes(), list("aaabccd"))


def test_texts_survive_exactly_and_add_no_markup(written):
    page = written(made_run(MARKUP, [(0, 1, "entails", 0.9)]), MARKUP)
    assert data_in(page)["texts"] == MARKUP
    assert tags_in(page) == tags_in(written(quakes()))


def test_the_page_may_load_nothing(written):
    policy = re.search('Content-Security-Policy" content="(.*?)"', written(quakes()))[1]
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


def test_edges_both_ways_are_one_link_and_the_weakest_comes_first(written):
    links = data_in(written(quakes()))["levels"][0]["links"]
    assert links == {"sources": [1, 1], "targets": [2, 0], "percents": [60, 90], "mutual": [0, 1]}


def test_gold_scores_merges_and_splits(written):
    gold = data_in(written(quakes(), ["a", "a", "", "", "a", None, "b"]))["gold"]
    assert gold["covered"] == 6
    assert (gold["scores"]["precision"], gold["scores"]["recall"]) == pytest.approx((1 / 6, 1 / 3))
    assert gold["merges"] == [{"pairs": 5, "parts": [[0, 1], [2], [3]]}]
    assert gold["splits"] == [{"pairs": 2, "parts": [[0, 1], [4]]}]


def test_gold_that_covers_nothing_is_left_out(written):
    assert data_in(written(quakes(), [None] * 7))["gold"] is None
