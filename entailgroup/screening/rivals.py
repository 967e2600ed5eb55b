"""Choose, inside each event, the pairs of sentences that may dispute each other."""

import numpy as np

from entailgroup.analysis import answers, figures, stances
from entailgroup.analysis.corpus import Corpus
from entailgroup.arrays import members_of, ordered, slices
from entailgroup.screening.neighbours import TABLE, highest_in_rows

VIEWS = [stances.denial, figures.amounts, answers.blame]
NEAREST, OF_A_KIND = 2, 3
SMALL = 12  # In an event of so many sentences, all meet each other.
LEAST_SIMILARITY = 0.3
SMALL_EVENT, DOUBT = 8, 1.3


def in_events(
    corpus: Corpus, facts: np.ndarray, events: np.ndarray, among: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence in `among` with its closest in the other facts of its event.

    Its closest of all mostly agree with it. So it also meets the closest on the other side of a denial,
    and the closest that give a figure or a cause as it does.
    """
    denies, counts, blames = (corpus.views[view].lengths > 0 for view in VIEWS)
    codes = [np.empty(0, int)]
    for members in members_of(events):
        if len(members) < 2:
            continue
        asking = members[among[members]]
        for rows in (asking[part] for part in slices(len(asking), max(1, TABLE // len(members)))):
            table = corpus.vectors[rows] @ corpus.vectors[members].T
            table[facts[rows, None] == facts[members]] = -np.inf
            if len(members) <= SMALL:
                found = [np.nonzero(table >= LEAST_SIMILARITY)]
            else:
                kinds = [denies[rows, None] != denies[members]]
                kinds += [marked[rows, None] & marked[members] for marked in (counts, blames)]
                found = [
                    highest_in_rows(np.where(kind, table, -np.inf), OF_A_KIND, LEAST_SIMILARITY)
                    for kind in kinds
                ]
                found.append(highest_in_rows(table, NEAREST, LEAST_SIMILARITY))
            for row, column in found:
                first, second = ordered(rows[row], members[column])
                codes.append(first * len(corpus) + second)
    first, second = np.divmod(np.unique(np.concatenate(codes)), len(corpus))
    order = np.argsort(events[first], kind="stable")  # A block of pairs then holds few different sentences.
    return first[order], second[order]


def doubts(corpus: Corpus, events: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The more sentences an event has, the more of its pairs only look like conflicts. So their odds fall."""
    doubt = np.maximum(1, np.bincount(events)[events[first]] / SMALL_EVENT) ** DOUBT
    disavows = corpus.views[stances.disavowals].lengths > 0
    return doubt ** np.where(disavows[first] != disavows[second], 0.5, 1)  # Such pairs are few.
