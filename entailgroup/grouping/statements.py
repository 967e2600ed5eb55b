"""The statements that several voices make in one story."""

from collections import defaultdict

import numpy as np

from entailgroup.grouping.disputes import Voices
from entailgroup.run import Statement
from entailgroup.scoring.scores import Scores

SURE = 0.6  # That a sentence entails a statement.


def find_statements(scores: Scores, facts: np.ndarray, voices: Voices) -> list[Statement]:
    """Of each fact, the sentence that follows from the most voices' own. A fuller one may be just one's."""
    backers = [speakers.tolist() for speakers in voices.speakers]
    inside = (scores.entails >= SURE) & (facts[scores.first] == facts[scores.second])[:, None]
    for text, hypothesis in zip(*scores.directions(inside), strict=True):
        backers[hypothesis] += voices.speakers[text].tolist()
    told = defaultdict(list)
    for sentence, items in enumerate(backers):
        members = tuple(dict.fromkeys(items))
        if (count := voices.count(members)) > 1:
            told[facts[sentence]].append((count, sentence, members))
    return [
        Statement(
            int(voices.events[members[0]]),
            voices.texts[sentence],
            members,
            voices.origins.outlets_of(members),
            count,
        )
        for count, sentence, members in map(max, told.values())
    ]
