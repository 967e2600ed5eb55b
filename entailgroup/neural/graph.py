"""Assemble an ONNX graph for a BERT or DeBERTa-v2/v3 encoder from its weights.

The input is `embedded`, (length, batch, width): sequences of one length, so nothing is padded or masked.
Inside, activations have a row for each token, position by position, and no step mixes two sequences.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper
from scipy.linalg import hadamard

from entailgroup.neural.runtime import EARLY_LAYER

FUSED_OPERATORS = {"BiasGelu", "FusedMatMul", "MatMulIntegerToFloat"}
ZERO_POINT = np.uint8(128)
# A few huge channels would use up the 8 bits. Rotating each block of channels, in the activations and the
# weights alike, spreads them out and leaves the product unchanged. It more than halves the error.
BLOCK = 32
ROTATION = np.random.RandomState(0).choice([-1, 1], (BLOCK, 1)) * hadamard(BLOCK) / np.sqrt(BLOCK)


class EncoderGraph:
    """The nodes of one encoder. Methods take and return the names of values; arrays become constants."""

    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, np.ndarray], quantised: bool) -> None:
        self.config, self.weights, self.quantised = config, weights, quantised
        self.width, self.heads = config["hidden_size"], config["num_attention_heads"]
        self.relative = config["model_type"] == "deberta-v2"
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.length = self.node("Shape", "embedded", end=1)
        self.batch = self.node("Shape", "embedded", start=1, end=2)
        self.by_head = self.node("Concat", [-1], self.batch, [self.heads, self.width // self.heads], axis=0)
        if self.relative:
            self.find_buckets()

    def embedder(self) -> ModelProto:
        """Outputs the sum of each sequence's final states, and then each token's early and final state."""
        positions = self.weights["embeddings.position_embeddings.weight"]
        offsets = (positions + self.weights["embeddings.token_type_embeddings.weight"][0])[:, np.newaxis]
        placed = self.node("Add", "embedded", self.node("Slice", offsets, [0], self.length))
        layers = self.encode(placed, first_token_only=False)
        tokens = self.node("Concat", layers[min(EARLY_LAYER, len(layers) - 1)], layers[-1], axis=1)
        states = self.node("Reshape", layers[-1], self.node("Shape", placed))
        # CumSum adds in one order whatever the batch, which ReduceSum does not promise.
        return self.model(self.node("Gather", self.node("CumSum", states, 0), -1), tokens)

    def classifier(self, label_order: list[int]) -> ModelProto:
        """Outputs each sequence's logits followed by its first token's final state."""
        first = self.encode("embedded", first_token_only=True)[-1]
        pooled = self.node("Gemm", first, *self.parameters("pooler.dense"), transB=1)
        pooled = self.node("BiasGelu", pooled, np.zeros(self.width))
        weight, bias = self.parameters("classifier")
        logits = self.node("Gemm", pooled, weight[label_order], bias[label_order], transB=1)
        return self.model(self.node("Concat", logits, first, axis=1))

    def encode(self, embedded: str, first_token_only: bool) -> list[str]:
        """The states before the first layer, and after each."""
        layers = self.config["num_hidden_layers"]
        tokens = self.normalise("embeddings", self.node("Reshape", embedded, [-1, self.width]))
        states = [tokens]
        for number in range(layers):
            layer = f"encoder.layer.{number}"
            attended = self.attend(f"{layer}.attention.self", tokens)
            if first_token_only and number == layers - 1:
                attended, tokens = (self.node("Slice", rows, [0], self.batch) for rows in (attended, tokens))
            tokens = self.add_and_normalise(f"{layer}.attention.output", attended, tokens)
            weight, bias = self.parameters(f"{layer}.intermediate.dense")
            expanded = self.node("BiasGelu", *self.multiply(tokens, weight), bias)
            tokens = self.add_and_normalise(f"{layer}.output", expanded, tokens)
            states.append(tokens)
        return states

    def attend(self, name: str, tokens: str) -> str:
        suffix, terms = ("_proj", 3) if self.relative else ("", 1)
        query, key, value = (self.parameters(f"{name}.{role}{suffix}") for role in ("query", "key", "value"))
        scale = (terms * self.width / self.heads) ** -0.5
        query = (query[0] * scale, query[1] * scale)
        products = self.multiply(tokens, query[0], key[0], value[0])
        queries, keys, values = (
            self.node("Reshape", self.node("Add", product, bias), self.by_head)
            for product, (_, bias) in zip(products, (query, key, value), strict=True)
        )
        # transBatch reads (length, batch, head, width) as (batch, head, length, width) without a copy.
        scores = self.node("FusedMatMul", queries, keys, transBatchA=1, transBatchB=1, transB=1)
        if self.relative:
            to_position = self.node("FusedMatMul", queries, self.positions(*key, axis=3), transBatchA=1)
            from_position = self.node(
                "FusedMatMul", self.positions(*query, axis=2), keys, transBatchB=1, transB=1
            )
            scores = self.node("Add", scores, self.node("GatherElements", to_position, self.buckets, axis=3))
            scores = self.node(
                "Add", scores, self.node("GatherElements", from_position, self.buckets, axis=2)
            )
        mixed = self.node("FusedMatMul", self.node("Softmax", scores), values, transBatchB=1)
        return self.node("Reshape", self.node("Transpose", mixed, perm=[2, 0, 1, 3]), [-1, self.width])

    def find_buckets(self) -> None:
        """Find the range of relative-position buckets in use, and each pair of tokens' place in it."""
        span, longest = self.config["position_buckets"], self.config["max_position_embeddings"]
        offset = np.subtract.outer(np.arange(longest), np.arange(longest))
        linear = span // 2
        growth = np.log(np.maximum(abs(offset), linear) / linear) / np.log((longest - 1) / linear)
        distance = np.minimum(abs(offset), linear) + np.ceil(growth * (linear - 1))
        table = (span + np.sign(offset) * distance).astype(np.int64)
        square = self.node("Concat", self.length, self.length, axis=0)
        buckets = self.node("Slice", table, [0, 0], square)
        self.first_bucket = self.node("Reshape", self.node("ReduceMin", buckets), [1])
        self.end_bucket = self.node("Add", self.node("Reshape", self.node("ReduceMax", buckets), [1]), [1])
        places = self.node("Cast", self.node("Sub", buckets, self.first_bucket), to=TensorProto.INT32)
        self.buckets = self.node(
            "Expand", places, self.node("Concat", self.batch, [self.heads, 1, 1], axis=0)
        )

    def positions(self, weight: np.ndarray, bias: np.ndarray, axis: int) -> str:
        """Keys or queries of the buckets in use, along `axis`. They depend on no input, so are made here."""
        # In double precision, so that the stored result does not vary with BLAS and its threads.
        table = self.weights["encoder.rel_embeddings.weight"].astype(np.float64)
        gain, shift = self.parameters("encoder.LayerNorm")
        spread = np.sqrt(table.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        table = (table - table.mean(axis=1, keepdims=True)) / spread * gain + shift
        projected = (table @ weight.T + bias).reshape(len(table), 1, self.heads, -1)
        return self.node("Slice", np.moveaxis(projected, 0, axis), self.first_bucket, self.end_bucket, [axis])

    def add_and_normalise(self, name: str, rows: str, residual: str) -> str:
        weight, bias = self.parameters(f"{name}.dense")
        # These three operators are several times faster than the fused SkipLayerNormalization.
        projected = self.node("Add", *self.multiply(rows, weight), bias)
        return self.normalise(name, self.node("Add", projected, residual))

    def normalise(self, name: str, rows: str) -> str:
        gain, shift = self.parameters(f"{name}.LayerNorm")
        return self.node("LayerNormalization", rows, gain, shift, epsilon=self.config["layer_norm_eps"])

    def multiply(self, rows: str, *weights: np.ndarray) -> list[str]:
        """`rows @ weight.T` for each weight; if quantised, with a scale for each token and each output."""
        if not self.quantised:
            return [self.node("MatMul", rows, weight.T) for weight in weights]
        blocks = self.node("MatMul", self.node("Reshape", rows, [-1, BLOCK]), ROTATION)
        rows = self.node("Reshape", blocks, [-1, weights[0].shape[1]])
        peaks = self.node("ReduceMax", self.node("Abs", rows), axes=[1])
        steps = self.node("Mul", peaks, np.float32(1 / 127))
        flat = self.node("Reshape", steps, [-1])
        zeros = self.node("Expand", ZERO_POINT, self.node("Shape", flat))
        integers = self.node("QuantizeLinear", rows, flat, zeros, axis=0)
        products = []
        for weight in weights:
            rotated = (weight.reshape(-1, BLOCK) @ ROTATION).reshape(weight.shape)
            step = abs(rotated).max(axis=1) / 127 + 1e-12
            levels = np.rint(rotated.T / step).astype(np.int8)
            # Without the weights' zero point, some releases of ONNX Runtime abort on x86 with no VNNI.
            product = self.node(
                "MatMulIntegerToFloat", integers, levels, np.float32(1), step, ZERO_POINT, np.int8(0)
            )
            products.append(self.node("Mul", product, steps))
        return products

    def parameters(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"{operator}{len(self.nodes)}"
        domain = "com.microsoft" if operator in FUSED_OPERATORS else ""
        self.nodes.append(helper.make_node(operator, names, [output], output, domain=domain, **attributes))
        return output

    def constant(self, value: Any) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def model(self, *outputs: str) -> ModelProto:
        source = helper.make_tensor_value_info("embedded", TensorProto.FLOAT, ["length", "batch", self.width])
        results = [
            helper.make_tensor_value_info(output, TensorProto.FLOAT, [None, None]) for output in outputs
        ]
        graph = helper.make_graph(self.nodes, "encoder", [source], results, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)
