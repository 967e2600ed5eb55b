"""Natural language inference on pairs of texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from entailgroup.neural.encoder import Encoder, windows
from entailgroup.neural.long_pairs import SENTENCE_END, deciding_reading, match_parts
from entailgroup.neural.runtime import Tokens
from entailgroup.parallel import ALL_CORES, Workers


@dataclass(frozen=True)
class Readings:
    """What a cross-encoder made of n pairs."""

    logits: np.ndarray  # (n, 3): entailment, neutral, contradiction
    states: np.ndarray  # (n, hidden): the first token's final hidden state


class CrossEncoder(Encoder):
    """An NLI model."""

    role = "cross-encoder"

    def read(self, texts: Sequence[str], hypotheses: Sequence[str], workers: Workers = ALL_CORES) -> Readings:
        """Does each text entail its hypothesis? A pair too long for the window is read in parts."""
        tokenise, split = cache(self._tokenise), cache(self._split)
        room = self.runtime.window - len(self.runtime.wrap((), ()))
        sequences: list[Tokens] = []
        plans = []  # For each pair and each part of its hypothesis, the places of its sequences.
        for text, hypothesis in zip(texts, hypotheses, strict=True):
            if len(tokenise(text)) + len(tokenise(hypothesis)) <= room:
                matches = {tokenise(hypothesis): [tokenise(text)]}
            else:
                matches = match_parts(split(text, room // 2), split(hypothesis, room // 2))
            plan = []
            for claim, sources in matches.items():
                plan.append(range(len(sequences), len(sequences) + len(sources)))
                sequences += [self.runtime.wrap(source, claim) for source in sources]
            plans.append(plan)
        outputs = self._run(sequences, workers, "Reading")
        decided = outputs[[deciding_reading(plan, outputs[:, :3]) for plan in plans]]
        return Readings(logits=decided[:, :3], states=decided[:, 3:])

    def _split(self, text: str, limit: int) -> list[Tokens]:
        """The text's distinct sentences, cut further where two would not fit in the window together."""
        sentences = map(self._tokenise, SENTENCE_END.split(text))
        parts = (part for sentence in sentences for part in windows(sentence, limit))
        return list(dict.fromkeys(filter(None, parts))) or [()]
