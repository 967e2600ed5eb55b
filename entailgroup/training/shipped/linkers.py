"""Make the event linkers. They learn from the facts of the shipped `fast` scorers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from entailgroup.analysis.languages.detection import ENGLISH, MIXED, choose_language, model_name
from entailgroup.arrays import make_unit
from entailgroup.neural.embedder import WIDTH
from entailgroup.parallel import Workers
from entailgroup.reading import Items
from entailgroup.reading.items import SENTENCES
from entailgroup.training.gold import Gold
from entailgroup.training.linker import train_linker
from entailgroup.training.shipped import templates
from entailgroup.training.shipped.data import EVENT_SETS, PARALLEL, Block, Data, drawn
from entailgroup.training.shipped.edits import Editor

MOST_SENTENCES = 1500  # Of a sample of a set.
JOIN_WEIGHT = 1.65  # With the cuts chosen for English, held-out articles stay in pieces at 1.
# Made-up look-alikes have many sources. Without more turns, they would crowd out real news.
TURNS = {f"events/{name}/train": 3 for name in ("headlines", "stories", "feed")}
TURNS |= {f"events/{name}/train": 2 for name in ("ecb", "leads", "shootings")}
TURNS |= {f"{templates.SOURCE}, routine {alike}": 2 for alike in (5, 9)}
BAGS = 3

Rows = Iterable[tuple[str, str]]  # Texts with their events.


def english_linker(data: Data, workers: Workers) -> Iterator[tuple[str, bytes]]:
    sources = english_sources(data, workers)
    yield "linker", train_linker(sources, workers, ENGLISH, data.files, turns=TURNS, bags=BAGS)


def english_sources(data: Data, workers: Workers) -> dict[str, Gold]:
    tables = {"model-written contrasts": _contrasts(data.blocks())}
    tables |= {
        f"model-written {name}": look_alikes(data, name)
        for name in ["look-alike-stories", "look-alike-headlines"]
    }
    tables |= {f"events/{name}/train": _events(data, name) for name in [*EVENT_SETS, "feed"]}
    tables["disputes/rumours/train"] = rows_of(data, "disputes/rumours/train")
    tables |= {
        f"{templates.SOURCE} {seed}": template_rows(data, seed, alike)
        for seed, alike in enumerate([2, 3, 4, 12], 1)
    }
    tables |= {
        f"{templates.SOURCE}, routine {alike}": template_rows(data, alike, alike, 4) for alike in (5, 9)
    }
    vague = [(line, line) for line in data.ours("vague-lines.txt").splitlines()]
    tables[f"{templates.SOURCE}, with vague lines"] = [*template_rows(data, 6, 1), *vague]
    tables[f"{templates.SOURCE}, routine 2"] = template_rows(data, 7, 2, 4)
    for name in ("events/stories/train", "events/ecb/train", "disputes/rumours/train"):
        tables[f"{name}, with renamed twins"] = with_twins(_some(rows_of(data, name), 30), ENGLISH)
    sources = {name: _gold(rows, workers, ENGLISH) for name, rows in tables.items()}
    titles = replace(data.items(name := "articles/shootings/train"), kind=SENTENCES)  # They have real dates.
    return sources | {name: Gold.of(titles, titles.columns["group"], workers)}


def multilingual_linker(data: Data, workers: Workers) -> Iterator[tuple[str, bytes]]:
    items, sources = data.items(PARALLEL), {}
    rows = list(zip(items.texts, items.columns["topic"], items.columns["language"], strict=True))
    for language in ("pt-BR", "hi", "ta"):  # The sentences of an article are one event.
        articles = [(text, topic) for text, topic, own in rows if own == language]
        sources[f"{PARALLEL} ({language})"] = _gold(articles, workers, choose_language([], language))
    sources[f"{PARALLEL} (hi, characters only)"] = _characters_only(sources[f"{PARALLEL} (hi)"])
    for name in ("ecb", "stories", "headlines", "feed"):  # Unparsed, English looks like any language.
        sources[f"events/{name}/train"] = _gold(_some(_events(data, name)), workers, MIXED)
    sources["model-written contrasts"] = _gold(_contrasts(drawn(data.blocks(), 80)), workers, MIXED)
    sources["model-written look-alike-chinese"] = _gold(
        look_alikes(data, "look-alike-chinese"), workers, "zh"
    )
    sources[templates.SOURCE] = _gold(template_rows(data, 1, 4), workers, MIXED)
    for name in ("events/stories/train", "events/feed/train", "model-written contrasts", templates.SOURCE):
        sources[f"{name} (characters only)"] = _characters_only(sources[name])
    yield model_name("linker", MIXED), train_linker(sources, workers, MIXED, data.files, JOIN_WEIGHT)


def _gold(rows: Rows, workers: Workers, language: str) -> Gold:
    texts, events = zip(*rows, strict=True)
    return Gold.of(Items.from_texts(texts), events, workers, language)


def _events(data: Data, name: str) -> Rows:
    return rows_of(data, f"events/{name}/train")


def rows_of(data: Data, name: str, most: int | None = None) -> Rows:
    """With `most`, whole events are drawn until there are so many rows."""
    items = data.items(name)
    rows = zip(items.texts, items.columns["group"], strict=True)
    return _some(rows, most=most) if most else rows


def template_rows(data: Data, seed: int, happenings: int, longest: int = 99) -> Rows:
    return [(line.text, str(line.happening)) for line in templates.feed(data, seed, happenings, longest)]


def with_twins(rows: Rows, language: str) -> Rows:
    """Beside each event, another that is told in some of the same words, of other places or people."""
    listed = list(rows)
    editor = Editor([text for text, _ in listed], language)
    for event, texts in by_event(listed).items():
        yield from ((text, event) for text in texts[: (len(texts) + 1) // 2])
        yield from ((text, f"{event} twin") for text in editor.renamed(texts[len(texts) // 2 :]))


def by_event(rows: Rows) -> dict[str, list[str]]:
    events = defaultdict(list)
    for text, event in rows:
        events[event].append(text)
    return events


def _some(rows: Rows, most_of_an_event: int = 40, most: int = MOST_SENTENCES) -> Rows:
    events = by_event(rows)
    return [
        (text, event) for event in drawn(events, len(events)) for text in events[event][:most_of_an_event]
    ][:most]


def _contrasts(blocks: Iterable[Block]) -> Rows:
    """A base sentence and its variants are one event, and each look-alike is another."""
    return [
        (text, text if letter == "U" else base)
        for base, variants in blocks
        for letter, text in [["P", base], *variants]
    ]


def look_alikes(data: Data, name: str) -> Rows:
    """Blank lines part the events. A line that starts with # names a theme."""
    events = data.ours(f"{name}.txt").split("\n\n")
    return [
        (text, event) for event in events for text in event.splitlines() if text and not text.startswith("#")
    ]


def _characters_only(gold: Gold) -> Gold:
    """As if it were in a script that the embedder does not know."""
    vectors = gold.corpus.vectors.copy()
    vectors[:, :-WIDTH] = 0
    return replace(gold, corpus=replace(gold.corpus, vectors=make_unit(vectors)))
