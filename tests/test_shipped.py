"""The shipped models say what made them."""

import hashlib
from pathlib import Path

import pytest

from entailgroup.features.catalogue import FEATURE_VERSION
from entailgroup.neural.embedder import SUFFIX
from entailgroup.neural.hub import PINNED
from entailgroup.neural.reader import HEAD
from entailgroup.scoring.model import SHIPPED, shipped
from entailgroup.training.shipped.data import Data

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("name", sorted(path.stem for path in SHIPPED.glob("*.onnx") if path.name != HEAD))
def test_a_card_is_that_of_today_s_code_and_corpora(name):
    card = shipped(name).card
    models = [model.removesuffix(SUFFIX) for model in (card.embedder, card.cross_encoder) if model]
    assert (card.feature_version, card.revisions) == (
        FEATURE_VERSION,
        {model: PINNED[model] for model in models},
    )
    assert card.checksums
    for file, checksum in card.checksums.items():
        if file.startswith("corpora/"):
            assert hashlib.sha256((ROOT / file).read_bytes()).hexdigest() == checksum, f"Rebuild {name}"


def test_a_test_split_is_never_read(tmp_path):
    with pytest.raises(ValueError, match="test split"):
        Data(tmp_path).items("events/ecb/test")
