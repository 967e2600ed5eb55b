"""Make the event linkers. They learn from the facts of the shipped `fast` scorers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from entailgroup.analysis.languages.detection import ENGLISH, MIXED, choose_language, model_name
from entailgroup.arrays import unit
from entailgroup.neural.embedder import WIDTH
from entailgroup.parallel import Workers
from entailgroup.training.linker import Gold, train_linker
from entailgroup.training.shipped import templates
from entailgroup.training.shipped.data import EVENT_SETS, PARALLEL, Block, Data, drawn
from entailgroup.training.shipped.edits import Editor

MOST_SENTENCES = 1500  # Of a sample of a set.
JOIN_WEIGHT = 1.65  # With the cuts chosen for English, held-out articles stay in pieces at 1.

Rows = Iterable[tuple[str, str]]  # Texts with their events.


def english_linker(data: Data, workers: Workers) -> Iterator[tuple[str, bytes]]:
    sources = english_sources(data, workers)
    yield "linker", train_linker(sources, workers, ENGLISH, data.files)


def english_sources(data: Data, workers: Workers) -> dict[str, Gold]:
    tables = {"model-written contrasts": _contrasts(data.blocks())}
    tables |= {
        f"model-written {name}": _look_alikes(data, name)
        for name in ["look-alike-stories", "look-alike-headlines"]
    }
    tables |= {f"events/{name}/train": _events(data, name) for name in [*EVENT_SETS, "feed"]}
    tables |= {name: _rows(data, name) for name in ["disputes/rumours/train", "articles/shootings/train"]}
    tables |= {
        f"{templates.SOURCE} {seed}": _templates(data, seed, alike)
        for seed, alike in enumerate([2, 3, 4, 12], 1)
    }
    tables |= {f"{templates.SOURCE}, routine {alike}": _templates(data, alike, alike, 4) for alike in (5, 9)}
    for name in ("events/stories/train", "events/ecb/train", "disputes/rumours/train"):
        tables[f"{name}, with renamed twins"] = _with_twins(_some(_rows(data, name), 30), ENGLISH)
    return {name: _gold(rows, workers, ENGLISH) for name, rows in tables.items()}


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
        _look_alikes(data, "look-alike-chinese"), workers, "zh"
    )
    sources[templates.SOURCE] = _gold(_templates(data, 1, 4), workers, MIXED)
    for name in ("events/stories/train", "events/feed/train", "model-written contrasts", templates.SOURCE):
        sources[f"{name} (characters only)"] = _characters_only(sources[name])
    yield model_name("linker", MIXED), train_linker(sources, workers, MIXED, data.files, JOIN_WEIGHT)


def _gold(rows: Rows, workers: Workers, language: str) -> Gold:
    texts, events = zip(*rows, strict=True)
    return Gold.of(texts, events, workers, language)


def _events(data: Data, name: str) -> Rows:
    return _rows(data, f"events/{name}/train")


def _rows(data: Data, name: str) -> Rows:
    items = data.items(name)
    return zip(items.texts, items.columns["group"], strict=True)


def _templates(data: Data, seed: int, happenings: int, longest: int = 99) -> Rows:
    return [(line.text, str(line.happening)) for line in templates.feed(data, seed, happenings, longest)]


def _with_twins(rows: Rows, language: str) -> Rows:
    """Beside each event, another that is told in some of the same words, of other places or people."""
    listed = list(rows)
    editor = Editor([text for text, _ in listed], language)
    for event, texts in _by_event(listed).items():
        yield from ((text, event) for text in texts[: (len(texts) + 1) // 2])
        yield from ((text, f"{event} twin") for text in editor.renamed(texts[len(texts) // 2 :]))


def _by_event(rows: Rows) -> dict[str, list[str]]:
    events = defaultdict(list)
    for text, event in rows:
        events[event].append(text)
    return events


def _some(rows: Rows, most_of_an_event: int = 40) -> Rows:
    events = _by_event(rows)
    return [
        (text, event) for event in drawn(events, len(events)) for text in events[event][:most_of_an_event]
    ][:MOST_SENTENCES]


def _contrasts(blocks: Iterable[Block]) -> Rows:
    """A base sentence and its variants are one event, and each look-alike is another."""
    return [
        (text, text if letter == "U" else base)
        for base, variants in blocks
        for letter, text in [["P", base], *variants]
    ]


def _look_alikes(data: Data, name: str) -> Rows:
    """Blank lines part the events. A line that starts with # names a theme."""
    events = data.ours(f"{name}.txt").split("\n\n")
    return [
        (text, event) for event in events for text in event.splitlines() if text and not text.startswith("#")
    ]


def _characters_only(gold: Gold) -> Gold:
    """As if it were in a script that the embedder does not know."""
    vectors = gold.corpus.vectors.copy()
    vectors[:, :-WIDTH] = 0
    return replace(gold, corpus=replace(gold.corpus, vectors=unit(vectors)))
