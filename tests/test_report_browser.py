"""The report, as a user meets it in headless Chromium."""

import os
import shutil
from dataclasses import replace
from itertools import combinations, count
from math import dist
from pathlib import Path

import pytest
from test_report import MARKUP, made_run, quakes

import entailgroup
from entailgroup.grouping.questions import least_sure
from entailgroup.reading import Items
from entailgroup.report import write_report

webdriver = pytest.importorskip("selenium.webdriver", reason="the browser tests need selenium")
waiting = pytest.importorskip("selenium.webdriver.support.wait")
Keys = webdriver.Keys

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)
VIEWS = "overview topic topic/1 event event/1 event/3 fact fact/1 conflicts review weak why/1/2 search/e gold"


def start_chromium():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("the browser tests need chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses root.
    for flag in FLAGS.split() + ["--no-sandbox"] * as_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class Page:
    def __init__(self, browser, folder):
        self.browser = browser
        self.paths = (folder / f"{number}.html" for number in count())

    def open(self, run, view="", gold=None, width=1280):
        write_report(run, path := next(self.paths), gold)
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.get(f"{path.as_uri()}#{view}")

    def go(self, view):
        script = "onhashchange = () => setTimeout(arguments[1]); location.hash = arguments[0]"
        self.browser.execute_async_script(script, view)

    def each(self, selector, expression="textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map(found => found.{expression})"
        return self.browser.execute_script(script, selector)

    def click(self, selector):
        self.browser.find_element("css selector", selector).click()

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def wait_for(self, text, selector="h1"):
        waiting.WebDriverWait(self.browser, 30, 0.02).until(lambda _: self.each(selector) == [text])


@pytest.fixture(scope="module")
def browser():
    with start_chromium() as started:
        yield started


@pytest.fixture
def page(browser, tmp_path):
    yield Page(browser, tmp_path)
    assert browser.get_log("browser") == []  # Script errors, and anything that the policy blocked.


def test_topics_open_into_events_and_facts(page):
    page.open(quakes())
    assert page.each("h1") == ["7 sentences: 2 events, and 1 alone"]
    assert page.each(".tiles b") == ["1", "2", "1", "1"]
    assert page.each(".sizes small") == ["1", "1", "1"]
    page.go("topic/1")
    assert page.each(".group .meta > small") == ["4 sentences in 2 facts", "2 sentences in 2 facts"]
    page.click(".group h3 a")
    page.browser.refresh()
    assert page.each("h2") == ["Disputed", "How it holds together"]  # A disputed fact is not shown as agreed.
    assert page.each(".pair mark") == ["47", "12"]


def test_levels_that_add_nothing_do_not_nest(page):
    texts, edges = ["a b", "a c", "z"], [(0, 1, "entails", 0.9)]
    page.open(made_run(texts, edges, paper=True))
    assert page.each("#tabs a") == ["Overview", "Facts", "Disputes", "Check", "Weak links", "Why?"]
    page.open(made_run(texts, edges), "search/")
    assert page.each(".trail") == ["event a b", "event a b", "Stands alone"]


@pytest.mark.parametrize(
    ("one", "other", "marks"),
    [
        ("Police said 3.5 million fled.", "police said over 9 million fled", ["3.5", "over 9"]),
        ("India beat Kenya", "Kenya beat India", ["India", "Kenya", "Kenya", "India"]),
        ("भूकंप में दस लोग मरे", "भूकंप में बीस लोग मरे", ["दस", "बीस"]),
        ("东京发生地震", "北京发生地震", ["东京", "北京"]),
    ],
)
def test_conflicts_mark_the_differing_words(page, one, other, marks):
    page.open(made_run([one, other], [(0, 1, "contradicts", 0.9)]), "conflicts")
    assert page.each("mark") == marks
    assert page.each(".sentence p") == [one, other]


def test_search_and_pick_two_by_keyboard(page):
    page.open(quakes())
    page.press("/", "CAFES quake")
    page.wait_for("1 sentence found")
    page.press(Keys.TAB, Keys.ENTER, "/", "dozens died")
    page.wait_for("Dozens died", "mark")
    page.press(Keys.TAB, Keys.ENTER)
    page.wait_for("Why these two?")
    assert page.each(".path .pick") == ["5", "4", "1", "2", "3"]
    links = ["same topic 0.50", "same event 0.70", "says the same 0.90", "entails 0.60"]
    assert page.each(".path .relation") == links


def test_why_reads_backwards_and_says_what_keeps_two_apart(page):
    page.open(quakes(), "why/3/4")
    assert page.each(".path .relation")[0] == "follows from 0.60"
    assert page.each("h2") == ["They report the same event, but say different things.", "The path: 3 links"]
    page.go("why/1/4")
    assert page.each("h2")[1] == "They are on two sides"
    page.go("why/1/5")
    assert page.each("h2")[0] == "They are different events, on the same topic."
    page.go("why/1/7")
    assert page.each("h2") == ["They share no group."]
    page.go("why/1/99")
    assert page.each("form + p") == ["No sentence has the id “99”."]


def test_the_graph_has_directed_edges_and_takes_the_keyboard(page):
    page.open(quakes(), "event/1")
    assert sorted(page.each(".viewport .link")) == [
        "1 → 4: conflicts 0.95",
        "2 → 1: says the same 0.90",
        "2 → 3: entails 0.60",
        "4 → 1: same event 0.70",
    ]
    width = page.each(".node circle", "getBoundingClientRect().width")[0]
    page.click('[aria-label="Zoom in"]')
    assert page.each(".node circle", "getBoundingClientRect().width")[0] > 1.8 * width
    page.press(Keys.TAB, Keys.ARROW_RIGHT)
    assert page.each(".caption p") == ["47 died in the Bam quake"]
    page.press(Keys.ENTER, Keys.ARROW_RIGHT, Keys.ENTER)
    page.wait_for("Why these two?")
    assert page.each(".path .pick") == ["2", "3"]


@pytest.mark.parametrize("branches", [1, 3, 299])
def test_no_circles_overlap_in_an_event_of_300(page, branches):
    edges = [(item, (item - 1) // branches, "same_event", 0.5) for item in range(1, 300)]
    page.open(made_run([f"Report {item}" for item in range(300)], edges), "event/1")
    places = [
        [float(x) for x in moved[10:-1].split()] for moved in page.each(".node", "getAttribute('transform')")
    ]
    assert len(places) == 45
    assert min(dist(*pair) for pair in combinations(places, 2)) > 2 * 15


def test_a_large_run_is_shown_a_page_at_a_time(page):
    edges = [(item, item + 1, "entails", 0.5) for item in range(4999)]
    page.open(made_run([f"Report {item}" for item in range(5000)], edges), "search/report")
    assert page.each(".more") == ["Show more (4,970 left)"]
    page.click(".more")
    assert len(page.each(".sentence")) == 60
    page.go("event/1")
    assert len(page.each(".node")) == 45


def test_weak_links_and_gold(page):
    page.open(quakes(), "weak", ["a", "a", "a", "b", "a", "c", ""])
    assert page.each(".pair .relation") == ["same event 0.40", "same event 0.70"]
    page.go("gold")
    assert page.each(".tiles b")[:2] == ["0.429", "0.500"]
    assert page.each(".mistake .meta > small") == ["3 wrong pairs", "1 wrong pair", "3 missed pairs"]


def test_markup_is_text_and_every_view_fits_a_phone(page):
    texts = [*MARKUP, "e" * 500, "alone"]
    edges = [(0, 1, "entails", 0.9), (2, 1, "same_event", 0.5), (1, 2, "contradicts", 0.9)]
    page.open(made_run(texts, [*edges, (3, 2, "same_topic", 0.5)]), "search/", texts, width=340)
    assert page.each(".sentence p") == [text.replace("\x00", "␀").replace("\x0b", "␋") for text in texts]
    for view in VIEWS.split():
        page.go(view)
        assert page.each("main script, main img, .sentence b") == []
        assert page.each("html", "scrollWidth") == page.each("html", "clientWidth"), view


def test_one_sentence_and_a_broken_address(page):
    page.open(made_run(["Alone"]), "search/%E0")
    assert page.each(".sentence p") == ["Alone"]
    for view in VIEWS.split():
        page.go(view)
        assert len(page.each("h1")) == 1


def test_dark_mode_follows_the_system(page):
    page.open(quakes())
    colours = []
    for scheme in ("dark", "light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        colours.append(page.browser.execute_script("return getComputedStyle(document.body).backgroundColor"))
    assert colours == ["rgb(17, 20, 26)", "rgb(246, 247, 249)"]


@pytest.fixture(scope="module")
def export():
    return entailgroup.cluster(entailgroup.read_items([Path(__file__).parents[1] / "corpora/export.csv"]))


def test_a_story_shows_its_outlets_dates_links_and_sides(page, export):
    page.open(export, "event/2")
    assert {"Disputed", "Agreed", "Timeline", "Outlets"} <= set(page.each("h2"))
    assert sorted(page.each(".outlets a")) == ["Evening Ledger", "Harbour Post", "Market Desk"]
    assert "2 articles · " in page.each(".pair .backers")[0]
    assert page.each(".pair .origin")[1] == "Evening Ledger2026-03-09open ↗"
    assert page.each(".pair .origin a", "href")[1] == "https://example.org/ledger/corbel"
    page.go("event/1")
    assert page.each(".timeline span") == ["2026-03-09", "2026-03-10"]
    page.go("search/coast radio")
    assert page.each("h1") == ["2 articles found"]


def test_only_web_addresses_become_links(page):
    run = made_run(["a", "b", "c"])
    links = ("javascript:alert(1)", "HTTPS://example.org/x", "file:///etc/passwd")
    page.open(replace(run, items=replace(run.items, columns={"url": links})), "search/")
    assert page.each(".origin a", "href") == ["https://example.org/x"]


def test_why_gives_the_commands_reasons(page, export):
    run = entailgroup.correct(export, apart=[("10", "11")])
    page.open(run)
    for ids in [("2", "3"), ("2", "7"), ("10", "11"), ("12", "14"), ("4", "15")]:
        page.go("why/" + "/".join(ids))
        reasons = [reason.replace("“", "`").replace("”", "`") for reason in page.each(".reason")]
        assert reasons[::-1] == entailgroup.why(run, *ids).reasons


@pytest.mark.parametrize(
    ("query", "found"),
    [('"pot tax"', ["1"]), ("colorado, pot", ["1", "2"]), ("Colorado’s", ["1", "2"]), ("زلزال", ["3"])],
)
def test_search_takes_phrases_punctuation_and_bare_arabic(page, query, found):
    page.open(made_run(["Colorado's pot tax", "Tax on pot in Colorado", "زِلْزَالٌ قوي"]), f"search/{query}")
    assert page.each(".pick") == found


def long_event():
    edges = [(item, item // 4 * 4, "entails", 0.9) for item in range(316) if item % 4]
    edges += [(item, item // 12 * 4, "same_event", 0.6) for item in range(4, 316, 4)]
    return made_run([f"Report number {item}" for item in range(316)], edges)


def test_back_finds_the_list_as_it_was_and_a_hit_stays_in_view(page):
    page.open(long_event(), "search/report")
    page.click(".more")
    page.browser.execute_script("scrollTo(0, 3500); document.querySelectorAll('.trail a')[100].click()")
    page.wait_for("Report number 50", ".sought p")
    page.browser.back()
    page.wait_for("316 sentences found")
    assert (len(page.each(".sentence")), page.each("html", "scrollTop")) == (60, [3500])


def test_a_large_event_is_drawn_by_its_facts_and_dragging_pans(page):
    page.open(long_event(), "event/1")
    assert set(page.each(".node text")) == {"×4"}
    assert min(page.each(".node circle", "getBoundingClientRect().width")) > 16
    page.click('[aria-label="Zoom in"]')
    [before], frame = (
        page.each(".viewport", "scrollLeft"),
        page.browser.find_element("css selector", ".viewport"),
    )
    webdriver.ActionChains(page.browser).drag_and_drop_by_offset(frame, -60, 0).perform()
    assert page.each(".viewport", "scrollLeft")[0] > before + 30
    assert (page.browser.execute_script("return `${getSelection()}`"), page.each("#picked p")) == ("", [])
    page.click(".pick")
    assert page.each("#picked", "getBoundingClientRect().bottom") < page.each(
        ".caption", "getBoundingClientRect().top"
    )


def test_long_ids_stay_distinct_and_long_texts_short(page):
    run = made_run(["word " * 4000, "word"], [(0, 1, "entails", 0.9)])
    ids = tuple(f"https://example.org/{number}/index.html" for number in (1, 2))
    page.open(replace(run, items=replace(run.items, ids=ids)), "event/1")
    assert page.each(".tinted .pick") == ["#1", "#2"]
    for view in ("overview", "event", "search/word"):
        page.go(view)
        assert max(page.each(".card", "offsetHeight")) < 400


def test_a_tuned_score_is_marked(page):
    run = quakes()
    page.open(replace(run, history=replace(run.history, tuned=True)), "gold", [*"aaabac", ""])
    assert "optimistic" in page.each(".note")[0]


def test_marks_are_saved_as_a_file_that_correct_reads(page, tmp_path):
    lines = (Path(__file__).parents[1] / "corpora" / "news.txt").read_text("utf-8").splitlines()
    texts = (*filter(None, lines), "Onions cost more", "A cellist won a prize")
    ids = (*(f'b "{number}"' for number in range(len(texts) - 2)), "=a", "c")
    run = entailgroup.cluster(Items(ids, texts), scorer="fast")
    joined, question = next((place, one) for place, one in enumerate(least_sure(run)) if one.is_joined)
    page.browser.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )
    page.open(run, "review")
    page.click(f'li:nth-child({joined + 1}) [data-action="apart"]')
    page.go("why/c/=a")
    page.click('[data-action="together"]')
    page.click(".save")
    waiting.WebDriverWait(page.browser, 30, 0.02).until(lambda _: (tmp_path / "corrections.csv").exists())
    labels = entailgroup.correct(run, file=tmp_path / "corrections.csv").labels()
    assert labels[question.first] != labels[question.second]
    assert labels[-1] == labels[-2]
