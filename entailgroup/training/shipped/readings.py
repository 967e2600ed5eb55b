"""The cross-encoders' readings of training pairs."""

from collections.abc import Sequence

import numpy as np

from entailgroup.analysis.analyser import digests
from entailgroup.neural import CrossEncoder, Readings
from entailgroup.settings import cache_folder
from entailgroup.store.checkpoints import Checkpoints

SMALL, LARGE = "cross-encoder/nli-deberta-v3-xsmall", "cross-encoder/nli-deberta-v3-base"
MULTILINGUAL_READER = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"


def readings(name: str, pairs: Sequence[Sequence[str]]) -> Readings:
    """They are slow to make, and so are kept in the cache folder."""
    model, wanted = CrossEncoder.load(name), digests(["\n".join(pair) for pair in pairs]).tolist()
    checkpoints, file = Checkpoints(cache_folder()), f"readings-{model.runtime.revision}"
    saved = checkpoints.load(file)
    known = dict(zip(saved["pairs"].tolist(), saved["outputs"], strict=True)) if saved else {}
    if new := {key: pair for key, pair in zip(wanted, pairs, strict=True) if key not in known}:
        read = model.read([text for text, _ in new.values()], [hypothesis for _, hypothesis in new.values()])
        known |= zip(new, np.c_[read.logits, read.states], strict=True)
        checkpoints.store(file, {"pairs": np.array(list(known)), "outputs": np.array(list(known.values()))})
    return Readings(*np.hsplit(np.array([known[key] for key in wanted]), [3]))
