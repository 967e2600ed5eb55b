"""Articles to a corpus. Their openings are embedded, and their bodies read by spelling, in any language."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import regex

from entailgroup.analysis.analyser import Analyser
from entailgroup.analysis.corpus import BLOCK, Corpus, Keys, View
from entailgroup.analysis.languages import gazetteer
from entailgroup.analysis.languages.detection import ENGLISH, language_of
from entailgroup.analysis.languages.lexicons import MONTHS, WEEKDAYS
from entailgroup.arrays import slices
from entailgroup.neural.embedder import UNSPACED
from entailgroup.parallel import Workers

BREAK = " ¶ "  # Between an article's title and its body.
OPENING, LEAD = 400, 600  # The characters that are embedded, and those whose words count as the lead's.
LETTER = rf"[^\W{UNSPACED}]"
WORD = regex.compile(rf"\d+(?:[.,]\d+)*|{LETTER}+|[{UNSPACED}]")
NAME = regex.compile(r"(?<=[\p{L}\p{M},] )\p{Lu}[\p{L}\p{M}]+(?: \p{Lu}[\p{L}\p{M}]+)*")
CAPITALISED = regex.compile(r"\b\p{Lu}[\p{L}\p{M}]+")
DATE_WORDS = {*MONTHS, *WEEKDAYS}
STEM = 6  # A word's first letters stand for all its forms.
WORTH_PROCESSES = 10_000_000  # Characters.


@dataclass(frozen=True)
class Article:
    title: str
    body: str
    words: list[str]
    names: list[str]  # Runs of capitalised words inside the body's sentences.
    language: str | None

    @classmethod
    def of(cls, text: str) -> Self:
        title, _, body = (part.strip() for part in text.partition(BREAK.strip()))
        return cls(title, body, stems(f"{title} {body}"), NAME.findall(body), language_of(body or title))


def joined(title: str, body: str) -> str:
    return title.replace(BREAK.strip(), " ") + BREAK + body


def opening(text: str) -> str:
    title, _, body = (part.strip() for part in text[: OPENING + 1].partition(BREAK.strip()))
    return f"{title}. {body}" if title and body else title or body


def stems(text: str) -> list[str]:
    return [word[:STEM] for word in WORD.findall(unicodedata.normalize("NFC", text).lower())]


def telling_stems(text: str) -> list[str]:
    """Without the short words, where there is too little text to show that "the" is common."""
    return [word for word in stems(text) if len(word) > 3 or not word.isascii()]


def terms(article: Article) -> list[str]:
    return article.words


def term_bigrams(article: Article) -> list[str]:
    return list(map(" ".join, pairwise(article.words)))


def title_terms(article: Article) -> list[str]:
    return stems(article.title)


def lead_terms(article: Article) -> list[str]:
    return stems(f"{article.title} {article.body[:LEAD]}")


def names(article: Article) -> list[str]:
    return stems(" ".join(article.names))


def full_names(article: Article) -> list[str]:
    return [" ".join(pair) for name in article.names for pair in pairwise(stems(name))]


def lead_names(article: Article) -> list[str]:
    """Without the common words of names, such as "School". In English, one may open a sentence."""
    lead = f"{article.title}. {article.body[:LEAD]}"
    capitalised = (
        CAPITALISED.findall(lead) if article.language == ENGLISH else " ".join(NAME.findall(lead)).split()
    )
    return stems(
        " ".join(
            word for word in capitalised if not (gazetteer.is_common(word.lower()) or word in DATE_WORDS)
        )
    )


def numbers(article: Article) -> list[str]:
    return [word for word in article.words if word[0].isdigit()]


def language(article: Article) -> list[str]:
    return [article.language] if article.language else []


VIEWS: list[View] = [
    terms,
    term_bigrams,
    title_terms,
    lead_terms,
    names,
    full_names,
    lead_names,
    numbers,
    language,
]


class ArticleAnalyser(Analyser):
    """Its texts are `joined` titles and bodies."""

    def _analyse(self, texts: Sequence[str], workers: Workers) -> Corpus:
        blocks = [texts[block] for block in slices(len(texts), BLOCK)]
        readers = workers if sum(map(len, texts)) > WORTH_PROCESSES else replace(workers, jobs=1)
        parts = list(readers.map(_keys, blocks, "Parsing", prefer="processes"))
        views = dict(zip(self.views, map(Keys.join, zip(*parts, strict=True)), strict=True))
        assert self.embedder
        return Corpus(texts, views, self.embedder.embed(list(map(opening, texts)), workers))


def _keys(texts: Sequence[str]) -> list[Keys]:
    articles = list(map(Article.of, texts))
    return [Keys.of([view(article) for article in articles]) for view in VIEWS]
