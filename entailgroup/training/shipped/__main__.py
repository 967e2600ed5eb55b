"""Rebuild the shipped models from the folder of data sets."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from entailgroup.parallel import Workers
from entailgroup.scoring.model import SHIPPED, shipped
from entailgroup.training.shipped.articles import article_linker
from entailgroup.training.shipped.data import Data
from entailgroup.training.shipped.linkers import english_linker, multilingual_linker
from entailgroup.training.shipped.pakray import pakray_scorer
from entailgroup.training.shipped.scorers import english_scorers, multilingual_scorers


def small_reader(data: Data, workers: Workers) -> Iterator[tuple[str, bytes]]:
    from entailgroup.training.shipped.reader import reader  # The other steps do without PyTorch.

    return reader(data, workers)


# Each yields models by name, and may use those before it.
STEPS = [
    pakray_scorer,
    small_reader,
    english_scorers,
    english_linker,
    multilingual_scorers,
    multilingual_linker,
    article_linker,
]

if __name__ == "__main__":
    steps = {step.__name__: step for step in STEPS}
    parser = ArgumentParser(prog="python -m entailgroup.training.shipped", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=steps, default=list(steps), help="run just these steps")
    given = parser.parse_args()
    for step in given.only:
        for name, content in steps[step](Data(given.data), Workers()):
            (path := SHIPPED / (name if "." in name else f"{name}.onnx")).write_bytes(content)
            shipped.cache_clear()
            print(f"Wrote {path.name}", flush=True)
