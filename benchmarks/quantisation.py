"""Compare each quantised model with its fp32 form, for agreement and for speed on one core."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from entailgroup.neural import CrossEncoder, Embedder
from entailgroup.parallel import Workers
from entailgroup.reading import read_pairs

# Each model, and its share of the pairs: every one, or every third for the slow models.
EMBEDDERS = {
    "sentence-transformers/all-MiniLM-L6-v2": 1,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 1,
}
CROSS_ENCODERS = {
    "cross-encoder/nli-deberta-v3-xsmall": 1,
    "cross-encoder/nli-deberta-v3-base": 3,
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli": 3,
}


def pairs_in(path: Path) -> list[tuple[str, str]]:
    file = read_pairs(path)
    return list(zip(file.texts, file.hypotheses, strict=True))


def timed(method: Callable[..., Any], *columns: list[str]) -> tuple[Any, float]:
    """The result, and the items done in a second of CPU time."""
    start = time.process_time()
    result = method(*columns, Workers(1))
    return result, len(columns[0]) / (time.process_time() - start)


def compare_embedder(name: str, pairs: list[tuple[str, str]]) -> str:
    texts = sorted({text for pair in pairs for text in pair})
    exact, exact_speed = timed(Embedder.load(name, quantised=False).embed, texts)
    rough, rough_speed = timed(Embedder.load(name).embed, texts)
    cosines = (exact * rough).sum(axis=1)
    nearest = [(vectors @ vectors.T - 2 * np.eye(len(texts))).argmax(axis=1) for vectors in (exact, rough)]
    return (
        f"{len(texts)} texts, fp32 {exact_speed:.0f}/s, int8 {rough_speed:.0f}/s, same nearest neighbour "
        f"{np.equal(*nearest).mean():.1%}, cosine mean {cosines.mean():.4f}, least {cosines.min():.4f}"
    )


def compare_cross_encoder(name: str, pairs: list[tuple[str, str]]) -> str:
    columns = [list(column) for column in zip(*pairs, strict=True)]
    exact, exact_speed = timed(CrossEncoder.load(name, quantised=False).read, *columns)
    rough, rough_speed = timed(CrossEncoder.load(name).read, *columns)
    agreement = (exact.logits.argmax(axis=1) == rough.logits.argmax(axis=1)).mean()
    return (
        f"{len(pairs)} pairs, fp32 {exact_speed:.0f}/s, int8 {rough_speed:.0f}/s, same label {agreement:.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds pairs/rte3/dev.tsv and pairs/mnli/dev_matched.tsv")
    parser.add_argument("--only", default="", metavar="WORD", help="only the models with this in their name")
    arguments = parser.parse_args()
    folder = arguments.data / "pairs"
    pairs = pairs_in(folder / "rte3/dev.tsv") + pairs_in(folder / "mnli/dev_matched.tsv")[:400]
    for name, step in (EMBEDDERS | CROSS_ENCODERS).items():
        if arguments.only in name:
            compare = compare_embedder if name in EMBEDDERS else compare_cross_encoder
            print(f"{name}: {compare(name, pairs[::step])}", flush=True)


if __name__ == "__main__":
    main()
