"""Examples made at scale: edits of real news, templates, and real neighbours that a large model labels."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import softmax

from entailgroup.analysis.cleaning import cleaned
from entailgroup.training.shipped.data import EVENT_SETS, Data, drawn
from entailgroup.training.shipped.edits import Editor
from entailgroup.training.shipped.english import LETTERS, UNKNOWN, Embed, Example, nearest
from entailgroup.training.shipped.readings import LARGE, readings

EDITED, LABELLED = 2500, 2000  # For the scorers: the sentences and the pairs of each set.
SURE, SURE_NOT = 0.9, 0.03  # Of the large model's probability of entailment.


def news(data: Data, most: int) -> list[str]:
    """At most so many sentences of each training split."""
    tables = [*(f"events/{name}/train" for name in EVENT_SETS), "disputes/rumours/train"]
    return [text for name in tables for text in drawn(data.items(name).texts, most) if len(text) < 200]


def edited(texts: Sequence[str], labelled: Sequence[Example], language: str) -> Iterator[Example]:
    paraphrases = [example for example in labelled if example.truth == LETTERS["P"]]
    paraphrases = drawn([one for one in paraphrases if "paws" not in one.source], len(texts) // 2)
    editor = Editor([*texts, *(example.second for example in paraphrases)], language)
    yield from editor.examples(texts)
    yield from editor.spoiled(paraphrases)


def labelled_neighbours(data: Data, embed: Embed) -> Iterator[Example]:
    """Headlines and their closest others. What the large cross-encoder is unsure of is left out."""
    for name in ("events/stories/train", "events/headlines/train", "disputes/rumours/train"):
        texts = list(dict.fromkeys(cleaned(data.items(name).texts[:6000], "en")))
        pairs = [(texts[one], texts[other]) for one, other in drawn(nearest(texts, embed, 2), LABELLED)]
        both_ways = [*pairs, *(pair[::-1] for pair in pairs)]
        entails, _, contradicts = softmax(readings(LARGE, both_ways).logits, axis=1).reshape(2, -1, 3).T
        truths = np.select([entails > SURE, entails < SURE_NOT], [1, 0], UNKNOWN)
        conflicts = np.where(
            contradicts.max(axis=1) < SURE_NOT, 0, UNKNOWN
        )  # Its contradictions are often false.
        for (first, second), truth in zip(pairs, np.c_[truths, conflicts].tolist(), strict=True):
            yield Example(f"{name}, labelled by {LARGE}", first, second, tuple(truth), first, 0.5, 0.5)
