"""Make the linker for articles. Few sets of them may be learnt from, so others are made of sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from entailgroup.analysis.languages.detection import ENGLISH, MIXED
from entailgroup.grouping.events import ARTICLE_LINKER
from entailgroup.parallel import Workers
from entailgroup.reading import Items
from entailgroup.reading.items import ARTICLES
from entailgroup.training.gold import Gold
from entailgroup.training.linker import train_linker
from entailgroup.training.shipped import templates
from entailgroup.training.shipped.data import PARALLEL, Data, drawn
from entailgroup.training.shipped.linkers import by_event, look_alikes, rows_of, template_rows, with_twins

JOIN_WEIGHT = 3.0  # Most of what it learns from is look-alikes, where a doubtful join is mostly wrong.
TURNS = {"articles/shootings/train": 3, "articles/vietnamese/dev": 2, "articles/vietnamese/dev, beheaded": 3}

Article = tuple[str, str, str]  # A title, a body and an event.


def article_linker(data: Data, workers: Workers) -> Iterator[tuple[str, bytes]]:
    yield (
        ARTICLE_LINKER,
        train_linker(
            article_sources(data, workers), workers, ENGLISH, data.files, JOIN_WEIGHT, TURNS, bags=2
        ),
    )


def article_sources(data: Data, workers: Workers) -> dict[str, Gold]:
    sources = {}
    for name, language in {"articles/shootings/train": ENGLISH, "articles/vietnamese/dev": "vi"}.items():
        items = data.items(name)
        sources[name] = Gold.of(items, items.columns["group"], workers, language)
        sources[f"{name}, beheaded"] = _gold(_beheaded(items), workers, language)
    made = {
        "events/leads/train": [
            ("", text, event) for text, event in rows_of(data, "events/leads/train", 3000)
        ],
        "events/ecb/train": _composed(rows_of(data, "events/ecb/train"), 4),
        "events/stories/train": _composed(rows_of(data, "events/stories/train", 9000), 8),
        "disputes/rumours/train": _composed(rows_of(data, "disputes/rumours/train"), 3),
        "model-written look-alike-stories": _composed(look_alikes(data, "look-alike-stories"), 3),
        "model-written look-alike-headlines": _composed(look_alikes(data, "look-alike-headlines"), 3),
    }
    made |= {
        f"{templates.SOURCE} {alike}": _composed(template_rows(data, alike, alike), 4) for alike in (2, 3, 6)
    }
    for name in ("events/ecb/train", "events/stories/train"):
        made[f"{name}, with renamed twins"] = _composed(with_twins(rows_of(data, name, 1500), ENGLISH), 5)
    sources |= {name: _gold(articles, workers, ENGLISH) for name, articles in made.items()}
    sources[PARALLEL] = _gold(_translated(data, ["en", "pt-BR", "hi"]), workers, MIXED)
    sources[f"{PARALLEL} (en)"] = _gold(_translated(data, ["en", "en"]), workers, ENGLISH)
    sources[f"{PARALLEL} (ta)"] = _gold(_translated(data, ["ta", "ta"]), workers, "ta")
    return sources


def _gold(articles: Sequence[Article], workers: Workers, language: str) -> Gold:
    titles, bodies, events = zip(*articles, strict=True)
    texts = tuple(title or body for title, body in zip(titles, bodies, strict=True))
    items = Items(
        tuple(map(str, range(len(texts)))), texts, {"body": bodies}, kind=ARTICLES, bodies_in=("body",)
    )
    return Gold.of(items, events, workers, language)


def _beheaded(items: Items) -> list[Article]:
    """Without titles, and often without leads or behind another's caption, as scraped pages come."""
    random, bodies = Random(0), [body.split(". ") for _, body in items.titles_and_bodies()]
    articles = []
    for sentences, event in zip(bodies, items.columns["group"], strict=True):
        caption = random.choice(bodies)[-2:-1] * (random.random() < 0.3)
        articles.append(("", ". ".join(caption + sentences[random.randint(0, len(sentences) // 2) :]), event))
    return sorted(articles, key=lambda article: article[2])[:1000]


def _composed(rows: Iterable[tuple[str, str]], most: int) -> list[Article]:
    """Each event's sentences, dealt out to articles of up to so many. Most get their first as a title."""
    random, articles = Random(0), []
    for event, texts in by_event(rows).items():
        waiting = drawn(texts, len(texts))
        while waiting:
            title, *rest = (waiting.pop() for _ in range(min(random.randint(2, most), len(waiting))))
            body = " ".join(text.rstrip(".") + "." for text in rest)
            articles.append(
                (title, body, event) if body and random.random() < 0.7 else ("", f"{title} {body}", event)
            )
    return articles


def _translated(data: Data, languages: Sequence[str]) -> list[Article]:
    """Each article once for each language, from a draw of its sentences, so that no two say just the same."""
    items, random = data.items(PARALLEL), Random(0)
    sentences = defaultdict(list)
    rows = zip(
        items.columns["group"], items.texts, items.columns["topic"], items.columns["language"], strict=True
    )
    for _, text, topic, language in sorted(rows, key=lambda row: int(row[0][1:])):
        sentences[topic, language].append(text)
    articles = []
    for topic in dict.fromkeys(topic for topic, _ in sentences):
        for turn, language in enumerate([*languages, random.choice(languages)]):
            own = sentences[topic, language]
            title, *rest = [
                text for place, text in enumerate(own) if place % 3 == turn % 3 or random.random() < 0.15
            ] or own
            articles.append((title, " ".join(rest), topic))
    return articles
