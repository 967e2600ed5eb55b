"""Sentence embeddings and NLI cross-encoders: on ONNX Runtime, or with the `torch` extra on PyTorch."""

from entailgroup.neural.cross_encoder import CrossEncoder, Readings
from entailgroup.neural.embedder import Embedder, load_embedder

__all__ = ["CrossEncoder", "Embedder", "Readings", "load_embedder"]
