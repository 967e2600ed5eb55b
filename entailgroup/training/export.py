"""Write fitted scikit-learn models as ONNX graphs of standard operators."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from entailgroup.scoring.model import CARD_KEY, Card, sealed


class Graph:
    """A graph from `features` to probabilities, built one operator at a time."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def finish(self, card: Card) -> bytes:
        features = helper.make_tensor_value_info("features", TensorProto.FLOAT, [None, None])
        last = helper.make_tensor_value_info(self.nodes[-1].output[0], TensorProto.FLOAT, [None, None])
        graph = helper.make_graph(self.nodes, "model", [features], [last], self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        helper.set_model_props(model, {CARD_KEY: json.dumps(asdict(card))})
        return sealed(model.SerializeToString())

    def _constant(self, value: np.ndarray) -> str:
        value = value.astype(np.float32) if value.dtype == np.float64 else value
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name
