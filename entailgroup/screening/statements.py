"""Choose, in each story, the few sentences of each article that are worth comparing with the others'."""

from collections.abc import Iterator, Sequence

import numpy as np
import regex

from entailgroup.analysis import answers, articles, stances
from entailgroup.analysis.corpus import weighted_words
from entailgroup.arrays import highest, members_of, slices
from entailgroup.reading.prose import split_sentences
from entailgroup.screening.neighbours import TABLE

READ = 2500  # The characters of a body in which they are sought.
FOR_AN_ARTICLE = 4
LEAST_ECHO = 0.25  # The cosine of a sentence's words with those of another voice's.
WORDS = range(6, 56)
EARLY, CONTESTABLE = 0.15, 0.15  # Added for the first sentence, and for a figure, a cause or a denial.
CUES = regex.compile(r"\d"), answers.BLAME, stances.DISAVOWAL
# What cannot stand alone: a speaker's own words, a question, or one that leans on the sentence before.
LEANING = regex.compile(
    r"^\W*(?:he|she|they|it|his|her|their|this|that|these|those|but|and|so|both|there)\b"
    r"|\b(?:(?-i:I)|me|my|we|our|you|your)\b|^[\"“'‘]|\?\W*$|^(?-i:\p{Ll})",
    regex.IGNORECASE,
)
# A page's furniture: telephone numbers, addresses, time stamps, credits, bullets and menus.
FURNITURE = regex.compile(
    r"\d{3}[-.) ]+\d{3}[-.]\w{4}|www\.|https?:|\w@\w|[|©•×#►]"
    r"|\b(?:Updated|Published|Posted|Created|Source|Photo)s?:"
    r"|\b(?:Copyright|Getty|[Ii]mage (?:caption|copyright|\d)|AP Photo|Advertisement"
    r"|Anyone with|Click here|Subscribe|[Jj]ava[Ss]cript)\b"
)
DATELINE = regex.compile(
    r"^\p{Lu}{3}[\p{Lu} .'-]*(?:, \p{Lu}[\w. ]{1,15})?(?: ?\([^()]{2,30}\))? ?(?:[–—]|--?) "
)


def worth_comparing(
    texts: Sequence[str], voices: np.ndarray, stories: np.ndarray, language: str
) -> list[tuple[int, str]]:
    """Each with its article. `texts` are joined titles and bodies, and a story of -1 is left out."""
    has_voices = np.bincount(np.unique(np.c_[stories + 1, voices], axis=0)[:, 0])[stories + 1] > 1
    found = [
        (article, place, sentence)
        for article in np.flatnonzero(has_voices & (stories >= 0)).tolist()
        for place, sentence in enumerate(_standing_alone(texts[article], language))
    ]
    if not found:
        return []
    owners, places = np.array([row[:2] for row in found]).T
    table, echo = weighted_words([articles.stems(sentence) for *_, sentence in found]), np.zeros(len(found))
    for members in members_of(stories[owners]):
        for rows in (members[part] for part in slices(len(members), max(1, TABLE // max(len(members), 1)))):
            is_other = voices[owners[rows], None] != voices[owners[members]]
            echo[rows] = ((table[rows] @ table[members].T).toarray() * is_other).max(axis=1)
    is_contestable = np.array([any(cue.search(sentence) for cue in CUES) for *_, sentence in found])
    worth = echo + EARLY / (1 + places // 2) + CONTESTABLE * is_contestable
    chosen = highest(owners, worth, FOR_AN_ARTICLE) & (worth >= LEAST_ECHO)
    return [(found[row][0], found[row][2]) for row in np.flatnonzero(chosen)]


def _standing_alone(text: str, language: str) -> Iterator[str]:
    title, _, body = (part.strip() for part in text.partition(articles.BREAK.strip()))
    sentences = [sentence for _, sentence in split_sentences([DATELINE.sub("", body[:READ])], language)]
    is_cut = len(body) > READ
    for sentence in dict.fromkeys([title, *sentences[: len(sentences) - is_cut]]):
        if len(articles.stems(sentence)) in WORDS and not (
            LEANING.search(sentence) or FURNITURE.search(sentence)
        ):
            yield sentence
