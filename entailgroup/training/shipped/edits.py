"""Real sentences, edited by script: in ways that change the claim, and in ways that do not."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from entailgroup.analysis.answers import tally
from entailgroup.analysis.cleaning import cleaned
from entailgroup.analysis.languages import gazetteer, wordnet
from entailgroup.analysis.languages.opposites import scales
from entailgroup.analysis.names import Name, names_in
from entailgroup.analysis.parser import parse
from entailgroup.analysis.terms import figures_in
from entailgroup.training.shipped.english import LETTERS, UNKNOWN, Example
from entailgroup.training.shipped.templates import COUNTRIES, invented

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

SOURCE = "news edited by script"
DENIALS = [
    "No, {}",
    "It is not true that {}",
    "Officials deny that {}",
    "Report that {} is a hoax",
    "False claim: {}",
]
RESPELLINGS = [
    ("ou", "u"),
    ("ph", "f"),
    ("ck", "k"),
    ("y", "i"),
    ("ee", "i"),
    ("mm", "m"),
    ("ll", "l"),
    ("o", "u"),
    ("ss", "s"),
]
SHORT_FORMS = [
    ("United States", "US"), ("U.S.", "United States"), ("UK", "Britain"), ("European Union", "EU"),
    ("United Nations", "UN"), ("Federal Reserve", "Fed"), ("Kiev", "Kyiv"), ("Mumbai", "Bombay"),
    ("World Health Organization", "WHO"), ("European Central Bank", "ECB"), ("Los Angeles", "LA"),
    (" percent", "%"), (" billion", "bn"), (" million", " mln"),
]  # fmt: skip
NUMBER_WORDS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 8: "eight", 10: "ten", 12: "twelve"}
IRREGULAR = {"rise": "rose", "fall": "fell", "win": "won", "lose": "lost", "buy": "bought", "sell": "sold"}
IRREGULAR |= {"grow": "grew", "sink": "sank", "leave": "left", "lead": "led", "beat": "beat", "cut": "cut"}
NO_ENTAILMENT = (0, 0, UNKNOWN)

Edit = tuple[str, tuple[float, float, float]]  # The new text, and its truth as in `LETTERS`.


class Editor:
    """It draws other names from those in its own texts, from the gazetteer, and from made-up ones."""

    def __init__(self, texts: Iterable[str], language: str) -> None:
        self.random, self.language = Random(0), language
        listed = list(dict.fromkeys(texts))
        self.docs = dict(zip(listed, parse(cleaned(listed, language), language), strict=True))
        self.pools: dict[str, list[str]] = defaultdict(list)
        for doc in self.docs.values():
            for name in names_in(doc):
                self.pools[_kind(doc, name)].append(doc[name.start : name.end].text)
        self.towns = [name.title() for name in gazetteer.places() if name.isalpha()]

    def examples(self, texts: Iterable[str]) -> Iterator[Example]:
        """Each text against each edit that it allows."""
        ways = [self.swapped, self.swapped, self.refigured, self.respelled]
        if self.language == "en":
            ways += [self.opposed, self.denied, self.doubted, self.reworded, self.shortened]
        for doc in (self.docs[text] for text in texts):
            for text, truth in filter(None, (way(doc) for way in ways)):
                if text != doc.text:
                    yield Example(SOURCE, doc.text, text, truth, doc.text, 0.5, 0.3)

    def spoiled(self, paraphrases: Iterable[Example]) -> Iterator[Example]:
        """Paraphrases with one side changed, so that other wording does not hide another name."""
        for example in paraphrases:
            way = self.random.choice([self.swapped] * 3 + [self.opposed] * (self.language == "en"))
            if edit := way(self.docs[example.second]):
                truth = 0, UNKNOWN, UNKNOWN if edit[1][2] else edit[1][2]
                yield replace(
                    example, source=SOURCE, second=edit[0], truth=truth, weight=0.5, conflict_weight=0.3
                )

    def renamed(self, texts: Sequence[str]) -> list[str]:
        """The texts that change if they get other places, another main actor, or other names throughout."""
        named = [(self.docs[text], name) for text in texts for name in names_in(self.docs[text])]
        places = [(doc, name) for doc, name in named if name.regions is not None]
        usual = Counter(name.key for _, name in named if name.regions is None).most_common(2)
        keys = dict(usual[: self.random.randint(1, 2)])
        main = [(doc, name) for doc, name in named if name.key in keys]
        named = self.random.choice([named, places or main, main or places])
        others = {name.key: self.other_name(doc, name) for doc, name in named}
        renamed = []
        for doc in (self.docs[text] for text in texts):
            text = doc.text
            for name in reversed([name for name in names_in(doc) if name.key in others]):
                span = doc[name.start : name.end]
                text = text[: span.start_char] + others[name.key] + text[span.end_char :]
            renamed += [text] * (text != doc.text)
        return renamed

    def other_name(self, doc: Doc, name: Name) -> str:
        while True:
            draw, kind = self.random.random(), _kind(doc, name)
            pool = self.towns if kind == "place" and draw > 0.7 else self.pools[kind]
            other = invented(self.random) if draw < 0.25 else self.random.choice(pool)
            place = gazetteer.find(other)
            related = place and (
                name.key in [place.name, *place.regions] or place.name in (name.regions or ())
            )
            if not related and other.lower()[:4] not in doc.text.lower():
                return other

    def swapped(self, doc: Doc) -> Edit | None:
        if not (names := names_in(doc)):
            return None
        name = self.random.choice(names)
        # Another actor may be a rival account of one happening. Another place is another happening.
        truth = NO_ENTAILMENT if name.regions is None else LETTERS["U"]
        return _with(doc, name.start, name.end, self.other_name(doc, name)), truth

    def refigured(self, doc: Doc) -> Edit | None:
        exact = [figure for figure in figures_in(doc) if not figure.bound and figure.value]
        if not exact or not (
            digits := re.search(r"\d+", doc.text[(figure := self.random.choice(exact)).start : figure.end])
        ):
            return None
        start, end, number = figure.start + digits.start(), figure.start + digits.end(), int(digits[0])
        is_count = number == figure.value and re.fullmatch(r" ?\d+ ", doc.text[max(start - 1, 0) : end + 1])
        if self.language == "en" and is_count and number in NUMBER_WORDS and self.random.random() < 0.3:
            return doc.text[:start] + NUMBER_WORDS[number] + doc.text[end:], LETTERS["P"]
        is_year = 1900 < figure.value < 2100
        other = (
            number - self.random.randint(1, 12)
            if is_year
            else round(number * self.random.uniform(1.2, 2.5)) + 1
        )
        if (
            doc.text[:start].endswith(" to ") and "from" not in doc.text
        ):  # The old figure is no longer claimed.
            return f"{doc.text[: start - 3]}from {number} to {other}{doc.text[end:]}", NO_ENTAILMENT
        is_measure = (figure.unit and not is_year) or tally(doc.text, figure)
        return doc.text[:start] + str(other) + doc.text[end:], LETTERS["C"] if is_measure else NO_ENTAILMENT

    def respelled(self, doc: Doc) -> Edit | None:
        """The same name: spelt otherwise, without a first name, with a title, as a demonym, or in short."""
        forms = [pair for one, other in SHORT_FORMS for pair in [(one, other), (other, one)]]
        forms += [
            (f"{country}'s", adjective)
            for country, adjective in (pair.split("/") for pair in COUNTRIES.split())
        ]
        options = [
            re.sub(rf"\b{re.escape(one)}(?!\w)", other, doc.text) for one, other in forms if one in doc.text
        ]
        for person in (span for span in doc.ents if span.label_ == "PERSON" and len(span) == 2):
            options.append(
                _with(doc, person.start, person.end, self.random.choice(["", "Mr "]) + person[1].text)
            )
        for body in (span for span in doc.ents if span.label_ == "ORG" and len(span) > 2):
            letters = "".join(token.text[0] for token in body if token.is_title and not token.is_stop)
            options += [_with(doc, body.start, body.end, letters)] * (len(letters) > 2)
        for name in names_in(doc):
            word = doc[name.start : name.end].text
            if len(word) > 6 and name.regions is None and not gazetteer.is_common(word.lower()):
                spellings = [
                    word[0] + word[1:].replace(old, new, 1) for old, new in RESPELLINGS if old in word[1:]
                ]
                options += [_with(doc, name.start, name.end, spelling) for spelling in spellings[:1]]
        return (self.random.choice(options), LETTERS["P"]) if options else None

    def opposed(self, doc: Doc) -> Edit | None:
        options = [
            (token, other)
            for token in doc
            for other in self._scale(token, 1) or wordnet.antonyms(token.lemma_)[:1]
        ]
        options = [(token, other) for token, other in options if token.pos_ in {"VERB", "ADJ", "NOUN", "ADP"}]
        if not options:
            return None
        token, other = self.random.choice(options)
        is_main = token == _main_verb(doc) and self._scale(token, 1)
        return _inflected(token, other), LETTERS["C"] if is_main else NO_ENTAILMENT

    def reworded(self, doc: Doc) -> Edit | None:
        options = [
            (token, other) for token in doc if token.pos_ == "VERB" for other in self._scale(token, 0)[:3]
        ]
        options = [(token, other) for token, other in options if other in wordnet.related(token.lemma_)]
        return (_inflected(*self.random.choice(options)), LETTERS["P"]) if options else None

    def shortened(self, doc: Doc) -> Edit | None:
        """Without a phrase that names someone or somewhere. That says less, and nothing else."""
        named = {name.start for name in names_in(doc)}
        options = [
            doc[token.left_edge.i : token.right_edge.i + 1]
            for token in doc
            if token.lower_ in {"in", "at", "near", "after", "during"} and token.dep_ == "prep"
        ]
        options = [
            span for span in options if span.start > 3 and named.intersection(range(span.start, span.end))
        ]
        if not options or not _main_verb(doc):
            return None
        span = self.random.choice(options)
        return " ".join(_with(doc, span.start, span.end, "").split()), LETTERS["F"]

    def denied(self, doc: Doc) -> Edit | None:
        if not (verb := _main_verb(doc)) or self.random.random() < 0.5:
            return None
        if self.random.random() < 0.5:
            return self.random.choice(DENIALS).format(_lowered(doc)), LETTERS["C"]
        return _with(doc, verb.i, verb.i + 1, f"{_auxiliary(verb)} not {verb.lemma_}"), LETTERS["C"]

    def doubted(self, doc: Doc) -> Edit | None:
        """As a question, or as a mere possibility."""
        if not (verb := _main_verb(doc)) or self.random.random() < 0.4:
            return None
        if self.random.random() < 0.4:
            hedge = self.random.choice(["may", "could", "might", "is urged to", "hopes to"])
            return _with(doc, verb.i, verb.i + 1, f"{hedge} {verb.lemma_}"), (
                UNKNOWN if hedge[0] in "mc" else 0,
                0,
                0,
            )
        asked = _lowered(doc)[: verb.idx] + verb.lemma_ + doc.text[verb.idx + len(verb) :].rstrip(".")
        return f"{self.random.choice([_auxiliary(verb).title(), 'Will'])} {asked}?", LETTERS["N"]

    @staticmethod
    def _scale(token: Token, across: int) -> list[str]:
        """The words on its own side of its scales, or on the other."""
        return [
            word
            for ends in scales()
            for side in (0, 1)
            if token.lemma_ in ends[side]
            for word in ends[side ^ across]
        ]


def _kind(doc: Doc, name: Name) -> str:
    return "place" if name.regions is not None else "firm" if doc[name.start].ent_type_ == "ORG" else "other"


def _with(doc: Doc, start: int, end: int, words: str) -> str:
    span = doc[start:end]
    return doc.text[: span.start_char] + words + doc.text[span.end_char :]


def _inflected(token: Token, base: str) -> str:
    root = base.removesuffix("e")
    forms = {"VBZ": f"{base}s", "NNS": f"{base}s", "VBG": f"{root}ing"}
    forms |= dict.fromkeys(["VBD", "VBN"], IRREGULAR.get(base, f"{root}ed"))
    return _with(token.doc, token.i, token.i + 1, forms.get(token.tag_, base))


def _main_verb(doc: Doc) -> Token | None:
    """That of a plain statement."""
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if len(roots) != 1 or "?" in doc.text or any(token.dep_ == "neg" for token in doc):
        return None
    has_subject = any(child.dep_ == "nsubj" for child in roots[0].lefts)
    is_plain = roots[0].pos_ == "VERB" and roots[0].tag_ in {"VBZ", "VBD", "VBP"} and roots[0].lemma_ != "say"
    return roots[0] if is_plain and has_subject else None


def _auxiliary(verb: Token) -> str:
    return {"VBZ": "does", "VBD": "did"}.get(verb.tag_, "do")


def _lowered(doc: Doc) -> str:
    return doc.text[0].lower() + doc.text[1:] if gazetteer.is_common(doc[0].lower_) else doc.text
