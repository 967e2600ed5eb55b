"""Natural language inference on pairs of texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from entailgroup.neural.encoder import Encoder, Tokens, windows
from entailgroup.neural.long_pairs import SENTENCE_END, deciding_reading, match_parts


@dataclass(frozen=True)
class Readings:
    """What a cross-encoder made of n pairs."""

    logits: np.ndarray  # (n, 3): entailment, neutral, contradiction
    states: np.ndarray  # (n, hidden): the first token's final hidden state


class CrossEncoder(Encoder):
    """A three-way NLI model of the DeBERTa-v3 family."""

    role = "cross-encoder"

    def read(
        self, texts: Sequence[str], hypotheses: Sequence[str], *, jobs: int, progress: bool = False
    ) -> Readings:
        """Does each text entail its hypothesis? A pair too long for the window is read in parts."""
        tokenise, split = cache(self._tokenise), cache(self._split)
        room = self.window - 3
        sequences: list[Tokens] = []
        plans = []  # For each pair and each part of its hypothesis, the places of its sequences.
        for text, hypothesis in zip(texts, hypotheses, strict=True):
            if len(tokenise(text)) + len(tokenise(hypothesis)) <= room:
                matches = {tokenise(hypothesis): [tokenise(text)]}
            else:
                matches = match_parts(split(text), split(hypothesis))
            plan = []
            for claim, sources in matches.items():
                plan.append(range(len(sequences), len(sequences) + len(sources)))
                sequences += [
                    (self._start, *source, self._separator, *claim, self._separator) for source in sources
                ]
            plans.append(plan)
        outputs = self._run(sequences, jobs, progress)
        decided = outputs[[deciding_reading(plan, outputs[:, :3]) for plan in plans]]
        return Readings(logits=decided[:, :3], states=decided[:, 3:])

    def _split(self, text: str) -> list[Tokens]:
        """The text's distinct sentences, cut further where two would not fit in the window together."""
        sentences = map(self._tokenise, SENTENCE_END.split(text))
        parts = (part for sentence in sentences for part in windows(sentence, (self.window - 3) // 2))
        return list(dict.fromkeys(filter(None, parts))) or [()]
