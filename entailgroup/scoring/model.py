"""A trained model: an ONNX graph, which runs no code when loaded, and a card that describes it."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from entailgroup.errors import EntailgroupError
from entailgroup.features.catalogue import CATALOGUE, FEATURE_VERSION
from entailgroup.features.pairs import Feature, Pairs, feature_table
from entailgroup.neural.embedder import SUFFIX
from entailgroup.neural.hub import PINNED

FORMAT = 2
CARD_KEY = "entailgroup"
MODEL_FILE = re.compile(rb'(?s).*entailgroup.{2,6}{"features": ')
SHIPPED = Path(__file__).parents[1] / "data"
# A file ends in its checksum. To ONNX that is the model's doc_string: field 6, of 71 bytes.
SEAL, DIGEST_LENGTH = b"\x32\x47sha256:", 64

onnxruntime.disable_telemetry_events()  # For a program that loaded ONNX Runtime before this package.


@dataclass(frozen=True)
class Card:
    features: list[str]
    labels: list[str]
    thresholds: dict[str, float]
    sources: list[str]
    both_ways: bool = False  # The features of the reversed pair follow those of the pair.
    embedder: str | None = None
    cross_encoder: str | None = None  # Its logits and final state follow the features.
    format: int = FORMAT
    feature_version: int = FEATURE_VERSION
    revisions: dict[str, str] = field(default_factory=dict)  # The commit of each of those two models.
    checksums: dict[str, str] = field(default_factory=dict)  # The SHA-256 of each file that it learnt from.
    # Of a model trained on a user's pairs. Its graph gives a probability for each label, then any grade.
    recipe: str | None = None
    language: str | None = None
    scale: list[float] | None = None  # The lowest and the highest grade, if it learnt grades.
    screen: str | None = None  # In base 64, a second model that does without the cross-encoder.

    @property
    def resolved(self) -> list[Feature]:
        return [CATALOGUE[name] for name in self.features]

    def stamped(self, files: Mapping[str, Path]) -> Card:
        """With the commits of its neural models, and the checksums of these training files."""
        models = [name.removesuffix(SUFFIX) for name in (self.embedder, self.cross_encoder) if name]
        checksums = {
            name: hashlib.sha256(path.read_bytes()).hexdigest()
            for name, path in files.items()
            if path.is_file()
        }
        return replace(self, revisions={name: PINNED[name] for name in models}, checksums=checksums)

    def inputs(self, pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
        """The model's rows of features for the pairs, and for the pairs reversed."""
        forward, backward = (feature_table(self.resolved, way).T for way in (pairs, pairs.reversed()))
        pairs.memo.clear()  # The block may be kept long after.
        if self.both_ways:
            return np.c_[forward, backward], np.c_[backward, forward]
        return forward, backward

    def labels_of(self, outputs: np.ndarray) -> list[str]:
        """A trained model's likeliest label for each row, or "" if it learnt no labels."""
        labels = self.labels or [""]
        return [labels[place] for place in outputs[:, : len(labels)].argmax(axis=1)]

    def grades_of(self, outputs: np.ndarray) -> np.ndarray:
        return outputs[:, -1] if self.scale else np.full(len(outputs), np.nan)


@dataclass(frozen=True)
class Model:
    card: Card
    session: onnxruntime.InferenceSession
    content: bytes = field(repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _on_a_worker, (self.content,)

    @classmethod
    def from_bytes(cls, content: bytes) -> Model:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = 1  # joblib is the one parallel layer.
        session = onnxruntime.InferenceSession(
            content, options, ["CPUExecutionProvider"], enable_fallback=False
        )
        card = json.loads(session.get_modelmeta().custom_metadata_map[CARD_KEY])
        if card["format"] > FORMAT or card.setdefault("feature_version", 1) > FEATURE_VERSION:
            raise EntailgroupError("This model comes from a newer release. Upgrade entailgroup.")
        end = len(content) - len(SEAL) - DIGEST_LENGTH
        if content.startswith(SEAL, end) and sealed(content[:end]) != content:
            raise ValueError("The checksum is wrong.")
        return cls(Card(**card), session, content)

    @classmethod
    def from_file(cls, path: Path) -> Model:
        if not path.is_file():
            raise EntailgroupError(f"There is no model file {path}; `entailgroup train` writes one.")
        try:
            return cls.from_bytes(path.read_bytes())
        except EntailgroupError:
            raise
        except Exception as error:  # ONNX Runtime's errors have no common base class.
            raise EntailgroupError(
                f"{path} is damaged, or is not an entailgroup model; train it again."
            ) from error

    def predict(self, rows: np.ndarray) -> np.ndarray:
        """One row of probabilities for each row of features, in the order of the card's labels."""
        if not len(rows):
            return np.empty((0, len(self.card.labels)), np.float32)
        return self.session.run(None, {"features": np.ascontiguousarray(rows, np.float32)})[0]


@lru_cache(maxsize=4)
def _on_a_worker(content: bytes) -> Model:
    return Model.from_bytes(content)


def sealed(content: bytes) -> bytes:
    return content + SEAL + hashlib.sha256(content).hexdigest().encode()


@cache
def shipped(name: str) -> Model:
    return Model.from_bytes((SHIPPED / f"{name}.onnx").read_bytes())
