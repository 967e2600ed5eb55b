"""Boosted trees and a small network, fitted by scikit-learn and written as ONNX graphs."""

import json
import warnings
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from onnx import NodeProto, TensorProto, compose, helper, load_from_string, numpy_helper
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from entailgroup.scoring.model import CARD_KEY, Card, sealed

TREES = {
    "max_iter": 250,
    "learning_rate": 0.07,
    "min_samples_leaf": 40,
    "l2_regularization": 10,
    "max_features": 0.25,
    "max_bins": 127,
    "early_stopping": False,
    "random_state": 0,
}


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


@dataclass(frozen=True, eq=False)
class Trees:
    fitted: HistGradientBoostingClassifier

    @classmethod
    def fit(cls, rows: np.ndarray, truth: np.ndarray, weights: np.ndarray, **options: Any) -> Self:
        return cls(HistGradientBoostingClassifier(**TREES | options).fit(rows, truth, sample_weight=weights))

    def log_odds(self, graph: Graph, source: str = "features") -> str:
        trees = [tree.nodes for [tree] in self.fitted._predictors]  # scikit-learn has no public view of them.
        nodes = np.concatenate(trees)
        owners = np.repeat(np.arange(len(trees)), [len(tree) for tree in trees])
        places = np.concatenate([np.arange(len(tree)) for tree in trees])
        leaves = nodes["is_leaf"] == 1
        return graph.add(
            "TreeEnsembleRegressor",
            source,
            domain="ai.onnx.ml",
            n_targets=1,
            base_values=[self.fitted._baseline_prediction.item()],
            nodes_treeids=owners.tolist(),
            nodes_nodeids=places.tolist(),
            nodes_modes=np.where(leaves, "LEAF", "BRANCH_LEQ").tolist(),
            nodes_featureids=nodes["feature_idx"].tolist(),
            nodes_values=nodes["num_threshold"].tolist(),
            nodes_truenodeids=nodes["left"].tolist(),
            nodes_falsenodeids=nodes["right"].tolist(),
            target_treeids=owners[leaves].tolist(),
            target_nodeids=places[leaves].tolist(),
            target_ids=[0] * leaves.sum(),
            target_weights=nodes["value"][leaves].tolist(),
        )


@dataclass(frozen=True, eq=False)
class Network:
    fitted: MLPClassifier
    bounds: np.ndarray  # What training saw. A network says anything beyond that.
    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def fit(
        cls,
        rows: np.ndarray,
        truth: np.ndarray,
        weights: np.ndarray,
        emphasis: np.ndarray | float = 1.0,
        penalty: float = 0.1,
    ) -> Self:
        """`emphasis` scales the standardised columns, so that many weak ones don't drown the strong."""
        scaler = StandardScaler().fit(squashed := np.arcsinh(rows))
        scale = (emphasis / scaler.scale_).astype(np.float32)
        network = MLPClassifier(
            (96,), alpha=penalty, max_iter=10, batch_size=min(256, len(rows)), random_state=0
        )
        # Stopping early is meant.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(((squashed - scaler.mean_) * scale).astype(np.float32), truth, sample_weight=weights)
        return cls(network, np.quantile(rows, [0.001, 0.999], axis=0), scaler.mean_, scale)

    def log_odds(self, graph: Graph) -> str:
        (inner, outer), (inner_bias, outer_bias) = self.fitted.coefs_, self.fitted.intercepts_
        bounded = graph.add("Min", graph.add("Max", "features", self.bounds[0]), self.bounds[1])
        centred = graph.add("Sub", graph.add("Asinh", bounded), self.centre)
        hidden = graph.add("Relu", graph.add("Gemm", centred, inner * self.scale[:, None], inner_bias))
        return graph.add("Gemm", hidden, outer, outer_bias)


@dataclass(frozen=True)
class Reading:
    """A column that holds a log-probability."""

    column: int

    def log_odds(self, graph: Graph) -> str:
        own = graph.add("Gather", "features", np.array([self.column]), axis=1)
        return graph.add(
            "Sub", own, graph.add("Log", graph.add("Sub", np.array(1.001), graph.add("Exp", own)))
        )


@dataclass(frozen=True)
class Given:
    """A finished committee for one label, with a shift of its log-odds."""

    content: bytes
    shift: float = 0

    def log_odds(self, graph: Graph) -> str:
        given = compose.add_prefix(load_from_string(self.content), "given ", rename_inputs=False).graph
        *nodes, sigmoid = given.node
        graph.nodes += nodes
        graph.constants += given.initializer
        return graph.add("Add", sigmoid.input[0], np.array(float(self.shift)))


Member = Trees | Network | Reading | Given


def committees(*for_each_label: Mapping[Member, float]) -> Graph:
    """For each label, the probability of the sum of its members' log-odds, each times its share."""
    graph, sums = Graph(), []
    for members in for_each_label:
        log_odds = graph.add("Concat", *(member.log_odds(graph) for member in members), axis=1)
        sums.append(graph.add("MatMul", log_odds, np.array([[float(share)] for share in members.values()])))
    graph.add("Sigmoid", graph.add("Concat", *sums, axis=1))
    return graph
