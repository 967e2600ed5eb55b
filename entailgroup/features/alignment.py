"""The small reader's verdicts, as features."""

import numpy as np

from entailgroup.analysis import words
from entailgroup.analysis.analyser import token_states
from entailgroup.features.pairs import Feature, Pairs
from entailgroup.neural.reader import shipped_reader


def _verdicts(pairs: Pairs) -> np.ndarray:
    """One reading serves the reversed block too."""
    if _verdicts not in pairs.memo:
        tokens = pairs.corpus.views[token_states]
        read = shipped_reader().read(tokens.hashes, tokens.starts, tokens.lengths, *pairs.listed())
        pairs.memo[_verdicts] = pairs.text, read.reshape(*pairs.shape, 2, 3)
    text, verdicts = pairs.memo[_verdicts]
    return verdicts[..., int(text is not pairs.text), :]


def _verdict(name: str, label: int) -> Feature:
    return Feature(
        name, lambda pairs: _verdicts(pairs)[..., label], words.words, words.words, (token_states,)
    )


ALIGNMENT = (_verdict("reader_entails", 0), _verdict("reader_contradicts", 2))
