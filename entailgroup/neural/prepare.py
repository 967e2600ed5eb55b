"""Turn a Hugging Face model folder into files that load quickly."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx.parser
from safetensors import SafetensorError
from safetensors.numpy import load_file

from entailgroup.errors import EntailgroupError
from entailgroup.neural.graph import EncoderGraph
from entailgroup.neural.runtime import check_pooling

LABELS = ("entailment", "neutral", "contradiction")
# The settings that graph.py implements. Another value would give wrong numbers without any error.
SUPPORTED: dict[str, dict[str, Any]] = {
    "embedder": {"model_type": "bert", "hidden_act": "gelu"},
    "cross-encoder": {
        "model_type": "deberta-v2",
        "hidden_act": "gelu",
        "norm_rel_ebd": "layer_norm",
        "position_biased_input": False,
        "share_att_key": True,
        "conv_kernel_size": None,
    },
}
# One 8-bit product, with which on_onnx.py finds out whether the processor gets such products right.
PROBE = """
<ir_version: 8, opset_import: ["" : 17]>
probe (uint8[M, K] rows, int8[K, N] columns) => (int32[M, N] sums) { sums = MatMulInteger(rows, columns) }
"""


def prepare(source: Path, target: Path, *, name: str, revision: str, role: str, quantised: bool) -> None:
    try:
        config = read_config(source, role)
        weights = {
            key.removeprefix("deberta.").removeprefix("bert."): array.astype(np.float32, copy=False)
            for key, array in load_file(source / "model.safetensors").items()
        }
        if role == "cross-encoder" and "classifier.weight" not in weights:
            raise ValueError("it has no classifier head")
        graph = EncoderGraph(config, weights, quantised)
        model = graph.embedder() if role == "embedder" else graph.classifier(label_order(config))
        tokenizer = read_json(source / "tokenizer.json") | {"padding": None, "truncation": None}
    except (FileNotFoundError, KeyError, TypeError, ValueError, SafetensorError) as error:
        raise EntailgroupError(f"Cannot use {name} as the {role} ({error}); choose another model.") from error
    onnx.save(model, target / "graph.onnx", save_as_external_data=True, location="weights.bin")
    onnx.save(onnx.parser.parse_model(PROBE), target / "probe.onnx")
    # The largest table stays out of the graph, so that only the rows in use are ever read from disk.
    words = weights["embeddings.word_embeddings.weight"]
    np.save(target / "words.npy", words.astype(np.float16) if quantised else words)
    window = config.get("max_seq_length") or config["max_position_embeddings"]
    facts = {"name": name, "revision": revision, "window": window}
    (target / "facts.json").write_text(json.dumps(facts), encoding="utf-8")
    (target / "tokenizer.json").write_text(json.dumps(tokenizer, ensure_ascii=False), encoding="utf-8")


def read_config(source: Path, role: str) -> dict[str, Any]:
    if role == "embedder":
        check_pooling(source)
    config: dict[str, Any] = {}
    for file in ("config.json", "sentence_bert_config.json"):
        if (source / file).exists():
            config |= read_json(source / file)
    for setting, value in SUPPORTED[role].items():
        if config.get(setting) != value:
            raise ValueError(f"its {setting} is {config.get(setting)}, not {value}")
    return config


def label_order(config: dict[str, Any]) -> list[int]:
    outputs = {label.lower(): int(output) for output, label in config["id2label"].items()}
    if set(outputs) != set(LABELS):
        raise ValueError(f"its labels are not {', '.join(LABELS)}")
    return [outputs[label] for label in LABELS]


def read_json(file: Path) -> dict[str, Any]:
    return json.loads(file.read_text(encoding="utf-8"))
