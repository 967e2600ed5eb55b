"""A trained model: an ONNX graph, which runs no code when loaded, and a card that describes it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from entailgroup.errors import EntailgroupError

FORMAT = 1
CARD_KEY = "entailgroup"
SHIPPED = Path(__file__).parents[1] / "data"


@dataclass(frozen=True)
class Card:
    features: list[str]
    labels: list[str]
    thresholds: dict[str, float]
    sources: list[str]
    format: int = FORMAT


@dataclass(frozen=True)
class Model:
    card: Card
    session: onnxruntime.InferenceSession

    @classmethod
    def from_bytes(cls, content: bytes) -> Model:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # joblib is the one parallel layer.
        session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        card = json.loads(session.get_modelmeta().custom_metadata_map[CARD_KEY])
        if card["format"] > FORMAT:
            raise EntailgroupError("This model comes from a newer release. Upgrade entailgroup.")
        return cls(Card(**card), session)

    def predict(self, rows: np.ndarray) -> np.ndarray:
        """One row of probabilities for each row of features, in the order of the card's labels."""
        if not len(rows):
            return np.empty((0, len(self.card.labels)), np.float32)
        return self.session.run(None, {"features": np.ascontiguousarray(rows, np.float32)})[0]


@cache
def shipped(name: str) -> Model:
    return Model.from_bytes((SHIPPED / f"{name}.onnx").read_bytes())
