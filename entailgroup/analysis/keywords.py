"""The words that set a group apart, and the subject that they give an event."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain
from math import log1p
from sys import intern

import numpy as np
import regex

from entailgroup.analysis.analyser import digests
from entailgroup.analysis.corpus import Corpus, remembered
from entailgroup.analysis.languages import wordnet
from entailgroup.analysis.words import stem, word_set
from entailgroup.arrays import ROWS_AT_ONCE, make_unit, means, members_of, slices
from entailgroup.neural import Embedder
from entailgroup.parallel import Workers

WORD = regex.compile(r"\b[\p{L}\p{M}]{3,20}\b(?!['’]t)")  # Letters and marks are safe in a file's name.
OPENING = 500  # The characters of a text that name its group.
SAMPLE = 200
SUBJECT_WORDS = 24
FILLER = word_set(
    "about after again against all also and another any are around back because been before being between "
    "both but can could did does down during each even first for from get gets had has have her here him his "
    "how into its just last least less may might more most much must near new next not now off once one only "
    "onto other our out over own per said same say says she should since some still such than that the their "
    "them then there these they this those three through too two under until upon very via was way were what "
    "when where which while who whom whose why will with within without would yet you your"
)


@dataclass(frozen=True)
class Vocabulary:
    sentences: list[list[str]]
    rarity: dict[str, float]

    def keywords(self, members: np.ndarray, most: int, allowed: Callable[[str], bool] = bool) -> list[str]:
        """Frequent in the group and rare outside it, in the order of their first use."""
        sample = list(dict.fromkeys(members.tolist()))
        own = Counter(
            word for member in sample[:: len(sample) // SAMPLE + 1] for word in self.sentences[member]
        )
        ranked = sorted(filter(allowed, own), key=lambda word: -own[word] * self.rarity[word])[: 2 * most]
        forms: dict[str, str] = {}
        for word in ranked:
            forms.setdefault(stem(word), word)
        best = list(forms.values())[:most]
        return [word for word in own if word in best]


@remembered
def vocabulary_of(corpus: Corpus) -> Vocabulary:
    sentences = [
        [intern(word) for word in dict.fromkeys(WORD.findall(text[:OPENING].lower())) if word not in FILLER]
        for text in corpus.texts
    ]
    holders = Counter(chain.from_iterable(sentences))
    return Vocabulary(sentences, {word: log1p(len(corpus) / count) for word, count in holders.items()})


def subjects_of(
    corpus: Corpus, events: np.ndarray, embedder: Embedder, workers: Workers, known: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """An event's embedding is full of its names. That of its everyday words says what kind of event it is.

    Beside the `subjects` stand their `subject keys`, by which `known` ones are not worked out again.
    """
    keys = np.zeros(events.max() + 1, np.int64)
    np.add.at(keys, events, digests(corpus.texts))
    rows = {key: row for row, key in enumerate(known.get("subject keys", keys[:0]).tolist())}
    is_known = np.array([key in rows for key in keys.tolist()])
    vocabulary = vocabulary_of(corpus)
    members = members_of(events)
    keywords = [
        vocabulary.keywords(group, SUBJECT_WORDS, lambda word: wordnet.is_everyday(stem(word)))
        if not is_known[event]
        else []
        for event, group in enumerate(members)
    ]
    described = [event for event, words in enumerate(keywords) if len(words) > 2]
    subjects = make_unit(means(events) @ corpus.vectors)
    for some in (described[part] for part in slices(len(described), ROWS_AT_ONCE)):
        subjects[some] += embedder.embed([" ".join(keywords[event]) for event in some], workers)
    # A scrap such as "OK" has no subject, though its embedding is close to other scraps'.
    word_counts = np.bincount(events, [len(words) for words in vocabulary.sentences])
    make_unit(subjects)[word_counts <= 1] = 0
    if is_known.any():
        subjects[is_known] = known["subjects"][[rows[key] for key in keys[is_known].tolist()]]
    return {"subjects": subjects, "subject keys": keys}
